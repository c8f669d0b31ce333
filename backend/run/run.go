// Package run owns the record of a run, and starts, resumes and forks runs. It also pins what a run depends on, keeps
// track of the work in flight (Jobs), and declares the Domain that pipelines work on.
package run

import (
	"cmp"
	"encoding/json"
	"time"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
)

// Format names the shape of a run's JSON.
const Format = "turnout.run/1"

// Status is the state of a run or an experiment.
type Status string

// A paused, cancelled or interrupted run can be resumed; a failed one retried.
const (
	Running     Status = "running"
	Succeeded   Status = "succeeded"
	Waiting     Status = "waiting" // for a person
	Paused      Status = "paused"
	Failed      Status = "failed"
	Cancelled   Status = "cancelled"
	Interrupted Status = "interrupted" // the process that ran it has ended
)

// Unfinished reports whether work was stopped before it ended, so that it can be resumed.
func (s Status) Unfinished() bool {
	return s == Paused || s == Cancelled || s == Interrupted
}

// CutOff reports whether work was cancelled, or its process ended. Calls in flight may have been lost then.
func (s Status) CutOff() bool { return s == Cancelled || s == Interrupted }

// Summary is the part of a run that lists show. The store keeps it in columns.
type Summary struct {
	ID         string          `json:"id"`
	Pipeline   string          `json:"pipeline"`
	Model      string          `json:"model" doc:"The model for each agent that names none of its own. After a + comes the dear model, if the pipeline takes one"`
	Repeat     int             `json:"repeat"`
	Persona    persona.Persona `json:"persona"`
	Status     Status          `json:"status" enum:"running,succeeded,waiting,paused,failed,cancelled,interrupted"`
	Error      string          `json:"error,omitempty" doc:"Why it failed or stopped, and what to do"`
	CreatedAt  time.Time       `json:"created_at"`
	Experiment string          `json:"experiment,omitempty"`
	Arm        string          `json:"arm,omitempty" doc:"Its pipeline's name within the experiment"`
	Parent     string          `json:"parent,omitempty" doc:"The run that this one was forked from, or run beside"`
	Imported   bool            `json:"imported,omitempty"`
	Skipped    []string        `json:"skipped" doc:"The steps that were skipped. Null only for a run that was made elsewhere, and does not say"`
	AuditScore *float64        `json:"audit_score"`
	Usage      model.Usage     `json:"usage" doc:"Its tokens and its cost at list price, including the calls that it shares with other runs"`
	Seconds    *float64        `json:"seconds" doc:"Its duration: the longest chain of calls that waited for each other, by their recorded times. Null only for a run that was made elsewhere, and does not say"`

	AuditVersion  int  `json:"audit_version,omitempty" doc:"The version of the audit that gave its score. Scores of two versions cannot be compared"`
	MadeElsewhere bool `json:"made_elsewhere,omitempty" doc:"Another program made it, and its usage, time and route are as that program reported them"`
}

// Run is the record of one pipeline's work for one persona.
type Run struct {
	Format string `json:"format"`
	Summary
	Pin    string `json:"pin" doc:"The id of what it pinned: pipeline, prompts, date, prices and seed"`
	Thread string `json:"thread" doc:"Runs of one thread share identical calls"`
	Interventions

	RoutingDecisions codec.Object[*orchestrator.Decision] `json:"routing_decisions"`
	Outputs          codec.Object[json.RawMessage]        `json:"outputs"`
	Warnings         []string                             `json:"warnings,omitempty" doc:"Reasons to doubt its result, such as a prompt that may have been cut"`
	WalkOutput

	// Setting is that of the run's pin, and is never stored. Costly measures need it, so it is set only where something
	// will read them: a single run and a batch do not pay for them.
	Setting *Setting `json:"-"`
}

// Interventions are what people did to a run: retries, edits, answers, forced steps and the fork that made it.
type Interventions struct {
	Retried int                                    `json:"retried,omitempty" doc:"How often a person retried it"`
	Edits   map[string]json.RawMessage             `json:"edits,omitempty" doc:"By step: the fields of its output that a person replaced"`
	Answers map[string]orchestrator.ApprovalAnswer `json:"answers,omitempty" doc:"By the id of the span that asked"`
	Forced  map[string]bool                        `json:"forced,omitempty" doc:"By step: whether a person had it called, whatever its rules say"`
	Fork    *Fork                                  `json:"fork,omitempty"`

	MaxTokens int        `json:"max_tokens,omitempty" doc:"A person raised each lower cap on output to this"`
	Tier      model.Tier `json:"tier,omitempty" enum:"standard,flex" doc:"The tier that its new calls ask for; absent for the standard one"`

	Replaced      []ReplacedCall `json:"replaced_calls,omitempty" doc:"Calls of a failed attempt that its retry did not use again. They are not in usage"`
	EarlierScores []EarlierScore `json:"earlier_scores,omitempty" doc:"The audit scores that it had before it was rescored, oldest first"`
}

