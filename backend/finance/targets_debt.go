package finance

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// maxPayoffGoals keeps the work of a month linear in the number of debts.
const maxPayoffGoals = 8

var (
	debtKindWords = map[string]*regexp.Regexp{
		"credit_card": regexp.MustCompile(`(?i)\b(cards?|ccs?|visa|mastercard|amex)\b`),
		"student":     regexp.MustCompile(`(?i)\b(student|school|college)\b`),
		"car":         regexp.MustCompile(`(?i)\b(cars?|truck|auto|vehicle|(mini)?van)\b`),
		"mortgage":    regexp.MustCompile(`(?i)\b(mortgage|house)\b`),
		"home_equity": regexp.MustCompile(`(?i)\b(heloc|home equity)\b`),
		"medical":     regexp.MustCompile(`(?i)\b(medical|hospital)\b`),
		"payday":      regexp.MustCompile(`(?i)\bpayday\b`),
		"tax":         regexp.MustCompile(`(?i)\b(irs|tax|taxes)\b`),
		"personal":    regexp.MustCompile(`(?i)\bpersonal\b`),
	}
	// lenderWords finds what may name one debt: a card's brand, a capitalized word, or the word before "card" or "loan".
	lenderWords = regexp.MustCompile(`\b((?i:visa|mastercard|amex|discover))\b| (\p{Lu}\pL{2,})|` +
		`(\pL{4,}) (?:credit )?(?:card|loan)\b`)
	commonWords = []string{"credit", "card", "loan", "debt", "that", "this", "your", "student"}
)

// sizePayoff settles which debts a goal of paying off debt is about.
func (h *Household) sizePayoff(t *Target, goal Goal) {
	t.Name, t.Amount = "Paying off debt", 0
	h.payoffGoals++
	if h.payoffGoals > maxPayoffGoals {
		return
	}
	t.Loans = h.loansMeant(goal)
	if len(t.Loans) == 1 {
		t.Name = "Paying off your " + h.Loans[t.Loans[0]].Name
	}
	for _, i := range t.Loans {
		if !h.Loans[i].Sized {
			t.Amount = 0
			return
		}
		t.Amount += h.Loans[i].Balance
	}
}

// loansMeant returns the loans that a goal of paying off debt is about. It tries, in order: the debt that the goal
// points to, the debts that its amount or its words name, all debts but the mortgage, and the mortgage.
func (h *Household) loansMeant(goal Goal) []int {
	if validIndex(goal.Debt, len(h.Loans)) {
		return []int{*goal.Debt}
	}
	open := h.loansWhere(func(Loan) bool { return true })
	where := func(test func(i int) bool) []int {
		return slices.DeleteFunc(slices.Clone(open), func(i int) bool { return !test(i) })
	}
	lenders := lendersIn(goal.Quote)
	singled := where(func(i int) bool {
		sameSum := goal.Amount != nil && math.Abs(*goal.Amount-h.Loans[i].Balance) < h.Loans[i].Balance/100
		return sameSum || mentions(h.Profile.Debts[i].Quote, lenders...)
	})
	named := where(func(i int) bool {
		kind := h.Loans[i].Kind
		if slices.ContainsFunc(singled, func(j int) bool { return h.Loans[j].Kind == kind }) {
			return slices.Contains(singled, i)
		}
		return debtKindWords[kind] != nil && debtKindWords[kind].MatchString(goal.Quote)
	})
	for _, loans := range [][]int{named, where(func(i int) bool { return h.Loans[i].Kind != "mortgage" })} {
		if len(loans) > 0 {
			return loans
		}
	}
	return open
}

func lendersIn(quote string) (names []string) {
	for _, match := range lenderWords.FindAllStringSubmatch(quote, -1) {
		if name := strings.ToLower(match[1] + match[2] + match[3]); !slices.Contains(commonWords, name) {
			names = append(names, name)
		}
	}
	return names
}
