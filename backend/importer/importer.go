// Package importer owns the reading of exported runs and experiments into this installation.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/dustin/go-humanize/english"
	jsonv2 "github.com/go-json-experiment/json"

	"turnout/backend/codec"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/inorder"
	"turnout/backend/run"
)

// Receiver stores one import. It takes runs, pins and experiments in any order.
type Receiver interface {
	// Domain returns the domain that the runs must belong to.
	Domain() run.Domain
	// Prepare encodes a part of the file, and returns what stores it. Several parts may be prepared at once.
	Prepare(pins []*run.Pin, runs []*export.Run) (store func() error, err error)
	// Finish makes the experiments appear, now that their runs are there.
	Finish(experiments []*export.Experiment) (Tally, error)
	// Undo erases what was added.
	Undo() error
}

// Tally says what an import did.
type Tally struct {
	Added       int      `json:"added" doc:"Runs that were not here"`
	Updated     int      `json:"updated" doc:"Runs that were imported before, and have since gone further"`
	Present     int      `json:"present" doc:"Runs that were here already"`
	Kept        int      `json:"kept" doc:"Runs that are here at another stage, and were left as they are"`
	Experiments []string `json:"experiments" nullable:"false" doc:"The ids of the file's experiments"`
}

// String is the tally as a sentence.
func (t Tally) String() string {
	clauses := []string{fmt.Sprintf("Imported %d %s", t.Added, english.PluralWord(t.Added, "run", ""))}
	if len(t.Experiments) > 0 {
		clauses[0] += ", from a file with " + english.Plural(len(t.Experiments), "experiment", "")
	}
	for _, other := range []struct {
		count int
		what  string
	}{
		{t.Updated, "brought up to date"}, {t.Present, "already here"},
		{t.Kept, "here at another stage, and left unchanged"},
	} {
		if other.count > 0 {
			clauses = append(clauses, fmt.Sprint(other.count, " ", other.what))
		}
	}
	return strings.Join(clauses, "; ") + "."
}

func (s *Source) errorAt(line int, err error) error {
	return fault.New(fault.Invalid, "%s:%d: %w", s.name, line, err)
}

// Import stores all of a file or, if any of it is refused, no new run. After a
// crash, importing it again adds the rest. It starts no call and opens no other file.
func (s *Source) Import(ctx context.Context, into Receiver) (Tally, error) {
	type part struct {
		experiments []*export.Experiment
		store       func() error
	}
	var experiments []*export.Experiment
	err := inorder.Map(ctx, s.chunks(), func(pieces []piece) (part, error) {
		read := contents{auditType: into.Domain().AuditFormat().Type}
		for _, next := range pieces {
			if err := read.add(next); err != nil {
				return part{}, s.errorAt(next.line, err)
			}
		}
		store, err := into.Prepare(read.pins, read.runs)
		return part{read.experiments, store}, err
	}, func(next part) error {
		experiments = append(experiments, next.experiments...)
		return next.store()
	})
	var tally Tally
	if err == nil {
		tally, err = into.Finish(experiments)
	}
	if err == nil {
		return tally, nil
	}
	if undoing := into.Undo(); undoing != nil {
		return Tally{}, fmt.Errorf("%w. Some of its runs stay (%w); importing it again adds the rest.", err, undoing)
	}
	return Tally{}, fmt.Errorf("%w. No run was added.", err)
}

// contents is a part of a file, decoded and checked.
type contents struct {
	auditType   reflect.Type
	pins        []*run.Pin
	experiments []*export.Experiment
	runs        []*export.Run
}

func (c *contents) add(next piece) error {
	switch next.member {
	case "pins":
		return decodeThen(next.json, c.addPin)
	case "experiments":
		return decodeThen(next.json, c.addExperiment)
	}
	return decodeThen(next.json, c.addRun)
}

func decodeThen[T any](text []byte, add func(*T) error) error {
	value := new(T)
	err := codec.Unmarshal(text, value)
	if wrong, ok := errors.AsType[*jsonv2.SemanticError](err); ok && wrong.JSONPointer != "" {
		return fmt.Errorf("the value at %.200s is not written as Turnout writes it (%s); import the file as "+
			"it was exported", wrong.JSONPointer,
			cmp.Or(string(wrong.JSONValue[:min(len(wrong.JSONValue), 60)]), "another kind of value"))
	}
	if err != nil {
		return errNotExport
	}
	return add(value)
}

func (c *contents) addPin(pin *run.Pin) error {
	c.pins = append(c.pins, pin)
	return checkPin(pin)
}

func (c *contents) addExperiment(e *export.Experiment) error {
	if err := acceptExperiment(e); err != nil {
		return fmt.Errorf("experiment %.100q %w; export it again", e.ID, err)
	}
	c.experiments = append(c.experiments, e)
	return nil
}

func (c *contents) addRun(r *export.Run) error {
	if err := checkFormat(r.Format, run.Format); err != nil {
		return err
	}
	if err := acceptRun(r, c.auditType); err != nil {
		return fmt.Errorf("run %.100q %w; export it again", r.ID, err)
	}
	c.runs = append(c.runs, r)
	background := r.Background
	if r.Background = nil; background == nil {
		return nil
	}
	var err error
	for _, pin := range background.Pins {
		err = cmp.Or(err, c.addPin(cmp.Or(pin, &run.Pin{})))
	}
	for _, e := range background.Experiments {
		err = cmp.Or(err, c.addExperiment(cmp.Or(e, &export.Experiment{})))
	}
	return err
}
