package toolbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/pipeline/schema"
)

// This file reads the plans and profiles that other programs made. As for `turnout tool audit`, any field may be left
// out. A field that does not exist is refused, since a misspelt one would be scored as if it were missing.

// acceptPlan reads a plan in the stored shape, or in the shape that models are asked for. It returns nil for a value
// that is not meant as one.
func acceptPlan(value json.RawMessage) (json.RawMessage, error) {
	fields, isObject := codec.ParseObject(value)
	if !isObject || len(fields) == 0 {
		return nil, nil
	}
	value = schema.WholeNumbers(value)
	type line struct{ Kind, Share, Amount json.RawMessage }
	given, _ := codec.Decode[struct{ Budget []line }](value) // a budget of another kind has no lines
	lines := given.Budget
	has := func(test func(line) bool) bool { return slices.ContainsFunc(lines, test) }
	isAsked := has(func(l line) bool { return l.Amount != nil })
	shape := valueSchema[finance.Plan]()
	if isAsked {
		shape = valueSchema[askedPlanWithDeviations]()
	}
	_, hasTakeHome := fields.Get("monthly_take_home")
	if err := schema.Check(shape, value); err != nil {
		if !hasTakeHome && !has(func(l line) bool { return l.Kind != nil }) {
			return nil, nil
		}
		return nil, err
	}
	switch {
	case has(func(l line) bool { return l.Kind == nil }):
		return nil, errors.New(`a line of its budget has no "kind", such as "needs" or "debt"`)
	case isAsked && has(func(l line) bool { return l.Amount == nil }):
		return nil, errors.New(`a line of its budget has no "amount"`)
	}
	plan, err := codec.Convert[finance.Plan](value)
	if err == nil {
		err = deriveAmounts(&plan, value)
	}
	if err == nil && !isAsked && has(func(l line) bool { return l.Share == nil }) {
		err = deriveShares(plan.Budget)
	}
	if err != nil {
		return nil, err
	}
	plan.Budget, plan.Debts, plan.Goals = orEmpty(plan.Budget), orEmpty(plan.Debts), orEmpty(plan.Goals)
	plan.Actions, plan.Assumptions, plan.Questions = orEmpty(plan.Actions), orEmpty(plan.Assumptions), orEmpty(plan.Questions)
	return codec.Marshal(plan)
}

// deriveShares gives each line its share of the amounts, so that a share which was left out does not count as 0.
func deriveShares(budget []finance.Line) error {
	amounts := make([]float64, len(budget))
	for i, line := range budget {
		if line.MonthlyAmount == nil {
			return fmt.Errorf(`its budget leaves out a "share", and the line %.60q has no "monthly_amount" to work it out from`,
				line.Category)
		}
		amounts[i] = *line.MonthlyAmount
	}
	setShares(budget, amounts)
	return nil
}

// acceptProfile reads a profile as it is stored. Its facts need no quotes, since they stand for what the other
// program believed.
func acceptProfile(value json.RawMessage) (json.RawMessage, error) {
	value = schema.WholeNumbers(value)
	if err := schema.Check(valueSchema[finance.Profile](), value); err != nil {
		return nil, err
	}
	profile, err := codec.Convert[finance.Profile](value)
	if err != nil {
		return nil, err
	}
	profile.Corrected, profile.Confirmed = nil, false // only a person may set these
	return codec.Marshal(profile.Complete())
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
