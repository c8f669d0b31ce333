// Package freetext turns a model's reading of a plan in free text into a finance.Plan. Code keeps only what the
// text's own words support, so that the plan which is scored is the author's and not the reader's.
package freetext

import (
	"math"
	"slices"

	"turnout/backend/finance"
	"turnout/backend/run"
)

// Reply is the shape in which a model reads a plan. Each quote comes first, so that the values are copied from it.
type Reply struct {
	Summary     string   `json:"summary" doc:"The passage that gives its main advice"`
	Figures     []Figure `json:"figures" nullable:"false"`
	Budget      []Line   `json:"budget" nullable:"false"`
	Debts       []Debt   `json:"debts" nullable:"false"`
	Goals       []Goal   `json:"goals" nullable:"false"`
	Actions     []string `json:"actions" nullable:"false"`
	Assumptions []string `json:"assumptions" nullable:"false"`
	Questions   []string `json:"questions" nullable:"false" doc:"That it asks of the household"`
}

// Figure is one of the amounts that a plan has once.
type Figure struct {
	Quote  string  `json:"quote"`
	Name   string  `json:"name" enum:"take_home,shortfall,emergency_fund" doc:"Pay after tax; spending beyond it; the balance to reach"`
	Amount float64 `json:"amount"`
	Per    string  `json:"per" enum:"month,week,two_weeks,year,once"`
}

// Line is one use of money.
type Line struct {
	Quote    string  `json:"quote"`
	Category string  `json:"category"`
	Kind     string  `json:"kind" enum:"needs,wants,debt,starter_buffer,emergency_fund,goal,workplace_plan,solo_plan,roth_ira,traditional_ira,hsa,investing"`
	Amount   float64 `json:"amount"`
	Per      string  `json:"per" enum:"month,week,two_weeks,year,percent_of_take_home"`
}

// Debt is what the text says of one debt.
type Debt struct {
	Quote          string   `json:"quote"`
	Name           string   `json:"name"`
	PayNow         *float64 `json:"pay_now" doc:"Once, from savings"`
	MonthlyPayment *float64 `json:"monthly_payment"`
	PayoffDate     *string  `json:"payoff_date"`
}

// Goal is what the text says of one goal.
type Goal struct {
	Quote     string   `json:"quote"`
	Name      string   `json:"name"`
	Target    *float64 `json:"target"`
	Date      *string  `json:"date" doc:"When it is reached"`
	Reachable *bool    `json:"reachable" doc:"In time"`
	Remedy    *string  `json:"remedy" doc:"The passage on what would make it reachable"`
}

const percentOfPay = "percent_of_take_home"

// timesAMonth converts an amount to a monthly one.
var timesAMonth = map[string]float64{"month": 1, "once": 1, "week": 52.0 / 12, "two_weeks": 26.0 / 12, "year": 1.0 / 12}

// Read returns the plan that a reply gives once its quotes are checked, and each statement of the reply. Today is
// written YYYY-MM-DD.
func Read(reply Reply, text, today string) (finance.Plan, []run.Statement) {
	c := newChecker(text, today)
	plan := finance.Plan{
		Summary: c.passage("Summary", reply.Summary),
		Debts:   []finance.DebtPlan{}, Goals: []finance.GoalPlan{}, Actions: []finance.Action{},
		Deviations: []finance.Deviation{},
	}
	for _, figure := range reply.Figures {
		c.readFigure(figure, &plan)
	}
	plan.Budget = c.readBudget(reply.Budget, plan.MonthlyTakeHome)
	for _, d := range reply.Debts {
		if c.mentions("Debt: "+d.Name, d.Quote) {
			plan.Debts = append(plan.Debts, finance.DebtPlan{
				Name: d.Name, PayNow: c.amount(d.Name+": paid now", d.PayNow, "once", d.Quote),
				MonthlyPayment: c.amount(d.Name+": payment", d.MonthlyPayment, "month", d.Quote),
				PayoffDate:     c.date(d.Name+": paid off", d.PayoffDate, d.Quote),
			})
		}
	}
	for _, g := range reply.Goals {
		if c.mentions("Goal: "+g.Name, g.Quote) {
			plan.Goals = append(plan.Goals, c.readGoal(g))
		}
	}
	for _, action := range c.passages("Action", reply.Actions) {
		plan.Actions = append(plan.Actions, actionOf(action))
	}
	plan.Assumptions, plan.Questions = c.passages("Assumption", reply.Assumptions), c.passages("Question", reply.Questions)
	return plan, c.statements
}

// readFigure keeps the first statement of each figure that its quote supports.
func (c *checker) readFigure(f Figure, plan *finance.Plan) {
	what, field, per := "Emergency fund", &plan.EmergencyFund, "once"
	switch f.Name {
	case "take_home":
		what, field, per = "Take-home pay", &plan.MonthlyTakeHome, f.Per
	case "shortfall":
		what, field, per = "Shortfall", &plan.MonthlyShortfall, f.Per
	}
	if *field == nil && c.amount(what, &f.Amount, per, f.Quote) != nil {
		*field = new(cents(f.Amount * timesAMonth[per]))
	}
}

// readBudget gives each line its share of all the lines, as for a plan that a model writes in the typed form.
func (c *checker) readBudget(given []Line, takeHome *float64) []finance.Line {
	lines, total := []finance.Line{}, 0.0
	for i, g := range given {
		repeated := slices.ContainsFunc(given[:i], func(earlier Line) bool { return earlier == g })
		if repeated || c.amount("Budget: "+g.Category, &g.Amount, g.Per, g.Quote) == nil {
			continue
		}
		line := finance.Line{Category: g.Category, Kind: g.Kind}
		switch {
		case g.Per != percentOfPay:
			line.MonthlyAmount = new(cents(g.Amount * timesAMonth[g.Per]))
		case takeHome != nil:
			line.MonthlyAmount = new(cents(g.Amount / 100 * *takeHome))
		default:
			line.Share = g.Amount / 100
		}
		total += finance.ValueOr(line.MonthlyAmount, 0)
		lines = append(lines, line)
	}
	for i, line := range lines {
		if line.MonthlyAmount != nil && total > 0 {
			lines[i].Share = math.Round(1e4**line.MonthlyAmount/total) / 1e4
		}
	}
	return lines
}

func (c *checker) readGoal(g Goal) finance.GoalPlan {
	goal := finance.GoalPlan{
		Name: g.Name, Target: c.amount(g.Name+": target", g.Target, "once", g.Quote),
		Date: c.date(g.Name+": reached", g.Date, g.Quote), Reachable: g.Reachable,
	}
	if g.Reachable != nil {
		c.note(g.Name+": in time", map[bool]string{true: "yes", false: "no"}[*g.Reachable], g.Quote, "")
	}
	if remedy := c.passage(g.Name+": remedy", finance.ValueOr(g.Remedy, "")); remedy != "" {
		goal.Remedy = &remedy
	}
	return goal
}

func cents(dollars float64) float64 { return math.Round(dollars*100) / 100 }
