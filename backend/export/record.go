package export

import (
	"strings"
	"time"

	"turnout/backend/experiment"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// Format names the shape of an export's JSON.
const Format = "turnout.export/1"

// File is an export as JSON. It is written and read a run at a time, never whole.
type File struct {
	Format string `json:"format" enum:"turnout.export/1"`
	Background
	Runs []Run `json:"runs" nullable:"false" doc:"Oldest first"`
}

// Background is what runs refer to.
type Background struct {
	Pins        map[string]*run.Pin `json:"pins" doc:"By id: the pipelines, prompts, dates, prices, seeds and app versions that the runs depend on"`
	Experiments []*Experiment       `json:"experiments" nullable:"false" doc:"Those whose every run is in the file"`
}

// Run is a run, with what its bill needs.
type Run struct {
	run.Run
	PaidBy     map[string]string `json:"paid_by,omitempty" doc:"By call key: who paid for a call, unless that is this run's experiment or, outside one, this run"`
	OtherCalls []*model.Call     `json:"other_calls,omitempty" doc:"Calls that were paid for and are in no trace, such as those before a retry"`
	Measures   experiment.Scores `json:"measures,omitempty" doc:"Its values of the experiment's own measures, a judge's among them"`
	JudgeCalls []*model.Call     `json:"judge_calls,omitempty" doc:"On a run of the baseline: the calls in which judges weighed other runs against it"`
	Background *Background       `json:"background,omitempty" doc:"In JSON Lines alone, on the first line"`
}

// Calls returns the calls of the run's trace, then its other calls.
func (r *Run) Calls() []*model.Call {
	var calls []*model.Call
	for i := range r.Steps {
		if call := r.Steps[i].Call; call != nil {
			calls = append(calls, call)
		}
	}
	return append(calls, r.OtherCalls...)
}

// JudgeThread names the journal of the judges that weigh other runs against this one.
func (r *Run) JudgeThread() string {
	return experiment.JudgePayer(r.Experiment) + strings.TrimPrefix(r.ID, r.Experiment)
}

// Experiment is an experiment, with all that its runs do not hold.
type Experiment struct {
	experiment.Experiment
	NotRun     []PlacedPersona `json:"personas_not_run,omitempty" doc:"The personas that have no run yet; the others are in their runs"`
	OtherCalls []ThreadCall    `json:"other_calls,omitempty" doc:"Calls that were paid for and belong to no stored run"`
}

// Pins returns the ids of what its pipelines and judges pinned.
func (e *Experiment) Pins() (ids []string) {
	for _, arm := range e.Arms {
		ids = append(ids, arm.Pin)
	}
	for _, measure := range e.Measures {
		if measure.Pin != "" {
			ids = append(ids, measure.Pin)
		}
	}
	return ids
}

// PlacedPersona is a persona at its position in an experiment.
type PlacedPersona struct {
	Position int             `json:"position" doc:"Counted from 0"`
	Persona  persona.Persona `json:"persona"`
}

// ThreadCall is a call with its place in the journal.
type ThreadCall struct {
	Thread string      `json:"thread"`
	PaidBy string      `json:"paid_by"`
	Call   *model.Call `json:"call"`
}

// PlaceholderPin is what can be told of a run's pin from the run alone, as `turnout run --json`
// prints it: enough to show its plan. It has no pipeline, and gives way to the real pin.
func PlaceholderPin(domain run.Domain, r *run.Run) *run.Pin {
	setting := run.SettingOn(domain, r.CreatedAt.Format(time.DateOnly))
	return &run.Pin{ID: r.Pin, Model: r.Model, Date: setting.Date, DataYear: setting.DataYear, Seed: setting.Seed}
}
