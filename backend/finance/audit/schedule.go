package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"turnout/backend/finance"
)

// cashReturn is the most that savings for a near goal may be taken to earn in a year.
const cashReturn = 0.045

// account is one debt, goal or fund while the plan's dates are tried together. A debt is a balance below zero.
type account struct {
	*subject
	balance, rate, monthly float64
	mostFreed              float64 // of freed money that it may get in a month
	done                   int
}

// checkSchedule tries all of the plan's dates together, which the check of each date alone cannot: freed money goes
// to one thing at a time. It goes to the earliest date first, the order that meets the most dates. The plan may mean
// something that its figures do not show, so a date that is missed is a warning.
func (a *audit) checkSchedule() {
	if !a.h.IncomeKnown || !a.budgetAddsUp {
		return
	}
	accounts, free := a.openAccounts()
	missed := a.missedDates(slices.Clone(accounts), free)
	if len(missed) > 0 { // a goal with a fixed sum cannot catch up, so the plan may mean to serve it first
		slices.SortStableFunc(accounts, func(x, y account) int { return cmp.Compare(x.mostFreed, y.mostFreed) })
		if others := a.missedDates(accounts, free); len(others) < len(missed) {
			missed = others
		}
	}
	for _, s := range missed {
		s.item.warn(Finding{
			Target: cmp.Or(s.laterPlace, s.datePlace), Stated: a.date(s.month),
			Message: fmt.Sprintf("With the money that the plan gives it, %s is not done by %s.", s.name, a.date(s.month)),
		})
	}
}

// missedDates pays the accounts month by month, with freed money going to them in their order.
func (a *audit) missedDates(accounts []account, free float64) (missed []*subject) {
	last := 0
	for _, c := range accounts {
		if c.month != finance.Never && c.mostFreed > 0 {
			last = max(last, min(c.month+c.month/8+3, lastMonth))
		}
	}
	outside := a.outsideMoney()
	spare := outside.once
	for month := 1; month <= last; month++ {
		for _, change := range outside.changes {
			if change.month == month-1 {
				free += change.amount
			}
		}
		spare += free
		for i := range accounts {
			spare += accounts[i].advance(month)
		}
		for i := range accounts {
			if c := &accounts[i]; c.done == finance.Never && c.mostFreed > 0 {
				given := min(spare, c.mostFreed)
				spare += c.receive(given, month) - given
			}
		}
	}
	for _, c := range accounts {
		if c.month == finance.Never || c.item.lost == c.item.cost ||
			slices.ContainsFunc(c.item.findings, func(f Finding) bool { return f.Target == c.datePlace }) {
			continue
		}
		if c.done == finance.Never {
			c.done = last + min(monthsToReach(c.balance, c.target, c.rate, c.monthly, nil), lastMonth)
		}
		if float64(c.month) < 0.95*float64(c.done)-1.5 && !a.isProjected(c.subject) {
			missed = append(missed, c.subject)
		}
	}
	return missed
}

// advance adds a month's interest and payment, and returns what the account no longer needs.
func (c *account) advance(month int) (freed float64) {
	if c.done != finance.Never {
		return c.monthly
	}
	c.balance += float64(c.rate * c.balance) // the conversion keeps ARM from fusing the two
	return c.receive(c.monthly, month)
}

func (c *account) receive(sum float64, month int) (left float64) {
	c.balance += sum
	if c.balance < c.target-0.5 {
		return 0
	}
	c.done = month
	return max(c.balance-c.target, 0)
}

// isProjected reports whether a date is the one that the built-in projection gives the plan.
func (a *audit) isProjected(s *subject) bool {
	if s.use == forFund {
		return false
	}
	projected := a.projectedReach
	if s.use == forDebt {
		projected = a.projectedPayoff
	}
	return max(projected(s.index)-s.month, s.month-projected(s.index)) <= 1
}

