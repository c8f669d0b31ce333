package toolbox

import (
	"encoding/json"
	"fmt"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/pipeline"
)

// baselinePlan is a plan without the list of deviations, which only a plan that follows a baseline has.
type baselinePlan struct {
	finance.Plan
	Deviations []finance.Deviation `json:"deviations,omitempty" model:"-"`
}

// askedBaseline is the shape in which a model writes a baseline. Each action is one string, which saves tokens,
// because a baseline has about a dozen short ones.
type askedBaseline struct {
	askedPlanStart
	Debts       []datedDebt `json:"debts" nullable:"false" mostItems:"12"`
	Goals       []datedGoal `json:"goals" nullable:"false" mostItems:"8"`
	Rules       []string    `json:"rules" nullable:"false" mostItems:"24" doc:"Each as 'name: what it comes to'"`
	Assumptions []string    `json:"assumptions" nullable:"false" mostItems:"5"`
	Questions   []string    `json:"questions" nullable:"false" mostItems:"4"`
}

func baselineSchema() pipeline.Schema {
	return pipeline.Schema{
		JSON: replySchema[baselinePlan](), Asked: replySchema[askedBaseline](), Read: readBaseline, Brief: briefBaseline,
		HiddenFromJudges: showsBaseline,
	}
}

func readBaseline(reply json.RawMessage, _, _ string) (json.RawMessage, error) {
	given, err := codec.Convert[struct {
		baselinePlan
		Rules []string `json:"rules"`
	}](reply)
	if err != nil {
		return nil, err
	}
	if given.Rules != nil {
		given.Actions = []finance.Action{}
	}
	for _, rule := range given.Rules {
		name, detail, _ := strings.Cut(rule, ": ")
		given.Actions = append(given.Actions, finance.Action{Title: name, Detail: detail})
	}
	if err := deriveAmounts(&given.Plan, reply); err != nil {
		return nil, err
	}
	return codec.Marshal(given.baselinePlan)
}

// briefBaseline returns a baseline as later agents read it, with one short string for each item. The structure can
// go, because no finding points into a baseline. The summary, assumptions and questions would only repeat the rest.
func briefBaseline(output json.RawMessage) (json.RawMessage, error) {
	plan, err := codec.Convert[finance.Plan](output)
	if err != nil {
		return nil, err
	}
	short := struct {
		Shortfall     *float64 `json:"monthly_shortfall"`
		Budget        []string `json:"budget"`
		EmergencyFund *float64 `json:"emergency_fund"`
		Debts         []string `json:"debts_paid_off"`
		Goals         []string `json:"goals_reached"`
		Actions       []string `json:"actions"`
	}{Shortfall: plan.MonthlyShortfall, EmergencyFund: plan.EmergencyFund}
	for _, line := range plan.Budget {
		amount := fmt.Sprintf("%.0f%%", 100*line.Share)
		if line.MonthlyAmount != nil {
			amount = fmt.Sprintf("%.0f", *line.MonthlyAmount)
		}
		short.Budget = append(short.Budget, line.Category+": "+amount)
	}
	for _, debt := range plan.Debts {
		short.Debts = append(short.Debts, debt.Name+": "+finance.ValueOr(debt.PayoffDate, "no date"))
	}
	for _, goal := range plan.Goals {
		when := finance.ValueOr(goal.Date, "no date")
		if !finance.ValueOr(goal.Reachable, true) {
			when += ", not in time"
		}
		short.Goals = append(short.Goals, goal.Name+": "+when)
	}
	for _, action := range plan.Actions {
		short.Actions = append(short.Actions, action.Title+": "+action.Detail)
	}
	return codec.MarshalWithoutZeros(short)
}
