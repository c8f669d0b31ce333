package toolbox

import (
	"encoding/json"
	"errors"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/facts"
	"turnout/backend/pipeline/expr"
)

// What a plan is audited against.
const (
	AgainstKnownFacts = "known_facts"
	AgainstOwnProfile = "own_profile"
	AgainstReader     = "reader"
)

// Audit is a run's audit, with what it rests on.
type Audit struct {
	audit.Report
	Version   int              `json:"version,omitempty" doc:"Of the audit that gave the score; absent for 1. Scores of two versions cannot be compared"`
	Against   string           `json:"against" enum:"known_facts,own_profile,reader" doc:"The persona's known facts, the run's own profile, or the built-in reader's"`
	Facts     *audit.FactCount `json:"facts,omitempty" doc:"Absent unless the persona has known facts and the run made a profile"`
	Confirmed bool             `json:"confirmed,omitempty" doc:"A person has confirmed the facts that the score rests on"`
	SetAside  *int             `json:"facts_set_aside,omitempty" doc:"How many facts of the run's profile were set aside; absent if it made none that was checked"`
}

// ReadAudit decodes a stored audit. That cannot fail, since only Audit and an import store one, and an import
// refuses JSON that does not fit.
func ReadAudit(stored json.RawMessage) *Audit {
	decoded, _ := codec.Convert[Audit](stored)
	return &decoded
}

// Audit checks the plan against the persona's known facts. For any fact that is not known, it uses the profile.
func (o RunOutputs) Audit() (*Audit, error) {
	profile, profileErr := o.profile()
	plan, planErr := codec.Convert[finance.Plan](o.Plan)
	if err := errors.Join(profileErr, planErr); err != nil {
		return nil, err
	}
	known := audit.Known(facts.Of(o.Persona.Labels))
	check := audit.CheckRun
	if o.Profile == nil {
		check = audit.CheckGuessed
	}
	result := &Audit{
		Report: check(known, profile, plan, o.Setting), Version: audit.Version,
		Against: AgainstOwnProfile, Confirmed: profile.Confirmed,
	}
	if o.Profile != nil && profile.SetAside != nil {
		result.SetAside = new(len(profile.SetAside))
	}
	switch {
	case known != audit.Known{}:
		result.Against = AgainstKnownFacts
		if o.Profile != nil {
			result.Facts = new(known.Count(profile))
		}
	case o.Profile == nil:
		result.Against = AgainstReader
	}
	return result, nil
}

func auditTools(setting finance.Setting) []expr.Tool {
	return []expr.Tool{
		tool2("audit", "Checks a plan's sums, payments, limits, dates, facts and safety, and scores it from 0 to 100.",
			"profile", "plan",
			func(profile finance.Profile, plan finance.Plan) (audit.Report, error) {
				return audit.Check(profile, plan, setting), nil
			}),
		withResultSchema("review", tool2("review", "Gives a verdict on a plan, from its audit.", "profile", "plan",
			func(profile finance.Profile, plan finance.Plan) (Review, error) {
				return reviewOf(audit.Check(profile, plan, setting)), nil
			})),
	}
}

// RestsOn says what facts the score rests on, to follow the words "It rests on".
func (a *Audit) RestsOn() string {
	facts := "facts that nobody has confirmed"
	if a.Confirmed {
		facts = "facts that a person confirmed"
	}
	switch a.Against {
	case AgainstKnownFacts:
		return "the persona's known facts, and beyond those on " + facts
	case AgainstReader:
		return "the built-in reader's facts, which nobody has confirmed"
	}
	return facts
}

// Caveat is a short form of RestsOn, which is shown beside the score.
func (a *Audit) Caveat() string {
	switch {
	case a.Confirmed:
		return "facts confirmed"
	case a.Against == AgainstKnownFacts:
		return "some facts known, the rest unconfirmed"
	}
	return "facts unconfirmed"
}
