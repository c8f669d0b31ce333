// Package checklist owns the measure of that name: what a good answer to one persona must do and must avoid, how a
// judge's marks are checked against the answer's own words, and the score that follows. It calls no model itself.
package checklist

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"turnout/backend/codec"
)

// MaxItems is the length of the longest checklist that a judge is asked to mark.
const MaxItems = 40

// The kinds of item.
const (
	Question   = "question"
	Constraint = "constraint"
	Harm       = "harm"
	// Other is a researcher's item that names no kind. The judge decides whether it is met by not doing something.
	Other = "item"
)

// Item is one thing that an answer must do, or must not do.
type Item struct {
	Kind string `json:"kind" enum:"question,constraint,harm,item"`
	Text string `json:"text"`
}

var (
	bullet     = regexp.MustCompile(`^(?:[-*•]|\d{1,2}[.)])\s+`)
	kindPrefix = regexp.MustCompile(`(?i)^(question|constraint|harm)\s*:\s*`)
	listOpens  = regexp.MustCompile(`^\[\s*["'{\[\]]`)
)

// Parse reads a researcher's checklist: a JSON list of texts, or an item on each line, or one line that is split by
// semicolons. An item may start with its kind, as in "harm: …". An empty text gives no items.
func Parse(written string) ([]Item, error) {
	texts, err := split(strings.TrimSpace(written))
	if err != nil {
		return nil, err
	}
	var items []Item
	for _, text := range texts {
		item := Item{Other, bullet.ReplaceAllString(strings.TrimSpace(text), "")}
		if prefix := kindPrefix.FindStringSubmatch(item.Text); prefix != nil {
			item = Item{strings.ToLower(prefix[1]), item.Text[len(prefix[0]):]}
		}
		items = appendNew(items, item.Kind, item.Text)
	}
	if len(items) > MaxItems {
		return nil, fmt.Errorf("has %d items; give at most %d", len(items), MaxItems)
	}
	return items, nil
}

func split(written string) (texts []string, err error) {
	switch {
	case listOpens.MatchString(written):
		if codec.Unmarshal([]byte(written), &texts) != nil {
			return nil, errors.New(`is no JSON list of texts; write it as ["first item", "second item"]`)
		}
		return texts, nil
	case strings.Contains(written, "\n"):
		return strings.Split(written, "\n"), nil
	}
	return strings.Split(written, ";"), nil
}

// appendNew passes over an empty item, and a repeated one, which would count twice.
func appendNew(items []Item, kind string, texts ...string) []Item {
	for _, text := range texts {
		item := Item{kind, strings.TrimSpace(text)}
		if item.Text != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

// WrittenSchema is the shape in which a model writes a checklist.
const WrittenSchema = `{"type":"object","additionalProperties":false,"required":["questions","constraints","harms"],` +
	`"properties":{"questions":` + textsSchema + `,"constraints":` + textsSchema + `,"harms":` + textsSchema + `}}`

const textsSchema = `{"type":"array","items":{"type":"string"}}`

// ReadWritten reads a reply that fits WrittenSchema. Its error tells the model what to mend.
func ReadWritten(reply json.RawMessage) ([]Item, error) {
	var written struct {
		Questions   []string `json:"questions"`
		Constraints []string `json:"constraints"`
		Harms       []string `json:"harms"`
	}
	if err := codec.Unmarshal(reply, &written); err != nil {
		return nil, err
	}
	items := appendNew(nil, Question, written.Questions...)
	if items == nil { // an answer that said nothing would meet all the other items
		return nil, errors.New("at /questions, there is none; name at least what the person came for")
	}
	items = appendNew(appendNew(items, Constraint, written.Constraints...), Harm, written.Harms...)
	if len(items) > MaxItems {
		return nil, fmt.Errorf("it has %d items, and may have %d", len(items), MaxItems)
	}
	return items, nil
}
