// Package experiment owns experiments, which run every persona through every pipeline, once or more. It estimates
// them, runs them, and takes the user's own measures of their runs.
//
// An arm is one pipeline on one model. A block is the runs of one persona and repeat, one for each arm. A batch is an
// experiment with one arm and one repeat.
package experiment

import (
	"time"

	"turnout/backend/model"
	"turnout/backend/run"
)

// Experiment is a design together with its status and progress.
type Experiment struct {
	Design
	Status    run.Status `json:"status" enum:"running,succeeded,waiting,paused,failed,cancelled,interrupted" doc:"The status failed means that the experiment has finished, but some of its runs or judgements failed"`
	Error     string     `json:"error,omitempty" doc:"Why it stopped, and what to do"`
	BudgetUSD *float64   `json:"budget_usd"`
	Progress  Progress   `json:"progress"`

	FixInSettings bool `json:"fix_in_settings,omitempty" doc:"What stopped it can be put right in Settings: a connection, its key or a price"`
	CutOff        bool `json:"cut_off,omitempty" doc:"Some of its runs or judgements failed because a reply was cut off, so resuming with max_tokens may help"`
	Orderly       bool `json:"orderly,omitempty" doc:"It was interrupted, but waited for its calls in flight, so it lost none"`
}

// LostCalls reports whether the experiment last stopped without waiting for its calls in flight.
func (e *Experiment) LostCalls() bool { return e.Status.CutOff() && !e.Orderly }

// Design is what an experiment runs, and how.
type Design struct {
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	CreatedAt   time.Time       `json:"created_at"`
	Arms        []Arm           `json:"arms" nullable:"false" doc:"The first is the baseline"`
	Personas    int             `json:"personas"`
	Repeats     int             `json:"repeats"`
	Independent bool            `json:"independent" doc:"No call is shared between pipelines"`
	Seed        uint64          `json:"seed" doc:"The seed of the random order in which the runs are made"`
	Concurrency int             `json:"concurrency"`
	Tier        model.Tier      `json:"tier,omitempty" enum:"standard,flex" doc:"The tier that its new calls ask for; absent for the standard one"`
	Quality     string          `json:"quality,omitempty" doc:"The measure that the comparison is about, fixed beforehand"`
	Margin      float64         `json:"margin" doc:"The loss in that measure that counts as no worse, fixed beforehand; 0 if none was given"`
	Later       QualityChoice   `json:"later,omitzero" required:"false" doc:"The measure of quality and the margin, if they were changed after the experiment began"`
	Measures    []Measure       `json:"measures,omitempty" doc:"The measures that the user added"`
	Changes     []MeasureChange `json:"measure_changes,omitempty" doc:"The measures that were edited or removed after it began"`
	Growth      []Growth        `json:"growth,omitempty" doc:"Each time that it was extended"`
	Tuning      *Tuning         `json:"tuning,omitempty" doc:"The step that a rule is to be found for, if any"`
	Retried     int             `json:"retried,omitempty" doc:"How often a person retried what had failed"`
	MaxTokens   int             `json:"max_tokens,omitempty" doc:"A person raised each lower cap on output to this, when resuming"`
	CutOffs     int             `json:"cuts,omitempty" doc:"How often it was resumed after a cancel or a crash. Each of those loses the calls that were in flight"`
	Imported    bool            `json:"imported,omitempty"`
	Deleted     int             `json:"deleted,omitempty" doc:"How many runs of a batch were deleted one by one"`

	Elsewhere  *Elsewhere `json:"made_elsewhere,omitempty" doc:"Present if another program made its runs"`
	RescoredAt time.Time  `json:"rescored_at,omitzero" required:"false" doc:"When a rescore last changed any of its runs"`

	// The time left is estimated from the pace since the last start or resume.
	StartedAt       time.Time `json:"started_at"`
	FinishedAtStart int       `json:"finished_at_start" doc:"How many runs had ended when it was last resumed"`
}

// Elsewhere describes the file that brought an experiment's runs from another program.
type Elsewhere struct {
	Fingerprint string `json:"fingerprint" doc:"A hash of the results and the baseline, by which a second import of them is recognised"`
	Absent      int    `json:"absent,omitempty" doc:"How many combinations of persona, pipeline and repeat the file had no result for"`
}

// absentRuns counts the places of the design that have no run, and never will.
func (d *Design) absentRuns() int {
	if d.Elsewhere != nil {
		return d.Deleted + d.Elsewhere.Absent
	}
	return d.Deleted
}

// Arm is one pipeline on one model.
type Arm struct {
	Name     string `json:"name" doc:"The pipeline's name. @model is added if the pipeline runs on several models, and #2 if it is given twice"`
	Pipeline string `json:"pipeline"`
	Model    string `json:"model"`
	Pin      string `json:"pin"`
}

// Progress counts an experiment's runs.
type Progress struct {
	Total       int      `json:"total"`
	Succeeded   int      `json:"succeeded"`
	Failed      int      `json:"failed"`
	Waiting     int      `json:"waiting"`
	SecondsLeft *float64 `json:"seconds_left" doc:"Null until a run has ended, and while nothing runs"`
}

// Finished counts the runs that need no more calls unless a person acts.
func (p Progress) Finished() int { return p.Succeeded + p.Failed + p.Waiting }

// Count sets the progress from the number of runs in each status. Unless the experiment is running, it also works out
// its status.
func (e *Experiment) Count(runs map[run.Status]int) {
	e.Progress = Progress{
		Total:     e.blocks()*len(e.Arms) - e.absentRuns(),
		Succeeded: runs[run.Succeeded], Failed: runs[run.Failed], Waiting: runs[run.Waiting],
	}
	finished := e.Progress.Finished()
	if since := finished - e.FinishedAtStart; e.Status == run.Running && since > 0 {
		secondsEach := time.Since(e.StartedAt).Seconds() / float64(since)
		e.Progress.SecondsLeft = new(secondsEach * float64(e.Progress.Total-finished))
	}
	if e.Status == run.Running {
		return
	}
	// The final status is worked out here and not stored, because a person's answer can end a run after its experiment
	// has stopped.
	switch {
	case finished < e.Progress.Total && !e.Status.Unfinished():
		e.Status = run.Paused
	case finished < e.Progress.Total: // the stored status says why it stopped
	case len(e.Measures) > 0 && e.Error != "": // the runs have ended, but measuring them has not
	case e.Progress.Failed > 0:
		e.Status, e.Error = run.Failed, ""
	case e.Progress.Waiting > 0:
		e.Status, e.Error = run.Waiting, ""
	default:
		e.Status, e.Error = run.Succeeded, ""
	}
	e.FixInSettings = e.FixInSettings && e.Error != ""
	e.Orderly = e.Orderly && e.Status == run.Interrupted
}

// IsBatch reports whether each persona has only one run, so that nothing is compared.
func (d *Design) IsBatch() bool { return len(d.Arms) == 1 && d.Repeats == 1 }

// blocks returns the number of blocks.
func (d *Design) blocks() int { return d.Personas * d.Repeats }
