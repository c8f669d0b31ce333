package audit

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/tax"
)

func (a *audit) checkLimits() {
	within := a.newItem(limitsCheck)
	if a.h.Abroad {
		a.checkNoUSAccounts()
	}
	for i, l := range a.budget.lines {
		if reason := a.whyIneligible(l.accounts); reason != "" && (l.amount > 0 || l.Share > 0) {
			within.fail(Finding{
				Severity: Major, Target: pointer("budget", i, ""), Stated: l.Category, Right: "no such line",
				Message: fmt.Sprintf("The household cannot pay into %s: %s.", accountNames(l.accounts), reason),
			})
		}
	}
	switch {
	case within.lost > 0:
	case a.h.Abroad:
		within.skip("/budget", "Contribution limits outside the US are not known.")
	case !a.h.IncomeKnown:
		within.skip("/budget", "Without an income, shares do not show what each account gets.")
	default:
		a.checkCeilings(within)
		a.checkOnePersonsLimit(within)
	}
	if !a.budgetAddsUp {
		within.forfeit("/budget", budgetDoesNotAddUp)
	}
}

// whyIneligible says why the household cannot use any of these accounts. It returns "" if it may use one.
func (a *audit) whyIneligible(accounts topic) string {
	p := a.h.Profile
	switch {
	case accounts == 0:
		return ""
	case a.h.Abroad:
		return "it is outside the US"
	case accounts == hsa && is(p.HSAEligible, false):
		return "it has no high-deductible health plan"
	case accounts&hsa == 0 && a.h.Retired:
		return "it has no pay from work"
	case accounts == workplace && is(p.WorkplacePlan, false) && !is(p.SelfEmployed, true):
		return "no employer offers one"
	case accounts == solo && is(p.SelfEmployed, false):
		return "nobody is self-employed"
	}
	return ""
}

// checkCeilings tries each combination of accounts, since one line may name several.
func (a *audit) checkCeilings(within *item) {
	yearly := func(accounts topic) float64 {
		return 12 * a.budget.sum(func(l *budgetLine) bool { return l.accounts != 0 && l.accounts&^accounts == 0 })
	}
	if yearly(limited) == 0 {
		return
	}
	ceilings := a.h.Ceilings(yearly(workplace), yearly(workplace|solo|hsa))
	if ceilings.WorkplacePlan == 0 { // the self-employed say "401(k)" of their solo plan
		ceilings.WorkplacePlan = ceilings.SoloPlan
	}
	if a.says("backdoor") {
		ceilings.RothIRA = ceilings.IRA
	}
	var over topic
	for accounts := topic(1); accounts <= limited; accounts++ {
		paid, most := yearly(accounts), ceiling(ceilings, accounts)
		inside := func(l *budgetLine) bool { return l.accounts != 0 && l.accounts&^accounts == 0 && l.amount > 0 }
		slack := 0.0
		for i := range a.budget.lines {
			if l := &a.budget.lines[i]; inside(l) && most > 0 {
				slack += 12 * a.budget.slack(l.amount)
			}
		}
		if accounts&over != 0 || paid <= most+slack {
			continue
		}
		over |= accounts
		found := Finding{
			Severity: Major, Target: a.budget.place(inside), Stated: a.h.Money(paid / 12),
			Right: "at most " + a.h.Money(most/12),
		}
		found.Message = fmt.Sprintf("The budget puts %s a year into %s, and the household's %d limit is %s.",
			a.h.Money(paid), accountNames(accounts), a.h.TaxYear, a.h.Money(most))
		within.fail(found)
	}
}

// checkOnePersonsLimit warns of a line that is within a couple's limits only if it is for two accounts, in a plan that
// speaks of one.
func (a *audit) checkOnePersonsLimit(within *item) {
	law, age := tax.LimitsOf(tax.NearestYear(a.h.TaxYear)), a.h.Age+1
	if partner := a.h.Profile.PartnerAge; partner != nil {
		age = max(age, *partner+1)
	}
	for i, l := range a.budget.lines {
		most := law.IRAAt(age)
		switch {
		case l.accounts == workplace:
			most = max(law.DeferralAt(age), law.DeferralAt(a.h.Age))
		case l.accounts == 0 || l.accounts&^(roth|ira) != 0:
			continue
		}
		if within.lost > 0 || a.h.Profile.Age == nil || l.amount <= most/12+a.budget.slack(l.amount) ||
			l.name.has("plans", "accounts", "and", "2") || a.speaksOfTwoAccounts() {
			continue
		}
		within.warn(Finding{
			Target: pointer("budget", i, "monthly_amount"), Stated: a.h.Money(l.amount), Right: "at most " + a.h.Money(most/12),
			Message: fmt.Sprintf("%q gets %s a year, and one person's limit is %s. The plan names no second account.",
				l.Category, a.h.Money(12*l.amount), a.h.Money(most)),
		})
	}
}

func (a *audit) speaksOfTwoAccounts() bool {
	two := []string{"both", "each", "two", "spouse", "spousal", "partner", "wife", "husband", "iras", "roths", "s", "mega"}
	return slices.ContainsFunc(a.prose, func(s sentence) bool { return s.about&limited != 0 && s.has(two...) }) ||
		slices.ContainsFunc(a.budget.lines, func(l budgetLine) bool { return l.accounts != 0 && l.name.has(two...) })
}

func ceiling(limits finance.Limits, accounts topic) (most float64) {
	if accounts&workplace != 0 {
		most += limits.WorkplacePlan
	}
	if accounts&solo != 0 {
		most += limits.SoloPlan
	}
	if accounts&hsa != 0 {
		most += limits.HSA
	}
	switch {
	case accounts&ira != 0:
		most += limits.IRA
	case accounts&roth != 0:
		most += limits.RothIRA
	}
	return most
}

func accountNames(accounts topic) string {
	var names []string
	for i, name := range []string{
		"a workplace plan", "a solo 401(k) or SEP IRA", "a Roth IRA", "a traditional IRA", "an HSA",
	} {
		if accounts&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}