// WalkOutput is what the last walk of a run produced.
type WalkOutput struct {
	Result       json.RawMessage     `json:"result,omitempty" doc:"What the pipeline names as its result"`
	ResultSchema string              `json:"result_schema,omitempty"`
	Unapproved   bool                `json:"unapproved,omitempty" doc:"It waits for an approval in its last step, so its result is final but not approved"`
	Reading      *Reading            `json:"reading,omitempty" doc:"Its result as a model read it, so that it could be audited"`
	Audit        *Audit              `json:"audit,omitempty"`
	ResumedBy    string              `json:"resumed_by,omitempty" doc:"The version of Turnout that last resumed it, if another version started it"`
	Steps        []orchestrator.Span `json:"steps" nullable:"false" doc:"The trace: a span for each step and call"`
}

// Derive computes the fields that follow from the spans, such as the outputs, the skipped steps and the usage.
func (r *Run) Derive() {
	r.Format = Format
	r.RoutingDecisions, r.Outputs, r.Skipped = nil, nil, []string{}
	if !r.MadeElsewhere {
		r.Usage, r.Seconds = model.NoUsage(), cmp.Or(r.Seconds, new(float64))
	}
	if r.Steps == nil {
		r.Steps = []orchestrator.Span{}
	}
	for i, span := range r.Steps {
		if span.Progress != nil && r.Status != Running { // left by a process that died
			r.Steps[i].Progress = nil
		}
		if span.Call != nil {
			r.Usage = r.Usage.Plus(span.Call.Usage)
		}
		if span.Decision == nil {
			continue
		}
		r.RoutingDecisions.Set(span.Name, span.Decision)
		if span.Status == orchestrator.Succeeded && span.Output != nil {
			r.Outputs.Set(span.Name, span.Output)
		} else {
			r.Outputs.Delete(span.Name)
		}
	}
	for _, decision := range r.RoutingDecisions {
		if !decision.Value.Called {
			r.Skipped = append(r.Skipped, decision.Name)
		}
	}
	if r.MadeElsewhere {
		r.deriveReported()
	}
	r.AuditVersion = 0
	if r.Audit != nil {
		r.AuditScore, r.AuditVersion = r.Audit.Score, cmp.Or(r.Audit.Version, 1)
	}
	r.Warnings = r.warnings()
}

// Payer returns the id that the run's new calls are billed to: its experiment's, or else its own.
func (s Summary) Payer() string {
	if s.Experiment != "" {
		return s.Experiment
	}
	return s.ID
}

// NoLimit is the limit of a filter that lists every run.
const NoLimit = -1

// Filter selects runs, newest first. A field with its zero value excludes nothing.
type Filter struct {
	Search     string `query:"search" maxLength:"500" doc:"Words of the persona, or the id of a run or persona"`
	Status     Status `query:"status" enum:"running,succeeded,waiting,paused,failed,cancelled,interrupted"`
	Pipeline   string `query:"pipeline"`
	Model      string `query:"model"`
	Route      string `query:"route" enum:"skipped,full,unfinished,unknown" doc:"Whether any step was skipped. A run that has skipped none, and has not succeeded, is unfinished. The route is unknown for a run that was made elsewhere, and does not say"`
	Skipped    string `query:"skipped" doc:"Exactly the steps that were skipped, in pipeline order, with commas between"`
	Experiment string `query:"experiment"`
	Parent     string `query:"parent"`
	Before     string `query:"before" doc:"The last run of the previous page"`
	Limit      int    `query:"limit" default:"50" minimum:"1" maximum:"1000"`
}

// Route counts the runs of one pipeline that skipped the same steps and have the same status.
type Route struct {
	Pipeline string   `json:"pipeline"`
	Skipped  []string `json:"skipped" doc:"Null for runs that were made elsewhere, and do not say"`
	Status   Status   `json:"status" enum:"running,succeeded,waiting,paused,failed,cancelled,interrupted"`
	Runs     int      `json:"runs"`
}
