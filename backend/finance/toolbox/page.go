package toolbox

import (
	"errors"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/understood"
)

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
func (o RunOutputs) Page() (*Page, error) {
	profile, profileErr := o.profile()
	plan, planErr := planToShow(o.Plan)
	if err := errors.Join(profileErr, planErr); err != nil {
		return nil, err
	}
	profile.Corrected = o.corrected(profile)
	page := &Page{
		Understood: o.understood(profile),
		Profile:    profile, ProfileStep: o.ProfileStep, Figures: finance.ComputeFigures(profile, o.Setting),
		Plan: plan, Outlook: audit.ComputeOutlook(profile, plan, o.Setting),
	}
	if o.Baseline == nil {
		return page, nil
	}
	baseline, err := planToShow(o.Baseline)
	page.Baseline, page.BaselineOutlook = &baseline, new(audit.ComputeOutlook(profile, baseline, o.Setting))
	return page, err
}

// planToShow reads a plan or a baseline. A baseline is stored without deviations, and a page promises a list.
func planToShow(output any) (finance.Plan, error) {
	plan, err := codec.Convert[finance.Plan](output)
	if plan.Deviations == nil {
		plan.Deviations = []finance.Deviation{}
	}
	return plan, err
}