// openAccounts returns the debts, purchases and fund by their dates, and the monthly money that belongs to no one of them.
func (a *audit) openAccounts() (accounts []account, free float64) {
	free = a.budget.sum(func(l *budgetLine) bool {
		return l.use == forDebt && l.debts.size() != 1 || l.use == forGoal && l.goals.size() != 1
	})
	for k := range a.subjects {
		s := &a.subjects[k]
		c := account{subject: s, done: finance.Never}
		switch {
		case s.use == forDebt && a.h.Loans[s.index].Sized && !a.mayBeForgiven(s.index):
			loan, p := a.h.Loans[s.index], a.payments[s.index]
			lowest, _ := a.rates(s.index)
			c.balance, c.rate, c.monthly = p.lump-loan.Balance, lowest/1200, max(p.own, p.stated, loan.Minimum)
			if p.maybeInLiving {
				c.monthly = max(c.monthly, p.own+loan.Minimum)
			}
			c.monthly += a.budget.step/2 - a.statedEscrow(s.index)
			if p.shared > 0 || a.isToBePaidOff(s.index) || a.getsMoreLater(k, anySentence) {
				c.mostFreed = math.Inf(1)
			}
		case s.use == forGoal && s.topic&retirement == 0 && s.target > 0:
			c.balance, c.rate = a.savingsNamedFor(k), cashReturn/12
			if s.month > 60 {
				c.rate = highestReturn / 12
			}
			c.monthly = a.budget.sum(func(l *budgetLine) bool { return l.goals == 1<<s.index })
			c.mostFreed = s.paidLater
			// "Then $360 a month pays for the car" may only repeat the budget's line.
			isNew := func(later *sentence) bool {
				return later.at(0).text != "then" || !later.at(1).money || later.at(1).number != s.paid
			}
			unsized := s.paidLater == 0 && (c.monthly == 0 && a.isInActions(k) || a.getsMoreLater(k, isNew))
			sendsMore := func(later *sentence) bool { return sendsNoSum(later) && s.isNamedIn(later.words) }
			if unsized || s.paid > c.monthly || a.getsMoreLater(k, sendsMore) || a.outsideMoney().spoken {
				c.mostFreed = math.Inf(1)
			}
		case s.use == forFund:
			c.balance, c.rate, c.monthly = a.cashKept(), cashReturn/12, s.paid
			if s.month == finance.Never && a.bufferMayEndEarly() {
				c.balance += max(s.target-a.h.Starter, 0)
			}
			if s.month != finance.Never && (s.paid == 0 || a.fundGetsMoreLater(k) || a.outsideMoney().spoken) {
				c.mostFreed = math.Inf(1)
			}
		default:
			continue
		}
		if c.balance >= c.target {
			c.done = 0
		}
		accounts = append(accounts, c)
	}
	slices.SortStableFunc(accounts, func(x, y account) int { return cmp.Compare(x.month, y.month) })
	return accounts, free
}

func (a *audit) isToBePaidOff(debt int) bool {
	return slices.ContainsFunc(a.h.Targets, func(t finance.Target) bool { return slices.Contains(t.Loans, debt) })
}

// getsMoreLater reports whether the text may send more money to a debt or goal later on. It reads only the sentences
// that count.
func (a *audit) getsMoreLater(k int, counts func(*sentence) bool) bool {
	later := false
	for n := range a.prose {
		s := &a.prose[n]
		later = later && s.field == "detail" && a.prose[n-1].field == "title" || s.cue&postpones != 0 || s.hurries()
		if !later || !counts(s) {
			continue
		}
		// "The loan" may be any of several, so it counts for one only if the text does not say that this one stays as it is.
		rest := s.afterCondition()
		mentioned := a.mentioned(rest).has(k)
		mayBeMeant := mentioned || s.cue&refers != 0 && a.lastMentioned(n, 0).has(k) ||
			a.subjects[k].use == forDebt && s.has("avalanche", "snowball", "balances")
		if mentioned && a.subjects[k].isNamedIn(rest) || mayBeMeant && !a.staysAsItIs(k) {
			return true
		}
	}
	return false
}

// staysAsItIs reports whether the text says that a debt keeps its regular payment, with no word of a later phase.
func (a *audit) staysAsItIs(k int) bool {
	debt := &a.subjects[k]
	if !isDebt(debt) {
		return false
	}
	for n := range a.prose {
		s := &a.prose[n]
		named := debt.isNamedIn(s.words) || s.names(debt.paid, 0.005)
		if s.field == "title" && n+1 < len(a.prose) && a.prose[n+1].sharesPassage(*s) &&
			a.prose[n+1].cue&(postpones|hurries) == 0 {
			named = named || debt.isNamedIn(a.prose[n+1].words)
		}
		if named && s.has("stays", "stay", "schedule", "autopay", "regular", "scheduled") &&
			s.cue&postpones == 0 && !s.has("now", "meanwhile", "while") &&
			(!s.has("until") || slices.ContainsFunc(s.words, word.isYear)) {
			return true
		}
	}
	return false
}

