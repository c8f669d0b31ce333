// Package importer owns the reading of exported runs and experiments into this installation, and of results that other
// programs made.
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
	// Prepare encodes a chunk of the file, and returns a function that stores it. It is called from several
	// goroutines at once. The functions that it returns are called one at a time, in the order of the file.
	Prepare(pins []*run.Pin, runs []*export.Run) (store func() error, err error)
	// Finish stores the experiments. It is called after all their runs have been stored.
	Finish(experiments []*export.Experiment) (Summary, error)
	// Undo erases what was added.
	Undo() error
}

// Summary says what an import did.
type Summary struct {
	Added       int      `json:"added" doc:"How many runs were new"`
	Updated     int      `json:"updated" doc:"How many runs had been imported before, and have since gone further"`
	Present     int      `json:"present" doc:"How many runs were stored already"`
	Kept        int      `json:"kept" doc:"How many runs are stored at another stage than in the file, and were left as they are"`
	Experiments []string `json:"experiments" nullable:"false" doc:"The ids of the file's experiments"`

	MadeElsewhere bool `json:"made_elsewhere,omitempty" doc:"The file held another program's results, which are now the one experiment"`

	sentence string // for such a file
}

// String returns the summary as a sentence.
func (s Summary) String() string {
	if s.MadeElsewhere {
		return s.sentence
	}
	clauses := []string{fmt.Sprintf("Imported %d %s", s.Added, english.PluralWord(s.Added, "run", ""))}
	if len(s.Experiments) > 0 {
		clauses[0] += ", from a file with " + english.Plural(len(s.Experiments), "experiment", "")
	}
	for _, other := range []struct {
		count int
		what  string
	}{
		{s.Updated, "brought up to date"}, {s.Present, "already here"},
		{s.Kept, "here at another stage, and left unchanged"},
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

// Import stores the whole file. If any part of it is refused, the runs that were already added are removed again.
// After a crash, importing the file again adds the rest. An import calls no model and opens no other file.
func (s *Source) Import(ctx context.Context, into Receiver) (Summary, error) {
	type part struct {
		experiments []*export.Experiment
		store       func() error
	}
	var experiments []*export.Experiment
	err := inorder.Map(ctx, s.chunks(), func(entries []entry) (part, error) {
		read := decodedChunk{auditType: into.Domain().AuditFormat().Type}
		for _, next := range entries {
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
	var summary Summary
	if err == nil {
		summary, err = into.Finish(experiments)
	}
	if err == nil {
		return summary, nil
	}
	if undoErr := into.Undo(); undoErr != nil {
		return Summary{}, fmt.Errorf("%w. Some of its runs stay (%w); importing it again adds the rest.", err, undoErr)
	}
	return Summary{}, fmt.Errorf("%w. No run was added.", err)
}

// decodedChunk holds the entries of one chunk, decoded and checked.
type decodedChunk struct {
	auditType   reflect.Type
	pins        []*run.Pin
	experiments []*export.Experiment
	runs        []*export.Run
}

func (c *decodedChunk) add(next entry) error {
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

func (c *decodedChunk) addPin(pin *run.Pin) error {
	c.pins = append(c.pins, pin)
	return checkPin(pin)
}

func (c *decodedChunk) addExperiment(e *export.Experiment) error {
	if err := acceptExperiment(e); err != nil {
		return fmt.Errorf("experiment %.100q %w; export it again", e.ID, err)
	}
	c.experiments = append(c.experiments, e)
	return nil
}

func (c *decodedChunk) addRun(r *export.Run) error {
	if err := checkFormat(r.Format, run.Format); err != nil {
		return err
	}
	if err := acceptRun(r, c.auditType); err != nil {
		return fmt.Errorf("run %.100q %w; export it again", r.ID, err)
	}
	c.runs = append(c.runs, r)
	background := r.Background
	r.Background = nil
	if background == nil {
		return nil
	}
	// A null in the file becomes an empty value, which the checks then refuse.
	for _, pin := range background.Pins {
		if err := c.addPin(cmp.Or(pin, &run.Pin{})); err != nil {
			return err
		}
	}
	for _, e := range background.Experiments {
		if err := c.addExperiment(cmp.Or(e, &export.Experiment{})); err != nil {
			return err
		}
	}
	return nil
}
