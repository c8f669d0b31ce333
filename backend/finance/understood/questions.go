package understood

import (
	"cmp"
	"fmt"
	"slices"

	"turnout/backend/finance"
)

func questions(profile finance.Profile) []Question {
	asked := []Question{}
	seen := map[string]bool{}
	for _, aside := range profile.SetAside {
		if !seen[aside.Question+aside.Message] {
			asked = append(asked, Question{Text: aside.Question, Why: aside.Message, Target: answerAt(profile, aside)})
		}
		seen[aside.Question+aside.Message] = true
	}
	return asked
}

// answerAt returns where in the profile the answer to a question belongs: the empty field of an item, or else a new
// item.
func answerAt(p finance.Profile, aside finance.SetAside) string {
	gap := ""
	switch aside.Field {
	case "incomes":
		gap = openIncome(p)
	case "debts":
		gap = openDebt(p.Debts, aside.Quote)
	case "goals":
		gap = pointAt("goals", p.Goals, "amount", func(g finance.Goal) bool { return g.Quote == aside.Quote })
	case "expenses", "later_incomes", "contributions":
	default:
		return "/" + aside.Field
	}
	return cmp.Or(gap, "/"+aside.Field+"/-")
}

// openIncome points at the missing field that keeps an income from being counted. It returns "" if there is none.
func openIncome(p finance.Profile) string {
	return cmp.Or(
		pointAt("incomes", p.Incomes, "amount", func(i finance.Income) bool { return i.Amount == nil }),
		pointAt("incomes", p.Incomes, "hours_per_week", func(i finance.Income) bool {
			return i.Per == "hour" && i.HoursPerWeek == nil
		}),
	)
}

func openDebt(debts []finance.Debt, quote string) string {
	return cmp.Or(
		pointAt("debts", debts, "balance", func(d finance.Debt) bool { return d.Quote == quote && d.Balance == nil }),
		pointAt("debts", debts, "rate_percent", func(d finance.Debt) bool {
			return d.Quote == quote && d.RatePercent == nil
		}),
		pointAt("debts", debts, "monthly_payment", func(d finance.Debt) bool { return d.Quote == quote }),
		pointAt("debts", debts, "balance", func(d finance.Debt) bool { return d.Balance == nil }),
	)
}

// pointAt points at a field of the first item that fits. It is empty if none does.
func pointAt[Item any](list string, items []Item, field string, fits func(Item) bool) string {
	i := slices.IndexFunc(items, fits)
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("/%s/%d/%s", list, i, field)
}
