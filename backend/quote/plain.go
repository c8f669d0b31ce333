package quote

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"turnout/backend/codec"
)

// Plain writes a JSON value as text that a model can quote without escapes: a line for each field, and for each item
// of a list. Nulls and empty fields are left out, to save tokens. A JSON string gives just its text.
func Plain(value json.RawMessage) string { return plain(value, "\n", "") }

// plain puts between after each field of an object, and indent before each item of a list.
func plain(value json.RawMessage, between, indent string) string {
	value = bytes.TrimSpace(value)
	if len(value) == 0 || value[0] == 'n' {
		return ""
	}
	var parts []string
	switch value[0] {
	case '"':
		text, _ := codec.Convert[string](value)
		return text
	case '{':
		fields, _ := codec.ParseObject(value)
		for _, field := range fields {
			if text := plain(field.Value, "; ", indent); text != "" {
				parts = append(parts, field.Name+": "+text)
			}
		}
		return strings.Join(parts, between)
	case '[':
		items, _ := codec.Convert[[]json.RawMessage](value)
		for _, item := range items {
			if text := plain(item, "; ", indent+"  "); text != "" {
				parts = append(parts, "\n"+indent+"- "+text)
			}
		}
		return strings.Join(parts, "")
	}
	if number, err := strconv.ParseFloat(string(value), 64); err == nil && len(value) < 16 {
		return strconv.FormatFloat(number, 'g', 15, 64) // 2.50 and 2.5 are the same result
	}
	return string(value)
}
