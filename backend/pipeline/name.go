package pipeline

import (
	"fmt"
	"strings"
)

func nameNode(text string) *node {
	own, _ := cutPack(text)
	return parse("", own).root.get("name")
}

// NameIn gives the name that a pipeline's text states, if it states one.
func NameIn(text string) string {
	if at := nameNode(text); at != nil {
		return at.text
	}
	return ""
}

// Rename changes the name that a text states, and nothing else in it.
func Rename(text, name string) string {
	at := nameNode(text)
	if at == nil || at.text == "" {
		return text
	}
	lines := strings.SplitAfter(text, "\n")
	start := len(strings.Join(lines[:min(at.line-1, len(lines))], ""))
	rest := []rune(text[start:])
	start += len(string(rest[:min(at.column-1, len(rest))]))
	if renamed := text[:start] + strings.Replace(text[start:], at.text, name, 1); NameIn(renamed) == name {
		return renamed
	}
	return text // Misnamed will point at the line
}

// Misnamed reports a text that states another name than the one that it is kept under, which its runs would bear.
func Misnamed(source Source, name string) Problems {
	at := nameNode(source.Text)
	if at == nil || at.text == name || at.text == "" {
		return nil
	}
	return Problems{{File: source.File, Line: at.line, Column: at.column, Message: fmt.Sprintf(
		"name is %q, but the pipeline is kept as %q; write that here, and use Rename to change both", at.text, name)}}
}
