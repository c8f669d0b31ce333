package experiment

import (
	"context"
	"encoding/json"
	"errors"

	"turnout/backend/checklist"
	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/quote"
	"turnout/backend/run"
)

var (
	writerRole = role{
		name: "checklist_writer", prompt: "PROMPT-CHECKLIST.md", reads: "persona", schema: checklist.WrittenSchema,
		check: func(reply json.RawMessage, _ string) error {
			_, err := checklist.ReadWritten(reply)
			return err
		},
	}
	markerRole = role{
		name: "marker", prompt: "PROMPT-MARKER.md", reads: "case", schema: checklist.MarksSchema,
		check: func(reply json.RawMessage, given string) error {
			marked, err := codec.Decode[checklist.Case]([]byte(given))
			if err == nil {
				_, err = marked.Mark(reply)
			}
			return err
		},
	}
)

// marker is the checklist's judge. It writes a checklist for each persona that brings none, and marks each result.
type marker struct{ writes, marks *run.Pinned }

func (x *execution) pinMarker(ctx context.Context, m *Measure) (*marker, error) {
	writes, err := x.pinRole(ctx, writerRole, m.WriterPin, *m)
	if err != nil {
		return nil, err
	}
	marks, err := x.pinRole(ctx, markerRole, m.Pin, *m)
	if err != nil {
		return nil, err
	}
	m.WriterPin, m.Pin, m.Model = writes.ID, marks.ID, marks.Model
	return &marker{writes, marks}, nil
}

// broughtChecklist returns the items of a persona's own checklist, or none if it has no such label.
func broughtChecklist(who persona.Persona) (items []checklist.Item, err error) {
	switch written := who.Labels[persona.ChecklistLabel].(type) {
	case nil:
	case string:
		items, err = checklist.Parse(written)
	default:
		err = errors.New("is no text; write its items on lines, or rename the column")
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "the checklist of persona %s %w", who.ID, err)
	}
	return items, nil
}

// mark scores one result by its persona's checklist. The writer is given the persona's text and nothing else.
func (x *execution) mark(ctx context.Context, r *run.Run) (judgement, error) {
	if r.Result == nil {
		return judgement{}, nil
	}
	items, err := broughtChecklist(r.Persona)
	if err != nil {
		return judgement{}, err
	}
	brought := items != nil
	q := question{
		asker: "the checklist's writer", pinned: x.marker.writes, about: r, journal: x.personasJournal(r), grounds: &Grounds{},
	}
	if !brought {
		q.text = r.Persona.Text
		reply, failure, err := x.ask(ctx, q)
		if reply == nil {
			return failed(failure), err
		}
		items, err = checklist.ReadWritten(reply)
		if err != nil {
			return judgement{}, err
		}
	}
	marked := x.caseFor(r.Persona, items, blind(r, x.marker.marks.Pipeline.Toolbox.Schemas))
	text, err := codec.Marshal(marked)
	if err != nil {
		return judgement{}, err
	}
	q.asker, q.pinned, q.text = "the checklist's judge", x.marker.marks, string(text)
	reply, failure, err := x.ask(ctx, q)
	if reply == nil {
		return failed(failure), err
	}
	marking, err := marked.Mark(reply)
	if err != nil {
		return judgement{}, err
	}
	marking.Brought, q.grounds.Checklist = brought, marking
	return judgement{&marking.Score, q.grounds}, nil
}

func (x *execution) caseFor(who persona.Persona, items []checklist.Item, result json.RawMessage) checklist.Case {
	return checklist.NewCase(x.arms[0].Date, who.Text, items, quote.Plain(result))
}
