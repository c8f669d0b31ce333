package audit

import "turnout/backend/finance"

// CheckRun audits a run's plan as Check does, once the known facts have overruled its profile.
// It also reports each fact that was set aside when the profile was read.
func CheckRun(known Known, profile finance.Profile, plan finance.Plan, setting finance.Setting) Report {
	return examineRun(known, nil, profile, plan, setting)
}

// CheckGuessed is CheckRun for a profile that the plan's author never saw: the built-in reader's. The reader may be
// the one who is wrong, so whatever rests on its facts alone is a warning.
func CheckGuessed(known Known, profile finance.Profile, plan finance.Plan, setting finance.Setting) Report {
	return examineRun(known, &known, profile, plan, setting)
}

func examineRun(known Known, sure *Known, profile finance.Profile, plan finance.Plan, setting finance.Setting) Report {
	a := examine(known.overrule(profile), plan, setting, sure)
	quotes := a.newItem(quotesCheck)
	for _, fact := range profile.SetAside {
		quotes.warn(Finding{Stated: fact.Quote, Message: fact.Message + " It was set aside."})
	}
	return a.report()
}
