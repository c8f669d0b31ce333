package finance

import (
	"slices"
)

// Projection is when things happen under a plan, in months from now. What does
// not happen, or only after the money has run out, is Never.
type Projection struct {
	Payoff   []int     // of each loan
	Interest []float64 // paid on each loan
	Reached  []int     // each target
	Gap      []float64 // what each target lacks when it is due

	Starter, Fund int // the first month in which cash reaches each of the two
	Retire        int // the first month in which investments cover all debts and retiring at that age
	NestEgg       int // the first month in which investments reach the retirement target
	RunsOut       int // the first month in which savings cannot cover a shortfall

	AtRetirement       float64   // investments less debts, when retirement is due
	Reachable          float64   // the part of that outside retirement accounts
	NetWorthIn10Years  float64   // counting the money spent on goals
	cashWhenDue        []float64 // for each target
	invested           []float64 // in each month until retirement is due
	firstYearsMatch    float64
	firstInvests       int
	spareCash, earmark float64 // cash that month 0 invests, and sets aside for goals
}

func nevers(n int) []int { return slices.Repeat([]int{Never}, n) }

// noteFirst records the current month if a condition holds for the first time.
func noteFirst(month *int, now int, holds bool) {
	if holds && *month == Never {
		*month = now
	}
}

// Project follows any plan through Months.
func (h *Household) Project(plan Plan) Projection {
	return h.projectUntil(plan, func(*Projection) bool { return false })
}

// Payoffs returns the month in which each loan is paid off. It is quicker than Project, because it stops after the
// last payoff.
func (h *Household) Payoffs(plan Plan) []int {
	return h.projectUntil(plan, func(p *Projection) bool {
		for i, month := range p.Payoff {
			if month == Never && h.Loans[i].Sized {
				return false
			}
		}
		return true
	}).Payoff
}

func (h *Household) projectUntil(plan Plan, enough func(*Projection) bool) Projection {
	p := Projection{
		Payoff: nevers(len(h.Loans)), Interest: make([]float64, len(h.Loans)),
		Reached: nevers(len(h.Targets)), Gap: make([]float64, len(h.Targets)), cashWhenDue: make([]float64, len(h.Targets)),
		Starter: Never, Fund: Never, Retire: Never, NestEgg: Never, RunsOut: Never, firstInvests: Never,
	}
	fund, spent, nestEgg := bounded(ValueOr(plan.EmergencyFund, h.Fund)), 0.0, 0.0
	for m := range h.Months(plan) {
		noteFirst(&p.RunsOut, m.Number, m.Unfunded >= halfCent)
		if p.RunsOut == Never {
			p.noteDebts(h, m)
			noteFirst(&p.Starter, m.Number, m.Cash >= min(h.Starter, fund)-halfCent)
			noteFirst(&p.Fund, m.Number, m.Cash >= fund-halfCent)
			noteFirst(&p.firstInvests, m.Number, sum(m.Put[AccountWorkplace:]) >= h.Match.Needs+1)
		}
		if h.savesForRetirement() {
			if m.Number%12 == 0 && p.Retire == Never {
				nestEgg = h.NestEgg(h.Age + m.Number/12)
			}
			p.noteRetirement(h, m, nestEgg)
		}
		p.noteTargets(h, m, fund)
		spent += m.Spent
		switch {
		case m.Number == 0:
			p.spareCash, p.earmark = m.Brokerage-h.Brokerage, sum(m.Pots)
		case m.Number <= 12:
			p.firstYearsMatch += m.Employer
		case m.Number == 120:
			p.NetWorthIn10Years = m.Savings() + spent - sum(m.Owed)
		}
		if enough(&p) || m.Number >= 120 && m.Number%12 == 0 && p.isFinal(h, m) {
			break
		}
	}
	return p
}

func (p *Projection) noteDebts(h *Household, m *Month) {
	for i, owed := range m.Owed {
		p.Interest[i] += m.Interest[i]
		noteFirst(&p.Payoff[i], m.Number, h.Loans[i].Sized && owed < halfCent)
	}
}

func (p *Projection) noteRetirement(h *Household, m *Month, nestEgg float64) {
	invested, due := m.Sheltered+m.Brokerage-sum(m.Owed), h.Retirement.Due
	if m.Number <= due {
		p.AtRetirement, p.Reachable = invested, m.Brokerage
	}
	inTime := m.Number <= max(due, 12*(latestRetirement-h.Age))
	noteFirst(&p.Retire, m.Number, inTime && p.RunsOut == Never && invested >= nestEgg)
	switch target := h.Retirement.target; {
	case p.RunsOut != Never:
	case m.Number <= due:
		p.invested = append(p.invested, m.Sheltered+m.Brokerage)
		// Only the debts that remain at retirement are subtracted.
		if m.Number == due && invested >= target {
			p.NestEgg = slices.IndexFunc(p.invested, func(held float64) bool { return held-sum(m.Owed) >= target })
		}
	default:
		noteFirst(&p.NestEgg, m.Number, inTime && invested >= target)
	}
}

func (p *Projection) noteTargets(h *Household, m *Month, fund float64) {
	for i := range h.Targets {
		target := &h.Targets[i]
		if target.Amount == 0 || p.Reached[i] != Never {
			continue
		}
		gap := h.remaining(i, m)
		switch target.Kind {
		case "retire":
			p.Reached[i], gap = p.NestEgg, target.Amount-p.AtRetirement
		case "emergency_fund":
			gap = h.fundGoal(i, fund) - m.Cash
			fallthrough
		default:
			noteFirst(&p.Reached[i], m.Number, gap < halfCent && p.RunsOut == Never)
		}
		if m.Number <= target.Due {
			p.Gap[i], p.cashWhenDue[i] = max(gap, 0), m.Cash
		}
	}
}

// fundGoal sizes a goal of an emergency fund: the sum that the household named, or else the plan's fund.
func (h *Household) fundGoal(i int, fund float64) float64 {
	if ValueOr(h.Profile.Goals[i].Amount, 0) > 0 {
		return h.Targets[i].Amount
	}
	return fund
}

// remaining returns what is still to be saved for a target, or to be paid on its loans.
func (h *Household) remaining(i int, m *Month) (gap float64) {
	target := &h.Targets[i]
	for _, loan := range target.Loans {
		gap += m.Owed[loan]
	}
	if target.NeedsSaving() && !m.Funded[i] {
		return target.Amount - m.Pots[i]
	}
	return gap
}

// isFinal reports whether projecting more months would change nothing.
func (p *Projection) isFinal(h *Household, m *Month) bool {
	if h.savesForRetirement() && m.Number < h.Retirement.Due {
		return false
	}
	open := m.Drawn > 0 || h.changesAfter(m.Number) || p.Fund == Never ||
		h.savesForRetirement() && max(p.Retire, p.NestEgg) == Never || sum(m.Owed) >= halfCent
	for _, i := range h.byDue {
		open = open || h.remaining(i, m) >= halfCent
	}
	return !open || p.RunsOut != Never
}
