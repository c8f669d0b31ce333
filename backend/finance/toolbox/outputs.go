package toolbox

import (
	"encoding/json"
	"errors"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/persona"
)

// RunOutputs holds what finance reads of a run: its plan, and the persona, profile and baseline behind it.
// A pipeline need not make a profile or a baseline, so those may be nil.
type RunOutputs struct {
	Persona     persona.Persona
	Setting     finance.Setting
	ProfileStep string
	Profile     json.RawMessage
	Corrections json.RawMessage // a person's edit of the profile, if any
	Baseline    json.RawMessage
	Plan        json.RawMessage
}

// profile returns the run's profile or, for a pipeline that makes none, the built-in reader's.
func (o RunOutputs) profile() (finance.Profile, error) {
	if o.Profile == nil {
		return ReadPersona(o.Persona.Text), nil
	}
	return codec.Convert[finance.Profile](o.Profile)
}

// Read returns the plan, and the household that it is for.
func (o RunOutputs) Read() (finance.Plan, *finance.Household, error) {
	profile, profileErr := o.profile()
	plan, planErr := codec.Convert[finance.Plan](o.Plan)
	return plan, finance.NewHousehold(profile, o.Setting), errors.Join(profileErr, planErr)
}
