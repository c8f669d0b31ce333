package persona

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// jsonObject is a persona as JSON gives it. The keys under "labels" are among its pairs.
type jsonObject struct {
	line    int
	outerID string // the key under which it stands, if any
	pairs   []jsonPair
}

type jsonPair struct {
	line   int // on which the value starts
	key    string
	header string // the key, after labelsPrefix if it stands under "labels"
	value  json.RawMessage
}

var errWrongKind = errors.New(`is of the wrong kind; write each persona as {"id": "a1", "text": "…", "labels": {"age": 31}}`)

// written returns the value as a table's cell would hold it. A list of texts has a line for each, since collections
// of personas often keep one sentence by sentence. Any other list or object stays JSON, and is not plain.
func (p jsonPair) written() (text string, isPlain bool) {
	if text, _, err := scalar(p.value); err == nil {
		return text, true
	}
	var lines []string
	if json.Unmarshal(p.value, &lines) == nil {
		return strings.Join(lines, "\n"), true
	}
	return string(p.value), false
}

func (n naming) hasTextKey(o jsonObject) bool {
	return slices.ContainsFunc(o.pairs, func(p jsonPair) bool { return n.fieldNamed(p.header).role == textRole })
}

// addObject adds the persona of an object, or passes over an object that has no text.
func (f *fileReader) addObject(o jsonObject) error {
	fields, listed := make([]field, len(o.pairs)), make([]*Column, len(o.pairs))
	var parts []textPart
	for i, p := range o.pairs {
		fields[i] = f.fieldNamed(p.header)
		listed[i] = f.listColumn(p.header, fields[i])
		if listed[i].Example == "" {
			example, _ := p.written()
			listed[i].showExample(example)
		}
		if f.isSingle(fields[i]) && slices.Contains(fields[:i], fields[i]) {
			return errorAt(p.line, "key %s is given twice in one persona; delete one", excerpt(p.key))
		}
		if fields[i].role != textRole {
			continue
		}
		text, isPlain := p.written()
		if f.isSingle(fields[i]) && (!isPlain || !strings.ContainsAny(string(p.value[:1]), `"[n`)) {
			return errorAt(p.line, "key %s: %s %w", excerpt(p.key), excerpt(text), errWrongKind)
		}
		parts = append(parts, textPart{p.key, text})
	}
	e, err := f.newEntry(o.line, parts)
	if err != nil {
		return err
	}
	if e.text == "" {
		return f.add(e)
	}
	if err := e.setOuterID(o.outerID); err != nil {
		return err
	}
	var open []int
	for i, p := range o.pairs {
		if fields[i].role == openRole {
			open = append(open, i)
		} else if err := e.setFromJSON(fields[i], p); err != nil {
			return err
		}
	}
	keys := make([]string, len(open))
	for i, at := range open {
		keys[i] = o.pairs[at].key
	}
	for i, c := range f.columnsFor(keys) {
		if c != nil {
			listed[open[i]].Label = c.Name
			e.addOpenFromJSON(c, o.pairs[open[i]].value)
		}
	}
	return f.add(e)
}

func (e *entry) setOuterID(key string) error {
	if err := e.setID(trim(key)); err != nil {
		return errorAt(e.line, "the key %s %w", excerpt(key), err)
	}
	return nil
}

func (e *entry) setFromJSON(f field, p jsonPair) error {
	if f.role == fixedRole {
		if err := f.fixed.checkHeader(p.key); err != nil {
			return errorAt(p.line, "key %s: %w", excerpt(p.key), err)
		}
	}
	if f.role == textRole || f.role == noRole {
		return nil
	}
	written, kind, err := scalar(p.value)
	switch {
	case f.role == tagsRole && p.value[0] == '[':
		written = string(p.value)
		err = e.set(f, written)
	case err != nil:
		written, err = string(p.value), errWrongKind
	case f.role == fixedRole && kind == Number && ambiguousPoint.MatchString(written):
		err = e.set(f, written+"0") // in a JSON number, a point can only be a decimal point
	default:
		err = e.set(f, written)
	}
	if err != nil {
		return errorAt(p.line, "key %s: %s %w", excerpt(p.key), excerpt(written), err)
	}
	return nil
}

func (e *entry) addOpenFromJSON(c *column, value json.RawMessage) {
	written, kind, err := scalar(value)
	if c.Name == ChecklistLabel && value[0] == '[' {
		written, kind, err = string(value), Text, nil
	}
	if err != nil {
		c.leaveOut(e.line, err)
		return
	}
	e.open = append(e.open, openValue{c, written, kind})
}

// scalar returns a JSON value as a table's cell would hold it, with its kind. Null is an empty cell.
func scalar(value json.RawMessage) (written string, kind Kind, err error) {
	switch value[0] {
	case 'n':
		return "", "", nil
	case '{', '[':
		return "", "", errNotALabel
	case 't', 'f':
		return string(value), YesNo, nil
	case '"':
		err := json.Unmarshal(value, &written)
		return written, Text, err
	}
	return string(value), Number, nil
}
