package specialist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/finance"
)

// Conflict is two or more topics that want the same money.
type Conflict struct {
	Between    []string `json:"between" nullable:"false" doc:"The topics"`
	Issue      string   `json:"issue" doc:"What each wants"`
	Resolution string   `json:"resolution" doc:"To the household: what comes first, and what waits"`
}

// Joined is a plan with the conflicts that it resolves. They come first in the schema, so that a model thinks about
// them before it writes the plan.
type Joined struct {
	Conflicts []Conflict `json:"conflicts" nullable:"false" doc:"Empty if all the advice can be followed at once"`
	finance.Plan
}

// WithConflicts returns the plan with one more action, which tells the household how each conflict was resolved.
func (j Joined) WithConflicts() finance.Plan {
	var settled []string
	for _, conflict := range j.Conflicts {
		if conflict.Resolution != "" && !slices.Contains(settled, conflict.Resolution) {
			settled = append(settled, conflict.Resolution)
		}
	}
	if settled != nil {
		j.Actions = append(slices.Clip(j.Actions),
			finance.Action{Title: "Know what has to wait", Detail: strings.Join(settled, " ")})
	}
	return j.Plan
}

// Reconcile names the conflicts between the analyses, and says how a plan settles each.
func Reconcile(p finance.Profile, plan finance.Plan, analysis Analysis, setting finance.Setting) Joined {
	s := newAnalyst(p, setting)
	return Joined{append(s.conflictsOverPay(plan, analysis.asked()), s.conflictsOverCash(plan)...), plan}
}

// conflictsOverPay finds topics that together ask for more than is spare.
func (s *analyst) conflictsOverPay(plan finance.Plan, asked map[string]float64) []Conflict {
	var between, claims, served, waiting []string
	granted, spare, total := s.granted(plan), s.spareUnder(plan), 0.0
	for _, t := range topics() {
		if asked[t.name] == 0 {
			continue
		}
		between = append(between, t.name)
		total = total + asked[t.name]
		claims = append(claims, s.Money(asked[t.name])+" for "+t.purpose)
		if granted[t.name] > 0 {
			served = append(served, s.Money(granted[t.name])+" for "+t.purpose)
		} else {
			waiting = append(waiting, t.purpose)
		}
	}
	if len(between) < 2 || total <= spare+1 || served == nil {
		return []Conflict{}
	}
	resolution := "There is not enough for everything at once. Beyond minimum payments, this month has " +
		english.WordSeries(served, "and") + "."
	if waiting != nil {
		resolution += " Money for " + english.WordSeries(waiting, "and") + " comes later."
	}
	return []Conflict{
		{
			between, fmt.Sprintf("The specialists ask each month for %s. Only %s is spare.",
				english.WordSeries(claims, "and"), s.Money(spare)), resolution,
		},
	}
}

// granted is what a plan's budget gives each topic, beyond minimum payments.
func (s *analyst) granted(plan finance.Plan) map[string]float64 {
	granted := map[string]float64{}
	for _, line := range plan.Budget {
		amount := finance.ValueOr(line.MonthlyAmount, 0)
		switch line.Kind {
		case finance.LineNeeds, finance.LineWants:
		case finance.LineDebt:
			if l, linked := s.loanAt(line.Debt); linked {
				granted[topicOf(l.Kind)] += max(amount-l.Minimum, 0)
			}
		case finance.LineStarterBuffer, finance.LineEmergencyFund:
			granted[safety] += amount
		case finance.LineGoal:
			granted[goal] += amount
		case finance.LineHSA:
			granted[tax] += amount
		default:
			granted[retirement] += amount
		}
	}
	return granted
}

func (s *analyst) loanAt(index *int) (finance.Loan, bool) {
	if i := finance.ValueOr(index, -1); i >= 0 && i < len(s.Loans) {
		return s.Loans[i], true
	}
	return finance.Loan{}, false
}

// conflictsOverCash finds a debt that is paid from cash which the emergency fund needs.
func (s *analyst) conflictsOverCash(plan finance.Plan) (conflicts []Conflict) {
	cash := s.Cash
	for _, debt := range plan.Debts {
		l, linked := s.loanAt(debt.Debt)
		paid := finance.ValueOr(debt.PayNow, 0)
		cash -= paid
		if linked && paid > 0 && cash < s.Fund {
			conflicts = append(conflicts, Conflict{
				[]string{topicOf(l.Kind), safety},
				fmt.Sprintf("Paying %s on the %s now leaves %s in cash, below the emergency fund of %s.",
					s.Money(paid), l.Name, s.Money(cash), s.Money(s.Fund)),
				fmt.Sprintf("Your %s costs far more than cash earns, so it comes before a full emergency fund.", l.Name),
			})
		}
	}
	return conflicts
}
