package toolbox

import (
	"encoding/json"
	"math"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/specialist"
	"turnout/backend/pipeline"
)

// The types named asked… are the shapes in which a model writes a plan. They leave out what code can derive, such as
// each line's share and each debt's payment, and their descriptions are short because they are sent with every call.

// askedPlanStart holds the fields that come first in every kind of plan.
type askedPlanStart struct {
	Summary          string      `json:"summary"`
	MonthlyTakeHome  *float64    `json:"monthly_take_home" doc:"After all tax and before contributions, so tax and a match are never budget lines. Null if unknown"`
	MonthlyShortfall *float64    `json:"monthly_shortfall" doc:"Spending beyond that, outside the budget"`
	Budget           []askedLine `json:"budget" nullable:"false" mostItems:"20" doc:"This month's; adds up to take-home pay; a line for each debt"`
	EmergencyFund    *float64    `json:"emergency_fund" doc:"Balance to reach"`
}

// datedDebt and datedGoal are all that a baseline says of a debt and a goal.
type datedDebt struct {
	Debt       *int    `json:"debt"`
	Name       string  `json:"name"`
	PayoffDate *string `json:"payoff_date" doc:"YYYY-MM"`
}

type datedGoal struct {
	Goal      *int     `json:"goal"`
	Name      string   `json:"name"`
	Target    *float64 `json:"target" doc:"Cash needed"`
	Date      *string  `json:"date" doc:"YYYY-MM when reached"`
	Reachable *bool    `json:"reachable" doc:"In time"`
}

type askedDebt struct {
	datedDebt
	PayNow *float64 `json:"pay_now" doc:"Once, from savings"`
}

type askedGoal struct {
	datedGoal
	Remedy *string `json:"remedy"`
}

// askedPlanEnd holds the remaining fields of any plan other than a baseline.
type askedPlanEnd struct {
	Debts       []askedDebt      `json:"debts" nullable:"false" mostItems:"12"`
	Goals       []askedGoal      `json:"goals" nullable:"false" mostItems:"8"`
	Actions     []finance.Action `json:"actions" nullable:"false" mostItems:"8"`
	Assumptions []string         `json:"assumptions" nullable:"false" mostItems:"5"`
	Questions   []string         `json:"questions" nullable:"false" mostItems:"4"`
}

type askedLine struct {
	Category string  `json:"category"`
	Kind     string  `json:"kind" enum:"needs,wants,debt,starter_buffer,emergency_fund,goal,workplace_plan,solo_plan,roth_ira,traditional_ira,hsa,investing"`
	Amount   float64 `json:"amount" doc:"Percent, if take-home is null"`
	Index    *int    `json:"index" doc:"Of the debt if kind is debt, else of a goal that it serves; from 0"`
}

type askedPlanWithDeviations struct {
	askedPlanStart
	askedPlanEnd
	Deviations []finance.Deviation `json:"deviations" nullable:"false" mostItems:"4"`
}

type askedJoinedPlan struct {
	Conflicts []specialist.Conflict `json:"conflicts" nullable:"false" mostItems:"6" doc:"Empty if all the advice can be followed at once"`
	askedPlanStart
	askedPlanEnd
}

// planSchema describes a stored type that holds a plan, and the type that a model is asked for in its place.
func planSchema[Stored, Asked any](planOf func(*Stored) *finance.Plan) pipeline.Schema {
	return pipeline.Schema{
		JSON: replySchema[Stored](), Asked: replySchema[Asked](),
		Read: func(reply json.RawMessage, _, _ string) (json.RawMessage, error) {
			stored, err := codec.Convert[Stored](reply)
			if err != nil {
				return nil, err
			}
			if err := deriveAmounts(planOf(&stored), reply); err != nil {
				return nil, err
			}
			return codec.Marshal(stored)
		},
		Brief: brief(func(stored *Stored) { briefPlan(planOf(stored)) }),
	}
}

// deriveAmounts computes the shares and payments that a reply in the asked shape leaves out.
// A reply that is already in the stored shape is not changed.
func deriveAmounts(plan *finance.Plan, reply json.RawMessage) error {
	asked, err := codec.Convert[struct {
		Budget []struct {
			Amount *float64 `json:"amount"`
			Index  *int     `json:"index"`
		} `json:"budget"`
	}](reply)
	if plan.Deviations == nil {
		plan.Deviations = []finance.Deviation{}
	}
	if err != nil || len(asked.Budget) == 0 || asked.Budget[0].Amount == nil {
		return err
	}
	amounts := make([]float64, len(asked.Budget))
	for i, given := range asked.Budget {
		line := &plan.Budget[i]
		amounts[i] = *given.Amount
		if plan.MonthlyTakeHome != nil {
			line.MonthlyAmount = given.Amount
		}
		if line.Kind == finance.LineDebt {
			line.Debt = given.Index
		} else {
			line.Goal = given.Index
		}
	}
	setShares(plan.Budget, amounts)
	for i := range plan.Debts {
		plan.Debts[i].MonthlyPayment = paymentOn(finance.ValueOr(plan.Debts[i].Debt, i), plan.Debts[i].Name, plan.Budget)
	}
	return nil
}

// setShares gives each line of a budget its amount's share of all the amounts.
func setShares(budget []finance.Line, amounts []float64) {
	total := 0.0
	for _, amount := range amounts {
		total += max(amount, 0)
	}
	for i, amount := range amounts {
		if share := amount / total; total > 0 && !math.IsInf(share, 0) {
			budget[i].Share = math.Round(1e4*max(share, -1)) / 1e4
		}
	}
}

// paymentOn adds up the budget lines that pay a debt. It matches them by the debt's index, or else by its name,
// and returns nil if there is none.
func paymentOn(debt int, name string, budget []finance.Line) (payment *float64) {
	for _, line := range budget {
		pays := line.Debt != nil && *line.Debt == debt || line.Debt == nil && line.Category == name
		if pays && line.MonthlyAmount != nil {
			payment = new(min(finance.ValueOr(payment, 0)+*line.MonthlyAmount, math.MaxFloat64))
		}
	}
	return payment
}

// briefPlan drops the shares that the amounts imply. It drops the deviations too,
// since they would tell a reviewer which pipeline it is in.
func briefPlan(plan *finance.Plan) {
	plan.Deviations = nil
	if !slices.ContainsFunc(plan.Budget, func(line finance.Line) bool { return line.MonthlyAmount == nil }) {
		for i := range plan.Budget {
			plan.Budget[i].Share = 0
		}
	}
	plan.Debts, plan.Goals = orNil(plan.Debts), orNil(plan.Goals)
}
