package orchestrator

import (
	"encoding/json"
	"strconv"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// withMissingAsNull adds a null for each required key that a reply left out, and reports whether
// the reply then fits. A model that leaves out what it does not know needs no repair.
func withMissingAsNull(output pipeline.Output, reply json.RawMessage) (json.RawMessage, bool) {
	missing := schema.MissingKeys(output.JSON, expr.Trust(reply).Value())
	if missing == nil {
		return nil, false
	}
	filled := withNullsAt(reply, missing)
	_, err := output.Check(filled)
	return filled, err == nil
}

// withNullsAt adds a null at the end of each path. It keeps the order of the keys that are there already.
func withNullsAt(value json.RawMessage, paths [][]string) json.RawMessage {
	if paths == nil {
		return value
	}
	var added codec.RawObject
	inside := map[string][][]string{}
	for _, path := range paths {
		key := path[0]
		switch {
		case len(path) > 1:
			inside[key] = append(inside[key], path[1:])
		case !added.Has(key): // several alternatives of a schema may require the same key
			added = append(added, codec.Field(key, json.RawMessage("null")))
		}
	}
	if fields, isObject := codec.ParseObject(value); isObject {
		for i, f := range fields {
			fields[i].Value = withNullsAt(f.Value, inside[f.Name])
		}
		return codec.Join(append(fields, added...))
	}
	var items []json.RawMessage
	_ = json.Unmarshal(value, &items) // a path leads only through objects and lists
	for i, item := range items {
		items[i] = withNullsAt(item, inside[strconv.Itoa(i)])
	}
	return literal(items)
}
