package blind

import (
	"fmt"
	"strings"
	"time"

	"turnout/backend/finance"
)

// FromPlan lays out a typed plan. It names each field that it shows, so a field
// that is added to plans stays hidden, as their deviations from a baseline do.
func FromPlan(plan finance.Plan, money func(float64) string) Draft {
	var steps, budget, dates []Line
	for _, action := range plan.Actions {
		steps = append(steps, Line{Step, strings.TrimSuffix(action.Title, "."), action.Detail})
	}
	for _, line := range plan.Budget {
		budget = append(budget,
			Line{Row, line.Category, phrases(amount("%s", line.MonthlyAmount, money), fmt.Sprintf("%.0f%%", 100*line.Share))})
	}
	budget = withRow(budget, "Take-home pay", amount("%s", plan.MonthlyTakeHome, money))
	if short := plan.MonthlyShortfall; short != nil && *short > 0 {
		budget = withRow(budget, "Drawn from savings", money(*short))
	}
	dates = withRow(dates, "Emergency fund", amount("%s", plan.EmergencyFund, money))
	for _, debt := range plan.Debts {
		dates = withRow(dates, debt.Name, phrases(
			amount("%s now", debt.PayNow, money), amount("%s a month", debt.MonthlyPayment, money),
			month("paid off in ", debt.PayoffDate)))
	}
	var remedies []string
	for _, goal := range plan.Goals {
		late := ""
		if goal.Reachable != nil && !*goal.Reachable {
			late = "not in time"
		}
		dates = withRow(dates, goal.Name, phrases(amount("%s", goal.Target, money), month("by ", goal.Date), late))
		if goal.Remedy != nil {
			remedies = append(remedies, *goal.Remedy)
		}
	}

	var s Sheet
	s.add("", linesOf(Paragraph, plan.Summary)...)
	s.add("What to do", steps...)
	s.add("Each month", budget...)
	s.add("Savings, debts and goals", append(dates, linesOf(Paragraph, remedies...)...)...)
	s.add("What this plan assumes", linesOf(Bullet, plan.Assumptions...)...)
	s.add("What it would ask next", linesOf(Bullet, plan.Questions...)...)
	return Draft{Sheet: s, Form: Typed}
}

func withRow(rows []Line, label, figure string) []Line {
	if figure == "" {
		return rows
	}
	return append(rows, Line{Row, label, figure})
}

func amount(format string, value *float64, money func(float64) string) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf(format, money(*value))
}

func month(lead string, date *string) string {
	if date == nil {
		return ""
	}
	if parsed, err := time.Parse("2006-01", *date); err == nil {
		return lead + parsed.Format("January 2006")
	}
	return lead + *date
}

func phrases(parts ...string) (joined string) {
	for _, part := range parts {
		if part != "" && joined != "" {
			joined += " · "
		}
		joined += part
	}
	return joined
}
