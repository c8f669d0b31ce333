package finance

import (
	"slices"

	"turnout/backend/finance/market"
)

// Foresee shows where any plan leads, and how likely each goal is. The same
// arguments give the same bits on any machine.
func Foresee(p Profile, plan Plan, s Setting) Outlook {
	h := NewHousehold(p, s)
	outlook := Outlook{
		Currency: h.Currency, Savings: []Band{}, Debts: []DebtSeries{}, Goals: []GoalChance{}, Assumptions: h.editable,
	}
	if !h.Abroad {
		outlook.TaxYear = &h.TaxYear
	}
	outlook.Verdicts = h.unjudged(plan)
	if h.IncomeKnown {
		h.aimAsPlanned(plan)
		c := h.chart(plan, h.Project(plan))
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

// course is a plan's expected path, year by year, for the simulation to vary.
type course struct {
	*Household
	plan        Plan
	orders      orders
	ahead       Projection
	years       []courseYear // from year 0
	debts       []DebtSeries
	hurdles     []hurdle
	retires     int     // the last year of work
	owedThen    float64 // on all debts, when work stops
	savingsPass int     // the month in which all savings together first reach retirement's target
}

type courseYear struct {
	flow float64 // into investments, or out of them; year 0's is their balance
	safe float64 // cash, at the year's end
}

// hurdle is a goal as the simulation sees it: met if luck with income, added up
// to its month, leaves the margin above zero.
type hurdle struct {
	goal, month int
	margin      float64
}

func (h *Household) chart(plan Plan, ahead Projection) *course {
	c := &course{
		Household: h, plan: plan, orders: h.ordersOf(plan), ahead: ahead,
		years: make([]courseYear, h.Horizon()/12+1), debts: []DebtSeries{}, savingsPass: Never,
	}
	c.retires = len(c.years)
	if h.saving() {
		c.retires = (h.Retirement.Due + 6) / 12
	}
	last, stride := c.startSeries(ahead)
	for i, target := range h.Targets {
		if month := target.judgedAt(ahead.Reached[i], h.Horizon()); target.Amount > 0 && target.Kind != "retire" {
			c.hurdles = append(c.hurdles, hurdle{goal: i, month: month})
		}
	}
	invested, flexible, unfunded := 0.0, 0.0, 0.0
	for m := range h.Months(plan) {
		c.plot(m, last, stride)
		first(&c.savingsPass, m.Number, m.Savings() >= h.Retirement.target)
		unfunded += m.Unfunded
		flexible += max(sum(m.Put[AccountWorkplace:])-h.Match.Needs, 0)
		for i := range c.hurdles {
			if hurdle := &c.hurdles[i]; hurdle.month == m.Number {
				hurdle.margin = c.margin(hurdle.goal, m, flexible) - unfunded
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

// judgedAt is the month by which a goal's chance is given. A goal with no date
// gets a year beyond the plan's own.
func (t Target) judgedAt(reached, horizon int) int {
	switch {
	case t.Dated:
		return min(t.Due, horizon)
	case reached != Never:
		return min(reached+12, horizon)
	}
	return min(t.Due, 120)
}

// margin is how much income could fall short, in all, with the goal still met:
// what went to long-term investing, and cash beyond the starter buffer. For a
// goal that is missed, it is negative.
func (c *course) margin(goal int, m *Month, flexible float64) float64 {
	fund := c.Targets[goal].Kind == "emergency_fund"
	switch met := c.ahead.Reached[goal] <= m.Number; {
	case met && fund:
		return flexible + max(m.Cash-c.fundGoal(goal, c.orders.fund), 0) + c.Brokerage
	case met:
		return flexible + max(m.Cash-c.Starter, 0) + c.Brokerage
	case fund:
		return -max(c.fundGoal(goal, c.orders.fund)-m.Cash, 1)
	}
	return -max(c.lacks(goal, m), 1)
}

// startSeries picks the last month and the step of the debts' chart.
func (c *course) startSeries(ahead Projection) (last, stride int) {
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

func (c *course) plot(m *Month, last, stride int) {
	if m.Number > last {
		return
	}
	// A month in which any debt ends is a point of every series, so that they stack.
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
