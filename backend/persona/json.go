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
	decoder *json.Decoder
	read    trail
	emit    func(entry) error
}

func readJSON(text io.Reader, emit func(entry) error) error {
	f := &jsonFile{read: trail{text: text}, emit: emit}
	f.decoder = json.NewDecoder(&f.read)
	f.decoder.UseNumber()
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
	f.read.advance(f.decoder.InputOffset())
	return f.read.line()
}

// explain gives a fault of syntax its line, and passes on any other.
func (f *jsonFile) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errorAt(f.line(), "the JSON ends before a quote or bracket is closed; the file may be cut short")
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := f.line()
		near, _, _ := strings.Cut(trim(f.read.ahead.String()), "\n")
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

// persona reads the value that starts with first. An outermost object may hold the list instead.
func (f *jsonFile) persona(first json.Token, outermost bool) error {
	o := jsonObject{entry: entry{line: f.line()}}
	if text, ok := first.(string); ok {
		o.text = text
		return f.emit(o.entry)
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
		return errorAt(o.line,
			`this persona's "text" is missing or empty; describe the household under that key, or name a list "personas"`)
	}
	return f.emit(o.entry)
}

// eachKey visits the keys of an object that has been opened; visit reads each value.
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
	entry
	given []field
}

func (o *jsonObject) add(line int, key string, value json.RawMessage) error {
	if fold(key) != "labels" {
		return o.addField(line, key, value)
	}
	labels := json.NewDecoder(bytes.NewReader(value))
	if token, _ := labels.Token(); token == nil || token == "" {
		return nil
	} else if token != json.Delim('{') {
		return errorAt(line, `key %s: %s is no object; write the known facts as {"age": 31}`,
			excerpt(key), excerpt(string(value)))
	}
	return eachKey(labels, func(key string) error {
		var label json.RawMessage
		if err := labels.Decode(&label); err != nil {
			return err
		}
		if f, _ := fieldNamed(key); f == idField || f == textField {
			return nil
		}
		return o.addField(line-bytes.Count(value[labels.InputOffset():], []byte("\n")), key, label)
	})
}

func (o *jsonObject) addField(line int, key string, value json.RawMessage) error {
	f, unit := fieldNamed(key)
	if f == "" {
		return nil
	}
	if slices.Contains(o.given, f) {
		return errorAt(line, "key %s is given twice in one persona; delete one", excerpt(key))
	}
	o.given = append(o.given, f)
	err, written := checkUnit(f, unit), string(value)
	switch {
	case err != nil:
		return errorAt(line, "key %s: %w", excerpt(key), err)
	case written == "null":
	case value[0] == '"':
		if err = json.Unmarshal(value, &written); err == nil {
			err = o.set(f, written)
		}
	case value[0] == '{' || value[0] == '[' || f == textField:
		err = errors.New(`is of the wrong kind; write each persona as {"id": "a1", "text": "…", "labels": {"age": 31}}`)
	case f != idField && ambiguousPoint().MatchString(written):
		err = o.set(f, written+"0") // in a JSON number, a point can only be decimal
	default:
		err = o.set(f, written)
	}
	if err != nil {
		return errorAt(line, "key %s: %s %w", excerpt(key), excerpt(written), err)
	}
	return nil
}
