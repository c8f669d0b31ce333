package finance_test

import (
	"math"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/reader"
)

// statedSpending adds up the spending that a profile states, without using the planner's code. It is whole if the
// profile gives a total, or has a cost for "everything else".
func statedSpending(p finance.Profile) (monthly, rent float64, whole bool) {
	for _, expense := range p.Expenses {
		monthly += expense.Monthly()
		whole = whole || expense.Kind == "everything_else"
		if expense.Kind == "rent" {
			rent += expense.Monthly()
		}
	}
	if p.MonthlySpending != nil {
		return *p.MonthlySpending, rent, true
	}
	return monthly, rent, whole
}

func TestRealPostsKeepTheirStatedSpending(t *testing.T) {
	type post struct{ ID, Text string }
	checked := 0
	for _, file := range []string{"posts.jsonl", "personas.jsonl", "model-replies/personas.jsonl"} {
		for _, post := range financetest.Lines[post](t, "../../../shared/data/"+file) {
			p := reader.Read(post.Text).Complete()
			h := finance.NewHousehold(p, financetest.Setting())
			plan := finance.Optimize(p, nil, financetest.Setting())
			stated, rent, whole := statedSpending(p)
			words := encode(t, plan)
			if rent > 0 && !strings.Contains(strings.ToLower(plan.Budget[0].Category), "rent") {
				t.Errorf("%s: no rent in %s", post.ID, encode(t, plan.Budget))
			}
			if plan.MonthlyTakeHome == nil || stated == 0 {
				continue
			}
			checked++
			living := livingOf(plan)
			if *plan.MonthlyShortfall > 0 {
				living = h.TakeHome + *plan.MonthlyShortfall - h.Minimums
			}
			kept := func(sum float64) bool {
				return math.Abs(living-sum) < 1 ||
					living < sum && strings.Contains(words, "Spend "+h.Money(sum-living)+" a month less")
			}
			switch {
			case kept(stated), kept(stated-h.Minimums) && strings.Contains(words, "taken to include"):
			case !whole && living > stated && strings.Contains(words, "a guess of "+h.Money(living-stated)):
			default:
				t.Errorf("%s spends %v, and gets %s", post.ID, stated, words)
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d personas state both income and spending", checked)
	}
}

func TestPlansDoNotTakeTheUnknownForNothing(t *testing.T) {
	for facts, c := range map[string]struct{ want, never string }{
		`"age":71,"monthly_spending":3700,"cash_savings":85000,"goals":[{"kind":"other","amount":10000}]`: {
			"Set aside $10,000", "Invest for",
		},
		`"employee":true,"match_limit_percent":4,"contributions":[{"account":"workplace_plan","percent_of_pay":16}]`: {
			"if that is more", "match",
		},
		`"monthly_take_home":6000`: {"Make sure that you have an emergency fund", "You can have a full emergency fund"},
		`"monthly_take_home":3000,"goals":[{"kind":"retire","at_age":50}]`: {
			"turns on your age and what you have invested", "work past",
		},
		`"monthly_take_home":9000,"other_investments":1500000,"debts":[{"kind":"credit_card","balance":900}]`: {
			"not urgent", "for surprises",
		},
		`"monthly_take_home":6000,"cash_savings":90000`: {
			"rest on a guess at your spending", "less on extras",
		},
		`"debts":[{"kind":"other","quote":"8k in collections"}]`: {
			"settlement in writing", "Invest for",
		},
	} {
		if got := encode(t, optimize(t, "{"+facts+"}")); !strings.Contains(got, c.want) || strings.Contains(got, c.never) {
			t.Errorf("%s: want %q and never %q in %s", facts, c.want, c.never, got)
		}
	}
}
