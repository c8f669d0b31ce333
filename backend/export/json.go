package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"turnout/backend/codec"
	"turnout/backend/run"
)

func (e *Export) background(ctx context.Context) (*Background, error) {
	pins, err := e.pins(ctx)
	if err != nil {
		return nil, err
	}
	b := &Background{Pins: map[string]*run.Pin{}, Experiments: make([]*Experiment, len(e.experiments))}
	for _, pin := range pins {
		if pin.Source.Text != "" { // else it is a stand-in
			b.Pins[pin.ID] = pin
		}
	}
	for i, id := range e.experiments {
		if b.Experiments[i], err = e.store.ExportExperiment(ctx, id); err != nil {
			return nil, err
		}
		for j, waiting := range b.Experiments[i].NotRun {
			b.Experiments[i].NotRun[j].Persona = e.withSharedLabels(waiting.Persona, id)
		}
	}
	return b, nil
}

// writeLines writes a run on each line, so that it loads as one table.
func (e *Export) writeLines(ctx context.Context, w io.Writer) error {
	background, err := e.background(ctx)
	if err != nil {
		return err
	}
	return e.writeRuns(ctx, w, background, "")
}

// writeJSON writes one object: the background, then a run on each line.
func (e *Export) writeJSON(ctx context.Context, w io.Writer) error {
	background, err := e.background(ctx)
	if err != nil {
		return err
	}
	var empty bytes.Buffer
	if err := codec.Write(&empty, File{Format, *background, []Run{}}); err != nil {
		return err
	}
	const closing = "]}"
	if _, err := fmt.Fprintf(w, "%s\n", bytes.TrimSuffix(empty.Bytes(), []byte(closing))); err != nil {
		return err
	}
	if err := e.writeRuns(ctx, w, nil, ","); err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, closing)
	return err
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (e *Export) writeRuns(ctx context.Context, w io.Writer, onFirst *Background, separator string) error {
	return eachChunk(ctx, e, func(runs []*Run) (lines *bytes.Buffer, err error) {
		lines = buffers.Get().(*bytes.Buffer)
		lines.Reset()
		for _, r := range runs {
			if r.ID == e.runs[0] {
				r.Background = onFirst
			}
			err = errors.Join(err, codec.Write(lines, r))
			if r.ID != e.runs[len(e.runs)-1] {
				lines.WriteString(separator)
			}
			lines.WriteByte('\n')
		}
		return lines, err
	}, func(lines *bytes.Buffer) error {
		defer buffers.Put(lines)
		_, err := lines.WriteTo(w)
		return err
	})
}