// afterCondition drops "when the card is gone" or "freed from the card", which name where freed money comes from and not
// where it goes.
func (s *sentence) afterCondition() words {
	from := slices.IndexFunc(s.words, func(w word) bool { return w.text == "from" })
	if from > 0 && s.at(from-1).text == "freed" && s.words[from:].toward() < 0 {
		return s.words[:from]
	}
	if !s.at(0).oneOf("when", "once", "after") {
		return s.words
	}
	if comma := slices.IndexFunc(s.words, func(w word) bool { return w.oneOf(",", ":") }); comma >= 0 {
		return s.words[comma:]
	}
	if s.field == "title" {
		return nil
	}
	return s.words
}

// hurries reports whether a sentence speaks of paying faster. "The last payment" and "your next car" do not.
func (s *sentence) hurries() bool {
	for j, w := range s.words {
		if w.cue&hurries != 0 && (w.text != "last" || s.at(j+1).text != "payment") &&
			(w.text != "next" || s.at(j+1).topic&(car|home) == 0) {
			return true
		}
	}
	return false
}

// isInActions reports whether an action speaks of a goal, or of goals in general.
func (a *audit) isInActions(k int) bool {
	return slices.ContainsFunc(a.prose, func(s sentence) bool {
		return s.list != "" && (a.mentioned(s.words).has(k) || s.has("goal", "goals"))
	})
}

// fundGetsMoreLater reports whether the text may send freed money to the emergency fund. "Then send that sum to the
// IRA", in the fund's own action, is about money that leaves it.
func (a *audit) fundGetsMoreLater(k int) bool {
	for n := range a.prose {
		s := &a.prose[n]
		leaves := s.about&(retirement|brokerage|hsa|education|home) != 0
		if s.cue&postpones != 0 && !leaves && a.lastMentioned(n, 0).has(k) || s.about&owing != 0 && s.cue&pays != 0 &&
			s.list == "actions" && s.about&saving != 0 {
			return true
		}
	}
	return a.getsMoreLater(k, func(s *sentence) bool { return s.about&saving != 0 || s.has("cash") })
}

func anySentence(*sentence) bool { return true }

func sendsMoneyLater(s *sentence) bool {
	return s.cue&postpones != 0 && s.about&negation == 0 && !s.assumption
}

func sendsNoSum(s *sentence) bool {
	return s.cue&pays != 0 && s.field != "title" && !slices.ContainsFunc(s.words, word.isMoney)
}

// savingsNamedFor is the most of today's savings that the plan may count toward a goal: any sum that it names beside
// the goal, or all of them if it speaks of savings in hand.
func (a *audit) savingsNamedFor(k int) (most float64) {
	goal, held := &a.subjects[k], a.cashKept()+a.h.Brokerage
	most = a.h.Brokerage
	for n := 0; n < len(a.prose) && most < held; n++ {
		s := &a.prose[n]
		named := s.savingsNamed(held, goal.target)
		if a.h.Brokerage+named <= most {
			continue
		}
		if goal.isNamedIn(s.words) || s.field == "detail" && a.lastMentioned(n, 0).has(k) {
			most = a.h.Brokerage + named
		}
	}
	return min(most, held)
}

// savingsNamed is the largest single sum in a sentence that could come from the savings that are held.
func (s *sentence) savingsNamed(held, target float64) (most float64) {
	for i := range s.words {
		w := &s.words[i]
		if w.oneOf("already", "existing", "current", "earmark", "earmarked") ||
			w.oneOf("cd", "cds") && s.part(i-2, i).has("your", "the") {
			return held
		}
		if !w.money || w.number > held || w.number == target && !s.has("from", "aside", "out") {
			continue
		}
		if times, _ := s.timesAMonth(i); times == 0 {
			most = max(most, w.number)
		}
	}
	return most
}
