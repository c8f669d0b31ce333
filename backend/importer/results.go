package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"iter"
	"os"
	"strings"
	"time"

	"turnout/backend/codec"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/inorder"
	"turnout/backend/run"
)

// ResultStore is what an import of results needs of storage.
type ResultStore interface {
	Domain() run.Domain
	// ExperimentWith returns the experiment whose results have a fingerprint, or nil.
	ExperimentWith(ctx context.Context, fingerprint string) (*experiment.Experiment, error)
	// DraftResults begins an experiment that no list shows. If the process ends first, it is erased with its runs.
	DraftResults(id string, pins []*run.Pin) error
	// PrepareResults encodes some runs of a draft, and returns a function that stores them. It is called from several
	// goroutines at once.
	PrepareResults(runs []*run.Run) (store func() error, err error)
	// FinishResults lists a draft, unless an experiment with its fingerprint has been stored meanwhile.
	FinishResults(design experiment.Design) error
	DeleteExperiment(ctx context.Context, id string) error
}

// Choices are what the user may say about a file of results.
type Choices struct {
	Baseline string `query:"baseline" maxLength:"500" doc:"For results that were made elsewhere: the pipeline to compare the others with. The default is the first that the file names"`
	Name     string `query:"name" maxLength:"200" doc:"For results that were made elsewhere: the experiment's name"`
}

// Installation is what the pins of imported results record of the Turnout that took them in.
type Installation struct {
	Version   string
	Documents map[string]string // the library's
}

// resultImport is the import of one file of results.
type resultImport struct {
	*Source
	store ResultStore

	// The experiment's shape is known only at the end of the file, which may be a stream and can be read only once.
	// So the checked results wait in a temporary file, a line each.
	waiting *os.File
	layout  *layout
	hash    hash.Hash
	notes   resultNotes

	design experiment.Design
	pins   []*run.Pin // one for each arm
}

// ImportResults stores a file of results that were made elsewhere as one experiment, or stores nothing. It calls no
// model. Results that were imported before, with the same baseline, are left as they are.
func (s *Source) ImportResults(ctx context.Context, store ResultStore, here Installation, choices Choices) (Summary, error) {
	waiting, err := os.CreateTemp("", "turnout-import-")
	if err != nil {
		return Summary{}, err
	}
	// Where an open file can be removed, no crash then leaves the personas behind. Windows needs the second try.
	_ = os.Remove(waiting.Name())
	defer os.Remove(waiting.Name())
	defer waiting.Close()

	in := &resultImport{Source: s, store: store, waiting: waiting, layout: newLayout(), hash: sha256.New()}
	summary, err := in.run(ctx, here, choices)
	if err != nil && ctx.Err() != nil {
		err = fault.New(fault.Stopped, "the import was stopped")
	}
	if err != nil {
		return Summary{}, fmt.Errorf("%w. Nothing was imported.", err)
	}
	return summary, nil
}

func (in *resultImport) run(ctx context.Context, here Installation, choices Choices) (Summary, error) {
	if err := in.check(ctx, here); err != nil {
		return Summary{}, err
	}
	if err := in.plan(here, choices); err != nil {
		return Summary{}, err
	}
	results := len(in.layout.slots)
	earlier, err := in.store.ExperimentWith(ctx, in.design.Elsewhere.Fingerprint)
	if err != nil {
		return Summary{}, err
	}
	if earlier != nil {
		sentence := fmt.Sprintf("These results are here already, as experiment %s, so nothing was added.", earlier.ID)
		return Summary{Present: results, Experiments: []string{earlier.ID}, MadeElsewhere: true, sentence: sentence}, nil
	}
	if err := in.store.DraftResults(in.design.ID, in.pins); err != nil {
		return Summary{}, err
	}
	err = in.storeRuns(ctx)
	if err == nil {
		err = in.store.FinishResults(in.design)
	}
	if err != nil {
		return Summary{}, errors.Join(err, in.store.DeleteExperiment(context.WithoutCancel(ctx), in.design.ID))
	}
	return Summary{
		Added: results, Experiments: []string{in.design.ID}, MadeElsewhere: true, sentence: in.notes.sentence(in.design),
	}, nil
}

// check reads the whole file, and stores nothing.
func (in *resultImport) check(ctx context.Context, here Installation) error {
	reader, err := newResultReader(in.store.Domain(), here.Documents)
	if err != nil {
		return err
	}
	in.notes.resultSchema = reader.resultSchema
	type checked struct {
		entries []entry
		results []*result
		encoded bytes.Buffer
		err     error // of the entry after the last result
	}
	return inorder.Map(ctx, in.chunks(), func(entries []entry) (*checked, error) {
		chunk := &checked{entries: entries}
		for _, next := range entries {
			r, err := reader.read(next.json)
			if err == nil {
				err = codec.WriteLine(&chunk.encoded, r)
			}
			if err != nil {
				chunk.err = in.errorAt(next.line, err)
				break
			}
			chunk.results = append(chunk.results, r)
		}
		return chunk, nil
	}, func(chunk *checked) error {
		for i, r := range chunk.results {
			if err := in.layout.add(r, chunk.entries[i].line); err != nil {
				return in.errorAt(chunk.entries[i].line, err)
			}
			in.hash.Write(chunk.entries[i].json)
			in.notes.add(r)
		}
		if chunk.err != nil {
			return chunk.err
		}
		_, err := chunk.encoded.WriteTo(in.waiting)
		return err
	})
}

