package openai

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
)

// cacheMarks ask a server to cache the system prompt, which every persona shares. Most servers need none.
type cacheMarks struct {
	// GPT-5.6 and later share no prefix without a breakpoint. Without the options, they also cache each whole prompt,
	// for a fee, although no other call reads it.
	options    *sdk.ResponsePromptCacheOptions
	breakpoint *sdk.ResponsePromptCacheBreakpoint
	control    *cacheControl // for Claude, through OpenRouter
	key        string        // for Mistral
}

type cacheControl struct {
	Type string `json:"type"`
}

func (p *Provider) cacheMarksFor(request *model.Request) (marks cacheMarks) {
	const explicit = "explicit"
	connection, id := model.SplitName(request.Model)
	switch {
	case request.Form.NoCacheMarks:
	case gptNamed(strings.TrimPrefix(id, "openai/")).version >= 506:
		marks.options = &sdk.ResponsePromptCacheOptions{Mode: explicit}
		marks.breakpoint = &sdk.ResponsePromptCacheBreakpoint{Mode: explicit}
	case request.System == "":
	case strings.HasPrefix(id, "anthropic/") && (p.address.isAt("openrouter.ai") || connection == "openrouter"):
		marks.control = &cacheControl{Type: "ephemeral"}
	case p.address.isAt("api.mistral.ai"):
		sum := sha256.Sum256([]byte(request.System))
		marks.key = hex.EncodeToString(sum[:16])
	}
	return marks
}
