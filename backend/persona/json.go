package persona

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
)

func looksLikeJSON(head []byte) bool {
	start := bytes.Join(bytes.Fields(head[:min(len(head), 100)]), nil)
	return bytes.HasPrefix(start, []byte(`{"`)) || bytes.HasPrefix(start, []byte(`[{`)) ||
		bytes.HasPrefix(start, []byte(`["`))
}

// jsonFile reads JSON and JSON Lines alike: personas one after another, in a
// list, or in a list under "personas". A persona is an object, or its text alone.
type jsonFile struct {
	decoder  *json.Decoder
	position positionReader
	*fileReader
}

func (f *fileReader) readJSON(text io.Reader) error {
	file := &jsonFile{position: positionReader{text: text}, fileReader: f}
	file.decoder = json.NewDecoder(&file.position)
	file.decoder.UseNumber()
	return file.personas()
}

// personas reads values to the end of the file.
func (f *jsonFile) personas() error {
	for {
		token, err := f.decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return f.explain(err)
		case token == json.Delim('['):
			err = f.list()
		default:
			err = f.persona(token, true)
		}
		if err != nil {
			return f.explain(err)
		}
	}
}

func (f *jsonFile) line() int {
	f.position.advance(f.decoder.InputOffset())
	return f.position.line()
}

// explain adds the line to a syntax error, and returns any other error unchanged.
func (f *jsonFile) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errorAt(f.line(), "the JSON ends before a quote or bracket is closed; the file may be cut short")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := f.line()
		near, _, _ := strings.Cut(trim(f.position.ahead.String()), "\n")
		return errorAt(line, "this is not valid JSON near %s (%w); check the quotes, commas and brackets",
			excerpt(near), err)
	}
	return err
}

// list reads personas up to the closing bracket.
func (f *jsonFile) list() error {
	for {
		token, err := f.decoder.Token()
		if err != nil || token == json.Delim(']') {
			return err
		}
		if err := f.persona(token, false); err != nil {
			return err
		}
	}
}

// persona reads the value whose first token is given. An outermost object may hold the list of personas instead.
func (f *jsonFile) persona(first json.Token, outermost bool) error {
	o := jsonObject{Options: f.Options, entry: entry{line: f.line()}}
	if text, ok := first.(string); ok {
		o.text = text
		return f.add(o.entry)
	}
	if first != json.Delim('{') {
		return errorAt(o.line, `this value is no persona; write {"text": "…"}`)
	}
	heldList := false
	err := eachKey(f.decoder, func(key string) error {
		if outermost && fold(key) == "personas" {
			heldList = true
			if token, err := f.decoder.Token(); err != nil {
				return err
			} else if token != json.Delim('[') {
				return errorAt(f.line(), `"personas" is no list; write "personas": [{"text": "…"}]`)
			}
			return f.list()
		}
		var value json.RawMessage
		if err := f.decoder.Decode(&value); err != nil {
			return err
		}
		return o.add(f.line(), key, value)
	})
	switch {
	case err != nil || heldList && o.text == "":
		return err
	case heldList:
		return errorAt(o.line, `this object has both a "text" and a list of personas; keep one of them`)
	case o.text == "":
		return errorAt(o.line, `this persona's %s is missing or empty; write its text under that key, `+
			`name another key with --text-column, or name a list "personas"`, excerpt(f.textName()))
	}
	f.addOpenLabels(&o)
	return f.add(o.entry)
}

// eachKey visits the keys of an object that has been opened. Visit must read each value.
func eachKey(decoder *json.Decoder, visit func(key string) error) error {
	for {
		token, err := decoder.Token()
		key, isKey := token.(string)
		if err != nil || !isKey {
			return err
		}
		if err := visit(key); err != nil {
			return err
		}
	}
}

// jsonObject is an entry that is being read key by key.
type jsonObject struct {
	Options
	entry
	given      []field
	openKeys   []string
	openValues []json.RawMessage
}

func (o *jsonObject) add(line int, key string, value json.RawMessage) error {
	if fold(key) != "labels" {
		return o.addField(line, key, o.fieldNamed(key), value)
	}
	labels := json.NewDecoder(bytes.NewReader(value))
	token, _ := labels.Token() // the value has been parsed once already
	if token == nil || token == "" {
		return nil
	}
	if token != json.Delim('{') {
		return errorAt(line, `key %s: %s is no object; write the labels as {"topic": "billing"}`,
			excerpt(key), excerpt(string(value)))
	}
	line -= bytes.Count(value, []byte("\n")) // it was the line on which the object ends
	var passed int64
	return eachKey(labels, func(key string) error {
		var label json.RawMessage
		if err := labels.Decode(&label); err != nil {
			return err
		}
		line += bytes.Count(value[passed:labels.InputOffset()], []byte("\n"))
		passed = labels.InputOffset()
		return o.addField(line, key, o.labelNamed(key), label)
	})
}

func (o *jsonObject) addField(line int, key string, f field, value json.RawMessage) error {
	if f.role == openRole {
		o.openKeys = append(o.openKeys, key)
		o.openValues = append(o.openValues, value)
	}
	if !f.isSingle() {
		return nil
	}
	if slices.Contains(o.given, f) {
		return errorAt(line, "key %s is given twice in one persona; delete one", excerpt(key))
	}
	o.given = append(o.given, f)
	if f.role == fixedRole {
		if err := f.fixed.checkHeader(key); err != nil {
			return errorAt(line, "key %s: %w", excerpt(key), err)
		}
	}
	written, kind, err := scalar(value)
	switch {
	case err != nil || f.role == textRole && kind != Text && written != "":
		written = string(value)
		err = errors.New(`is of the wrong kind; write each persona as {"id": "a1", "text": "…", "labels": {"age": 31}}`)
	case f.role == fixedRole && kind == Number && ambiguousPoint.MatchString(written):
		err = o.set(f, written+"0") // in a JSON number, a point can only be a decimal point
	default:
		err = o.set(f, written)
	}
	if err != nil {
		return errorAt(line, "key %s: %s %w", excerpt(key), excerpt(written), err)
	}
	return nil
}

// addOpenLabels adds an object's open labels to its entry. It is called only once the object is known to be a
// persona, because the keys beside a list of personas are not labels.
func (f *jsonFile) addOpenLabels(o *jsonObject) {
	for i, c := range f.columnsFor(o.openKeys) {
		written, kind, err := scalar(o.openValues[i])
		if c != nil && c.Name == ChecklistLabel && o.openValues[i][0] == '[' {
			written, kind, err = string(o.openValues[i]), Text, nil
		}
		if err == nil {
			o.open = append(o.open, openValue{c, written, kind})
		} else if c != nil {
			c.leaveOut(o.line, err)
		}
	}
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
