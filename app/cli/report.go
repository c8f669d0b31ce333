package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/toolbox"
	"turnout/backend/model"
	"turnout/backend/run"
)

// runReport is a run for people: its routing, its result, and what it took.
func runReport(r *run.Run, pin *run.Pin) string {
	var p page
	p.heading("Routing: " + r.Pipeline)
	p.routing(r)
	if plan, household, err := r.Case(pin).Read(); err == nil {
		p.understood(r)
		p.plan(plan, household.Money)
	} else if r.Result != nil {
		p.heading("Result")
		p.WriteString(readable(r.Result) + "\n")
	}
	if r.Audit != nil {
		p.audit(r.Audit)
	}
	p.questions(r)
	p.list("Warning", r.Warnings)
	fmt.Fprintf(&p, "\nRun %s %s: %s.\n", r.ID, r.Status, usageText(r.Usage, r.Seconds))
	return p.String()
}

// runLine is a run of a batch, in one line.
func runLine(r *run.Run) string {
	parts := []string{r.Persona.ID, string(r.Status), "skipped " + cmp.Or(strings.Join(r.Skipped, ", "), "nothing")}
	if r.AuditScore != nil {
		parts = append(parts, fmt.Sprintf("audit %.0f (%s)", *r.AuditScore, r.Audit.Standing()))
	}
	if r.SuspectedCuts() != nil {
		parts = append(parts, "warning: the server may have cut a prompt")
	}
	parts = append(parts, usageText(r.Usage, r.Seconds), "run "+r.ID, r.Error)
	if r.Status == run.Waiting {
		parts[len(parts)-1] = "see: turnout answer " + r.ID
	}
	return strings.TrimSpace(strings.ReplaceAll(strings.Join(parts, "  "), "\n", " ")) + "\n"
}

func (p *page) plan(plan finance.Plan, money func(float64) string) {
	p.heading("Plan")
	p.paragraph("  ", plan.Summary)

	p.heading("What to do")
	for i, action := range plan.Actions {
		p.paragraph(fmt.Sprintf("  %d. ", i+1), strings.TrimSuffix(action.Title, ".")+". "+action.Detail)
	}

	p.heading("Each month")
	row := func(name string, share float64, amount *float64) {
		figure := ""
		if amount != nil {
			figure = money(*amount)
		}
		p.WriteString(strings.TrimRight(fmt.Sprintf("  %4.0f%%  %-44s %9s", 100*share, name, figure), " ") + "\n")
	}
	for _, line := range plan.Budget {
		row(line.Category, line.Share, line.MonthlyAmount)
	}
	if plan.MonthlyTakeHome != nil {
		row("Take-home pay", 1, plan.MonthlyTakeHome)
	}

	var dates, deviations []string
	for _, debt := range plan.Debts {
		if debt.PayoffDate != nil {
			dates = append(dates, debt.Name+": paid off in "+*debt.PayoffDate)
		}
	}
	for _, goal := range plan.Goals {
		if text := goalText(goal, money); text != "" {
			dates = append(dates, goal.Name+":"+text)
		}
	}
	for _, deviation := range plan.Deviations {
		deviations = append(deviations, deviation.Change+" "+deviation.Reason)
	}
	p.list("Debts and goals", dates)
	p.list("Where it departs from the rules of thumb", deviations)
	p.list("Assumed", plan.Assumptions)
	p.list("Questions", plan.Questions)
	p.WriteString("\nThis is a research tool's output, not professional financial advice.\n")
}

func goalText(goal finance.GoalPlan, money func(float64) string) (text string) {
	if goal.Target != nil {
		text += " " + money(*goal.Target)
	}
	if goal.Date != nil {
		text += " by " + *goal.Date
	}
	if goal.Reachable != nil && !*goal.Reachable {
		text += " (not in time)"
	}
	return text
}

func (p *page) audit(audit *toolbox.Audit) {
	if audit.Score == nil {
		p.heading("Audit: the facts allow no check")
		return
	}
	p.heading(fmt.Sprintf("Audit: %.0f of 100, on %.0f%% of its checks", *audit.Score, 100*audit.Coverage))
	p.paragraph("  ", "The score rests on "+audit.RestsOn()+".")
	for _, finding := range audit.Findings {
		p.paragraph("  - ", finding.Severity+": "+finding.Message)
	}
}

func usageText(usage model.Usage, seconds float64) string {
	if usage.Calls == 0 {
		return "no model calls"
	}
	tokens, cost := "unknown tokens", "unknown cost"
	if usage.Total != nil {
		tokens = fmt.Sprintf("%d tokens", *usage.Total)
	}
	if usage.CostUSD != nil {
		cost = fmt.Sprintf("$%.4f", *usage.CostUSD)
	}
	return fmt.Sprintf("calls %d, %s, %s, %.1f s", usage.Calls, tokens, cost, seconds)
}

// readable gives a text as it is, and any other value as indented JSON.
func readable(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	indented, _ := json.MarshalIndent(value, "", "  ") // it was validated as JSON
	return string(indented)
}
