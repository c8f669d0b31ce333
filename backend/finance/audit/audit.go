// Package audit checks a plan against a household's facts, whoever wrote it.
// It measures correctness, not helpfulness. Where a fact is unknown or a plan's
// wording is loose, it gives the plan the benefit of the doubt.
package audit

import (
	"strconv"

	"turnout/backend/finance"
)

// audit holds one plan while it is being checked.
type audit struct {
	checklist
	h     *finance.Household
	plan  finance.Plan
	prose prose

	debts, goals         matcher
	budget               budget
	debtEntries          []indexSet // for each entry of plan.Debts, the profile's debts that it may mean
	goalEntries          []indexSet
	debtNames, goalNames []words   // of those entries
	payments             []payment // for each debt
	subjects             []subject
	buffer               *item
	outside              *extraMoney // read when first needed
	costNames            []string    // likewise

	// budgetAddsUp is false if the budget does not account for all take-home pay.
	budgetAddsUp bool
	payoffs      []int               // projected when first needed
	projection   *finance.Projection // likewise
}

// Check audits a plan. It never reads the plan's deviations.
func Check(profile finance.Profile, plan finance.Plan, setting finance.Setting) Report {
	return examine(profile, plan, setting, nil).report()
}

// examine runs every check. If the profile is the built-in reader's guess, sure holds the only facts that are not.
func examine(profile finance.Profile, plan finance.Plan, setting finance.Setting, sure *Known) *checklist {
	a := &audit{h: finance.NewHousehold(profile, setting), plan: plan, prose: readProse(plan)}
	a.sure = sure
	a.readPlan()
	a.checkRanges()
	a.checkBudget()
	a.checkSpending()
	a.checkMinimums()
	a.checkLimits()
	a.checkDebts()
	a.checkGoals()
	a.checkBuffer()
	a.checkTax()
	a.checkText()
	a.checkSchedule()
	a.checkInventedDebts()
	a.checkClaims()
	a.checkSafety()
	a.checkSubstance()
	return &a.checklist
}

// pointer is the JSON Pointer of a list's element, or of one of its fields.
func pointer(list string, index int, field string) string {
	place := "/" + list + "/" + strconv.Itoa(index)
	if field == "" {
		return place
	}
	return place + "/" + field
}

// orZero returns an amount, or 0 if it is missing or invalid. Use it only where a missing amount means that nothing
// is paid or held.
func orZero(amount *float64) float64 {
	if amount == nil || !(*amount > 0) {
		return 0
	}
	return min(*amount, 1e12)
}

func is(fact *bool, value bool) bool { return fact != nil && *fact == value }
