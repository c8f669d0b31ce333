package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"

	"turnout/backend/codec"
	"turnout/backend/run"
)

func (s *selection) background(ctx context.Context) (*Background, error) {
	pins, err := s.pins(ctx)
	if err != nil {
		return nil, err
	}
	b := &Background{Pins: map[string]*run.Pin{}, Experiments: make([]*Experiment, len(s.experiments))}
	for _, pin := range pins {
		if pin.Source.Text != "" { // a placeholder pin has no text, and is not exported
			b.Pins[pin.ID] = pin
		}
	}
	for i, id := range s.experiments {
		b.Experiments[i], err = s.store.ExportExperiment(ctx, id)
		if err != nil {
			return nil, err
		}
		for j, waiting := range b.Experiments[i].NotRun {
			b.Experiments[i].NotRun[j].Persona = s.withSharedLabels(waiting.Persona, id)
		}
	}
	return b, nil
}

// writeLines writes a run on each line, so that R or pandas can load the file as one table.
func (s *selection) writeLines(ctx context.Context, w io.Writer) error {
	background, err := s.background(ctx)
	if err != nil {
		return err
	}
	return s.writeRuns(ctx, w, background, "")
}

// writeJSON writes one object: the background, then a run on each line.
func (s *selection) writeJSON(ctx context.Context, w io.Writer) error {
	background, err := s.background(ctx)
	if err != nil {
		return err
	}
	// The runs are streamed into the empty list that ends this object.
	var empty bytes.Buffer
	if err := codec.Write(&empty, File{Format, *background, []Run{}}); err != nil {
		return err
	}
	const closing = "]}"
	if _, err := fmt.Fprintf(w, "%s\n", bytes.TrimSuffix(empty.Bytes(), []byte(closing))); err != nil {
		return err
	}
	if err := s.writeRuns(ctx, w, nil, ","); err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, closing)
	return err
}

// writeRuns writes each run on a line. The first run carries the background, if one is given.
func (s *selection) writeRuns(ctx context.Context, w io.Writer, onFirst *Background, separator string) error {
	return eachChunk(ctx, s, func(runs []*Run) (*bytes.Buffer, error) {
		lines := chunkBuffers.Get().(*bytes.Buffer)
		lines.Reset()
		for _, r := range runs {
			if r.ID == s.runs[0] {
				r.Background = onFirst
			}
			if err := codec.Write(lines, r); err != nil {
				return nil, err
			}
			if r.ID != s.runs[len(s.runs)-1] {
				lines.WriteString(separator)
			}
			lines.WriteByte('\n')
		}
		return lines, nil
	}, func(lines *bytes.Buffer) error {
		defer chunkBuffers.Put(lines)
		_, err := lines.WriteTo(w)
		return err
	})
}

// chunkBuffers reuses the buffers of writeRuns. Each holds about a megabyte, and without
// reuse they are more than half of all that the benchmark's export as JSON allocates.
var chunkBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
