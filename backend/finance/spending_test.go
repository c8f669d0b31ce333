package finance_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

func costs(list ...string) string { return `"expenses":[` + strings.Join(list, ",") + `]` }

func cost(kind string, amount int, quote string) string {
	return fmt.Sprintf(`{"kind":%q,"amount":%d,"per":"month","quote":%q}`, kind, amount, quote)
}

func livingOf(plan finance.Plan) float64 {
	return amountOf(plan, finance.LineNeeds) + amountOf(plan, finance.LineWants)
}

func TestStatedSpendingIsTheBudgetsLivingCosts(t *testing.T) {
	const car = `"debts":[{"kind":"car","balance":9000,"rate_percent":5,"monthly_payment":300}],`
	const card = `"debts":[{"kind":"credit_card","balance":4000}],`
	rent := cost("rent", 1500, "Rent is $1,500")
	for name, c := range map[string]struct {
		facts string
		want  float64
	}{
		"rent and the rest":       {car + costs(rent, cost("everything_else", 1000, "")), 2500},
		"the rest filed as other": {costs(rent, cost("other", 1000, "other expenses are about $1,000")), 2500},
		"food and the rest":       {costs(rent, cost("other", 900, "Food and everything else prob 900")), 2400},
		"a full list": {
			costs(rent, cost("food", 400, ""), cost("utilities", 120, ""), cost("other", 50, "phone")), 2070,
		},
		"a total":                   {costs(cost("total", 2600, ""), rent), 2600},
		"a total with payments":     {car + costs(cost("total", 2600, "2,600 all in"), rent), 2300},
		"a total without them":      {car + costs(cost("total", 2600, "2,600, not counting the car loan")), 2600},
		"payments that cannot fit":  {car + costs(cost("total", 1700, "I spend 1,700"), rent), 1700},
		"payments that are a guess": {card + costs(cost("total", 870, "my bills are 870")), 870},
		"a total below its parts":   {costs(cost("total", 1000, ""), rent), 1500},
		"a corrected total": {
			`"assumptions":{"monthly_spending":1900},` + car + costs(rent, cost("everything_else", 1000, "")), 1600,
		},
	} {
		p := profile(t, `{"age":31,"annual_gross_income":60000,`+c.facts+`}`)
		s := financetest.Setting()
		figures := finance.ComputeFigures(p, s)
		plan := finance.Optimize(p, nil, s)
		baseline := finance.Baseline(p, financetest.Heuristics(), s)
		if figures.MonthlyLiving != c.want || figures.LivingSource != "stated" || livingOf(plan) != c.want ||
			livingOf(baseline) != c.want {
			t.Errorf("%s: want %v, got %s\n%s\n%s",
				name, c.want, encode(t, figures), encode(t, plan.Budget), encode(t, baseline.Budget))
		}
	}
}

func TestAGuessFillsOnlyWhatWasNotStatedAndSaysSo(t *testing.T) {
	rent := cost("rent", 1500, "")
	for facts, want := range map[string]string{
		costs(rent): "the $1,500 a month that you listed, and a guess of $1,950",
		costs(rent, cost("other", 60, "my mother's phone")): "the $1,560 a month that you listed, " +
			"and a guess of $1,890",
		costs(rent, cost("utilities", 120, ""), cost("transport", 80, "")): "the $1,700 a month that you listed, " +
			"and a guess of $700",
	} {
		plan := optimize(t, `{"monthly_take_home":4000,`+facts+`}`)
		first, second := plan.Budget[0], plan.Budget[1]
		if !strings.Contains(encode(t, plan.Assumptions), want) || first.Category != "Rent" ||
			*first.MonthlyAmount != 1500 ||
			!strings.Contains(second.Category, "a guess") {
			t.Errorf("want %q in %s", want, encode(t, plan))
		}
	}
	if got := optimize(t, `{`+costs(rent)+`}`).Budget[0].Category; !strings.Contains(got, "rent of $1,500") {
		t.Errorf("with no income, the budget opens with %q", got)
	}
}

func TestOnlyStatedSpendingIsCutAndTheCutIsSaid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, s := financetest.Household().Draw(t, "household"), financetest.Setting()
		h := finance.NewHousehold(p, s)
		for _, plan := range []finance.Plan{finance.Optimize(p, nil, s), baselineOf(t, p)} {
			cut := h.Needs + h.Wants + h.Minimums - h.TakeHome
			if plan.MonthlyShortfall == nil || *plan.MonthlyShortfall == 0 {
				cut = h.Needs + h.Wants - livingOf(plan)
			} else {
				cut -= *plan.MonthlyShortfall
			}
			words := plan.Summary + encode(t, plan.Actions)
			said := strings.Contains(words, "Spend "+h.Money(cut)+" a month less") ||
				strings.Contains(words, "cut "+h.Money(cut))
			if stated := h.LivingSource == finance.LivingStated; cut > 0 && (!stated || !said) || cut < 0 && stated {
				t.Fatalf("a cut of %v in %s", cut, encode(t, plan))
			}
		}
	})
}
