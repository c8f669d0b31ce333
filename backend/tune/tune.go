// Package tune finds a rule for skipping a step, and proves it. A tuning is an ordinary experiment with two forms of
// one pipeline: one always calls the step, and one always skips it. Their runs show what any rule would have done.
package tune

import (
	"context"

	"turnout/backend/comparison"
	"turnout/backend/comparison/chart"
	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Format names the shape of a result's JSON.
const Format = "turnout.tuning/1"

// Store is what tuning needs of storage.
type Store interface {
	comparison.Store
	Run(ctx context.Context, id string) (*run.Run, error)
	// SaveTuning replaces the tuning in an experiment's design.
	SaveTuning(ctx context.Context, id string, tuning experiment.Tuning) error
}

// The statuses of a result.
const (
	Unfinished = "unfinished"
	Proved     = "proved"
	Unproved   = "unproved"
)

// Result is the answer of a tuning. All its figures are means over the held-out personas.
type Result struct {
	Format   string `json:"format"`
	ID       string `json:"id" doc:"The experiment's id"`
	Status   string `json:"status" enum:"unfinished,proved,unproved" doc:"Nothing is learnt or tested until every run has ended"`
	Headline string `json:"headline" doc:"The answer in a few words"`
	Sentence string `json:"sentence"`
	Rule     *Rule  `json:"rule" doc:"The proved rule that saves most; null if there is none"`
	Needed   *int   `json:"personas_needed" doc:"Without a rule: about how many personas in all a proof would take. Null if more are unlikely to help"`

	Pipeline string          `json:"pipeline"`
	Step     string          `json:"step"`
	Quality  measure.Measure `json:"quality"`
	Margin   float64         `json:"margin" doc:"The mean loss over all personas, skipped or not, that a rule must stay within"`
	Effort   measure.Measure `json:"effort" doc:"The measure in which costs and savings are given"`

	Learners int `json:"learnt_from" doc:"How many personas the rules were learnt from"`
	HeldOut  int `json:"held_out" doc:"How many other personas they were tested on"`
	Features int `json:"features" doc:"How many features varied among those that were learnt from"`

	Calling   *Point  `json:"always_call,omitempty"`
	Skipping  *Rule   `json:"always_skip,omitempty" doc:"The last of the rules"`
	Current   *Rule   `json:"current,omitempty" doc:"The rule that the pipeline has now, if any. Its test is separate from the proof"`
	Rules     []Rule  `json:"rules" nullable:"false" doc:"Every rule that was learnt, in the order of testing"`
	Hindsight []Point `json:"hindsight" nullable:"false" doc:"What could be had by knowing each persona's loss beforehand"`

	Picture  *chart.Chart `json:"chart,omitempty" doc:"Absent while there are no figures"`
	Cautions []string     `json:"cautions" nullable:"false"`
	Methods  string       `json:"methods" doc:"A paragraph for a paper"`

	Experiment      experiment.Experiment `json:"experiment"`
	Billed          model.Usage           `json:"billed" doc:"The calls that were really sent for the runs. A shared call counts once"`
	JudgeBilled     model.Usage           `json:"judge_billed"`
	UnknownAttempts int                   `json:"unknown_attempts,omitempty" doc:"Attempts that got no reply but may have been billed"`

	tuned *pipeline.Source
}

// Point is what one way of skipping does.
type Point struct {
	Skipped float64 `json:"skipped" doc:"The share of personas for which the step is skipped"`
	Cost    float64 `json:"cost" doc:"Of a run, in the measure of effort"`
	Saved   float64 `json:"saved" doc:"The share of the cost of always calling"`
	Quality float64 `json:"quality"`
	Loss    float64 `json:"loss" doc:"The quality lost against always calling; negative for a gain"`
}

// Rule is a skip_if rule, with what it does.
type Rule struct {
	When   string `json:"when"`
	Reason string `json:"reason"`
	Point
	P      *float64 `json:"p" doc:"Of the test that its loss is within the margin; null if an earlier rule had failed"`
	Passed bool     `json:"passed"`
}

// Tuned returns the pipeline with the proved rule, or nil if there is none.
func (r *Result) Tuned() *pipeline.Source { return r.tuned }
