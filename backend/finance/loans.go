package finance

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Loan is a debt whose rate and minimum payment are either stated or assumed.
type Loan struct {
	Name        string
	Kind        string
	Sized       bool // its balance is known
	Balance     float64
	RatePercent float64
	Minimum     float64 // whole dollars; 0 if neither it nor the balance is known
	// Escrow is the part of Minimum that is tax and insurance. It does not reduce the balance, and continues after the
	// loan is paid.
	Escrow float64
}

// The yearly rates, in percent, from which a debt moves up the priorities.
const (
	moderatePercent = 6
	costlyPercent   = 8
	ruinousPercent  = 36
)

// atLeast reports whether the loan's rate is at least this high. It is always false for a mortgage, because money
// used to pay one early cannot be taken out again.
func (l Loan) atLeast(percent float64) bool { return l.RatePercent >= percent && l.Kind != "mortgage" }

func (l Loan) moderate() bool { return l.atLeast(moderatePercent) && !l.atLeast(costlyPercent) }

// unsizedCostly reports whether this is a high-rate debt whose balance is unknown.
func (l Loan) unsizedCostly() bool { return !l.Sized && l.atLeast(costlyPercent) && l.Kind != "other" }

// usualTerms returns the typical rate and term for a kind of debt, for use where they are not stated.
func usualTerms(kind string, balance float64) (name string, percent float64, months int) {
	switch kind {
	case "credit_card":
		return "credit card", 22, 0
	case "payday":
		return "payday loan", 390, 6
	case "student":
		return "student loan", 5.5, 120
	case "car":
		return "car loan", 7, 48
	case "mortgage":
		return "mortgage", 5.5, 300
	case "home_equity":
		return "home equity loan", 7.5, 180
	case "medical":
		return "medical debt", 0, 36
	case "tax":
		return "tax debt", 7, 72
	case "personal":
		return "personal loan", 12, 48
	}
	switch {
	case balance >= 100_000:
		return "debt", 5.5, 300
	case balance >= 25_000:
		return "debt", 7, 120
	}
	return "debt", 7, 60
}

func (h *Household) readLoans() {
	debts := h.Profile.Debts
	if debts == nil {
		h.ask("Do you owe anything, on cards or loans?")
	}
	total, seen := map[string]int{}, map[string]int{}
	for _, debt := range debts {
		total[debt.Kind]++
	}
	h.Loans = make([]Loan, len(debts))
	for i, debt := range debts {
		loan := Loan{Kind: debt.Kind, Sized: debt.Balance != nil, Balance: bounded(ValueOr(debt.Balance, 0))}
		name, percent, months := usualTerms(debt.Kind, loan.Balance)
		seen[debt.Kind]++
		if total[debt.Kind] > 1 {
			name += " " + strconv.Itoa(seen[debt.Kind])
		}
		loan.Name, loan.RatePercent = name, min(bounded(ValueOr(debt.RatePercent, percent)), 1000)
		loan.Minimum = math.Ceil(bounded(ValueOr(debt.MonthlyPayment, loan.usualPayment(months))))
		h.readEscrow(debt, &loan)
		loan.Minimum = loan.FirstMinimum(0)
		h.noteGaps(debt, loan)
		h.Loans[i], h.byRate = loan, append(h.byRate, i)
		h.Minimums += loan.Minimum
	}
	slices.SortStableFunc(h.byRate, func(a, b int) int {
		x, y := h.Loans[a], h.Loans[b]
		return cmp.Or(cmp.Compare(y.RatePercent, x.RatePercent), cmp.Compare(x.Balance, y.Balance))
	})
}

// readEscrow works out how much of a mortgage payment is tax and insurance. If the amount is not stated, it assumes
// a third of the payment, but leaves enough to clear the loan in 30 years. That guess is high on purpose, so that
// the payoff date is not too early.
func (h *Household) readEscrow(debt Debt, loan *Loan) {
	switch {
	case debt.Kind != "mortgage", loan.Sized && loan.Balance == 0:
	case debt.MonthlyEscrow != nil && debt.MonthlyPayment == nil:
		loan.Escrow = math.Round(bounded(*debt.MonthlyEscrow))
		loan.Minimum += loan.Escrow
	case debt.MonthlyEscrow != nil:
		loan.Escrow = min(math.Round(bounded(*debt.MonthlyEscrow)), loan.Minimum)
	case loan.Sized && debt.MonthlyPayment != nil && (debt.IncludesEscrow || strings.Contains(debt.Quote, "PITI")):
		loan.Escrow = math.Floor(max(min(loan.Minimum/3, loan.Minimum-loan.usualPayment(360)), 0))
		h.assume("%s of your %s's payment is taken to be tax and insurance.", h.Money(loan.Escrow), loan.Name)
		h.ask("How much of your %s's payment is tax and insurance?", loan.Name)
	}
}

// escrow is a month's tax and insurance on all mortgages.
func (h *Household) escrow() (total float64) {
	for _, loan := range h.Loans {
		total += loan.Escrow
	}
	return total
}

// PayoffAt is the month in which level payments, escrow included, clear the loan; or Never.
func (l Loan) PayoffAt(payment float64) int {
	if months, cleared := PayoffMonths(l.Balance, l.RatePercent, payment-l.Escrow); cleared {
		return months
	}
	return Never
}

func (l Loan) interest(owed float64) float64 { return times(l.RatePercent/1200, owed) }

// usualPayment returns the level payment that clears the balance over a term. With no term, it returns a credit
// card's minimum: 1% of the balance plus interest.
func (l Loan) usualPayment(months int) float64 {
	switch {
	case !l.Sized:
		return 0
	case months == 0:
		return max(25, times(0.01, l.Balance)+l.interest(l.Balance))
	}
	return max(25, l.Balance/annuity(l.RatePercent/1200, months))
}

func (h *Household) noteGaps(debt Debt, loan Loan) {
	if loan.Sized && loan.Balance == 0 {
		return
	}
	var missing, taken []string
	if !loan.Sized {
		missing = append(missing, "balance")
	}
	if debt.RatePercent == nil {
		missing = append(missing, "interest rate")
		taken = append(taken, "a rate of "+percent(loan.RatePercent))
	}
	if debt.MonthlyPayment == nil {
		missing = append(missing, "monthly payment")
		taken = append(taken, "a minimum payment of "+h.Money(loan.Minimum)+" a month")
	}
	if len(missing) > 0 {
		h.ask("What %s the %s of your %s?",
			english.PluralWord(len(missing), "is", "are"), english.WordSeries(missing, "and"), loan.Name)
	}
	switch {
	case loan.Sized && len(taken) > 0:
		h.assume("Your %s is taken to have %s.", loan.Name, strings.Join(taken, " and "))
	case !loan.Sized && debt.MonthlyPayment == nil && h.IncomeKnown:
		h.assume("The unknown payment on your %s is counted among living costs.", loan.Name)
	}
}

// loansWhere lists the unpaid loans that pass a test, highest rate first.
func (h *Household) loansWhere(test func(Loan) bool) []int {
	var found []int
	for _, i := range h.byRate {
		if loan := h.Loans[i]; (loan.Balance > 0 || !loan.Sized) && test(loan) {
			found = append(found, i)
		}
	}
	return found
}

func (h *Household) hasCostlyDebt() bool {
	return len(h.loansWhere(func(l Loan) bool { return l.atLeast(costlyPercent) })) > 0
}
