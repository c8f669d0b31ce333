package outcome

import (
	"cmp"
	"slices"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
)

// orders is what a plan does each month, once it has met the household's real pay and costs.
type orders struct {
	finance.Orders
	// idle is saved in cash with no end, and insured buys new insurance. The projection has no place for either, so
	// both are part of what it is told to invest, and play takes them out again.
	idle, insured float64
	held          []audit.Holding // where each goal's money is kept
	uninsured     float64         // the premium that the plan stops paying
	rothShare     float64         // of what goes into 401(k)s
	noBudget      bool
}

// ordersBuilder is a plan's orders while its lines are being read.
type ordersBuilder struct {
	orders
	h        *finance.Household
	told     audit.Told
	living   float64 // what the plan gives to living costs
	minimums float64
	skipped  float64 // minimums that the plan leaves out, and that no living cost of its own may hold
}

// readOrders turns any plan, even a faulty one, into orders that the household can carry out.
func readOrders(h *finance.Household, plan finance.Plan) orders {
	d := &ordersBuilder{h: h}
	d.PayNow, d.Extra = make([]float64, len(h.Loans)), make([]float64, len(h.Loans))
	d.Targets, d.held = make([]float64, len(h.Targets)), make([]audit.Holding, len(h.Targets))
	read := audit.Read(h, plan)
	d.told = read.Told
	// Sorted, so that the order in which a plan lists its lines changes nothing, not even a rounding.
	slices.SortFunc(read.Lines, func(a, b audit.ReadLine) int {
		return cmp.Or(cmp.Compare(a.Amount, b.Amount), cmp.Compare(a.Held, b.Held))
	})
	d.readLumps(plan, read)
	d.readLines(plan, read)
	d.readDebtLines(plan, read)
	d.readFund(plan)
	d.fitToPay()
	d.keepWithinLimits()
	d.findPassedOver()
	d.Put[finance.AccountBrokerage] += d.idle + d.insured
	return d.orders
}

// amount is a plan's figure, or 0 if it is missing or makes no sense.
func amount(figure *float64) float64 {
	if figure == nil || !(*figure > 0) {
		return 0
	}
	return min(*figure, 1e12)
}

// cash is what the household has left after the plan's lump sums.
func (d *ordersBuilder) cash() float64 { return max(d.h.Cash-sum(d.PayNow), 0) }

// readLumps reads the payments that are made at once. If they pass all that the household could raise, they shrink alike.
func (d *ordersBuilder) readLumps(plan finance.Plan, read audit.Reading) {
	for j, entry := range plan.Debts {
		for _, i := range read.Debts[j] {
			d.PayNow[i] = min(d.PayNow[i]+amount(entry.PayNow)/float64(len(read.Debts[j])), d.h.Loans[i].Balance)
		}
	}
	if lumps, held := sum(d.PayNow), d.h.Cash+d.h.Brokerage+times(0.5, d.h.Sheltered); lumps > held {
		scale(held/lumps, d.PayNow)
	}
	for i, loan := range d.h.Loans {
		d.minimums += loan.FirstMinimum(d.PayNow[i])
	}
}

// readLines reads every line but those that pay debts.
func (d *ordersBuilder) readLines(plan finance.Plan, read audit.Reading) {
	total, forTax, roth := 0.0, 0.0, 0.0
	for _, line := range read.Lines {
		total += line.Amount
		account, isAccount := finance.AccountOf(line.Kind)
		switch {
		case line.Kind == finance.LineDebt:
		case line.Kind == audit.LineTax:
			forTax += line.Amount
		case line.Kind == finance.LineGoal:
			d.readGoalLine(line)
		case account == finance.AccountBrokerage && line.Held == audit.HeldInCash:
			d.idle += line.Amount
		case isAccount:
			d.Put[account] += line.Amount
			if line.Held == audit.HeldInRoth && (account == finance.AccountWorkplace || account == finance.AccountSolo) {
				roth += line.Amount
			}
		default:
			d.living += line.Amount
			if line.Insures && d.told.BuysInsurance {
				d.insured += line.Amount
			}
		}
	}
	if roth > 0 {
		d.rothShare = roth / (d.Put[finance.AccountWorkplace] + d.Put[finance.AccountSolo])
	}
	d.noBudget = total == 0 && (d.h.TakeHome > 0 || len(plan.Budget) == 0)

	// A budget above take-home pay may be a budget of pay before tax, or may hold its own shortfall.
	over := max(total-d.h.TakeHome, 0)
	d.idle += max(forTax-over, 0)
	d.living += max(amount(plan.MonthlyShortfall)-max(over-forTax, 0), 0)
}

