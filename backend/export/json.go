package export

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"turnout/backend/run"
)

// Format names the shape of an export's JSON.
const Format = "turnout.export/1"

// NewEncoder returns an encoder that leaves <, > and & readable, as rules are full of them.
func NewEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func (e *Export) writeLines(ctx context.Context, w io.Writer) error {
	encoder := NewEncoder(w)
	return e.eachRun(ctx, func(r *run.Run) error { return encoder.Encode(r) })
}

// writeJSON writes one object, with a run on each line, and after them what they pinned.
func (e *Export) writeJSON(ctx context.Context, w io.Writer) error {
	encoder := NewEncoder(w)
	after := func(text string, value any) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, encoder.Encode(value))
	}
	if _, err := io.WriteString(w, `{"format":"`+Format+`","runs":[`+"\n"); err != nil {
		return err
	}
	pins, separator := map[string]*run.Pin{}, ""
	err := e.eachRun(ctx, func(r *run.Run) (err error) {
		if pins[r.Pin] == nil {
			pins[r.Pin], err = e.store.Pin(ctx, r.Pin)
		}
		defer func() { separator = "," }()
		return errors.Join(err, after(separator, r))
	})
	if err != nil {
		return err
	}
	err = errors.Join(after(`],"experiments":`, e.experiments), after(`,"pins":`, pins))
	_, closing := io.WriteString(w, "}\n")
	return errors.Join(err, closing)
}
