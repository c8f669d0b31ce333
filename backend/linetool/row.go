package linetool

import (
	"encoding/json"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// columns is the top level of an object's schema.
type columns struct {
	Properties map[string]struct {
		Type json.RawMessage `json:"type"`
	} `json:"properties"`
}

func (c columns) holdsNumber(name string) bool {
	kind := string(c.Properties[name].Type)
	return strings.Contains(kind, `"number"`) || strings.Contains(kind, `"integer"`)
}

// rowReader accepts a line that a script made from a row of a table. A number may be in quotes, an empty cell
// means null, and columns that hold the tool's own output are ignored.
type rowReader struct{ in, out columns }

func newRowReader(tool expr.Tool) rowReader {
	var reader rowReader
	if len(tool.Parameters) == 1 {
		// If a schema does not describe an object, it simply has no columns.
		reader.in, _ = codec.Convert[columns](tool.Parameters[0].Schema)
		reader.out, _ = codec.Convert[columns](tool.Result)
	}
	return reader
}

// read returns the row as the tool's argument. What it does not understand is left for the schema check to report.
func (r rowReader) read(line json.RawMessage) (json.RawMessage, error) {
	var row map[string]json.RawMessage
	if r.in.Properties == nil || json.Unmarshal(line, &row) != nil {
		return line, nil //nolint:nilerr // the schema says what is wrong with it
	}
	for name, cell := range row {
		_, isInput := r.in.Properties[name]
		if _, isOutput := r.out.Properties[name]; isOutput && !isInput {
			delete(row, name)
		} else if r.in.holdsNumber(name) {
			row[name] = unquoted(cell)
		}
	}
	return codec.Marshal(row)
}

func unquoted(cell json.RawMessage) json.RawMessage {
	text, err := codec.Convert[string](cell)
	if err != nil {
		return cell
	}
	if strings.TrimSpace(text) == "" {
		return json.RawMessage("null")
	}
	if _, err := codec.Convert[float64](json.RawMessage(text)); err != nil {
		return cell
	}
	return schema.WholeNumbers([]byte(text))
}
