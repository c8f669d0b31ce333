package audit

import "turnout/backend/finance"

// CheckRun audits a run's plan as Check does, once the known facts have overruled its profile.
// It also reports each fact that was set aside when the profile was read.
func CheckRun(known Known, profile finance.Profile, plan finance.Plan, setting finance.Setting) Report {
	a := examine(known.overrule(profile), plan, setting)
	quotes := a.newItem(quotesCheck)
	for _, fact := range profile.SetAside {
		quotes.warn(Finding{Stated: fact.Quote, Message: fact.Message + " It was set aside."})
	}
	return a.report()
}
