package toolbox

import (
	"encoding/json"
	"errors"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/understood"
	"turnout/backend/persona"
)

// RunOutputs is a plan with all that a run knows around it. Only the plan is sure to be there.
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
func (c RunOutputs) profile() (finance.Profile, error) {
	if c.Profile == nil {
		return ReadPersona(c.Persona.Text), nil
	}
	return codec.Convert[finance.Profile](c.Profile)
}

// Read returns the plan, and the household that it is for.
func (c RunOutputs) Read() (finance.Plan, *finance.Household, error) {
	profile, profileErr := c.profile()
	plan, planErr := codec.Convert[finance.Plan](c.Plan)
	return plan, finance.NewHousehold(profile, c.Setting), errors.Join(profileErr, planErr)
}

// Page is what a person reads: a plan, where it leads, and the same for its baseline.
type Page struct {
	Understood      understood.Summary `json:"understood"`
	Profile         finance.Profile    `json:"profile"`
	ProfileStep     string             `json:"profile_step,omitempty" doc:"The step whose output a correction edits; absent if the pipeline makes no profile"`
	Figures         finance.Figures    `json:"figures"`
	Plan            finance.Plan       `json:"plan"`
	Outlook         finance.Outlook    `json:"outlook"`
	Baseline        *finance.Plan      `json:"baseline,omitempty"`
	BaselineOutlook *finance.Outlook   `json:"baseline_outlook,omitempty"`
}

// Page simulates the plan, and its baseline on the same futures.
func (c RunOutputs) Page() (*Page, error) {
	profile, profileErr := c.profile()
	plan, planErr := codec.Convert[finance.Plan](c.Plan)
	if err := errors.Join(profileErr, planErr); err != nil {
		return nil, err
	}
	profile.Corrected = c.corrected(profile)
	page := &Page{
		Understood: c.understood(profile),
		Profile:    profile, ProfileStep: c.ProfileStep, Figures: finance.ComputeFigures(profile, c.Setting),
		Plan: plan, Outlook: audit.Foresee(profile, plan, c.Setting),
	}
	if c.Baseline == nil {
		return page, nil
	}
	baseline, err := codec.Convert[finance.Plan](c.Baseline)
	page.Baseline, page.BaselineOutlook = &baseline, new(audit.Foresee(profile, baseline, c.Setting))
	return page, err
}
