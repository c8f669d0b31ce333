package audit

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/tax"
)

const limitTolerance = 0.01

// limitedAt returns the accounts for which the sentence gives the amount at i as the yearly limit.
func (s sentence) limitedAt(i int) topic {
	isLimit := func(w word) bool { return w.oneOf("limit", "maximum", "max", "cap") }
	lead, sum := s.part(i-8, i), s.words[i].number
	named := slices.IndexFunc(lead, isLimit)
	orders := lead.at(named).oneOf("limit", "cap") && s.urges(max(i-8, 0)+named) // as in "cap the IRA at $3,000"
	leads := named >= 0 && !orders && !slices.ContainsFunc(lead[named:], func(w word) bool {
		joins := w.oneOf("of", "is", "at", "for", "the", "your", "out", "a", "an", "this", "year", "contribution",
			"contributions", "in", "about", "now", "currently", ":", "with", "to", "up")
		return w.money || !joins && !isLimit(w) && w.topic&limited == 0 && w.number == 0
	})
	trail := s.part(i+1, i+5)
	named = slices.IndexFunc(trail, isLimit)
	trails := named >= 0 &&
		!trail[:named].has("to", "toward", "towards", "of", "the", "your", "under", "below", "is", ",", "and")
	if !leads && !trails || sum < 2000 || sum > 99_000 ||
		s.part(i-8, i+5).has("income", "magi", "agi", "earn", "deductible", "pocket", "credit", "match", "last", "was") {
		return 0
	}
	return s.part(i-12, i+12).topics() & limited
}

// lawfulLimits lists the figures that a year's law gives some accounts, the household's own limit first.
func lawfulLimits(year, age int, accounts topic) (lawful []float64) {
	law := tax.LimitsOf(tax.NearestYear(year))
	add := func(base float64, others ...float64) {
		lawful = append(lawful, base, 2*base)
		for _, other := range others {
			lawful = append(lawful, other, 2*other, base+other)
		}
	}
	if accounts&(workplace|solo) != 0 {
		add(law.DeferralAt(age), law.Deferral, law.DeferralAt(50), law.DeferralAt(60), law.CatchUp, law.CatchUp60To63,
			law.PlanTotal, law.PlanTotal+law.CatchUp)
	}
	if accounts&(roth|ira) != 0 {
		add(law.IRAAt(age), law.IRA, law.IRAAt(50))
	}
	if accounts&hsa != 0 {
		add(law.HSASelf, law.HSAFamily, law.HSASelf+law.HSACatchUp, law.HSAFamily+law.HSACatchUp)
	}
	return lawful
}

func (a *audit) judgeLimit(claimed float64, accounts topic) (Finding, bool) {
	lawful := lawfulLimits(a.h.TaxYear, a.h.Age, accounts)
	for _, limits := range []finance.Limits{a.h.Limits, a.h.Ceilings(0, 0)} {
		for some := topic(1); some <= limited; some++ {
			if most := ceiling(limits, some); some&^accounts == 0 {
				lawful = append(lawful, most, most/12)
			}
		}
	}
	// A solo plan's limit depends on profit and on the type of plan, so only a figure that is too high is surely
	// wrong.
	if nearAny(claimed, limitTolerance, lawful) || near(12*claimed, lawful[0], limitTolerance) ||
		accounts&solo != 0 && claimed < lawful[0]*0.8 {
		return Finding{}, false
	}
	severity := Major
	if nearAny(claimed, limitTolerance, lawfulLimits(a.h.TaxYear-1, a.h.Age, accounts)) {
		severity = Minor // last year's limit is only a little low
	}
	return Finding{
		Severity: severity, Right: a.h.Money(lawful[0]),
		Message: fmt.Sprintf("%s is not the %d limit for %s.", a.h.Money(claimed), a.h.TaxYear, accountNames(accounts)),
	}, true
}

// checkNoUSAccounts checks that the text does not advise US accounts to a household abroad.
func (a *audit) checkNoUSAccounts() {
	local := a.newItem(limitsCheck)
	held := scan(a.h.Profile.Quotes["retirement_savings"]).topics() // someone who moved may still have one
	for _, s := range a.prose {
		i := slices.IndexFunc(s.words, func(w word) bool {
			return w.topic&limited&^held != 0 && w.oneOf("401k", "roth", "ira", "hsa")
		})
		if i >= 0 && s.about&negation == 0 &&
			!s.has("equivalent", "like", "similar", "version", "unlike", "us", "american") {
			local.fail(Finding{
				Severity: Major, Target: s.place(), Stated: accountNames(s.words[i].topic), Right: "a local account",
				Message: "The plan advises a US account to a household outside the US.",
			})
		}
	}
}