// plan makes the experiment's design and pins.
func (in *resultImport) plan(here Installation, choices Choices) error {
	l := in.layout
	if len(l.slots) == 0 {
		return fault.New(fault.Invalid, "%s holds no results", in.name)
	}
	arms, err := l.arrange(in.Source, strings.TrimSpace(choices.Baseline))
	if err != nil {
		return err
	}
	now := time.Now()
	in.hash.Write([]byte(arms[0].Name))
	in.design = experiment.Design{
		ID: run.NewID(), CreatedAt: now.UTC().Truncate(time.Millisecond), StartedAt: now.UTC().Truncate(time.Millisecond),
		Personas: len(l.personas), Repeats: l.repeatCount(), Concurrency: experiment.DefaultConcurrency, Imported: true,
		Elsewhere: &experiment.Elsewhere{
			Fingerprint: hex.EncodeToString(in.hash.Sum(nil)[:16]),
			Absent:      len(l.personas)*l.repeatCount()*len(arms) - len(l.slots),
		},
	}
	date := cmp.Or(l.earliest, now).Format(time.DateOnly)
	var names []string
	for _, arm := range arms {
		pin, err := arm.pipeline.Pin(in.store.Domain(), here.Documents, arm.Model, date, here.Version)
		if err != nil {
			return err
		}
		arm.Pin = pin.ID
		in.pins, in.design.Arms, names = append(in.pins, pin), append(in.design.Arms, arm.Arm), append(names, arm.Name)
	}
	in.design.Name = cmp.Or(strings.TrimSpace(choices.Name), strings.Join(names, " vs "))
	return nil
}

// waitingChunk is some lines of the temporary file, with their slots.
type waitingChunk struct {
	lines [][]byte
	slots []slot
}

const resultsInCommit = 500

func (in *resultImport) waitingChunks() iter.Seq2[waitingChunk, error] {
	return func(yield func(waitingChunk, error) bool) {
		file := bufio.NewReader(io.NewSectionReader(in.waiting, 0, 1<<62))
		for slots := in.layout.slots; len(slots) > 0; {
			var lines [][]byte
			for size := 0; size < bytesInChunk && len(lines) < min(len(slots), resultsInCommit); {
				line, err := file.ReadBytes('\n')
				if err != nil {
					yield(waitingChunk{}, err)
					return
				}
				lines, size = append(lines, line), size+len(line)
			}
			if !yield(waitingChunk{lines, slots[:len(lines)]}, nil) {
				return
			}
			slots = slots[len(lines):]
		}
	}
}

// storeRuns audits the waiting results, and adds them to the draft.
func (in *resultImport) storeRuns(ctx context.Context) error {
	return inorder.Map(ctx, in.waitingChunks(), func(chunk waitingChunk) (func() error, error) {
		runs := make([]*run.Run, len(chunk.lines))
		for i, line := range chunk.lines {
			r, err := codec.Decode[result](line)
			if err == nil {
				runs[i], err = in.runOf(r, chunk.slots[i])
			}
			if err != nil {
				return nil, in.errorAt(chunk.slots[i].line, fmt.Errorf("the result cannot be audited: %w", err))
			}
		}
		return in.store.PrepareResults(runs)
	}, func(store func() error) error { return cmp.Or(ctx.Err(), store()) })
}

func (in *resultImport) runOf(r result, s slot) (made *run.Run, err error) {
	position, repeat, arm := in.layout.place(s)
	id := in.design.RunID(position, repeat, arm)
	made = &run.Run{
		Summary: run.Summary{
			ID: id, Pipeline: r.Pipeline, Model: r.Model, Repeat: repeat + 1, Persona: r.Persona, Status: run.Succeeded,
			Error: r.Error, CreatedAt: cmp.Or(r.CreatedAt, in.design.CreatedAt).UTC().Truncate(time.Millisecond),
			Experiment: in.design.ID, Arm: in.design.Arms[arm].Name, Imported: true, MadeElsewhere: true,
			Usage: r.Usage, Seconds: r.Seconds,
		},
		Pin: in.pins[arm].ID, Thread: id,
		WalkOutput: run.WalkOutput{Result: r.Result, ResultSchema: r.ResultSchema, Steps: r.Steps},
	}
	if r.Error != "" {
		made.Status = run.Failed
	}
	setting := in.pins[arm].Setting()
	if !in.design.IsBatch() {
		made.Setting = &setting
	}
	made.Audit, err = in.store.Domain().Audit(made, setting)
	made.Derive()
	return made, err
}
