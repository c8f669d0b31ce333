package audit

import (
	"slices"

	"turnout/backend/finance"
)

// ComputeOutlook is finance.ComputeOutlook for a plan whose links to the profile may be wrong. Models leave links out or count
// from 1, and following such a link would give one debt the date of another.
func ComputeOutlook(profile finance.Profile, plan finance.Plan, setting finance.Setting) finance.Outlook {
	a := &audit{h: finance.NewHousehold(profile, setting), plan: plan}
	a.readPlan()
	fixed := a.withFixedLinks()
	fixed.Goals = slices.Clone(plan.Goals)
	for i, link := range a.goalLinks() {
		fixed.Goals[i].Goal = link
	}
	return finance.ComputeOutlook(profile, fixed, setting)
}

// goalLinks matches each goal to at most one entry. Entries that link to a goal are matched first, and then the
// others in order.
func (a *audit) goalLinks() []*int {
	links := make([]*int, len(a.plan.Goals))
	var taken indexSet
	for _, linked := range []bool{true, false} {
		for i, entry := range a.plan.Goals {
			free := slices.Collect((a.goalEntries[i] &^ taken).all())
			if linked == (entry.Goal != nil) && len(free) > 0 {
				links[i] = &free[0]
				taken |= 1 << free[0]
			}
		}
	}
	return links
}
