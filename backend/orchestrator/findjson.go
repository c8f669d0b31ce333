package orchestrator

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// findJSON returns the JSON in a reply. It may stand in a Markdown fence, or amid prose. In a reply that an earlier
// version stored, it may also follow the model's thinking.
func findJSON(text string) (json.RawMessage, error) {
	encoded, err := compact(text)
	if err == nil {
		return encoded, nil
	}
	const thinkingEnd = "</think>"
	whole := text
	if _, afterThinking, hasThinking := strings.Cut(text, thinkingEnd); hasThinking {
		text = afterThinking
		encoded, err = compact(text)
	}
	if inside, fenced := unfence(text); err != nil && fenced {
		encoded, err = compact(inside)
	}
	if err == nil {
		return encoded, nil
	}
	if only := onlyJSONIn(whole); bytes.Contains(only, []byte(thinkingEnd)) {
		return only, nil // the tag stands in one of its strings
	}
	if only := onlyJSONIn(text); only != nil {
		return only, nil
	}
	return nil, fmt.Errorf(flawNotJSON, err, strings.TrimSpace(text))
}

// unfence returns what stands between a text's first and last Markdown fence.
func unfence(text string) (string, bool) {
	_, rest, _ := strings.Cut(text, "```")
	end := strings.LastIndex(rest, "```")
	if end < 0 {
		return "", false
	}
	return strings.TrimPrefix(strings.TrimPrefix(strings.Trim(rest[:end], "`"), "json"), "JSON"), true
}

// startsJSON matches the start of an object, also a faulty one, or of a list that stands apart from its sentence.
var startsJSON = regexp.MustCompile(`(\{)\s*(?:["'}]|\w+\s*:|//)|(?m:^|:)[ \t]*(\[)\s*[-\d"{[\]]|(\[)\s*\{`)

// goesOn matches what follows a value that is only part of a larger, broken one.
var goesOn = regexp.MustCompile(`^\s*(,\s*"|"[^"\n]*":|[]}])`)

// onlyJSONIn returns the one object or list that stands in prose. It returns nil if there are several that differ, or
// if one is broken, because a draft or a part could then be mistaken for the answer.
func onlyJSONIn(prose string) (only json.RawMessage) {
	for {
		match := startsJSON.FindStringSubmatchIndex(prose)
		if match == nil {
			return only
		}
		prose = prose[max(match[2], match[4], match[6]):]
		var value json.RawMessage
		if json.NewDecoder(strings.NewReader(prose)).Decode(&value) != nil {
			return nil
		}
		prose = prose[len(value):]
		next := strings.TrimLeft(prose, " \t\r.`")
		if value[0] == '[' && next != "" && next[0] != '\n' && !bytes.ContainsAny(value, `"{`) {
			continue // a footnote, such as "[1] See the rules."
		}
		found, err := compact(value)
		if err != nil || goesOn.MatchString(prose) || only != nil && !bytes.Equal(only, found) {
			return nil
		}
		only = found
	}
}