// readGoalLine shares a line among the goals that it may be for, by their sizes. With no such goal, it is plain saving.
func (d *ordersBuilder) readGoalLine(line audit.ReadLine) {
	wanted, long := 0.0, false
	for _, i := range line.Goals {
		if target := d.h.Targets[i]; target.NeedsSaving() {
			wanted += target.Amount
		}
		long = long || d.h.Targets[i].Kind == "retire"
	}
	switch {
	case wanted > 0:
		for _, i := range line.Goals {
			if target := d.h.Targets[i]; target.NeedsSaving() && line.Amount > 0 {
				d.Targets[i] += line.Amount * target.Amount / wanted
				d.held[i] = line.Held // the largest line comes last
			}
		}
	case line.Held > audit.HeldInCash, line.Held == audit.HeldUnsaid && long:
		d.Put[finance.AccountBrokerage] += line.Amount
	default:
		d.idle += line.Amount
	}
}

// readDebtLines finds what each debt gets beyond its minimum. A line for several debts covers their minimums, then the
// payments that the plan lists for them, and shares the rest by their balances. A minimum that no line covers is paid
// all the same, out of the plan's living costs.
func (d *ordersBuilder) readDebtLines(plan finance.Plan, read audit.Reading) {
	loans := d.h.Loans
	paid, least, listed := make([]float64, len(loans)), make([]float64, len(loans)), make([]float64, len(loans))
	for i, loan := range loans {
		least[i] = loan.FirstMinimum(d.PayNow[i])
	}
	for j, entry := range plan.Debts {
		if about := read.Debts[j]; len(about) == 1 {
			listed[about[0]] = max(listed[about[0]], amount(entry.MonthlyPayment))
		}
	}
	lines := slices.DeleteFunc(slices.Clone(read.Lines), func(l audit.ReadLine) bool { return l.Kind != finance.LineDebt })
	slices.SortStableFunc(lines, func(a, b audit.ReadLine) int { return len(a.Debts) - len(b.Debts) })
	for _, line := range lines {
		left := line.Amount
		for _, level := range [][]float64{least, listed} {
			for _, i := range line.Debts {
				given := min(max(level[i]-paid[i], 0), left)
				paid[i], left = paid[i]+given, left-given
			}
		}
		owed := 0.0
		for _, i := range line.Debts {
			owed += max(loans[i].Balance, 1)
		}
		for _, i := range line.Debts {
			paid[i] += left * max(loans[i].Balance, 1) / owed
		}
		if len(line.Debts) == 0 {
			d.living += left // the household stated no such debt
		}
	}
	for i := range loans {
		d.Extra[i] = max(paid[i]-least[i], 0)
		uncovered := max(least[i]-paid[i], 0)
		d.living -= uncovered
		if len(lines) > 0 && loans[i].Kind != "mortgage" && loans[i].Kind != "car" {
			d.skipped += uncovered
		}
	}
}

// readFund finds the cash balance that the plan aims for. A plan that names none leaves the cash as it is, unless it
// pays into a fund. Its words may keep more, beyond what its goals need. What it pays into a full fund stays in cash.
func (d *ordersBuilder) readFund(plan finance.Plan) {
	starter, fund := &d.Put[finance.AccountStarter], &d.Put[finance.AccountFund]
	switch {
	case plan.EmergencyFund != nil:
		d.Fund = amount(plan.EmergencyFund)
	case *starter+*fund > 0:
		d.Fund = max(d.h.Fund, d.cash())
	default:
		d.Fund = d.cash()
	}
	kept := d.told.KeptInCash - sum(d.PayNow)
	for _, target := range d.h.Targets {
		if target.NeedsSaving() {
			kept -= target.Amount
		}
	}
	d.Fund = max(d.Fund, kept)
	if d.cash() >= d.h.Starter {
		*starter, *fund = 0, *fund+*starter
	}
	if d.cash() >= d.Fund {
		d.idle += *starter + *fund
		*starter, *fund = 0, 0
	}
}

// keepWithinLimits sends what an account cannot take to a brokerage account. Left free, it would go to the best use.
func (d *ordersBuilder) keepWithinLimits() {
	room := d.h.Room()
	move := func(from, to finance.Account, most float64) {
		over := max(d.Put[from]-most, 0)
		d.Put[from], d.Put[to] = d.Put[from]-over, d.Put[to]+over
	}
	// Plans mix up the two kinds of 401(k), and the household would open the one that it can have.
	move(finance.AccountWorkplace, finance.AccountSolo, room[finance.AccountWorkplace])
	move(finance.AccountSolo, finance.AccountBrokerage, room[finance.AccountSolo])
	move(finance.AccountRoth, finance.AccountIRA, room[finance.AccountRoth]) // by conversion
	move(finance.AccountIRA, finance.AccountBrokerage, max(room[finance.AccountIRA]-d.Put[finance.AccountRoth], 0))
	move(finance.AccountHSA, finance.AccountBrokerage, room[finance.AccountHSA])
}

func scale(factor float64, lists ...[]float64) {
	for _, list := range lists {
		for i := range list {
			list[i] = times(factor, list[i])
		}
	}
}
