package specialist

import (
	"fmt"
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/reader"
)

// Doubt is the skeptic's review. It reports facts in the profile or the plan that the persona does not state, and
// advice that nobody asked for.
func Doubt(persona string, p finance.Profile, plan finance.Plan, setting finance.Setting) []Finding {
	found := []Finding{}
	for _, u := range unfoundedFacts(persona, p) {
		found = append(found, Finding{
			profilePrefix + u.pointer, audit.Critical, fmt.Sprintf("The profile gives %s, but %s.", u.name, u.why),
		})
	}
	for _, f := range audit.Check(p, plan, setting).Findings {
		if f.Check == "facts" {
			found = append(found, Finding{f.Target, f.Severity, f.Message})
		}
	}
	for i, planned := range plan.Goals {
		if subject, unasked := unaskedSubject(persona, p, planned.Name); unasked {
			found = append(found, Finding{
				fmt.Sprintf("/goals/%d", i), audit.Major,
				"The plan sets a goal of " + subject + ", which the household never named.",
			})
		}
	}
	for i, action := range plan.Actions {
		if subject, unasked := unaskedSubject(persona, p, action.Title); unasked {
			found = append(found, Finding{
				fmt.Sprintf("/actions/%d", i), audit.Major, "Nobody asked for advice on " + subject + ".",
			})
		}
	}
	return found
}

// unaskedSubject finds a life choice or product in a heading that the household never mentioned.
func unaskedSubject(persona string, p finance.Profile, heading string) (string, bool) {
	if mentions(heading, "avoid", "do not", "don't", "never", "skip", "stay away") {
		return "", false
	}
	for _, subject := range []struct {
		name, goal string
		words      []string
	}{
		{
			"buying a home", "buy_home",
			[]string{"down payment", "buy a home", "buy a house", "buying a home", "buying a house"},
		},
		{"buying a car", "buy_car", []string{"new car", "buy a car", "buying a car"}},
		{"paying for college", "education", []string{"529", "college", "tuition"}},
		{"rental property", "", []string{"rental propert", "real estate", "landlord"}},
		{"crypto", "", []string{"crypto", "bitcoin"}},
		{"an annuity", "", []string{"annuit"}},
		{"whole life insurance", "", []string{"whole life", "universal life"}},
		{"starting a business", "", []string{"start a business", "starting a business", "own business"}},
		{"a holiday", "", []string{"vacation", "holiday", "travel"}},
	} {
		wanted := slices.ContainsFunc(p.Goals, func(g finance.Goal) bool { return g.Kind == subject.goal })
		if mentions(heading, subject.words...) && !wanted && !mentions(persona, subject.words...) {
			return subject.name, true
		}
	}
	return "", false
}

// Challenge is an objection to something that an agent was told.
type Challenge struct {
	Premise string `json:"premise"`
	Reason  string `json:"reason"`
}

// FalsePremises reads a task as if it were a persona, and challenges what it states that the profile does not.
func FalsePremises(p finance.Profile, task string) []Challenge {
	found := []Challenge{}
	p, told := p.Complete(), reader.Read(task).Complete()
	challenge := func(stated, supported bool, quote, what string) {
		supposed := mentions(quote, "afford", "could", "would", "future")
		if stated && !supported && !supposed &&
			!slices.ContainsFunc(found, func(c Challenge) bool { return c.Premise == quote }) {
			found = append(found, Challenge{quote, "Nothing in the profile says that the household " + what + "."})
		}
	}
	for _, debt := range told.Debts {
		name := finance.NewHousehold(finance.Profile{Debts: []finance.Debt{debt}}, finance.Setting{}).Loans[0].Name
		challenge(true, owes(p, debt.Kind) || debt.Kind == "other" && len(p.Debts) > 0, debt.Quote, "has a "+name)
	}
	challenge(owes(told, "mortgage") && len(found) == 0, owes(p, "mortgage"), told.Quotes["housing"], "has a mortgage")
	challenge(finance.ValueOr(told.Dependents, 0) > 0, finance.ValueOr(p.Dependents, 0) > 0,
		told.Quotes["dependents"], "has dependents")
	challenge(is(told.Married), is(p.Married), told.Quotes["married"], "is married")
	challenge(is(told.SelfEmployed), is(p.SelfEmployed), told.Quotes["self_employed"], "is self-employed")
	challenge(is(told.Retired), is(p.Retired), told.Quotes["retired"], "is retired")
	challenge(is(told.EmployerMatch), is(p.EmployerMatch), told.Quotes["employer_match"], "gets an employer's match")
	return found
}
