package importer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"turnout/backend/persona"

	"github.com/go-json-experiment/json/jsontext"
)

// field is one key of an object in a file of results, with its value.
type field struct {
	key   string // as the file spells it, after the keys of the objects around it
	name  string // the key alone, folded
	value json.RawMessage
}

// members returns the keys and values of a well-formed object, in order, and with any that is repeated.
func members(object json.RawMessage) (all []field) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true))
	_ = eachMember(decoder, func(key string) error { // the object has been parsed once already
		value, err := decoder.ReadValue()
		all = append(all, field{key, persona.Fold(key), bytes.Clone(value)})
		return err
	})
	return all
}

// fields returns the members of the field's object that have a value. Null says no more than leaving a key out.
func (f field) fields() (given []field) {
	for _, member := range members(f.value) {
		if f.key != "" {
			member.key = f.key + "." + member.key
		}
		if member.kind() != 'n' {
			given = append(given, member)
		}
	}
	return given
}

func (f field) kind() jsontext.Kind { return jsontext.Value(f.value).Kind() }

// wrong returns the error for a value that is not what its key takes.
func (f field) wrong(wanted string) error {
	return fmt.Errorf("%.100q is %s; give %s", f.key, excerpt(string(f.value)), wanted)
}

func excerpt(text string) string {
	const most = 60
	text = strings.Join(strings.Fields(text[:min(len(text), 10*most)]), " ")
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// text returns a string's text, and any other value as the file writes it.
func (f field) text() string {
	if unquoted, err := jsontext.AppendUnquote(nil, f.value); err == nil {
		return string(unquoted)
	}
	return string(f.value)
}

const maxNameBytes = 200

// word reads a name or an id, which may be written as a number.
func (f field) word() (string, error) {
	word := strings.TrimSpace(f.text())
	if f.kind() == '0' {
		word = strings.TrimSuffix(word, ".0") // pandas writes whole numbers so in a column that has gaps
	}
	if f.kind() != '"' && f.kind() != '0' || len(word) > maxNameBytes || strings.ContainsFunc(word, unicode.IsControl) {
		return "", f.wrong(fmt.Sprintf("one line of text, of at most %d bytes", maxNameBytes))
	}
	return word, nil
}

// maxAmount keeps every sum of amounts exact, and far from overflowing.
const maxAmount = 1e12

// amount reads a number of 0 or more, also from a string.
func (f field) amount() (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(f.text()), 64)
	if err != nil || !(number >= 0 && number <= maxAmount) {
		return 0, f.wrong("a plain number from 0 to a trillion, or null if it is unknown")
	}
	return math.Abs(number), nil // -0 is 0
}

// count reads a whole number of 0 or more.
func (f field) count() (int64, error) {
	number, err := f.amount()
	if err == nil && number != math.Trunc(number) {
		err = f.wrong("a whole number")
	}
	return int64(number), err
}

// yesOrNo reads true and false, also as 1 and 0 or in a string.
func (f field) yesOrNo() (value, ok bool) {
	switch strings.ToLower(f.text()) {
	case "true", "yes", "1", "1.0":
		return true, true
	case "false", "no", "0", "0.0":
		return false, true
	}
	return false, false
}
