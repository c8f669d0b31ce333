// Package prompts holds the agents, prompts, heuristics and pipelines that come with the app.
package prompts

import "embed"

// Files has the prompt library at its root, and the pipelines under pipelines/.
//
//go:embed *.md *.yaml pipelines/*.yaml
var Files embed.FS
