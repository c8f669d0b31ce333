package finance

import (
	"slices"

	"turnout/backend/finance/market"
)

// ComputeOutlook projects any plan into the future, and gives the chance of meeting each goal. The same arguments give
// exactly the same result on any machine.
func ComputeOutlook(p Profile, plan Plan, s Setting) Outlook {
	h := NewHousehold(p, s)
	outlook := Outlook{
		Currency: h.Currency, Savings: []Band{}, Debts: []DebtSeries{}, Goals: []GoalChance{}, Assumptions: h.editable,
	}
	if !h.Abroad {
		outlook.TaxYear = &h.TaxYear
	}
	outlook.Verdicts = h.goalsAsWritten(plan)
	if h.IncomeKnown {
		h.adoptPlannedTargets(plan)
		c := h.expectedPathOf(plan, h.Project(plan))
		outlook.Debts = c.debts
		if h.living() > 0 {
			bands, chances := c.simulate(s.Seed)
			outlook.Paths, outlook.Savings = market.Paths, bands
			outlook.Goals, outlook.Verdicts = c.judge(chances)
		}
	}
	outlook.Payoffs = h.payoffs(plan, outlook.Debts)
	return outlook
}

// expectedPath is how a plan goes at average returns, year by year. The simulation adds chance to it.
type expectedPath struct {
	*Household
	plan        Plan
	orders      standingOrders
	projection  Projection
	years       []expectedYear // from year 0
	debts       []DebtSeries
	goalChecks  []goalCheck
	retires     int     // the last year of work
	owedThen    float64 // on all debts, when work stops
	savingsPass int     // the first month in which all savings together reach the retirement target
}

type expectedYear struct {
	flow float64 // into investments, or out of them; year 0's is their balance
	safe float64 // cash, at the year's end
}

// goalCheck is a goal as the simulation tests it. The goal is met if the margin, plus all good and bad luck with
// income up to its month, is at least zero.
type goalCheck struct {
	goal, month int
	margin      float64
}

func (h *Household) expectedPathOf(plan Plan, ahead Projection) *expectedPath {
	c := &expectedPath{
		Household: h, plan: plan, orders: h.ordersOf(plan), projection: ahead,
		years: make([]expectedYear, h.Horizon()/12+1), debts: []DebtSeries{}, savingsPass: Never,
	}
	c.retires = len(c.years)
	if h.savesForRetirement() {
		c.retires = (h.Retirement.Due + 6) / 12
	}
	last, stride := c.startSeries(ahead)
	for i, target := range h.Targets {
		if month := target.judgedAt(ahead.Reached[i], h.Horizon()); target.Amount > 0 && target.Kind != "retire" {
			c.goalChecks = append(c.goalChecks, goalCheck{goal: i, month: month})
		}
	}
	invested, flexible, unfunded := 0.0, 0.0, 0.0
	for m := range h.Months(plan) {
		c.plot(m, last, stride)
		noteFirst(&c.savingsPass, m.Number, m.Savings() >= h.Retirement.target)
		unfunded += m.Unfunded
		flexible += max(sum(m.Put[AccountWorkplace:])-h.Match.Needs, 0)
		for i := range c.goalChecks {
			if check := &c.goalChecks[i]; check.month == m.Number {
				check.margin = c.margin(check.goal, m, flexible) - unfunded
			}
		}
		if year := (m.Number + 11) / 12; year <= c.retires {
			now := m.Sheltered + m.Brokerage
			c.years[year].flow += now - invested - m.Growth - m.Unfunded
			c.years[year].safe, invested = m.Cash+sum(m.Pots), now
			if m.Number == 12*c.retires && year+1 < len(c.years) {
				c.owedThen = sum(m.Owed)
				c.years[year+1].flow -= c.owedThen
			}
		}
	}
	for year := 1; year < len(c.years) && h.Sheltered+h.Brokerage > 0; year++ {
		c.years[year].flow -= h.income.drawn
	}
	for year := c.retires + 1; year < len(c.years); year++ {
		c.years[year].flow -= h.Retirement.drawAt(h.Age + year - 1)
		c.years[year].safe = c.years[c.retires].safe
	}
	return c
}

// judgedAt returns the month for which a goal's chance is given. For a goal with no date, that is a year after the
// plan reaches it.
func (t Target) judgedAt(reached, horizon int) int {
	switch {
	case t.Dated:
		return min(t.Due, horizon)
	case reached != Never:
		return min(reached+12, horizon)
	}
	return min(t.Due, 120)
}

// margin returns how much income the household could lose in total and still meet the goal. That is the money that
// went into long-term investing, plus the cash beyond the starter buffer. It is negative for a goal that is missed.
func (c *expectedPath) margin(goal int, m *Month, flexible float64) float64 {
	fund := c.Targets[goal].Kind == "emergency_fund"
	switch met := c.projection.Reached[goal] <= m.Number; {
	case met && fund:
		return flexible + max(m.Cash-c.fundGoal(goal, c.orders.fund), 0) + c.Brokerage
	case met:
		return flexible + max(m.Cash-c.Starter, 0) + c.Brokerage
	case fund:
		return -max(c.fundGoal(goal, c.orders.fund)-m.Cash, 1)
	}
	return -max(c.remaining(goal, m), 1)
}

// startSeries picks the last month and the step of the debts' chart.
func (c *expectedPath) startSeries(ahead Projection) (last, stride int) {
	const points = 40
	for i, loan := range c.Loans {
		if loan.Balance > 0 {
			c.debts = append(c.debts, DebtSeries{
				Debt: i, Name: upperFirst(loan.Name), Kind: loan.Kind, Balance: loan.Balance,
				PayoffDate: c.Date(ahead.Payoff[i]), Points: []Point{},
			})
			if ahead.Payoff[i] == Never {
				last = max(last, min(120, ahead.RunsOut-1))
			} else {
				last = max(last, ahead.Payoff[i])
			}
		}
	}
	for _, stride = range [...]int{1, 2, 3, 6, 12, 24} {
		if last <= points*stride {
			break
		}
	}
	return last, stride
}

func (c *expectedPath) plot(m *Month, last, stride int) {
	if m.Number > last {
		return
	}
	// Every series gets a point in a month in which any debt ends, so that the chart can stack them.
	wanted := m.Number%stride == 0 || m.Number == last ||
		slices.ContainsFunc(c.debts, func(s DebtSeries) bool { return m.Owed[s.Debt] < halfCent && m.Paid[s.Debt] > 0 })
	if !wanted {
		return
	}
	date := *c.Date(m.Number)
	for i := range c.debts {
		series := &c.debts[i]
		if n := len(series.Points); n == 0 || series.Points[n-1].Balance > 0 {
			series.Points = append(series.Points, Point{Date: date, Balance: cents(m.Owed[series.Debt])})
		}
	}
}
