package finance

import (
	"math"
	"slices"

	"turnout/backend/finance/tax"
)

// account is where the contribution goes. Plain savings count toward the emergency fund.
func (c Contribution) account() Account {
	if i := slices.Index(accountKinds[:], c.Account); i >= 0 {
		return Account(i)
	}
	return AccountFund
}

// contributes reports whether the household says that it pays into the account, with a known amount or not.
func (h *Household) contributes(account Account) bool {
	if account == AccountWorkplace && isFalse(h.Profile.WorkplacePlan) {
		return false
	}
	return slices.ContainsFunc(h.Profile.Contributions, func(c Contribution) bool {
		return c.account() == account && (c.AtLimit || ValueOr(c.Amount, ValueOr(c.PercentOfPay, 1)) > 0)
	})
}

// invests reports whether the household says that it saves for the long term already.
func (h *Household) invests() bool {
	return slices.ContainsFunc(h.Profile.Contributions, func(c Contribution) bool {
		return c.account() >= AccountWorkplace && h.contributes(c.account())
	})
}

// contributesEnough reports whether a stated percentage or "the maximum" earns the whole match, whatever the pay is.
func (h *Household) contributesEnough() bool {
	matched := ValueOr(h.Profile.MatchLimitPercent, 100)
	return slices.ContainsFunc(h.Profile.Contributions, func(c Contribution) bool {
		return c.account() == AccountWorkplace && c.Amount == nil && (c.AtLimit || ValueOr(c.PercentOfPay, 0) >= matched)
	})
}

func (h *Household) hasWorkplacePlan() bool {
	return isTrue(h.Profile.WorkplacePlan) || h.contributes(AccountWorkplace)
}

// readContributions works out what the household pays into each account now. If pay was stated after tax, payroll
// contributions have been taken out of it already. They then stay outside the budget, but still use up part of the
// match and of the yearly limits.
func (h *Household) readContributions(payIsNet bool) {
	room := h.roomIn(0)
	for _, c := range h.Profile.Contributions {
		h.contributions[c.account()] += h.monthlyAmount(c)
	}
	room[AccountRoth] = room[AccountIRA] // above the income limit, it is paid in by conversion
	for _, account := range [...]Account{AccountWorkplace, AccountSolo, AccountRoth, AccountIRA, AccountHSA} {
		h.contributions[account] = min(h.contributions[account], room[account])
	}
	if h.Limits.RothIRA < times(12, h.contributions[AccountRoth]) {
		h.contributions[AccountIRA] = min(h.contributions[AccountIRA]+h.contributions[AccountRoth], room[AccountIRA])
		h.contributions[AccountRoth] = 0
	}
	if !payIsNet || h.income.wages() == 0 {
		return
	}
	for _, account := range [...]Account{AccountWorkplace, AccountHSA} {
		h.withheld[account], h.contributions[account] = h.contributions[account], 0
	}
	h.Match.met = min(h.withheld[AccountWorkplace], h.Match.Needs)
	h.Match.Needs -= h.Match.met
	if withheld := sum(h.withheld[:]); withheld > 0 {
		h.assume("The %s a month that you save from your paycheck goes on, outside this budget.", h.Money(withheld))
	}
}

// monthlyAmount returns a contribution as a monthly amount, or 0 if its size is not stated. "The maximum" is read as
// one person's limit.
func (h *Household) monthlyAmount(c Contribution) float64 {
	law, account := tax.LimitsOf(h.TaxYear), c.account()
	switch {
	case c.Amount != nil:
		return math.Round(times(timesAYear(c.Per), bounded(*c.Amount)) / 12)
	case c.PercentOfPay != nil && account == AccountWorkplace:
		return math.Ceil(h.planWages() * min(bounded(*c.PercentOfPay), 100) / 1200)
	case c.PercentOfPay != nil:
		return math.Round(h.TakeHome * min(bounded(*c.PercentOfPay), 100) / 100)
	case !c.AtLimit:
		return 0
	}
	limits := [accounts]float64{
		AccountWorkplace: law.DeferralAt(h.Age), AccountSolo: h.Limits.SoloPlan, AccountHSA: h.Limits.HSA,
		AccountRoth: law.IRAAt(h.Age), AccountIRA: law.IRAAt(h.Age),
	}
	return math.Floor(limits[account] / 12)
}

// keptContributions returns the present payments into retirement and health accounts that a plan continues before it
// spends on anything else. A household with costly debt, or with no cash buffer, keeps only the part that earns the
// employer's match.
func (h *Household) keptContributions() (put [accounts]float64) {
	if h.hasCostlyDebt() || h.Profile.CashSavings != nil && h.Cash < h.Starter {
		put[AccountWorkplace] = min(h.contributions[AccountWorkplace], h.Match.Needs)
		return put
	}
	copy(put[AccountWorkplace:AccountBrokerage], h.contributions[AccountWorkplace:AccountBrokerage])
	return put
}

// SavedFromPay is what reaches retirement and health accounts each month outside the budget, its match included.
func (h *Household) SavedFromPay() float64 {
	return sum(h.withheld[:]) + times(h.Match.Rate, h.Match.met)
}
