package export

import (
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

// Background holds the pins and experiments that the runs refer to.
type Background struct {
	Pins        map[string]*run.Pin `json:"pins" doc:"The pins that the runs depend on, by id. Each holds a pipeline, its prompts, the date, the prices, the seed and the app's version"`
	Experiments []*Experiment       `json:"experiments" nullable:"false" doc:"The experiments that have all their runs in the file"`
}

// Run is a run, with the extra records that are needed to work out what was paid for it.
type Run struct {
	run.Run
	PaidBy     map[string]string              `json:"paid_by,omitempty" doc:"Who paid for a call, by the call's key. It lists only calls that were not paid for by this run's experiment or, outside an experiment, by this run"`
	OtherCalls []*model.Call                  `json:"other_calls,omitempty" doc:"Calls that were paid for and are in no trace, such as those before a retry"`
	Measures   experiment.Scores              `json:"measures,omitempty" doc:"The run's values of the measures that the experiment defines, including those of judges"`
	Grounds    map[string]*experiment.Grounds `json:"grounds,omitempty" doc:"By measure: a judge's reasons, or the checklist with each mark and its words"`
	JudgeCalls []*model.Call                  `json:"judge_calls,omitempty" doc:"The calls in which judges compared other runs with this one. The first run of a persona also has the calls of its checklist and of the reading of its results. Only a run of the baseline has them"`
	Background *Background                    `json:"background,omitempty" doc:"Present only on the first line of a JSON Lines file"`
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

// JudgeThread names the journal of the judges that compare other runs with this one.
func (r *Run) JudgeThread() string {
	return experiment.JudgeThread(r.Experiment, r.ID)
}

// Experiment is an experiment, with the personas and calls that none of its runs holds.
type Experiment struct {
	experiment.Experiment
	NotRun     []PlacedPersona `json:"personas_not_run,omitempty" doc:"The personas that have no run yet; the others are in their runs"`
	OtherCalls []ThreadCall    `json:"other_calls,omitempty" doc:"Calls that were paid for and belong to no stored run"`
}

// Pins returns the ids of the pins of the experiment's pipelines and judges.
func (e *Experiment) Pins() (ids []string) {
	for _, arm := range e.Arms {
		ids = append(ids, arm.Pin)
	}
	for _, measure := range e.Measures {
		ids = append(ids, measure.Pins()...)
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

// PlaceholderPin makes a pin for a run that is imported without one, such as the output of `turnout run --json`.
// It has no pipeline, but is enough to show the run's result. The real pin replaces it if that is imported later.
func PlaceholderPin(domain run.Domain, r *run.Run) *run.Pin {
	setting := run.SettingOn(domain, r.CreatedAt.Format(time.DateOnly))
	return &run.Pin{ID: r.Pin, Model: r.Model, Date: setting.Date, DataYear: setting.DataYear, Seed: setting.Seed}
}
