package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"turnout/backend/codec"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/writeup"
)

func (p *parts) runBatch(ctx context.Context, pinned *run.Pinned, flags runFlags) error {
	file, err := openInput(flags.personas)
	if err != nil {
		return err
	}
	defer file.Close()
	options := p.readingOptions(flags.columns)
	options.KeepCopies = true
	spec := experiment.Spec{
		Arms: []*run.Pinned{pinned}, Personas: persona.Read(flags.personas, file, options),
		Repeats: 1, Concurrency: flags.concurrency, BudgetUSD: flags.budget.usd, Tier: flags.tier.name,
	}
	return p.followBatch(ctx, flags.workFlags, func(watch experiment.Watcher) (*run.Job, error) {
		return p.Experiments.Start(ctx, spec, watch)
	})
}

// followBatch prints a line for each run, in the order of the personas.
func (p *parts) followBatch(
	ctx context.Context, flags workFlags, start func(experiment.Watcher) (*run.Job, error),
) error {
	lines := &orderedLines{waiting: map[int][]byte{}}
	ended, err := p.follow(ctx, start, func(place int, r *run.Run) error {
		var line bytes.Buffer
		if !flags.asJSON {
			return lines.print(place, []byte(printable(writeup.RunLine(p.Domain, r))+"\n"))
		}
		if err := codec.WriteLine(&line, p.forPrinting(r, flags.allLabels)); err != nil {
			return err
		}
		return lines.print(place, line.Bytes())
	})
	if err := errors.Join(err, lines.flush()); err != nil {
		return err
	}
	bill, err := p.Store.Billed(context.WithoutCancel(ctx), ended.ID)
	if bill.UnknownAttempts > 0 {
		fmt.Fprintln(os.Stderr, writeup.BillLine(bill))
	}
	return errors.Join(err, p.experimentError(ctx, ended))
}

// follow starts an experiment, shows a progress bar, and returns the experiment once it has stopped. Whenever a run
// ends, it calls the function each with that run and its index in the design. Those calls never overlap.
func (p *parts) follow(
	ctx context.Context, start func(experiment.Watcher) (*run.Job, error), each func(place int, r *run.Run) error,
) (*experiment.Experiment, error) {
	ctx = context.WithoutCancel(ctx)
	var (
		mu      sync.Mutex // runs that end early wait on it until the job and its bar exist
		job     *run.Job
		begun   *experiment.Experiment
		bar     *progressbar.ProgressBar
		eachErr error
	)
	mu.Lock()
	job, err := start(func(r *run.Run) {
		mu.Lock()
		defer mu.Unlock()
		if begun == nil { // the experiment could not be read, and follow has returned that error
			return
		}
		err := each(begun.Place(r.ID), r)
		eachErr = cmp.Or(eachErr, err)
		if eachErr != nil {
			job.StopNewCalls(eachErr)
		}
		if !r.Status.Unfinished() {
			_ = bar.Add(1) // the work goes on even if the bar cannot be drawn
		}
	})
	if err == nil {
		begun, err = p.Store.Experiment(ctx, job.ID)
	}
	if err == nil {
		bar = newProgressBar(max(begun.Progress.Total-begun.FinishedAtStart, 1))
	}
	mu.Unlock()
	if err != nil {
		return nil, err
	}
	err = await(job)
	_ = bar.Exit()
	if err := cmp.Or(err, eachErr); err != nil {
		return nil, err
	}
	return p.Store.Experiment(ctx, job.ID)
}

func newProgressBar(runs int) *progressbar.ProgressBar {
	// A log file keeps every redraw, so the bar is redrawn rarely unless it is on a terminal.
	redraw := 5 * time.Second
	if term.IsTerminal(int(os.Stderr.Fd())) {
		redraw = 100 * time.Millisecond
	}
	return progressbar.NewOptions(runs,
		progressbar.OptionSetWriter(&stderr), progressbar.OptionSetDescription("Runs"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(redraw), progressbar.OptionOnCompletion(func() { fmt.Fprintln(&stderr) }))
}

// experimentError returns nil if an experiment succeeded. Otherwise its error says why not, and what to do.
func (p *parts) experimentError(ctx context.Context, e *experiment.Experiment) error {
	advice := func(usual string) string {
		if e.CutOff {
			return raiseCapAdvice(e.ID, e.MaxTokens)
		}
		return usual
	}
	switch {
	case e.Status.Unfinished():
		goOn := "To go on: turnout resume " + e.ID
		if e.CutOff {
			goOn = raiseCapAdvice(e.ID, e.MaxTokens) + "\nTo go on as it is: turnout resume " + e.ID
		}
		return fault.New(fault.Stopped, "%s after %d of %d runs: %s\nWhat has been done is kept. %s",
			e.Status, e.Progress.Finished(), e.Progress.Total, e.Error, goOn)
	case e.Status == run.Failed && e.Error != "":
		return fault.New(fault.Failed, "%s\n%s", e.Error, advice("To try again: turnout resume "+e.ID+" --retry-failed"))
	case e.Status == run.Failed && e.Elsewhere == nil: // a failure that came in a file is data, and no fault of this command
		failed, err := p.Store.Runs(context.WithoutCancel(ctx), run.Filter{Experiment: e.ID, Status: run.Failed, Limit: 1})
		if len(failed) == 0 {
			return err
		}
		return fault.New(fault.Failed, "%d of %d runs failed; persona %s: %s\n%s",
			e.Progress.Failed, e.Progress.Total, failed[0].Persona.ID, failed[0].Error,
			advice("To try those again: turnout resume "+e.ID+" --retry-failed"))
	}
	return nil
}

// raiseCapAdvice is for work whose replies were cut off. A plain retry would pay for the same failures again.
func raiseCapAdvice(id string, tried int) string {
	suggested := min(2*max(tried, model.DefaultMaxTokens), model.MostMaxTokens)
	return fmt.Sprintf("To raise the cap on output and go on: turnout resume %s --max-tokens %d", id, suggested)
}

// orderedLines prints each run's line in the order of the design, although the runs end in any order.
type orderedLines struct {
	next    int
	waiting map[int][]byte
}

// When more lines than this wait for an earlier one, they are printed without it. That line may never come,
// since a resumed batch does not print the runs that ended before.
const maxWaitingLines = 2048

func (o *orderedLines) print(place int, line []byte) error {
	o.waiting[place] = line
	if len(o.waiting) > maxWaitingLines {
		return o.flush()
	}
	for o.waiting[o.next] != nil {
		if err := o.write(o.next); err != nil {
			return err
		}
	}
	return nil
}

func (o *orderedLines) flush() error {
	for _, place := range slices.Sorted(maps.Keys(o.waiting)) {
		if err := o.write(place); err != nil {
			return err
		}
	}
	return nil
}

func (o *orderedLines) write(place int) error {
	_, err := stdout().Write(o.waiting[place])
	delete(o.waiting, place)
	o.next = max(o.next, place+1)
	return err
}
