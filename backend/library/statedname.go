package library

import (
	"fmt"
	"strings"

	"turnout/backend/pipeline"
	"turnout/backend/pipeline/yamltree"
)

// A pipeline's text may state its name in a name key. That has to match the name that it is saved under.

func nameNode(text string) *yamltree.Node {
	own, _ := cutPack(text)
	root, _ := yamltree.Parse("", own) // a text that cannot be parsed states no name
	return root.Get("name")
}

// statedName returns the name that a pipeline's text states, or "".
func statedName(text string) string {
	if at := nameNode(text); at != nil {
		return at.Text
	}
	return ""
}

// WithStatedName changes the name that a text states, and nothing else in it. If the name is written in a way that
// it cannot change, it returns the text as it is, and checking the pipeline then points at that line.
func WithStatedName(text, name string) string {
	at := nameNode(text)
	if at == nil || at.Text == "" {
		return text
	}
	lines := strings.SplitAfter(text, "\n")
	start := len(strings.Join(lines[:min(at.Line-1, len(lines))], ""))
	rest := []rune(text[start:])
	start += len(string(rest[:min(at.Column-1, len(rest))]))
	renamed := text[:start] + strings.Replace(text[start:], at.Text, name, 1)
	if statedName(renamed) != name {
		return text
	}
	return renamed
}

// checkStatedName reports a text that states another name than the one that it is saved under. Its runs would
// otherwise be listed under the wrong name.
func checkStatedName(source pipeline.Source, name string) pipeline.Problems {
	at := nameNode(source.Text)
	if at == nil || at.Text == name || at.Text == "" {
		return nil
	}
	message := fmt.Sprintf(
		"name is %q, but the pipeline is kept as %q; write that here, and use Rename to change both", at.Text, name)
	return pipeline.Problems{{File: source.File, Line: at.Line, Column: at.Column, Message: message}}
}
