package persona

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

func looksLikeJSON(head []byte) bool {
	start := bytes.Join(bytes.Fields(head[:min(len(head), 100)]), nil)
	return bytes.HasPrefix(start, []byte(`{"`)) || bytes.HasPrefix(start, []byte(`[{`)) ||
		bytes.HasPrefix(start, []byte(`["`))
}

// jsonFile reads JSON and JSON Lines alike: personas one after another, in a list, or inside one outer object.
// A persona is an object, or its text alone.
type jsonFile struct {
	decoder  *json.Decoder
	position positionReader
	*jsonPersonas
}

// jsonPersonas takes the personas of a file. The first objects wait until it is known which key holds the text.
type jsonPersonas struct {
	*fileReader
	waiting   []jsonObject
	knowsText bool
}

func (p *jsonPersonas) open(text io.Reader, firstLine int) *jsonFile {
	file := &jsonFile{position: positionReader{text: text, lines: firstLine - 1}, jsonPersonas: p}
	file.decoder = json.NewDecoder(&file.position)
	file.decoder.UseNumber()
	return file
}

func (f *fileReader) readJSON(text io.Reader) error {
	personas := &jsonPersonas{fileReader: f}
	if err := personas.open(text, 1).personas(); err != nil {
		return err
	}
	return personas.addWaiting()
}

func (p *jsonPersonas) take(o jsonObject) error {
	p.waiting = append(p.waiting, o)
	p.knowsText = p.knowsText || p.hasTextKey(o)
	if !p.knowsText && len(p.waiting) < headRows {
		return nil
	}
	return p.addWaiting()
}

func (p *jsonPersonas) addWaiting() error {
	if !p.knowsText && len(p.waiting) > 0 {
		var s sample
		for _, o := range p.waiting {
			for _, pair := range o.pairs {
				value, _ := pair.written()
				s.add(pair.header, value)
			}
		}
		if err := p.settleText(s); err != nil {
			return &lineError{p.waiting[0].line, err}
		}
		p.knowsText = true
	}
	waiting := p.waiting
	p.waiting = nil
	for _, o := range waiting {
		if err := p.addObject(o); err != nil {
			return err
		}
	}
	return nil
}

// personas reads values to the end of the file.
func (f *jsonFile) personas() error {
	for isFirst := true; ; isFirst = false {
		token, err := f.decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return f.explain(err)
		case token == json.Delim('['):
			err = f.list()
		case token == json.Delim('{'):
			err = f.outerObject(isFirst)
		default:
			err = f.persona(token, "")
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
		if err := f.persona(token, ""); err != nil {
			return err
		}
	}
}

// next reads the next value as a persona.
func (f *jsonFile) next(id string) error {
	token, err := f.decoder.Token()
	if err != nil {
		return err
	}
	return f.persona(token, id)
}

// persona reads the value whose first token is given. It gets the id, if there is one, unless it has its own.
func (f *jsonFile) persona(first json.Token, id string) error {
	o := jsonObject{line: f.line(), outerID: id}
	if text, isText := first.(string); isText || first == nil {
		if err := f.addWaiting(); err != nil {
			return err
		}
		e := entry{line: o.line, text: trim(text)}
		if err := e.setOuterID(id); err != nil {
			return err
		}
		return f.add(e)
	}
	if first != json.Delim('{') {
		return errorAt(o.line, `this value is no persona; write {"text": "…"}`)
	}
	if err := eachKey(f.decoder, func(key string) error { return f.readPair(&o, key) }); err != nil {
		return err
	}
	return f.take(o)
}

// outerObject reads an object that stands in no other value. It is a persona, or it holds the personas.
func (f *jsonFile) outerObject(isFirst bool) error {
	o, heldPersonas := jsonObject{line: f.line()}, false
	err := eachKey(f.decoder, func(key string) error {
		if Fold(key) != "personas" || f.fieldNamed(key).role == textRole {
			return f.readPair(&o, key)
		}
		heldPersonas = true
		return f.collection()
	})
	hasText := f.hasTextKey(o)
	switch {
	case err != nil || heldPersonas && !hasText:
		return err
	case heldPersonas:
		return errorAt(o.line, `this object has both a "text" and a list of personas; keep one of them`)
	case isFirst && !hasText && !f.decoder.More():
		return f.onlyObject(o)
	}
	return f.take(o)
}

// collection reads the next value as a list of personas, or as an object of them under their ids.
func (f *jsonFile) collection() error {
	token, err := f.decoder.Token()
	switch {
	case err != nil:
		return err
	case token == json.Delim('['):
		return f.list()
	case token == json.Delim('{'):
		return eachKey(f.decoder, f.next)
	}
	return errorAt(f.line(), `"personas" is no list; write "personas": [{"text": "…"}]`)
}

// onlyObject reads a file of one object that has no key for a text. It may hold one list of personas under any
// name, or nothing but personas under their ids.
func (f *jsonFile) onlyObject(o jsonObject) error {
	var lists, objects []jsonPair
	for _, p := range o.pairs {
		switch {
		case Fold(p.key) == "persona":
			return f.take(o)
		case p.value[0] == '{':
			objects = append(objects, p)
		case p.value[0] == '[' && bytes.TrimSpace(p.value[1:])[0] == '{':
			lists = append(lists, p)
		}
	}
	if len(lists) == 1 {
		return f.inside(lists[0]).collection()
	}
	if len(objects) < 2 || len(objects) < len(o.pairs) {
		return f.take(o)
	}
	for _, p := range objects {
		if err := f.inside(p).next(p.key); err != nil {
			return err
		}
	}
	return nil
}

// inside returns a reader of a value that has been read once, and so is valid JSON.
func (f *jsonFile) inside(p jsonPair) *jsonFile { return f.open(bytes.NewReader(p.value), p.line) }

func (f *jsonFile) pair(key, header string) (jsonPair, error) {
	p := jsonPair{key: key, header: header}
	if err := f.decoder.Decode(&p.value); err != nil {
		return p, err
	}
	p.line = f.line() - bytes.Count(p.value, []byte("\n"))
	return p, nil
}

// readPair adds a key and its value to an object. For "labels", it adds each of the pairs inside.
func (f *jsonFile) readPair(o *jsonObject, key string) error {
	p, err := f.pair(key, key)
	if err != nil {
		return err
	}
	if _, isChosen := f.chosen[key]; isChosen || Fold(key) != "labels" {
		o.pairs = append(o.pairs, p)
		return nil
	}
	labels := f.inside(p)
	token, _ := labels.decoder.Token()
	if token == nil || token == "" {
		return nil
	}
	if token != json.Delim('{') {
		return errorAt(p.line, `key %s: %s is no object; write the labels as {"topic": "billing"}`,
			excerpt(key), excerpt(string(p.value)))
	}
	return eachKey(labels.decoder, func(key string) error {
		label, err := labels.pair(key, labelsPrefix+key)
		o.pairs = append(o.pairs, label)
		return err
	})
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
