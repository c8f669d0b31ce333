package specialist

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/finance"
)

// Assignment says which members work, and why the others do not.
type Assignment struct {
	Tasks   []Task    `json:"tasks" nullable:"false"`
	LeftOut []LeftOut `json:"left_out" nullable:"false"`
}

// Task is what a lead asks of one member.
type Task struct {
	ID       string   `json:"id"`
	Member   string   `json:"member"`
	Goal     string   `json:"goal"`
	Criteria []string `json:"criteria" nullable:"false"`
}

// LeftOut is a member that the household does not need.
type LeftOut struct {
	Member string `json:"member"`
	Reason string `json:"reason"`
}

// Assign gives work to each member whose topics bear on the household. The first word
// of a member's name is its topic, or the field that it leads. Any other member always works.
func Assign(p finance.Profile, members []string, setting finance.Setting) Assignment {
	s, a := newStudy(p, setting), Assignment{[]Task{}, []LeftOut{}}
	for _, member := range members {
		field, _, _ := strings.Cut(member, "_")
		var tasks, absences []string
		for _, t := range topics() {
			switch {
			case t.name != field && t.lead != field:
			case t.bears(s):
				tasks = append(tasks, t.task)
			default:
				absences = append(absences, t.absence)
			}
		}
		if tasks == nil && absences != nil {
			a.LeftOut = append(a.LeftOut, LeftOut{member, strings.Join(absences, ". ")})
			continue
		}
		if tasks == nil {
			tasks = []string{"Say what your field advises for this household"}
		}
		a.Tasks = append(a.Tasks, Task{member, member, strings.Join(tasks, ". ") + ".", []string{"No topic asks for more a month than is spare"}})
	}
	return a
}

// Verdict is a lead's, on one result.
type Verdict struct {
	Comment string `json:"comment"`
	Verdict string `json:"verdict" enum:"accept,send_back"`
}

// Check holds an analysis to its task's criterion.
func Check(p finance.Profile, analysis Analysis, setting finance.Setting) Verdict {
	s, asked := newStudy(p, setting), analysis.asked()
	for _, t := range topics() {
		if asked[t.name] > 0 && !s.IncomeKnown {
			return Verdict{"It asks for an amount, but take-home pay is unknown.", "send_back"}
		}
		if asked[t.name] > s.spare+1 {
			return Verdict{fmt.Sprintf("It asks for %s a month for %s, and only %s is spare.", s.Money(asked[t.name]), t.purpose, s.Money(s.spare)), "send_back"}
		}
	}
	if len(asked) == 0 {
		return Verdict{"It asks for no money.", "accept"}
	}
	return Verdict{fmt.Sprintf("No topic asks for more than the %s a month that is spare.", s.Money(s.spare)), "accept"}
}

// asked adds up the monthly amounts, by topic.
func (a Analysis) asked() map[string]float64 {
	asked := map[string]float64{}
	for _, r := range a.Recommendations {
		if amount := or(r.MonthlyAmount, 0); amount > 0 {
			asked[r.Topic] += amount
		}
	}
	return asked
}

// Conflict is two or more topics that want the same money.
type Conflict struct {
	Between    []string `json:"between" nullable:"false" doc:"The topics"`
	Issue      string   `json:"issue" doc:"What each wants"`
	Resolution string   `json:"resolution" doc:"To the household: what comes first, and what waits"`
}

// Joined is a plan with the conflicts that it settles. They come first, so that a model settles them first.
type Joined struct {
	Conflicts []Conflict `json:"conflicts" nullable:"false" doc:"Empty if all the advice can be followed at once"`
	finance.Plan
}

// WithConflicts gives the plan, which tells the household how each conflict was settled.
func (j Joined) WithConflicts() finance.Plan {
	var settled []string
	for _, conflict := range j.Conflicts {
		if conflict.Resolution != "" && !slices.Contains(settled, conflict.Resolution) {
			settled = append(settled, conflict.Resolution)
		}
	}
	if settled != nil {
		j.Actions = append(slices.Clip(j.Actions), finance.Action{Title: "Know what has to wait", Detail: strings.Join(settled, " ")})
	}
	return j.Plan
}

// Reconcile names each place where a plan gives a topic less than its specialist asked for, because another got the money.
func Reconcile(p finance.Profile, plan finance.Plan, analysis Analysis, setting finance.Setting) Joined {
	s, asked := newStudy(p, setting), analysis.asked()
	granted, joined := s.granted(plan), Joined{[]Conflict{}, plan}
	for _, short := range topics() {
		if asked[short.name] <= granted[short.name]+1 {
			continue
		}
		conflict := Conflict{Between: []string{short.name}}
		var first []string
		claims := []string{s.Money(asked[short.name]) + " a month for " + short.purpose}
		for _, t := range topics() {
			if t.name != short.name && asked[t.name] > 0 && granted[t.name] > 0 {
				conflict.Between, first = append(conflict.Between, t.name), append(first, t.purpose)
				claims = append(claims, s.Money(asked[t.name])+" for "+t.purpose)
			}
		}
		if first == nil {
			continue
		}
		gets := "nothing extra yet"
		if granted[short.name] > 0 {
			gets = s.Money(granted[short.name]) + " a month for now"
		}
		conflict.Issue = fmt.Sprintf("The specialists ask for %s, out of the %s that is spare.", strings.Join(claims, ", and "), s.Money(s.spare))
		conflict.Resolution = fmt.Sprintf("With money going to %s, there is %s for %s.", strings.Join(first, " and "), gets, short.purpose)
		joined.Conflicts = append(joined.Conflicts, conflict)
	}
	joined.Conflicts = append(joined.Conflicts, s.conflictsOverCash(plan)...)
	return joined
}

// granted is what a plan's budget gives each topic, beyond minimum payments.
func (s *study) granted(plan finance.Plan) map[string]float64 {
	granted := map[string]float64{}
	for _, line := range plan.Budget {
		amount := or(line.MonthlyAmount, 0)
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

func (s *study) loanAt(index *int) (finance.Loan, bool) {
	if i := or(index, -1); i >= 0 && i < len(s.Loans) {
		return s.Loans[i], true
	}
	return finance.Loan{}, false
}

// conflictsOverCash finds a debt that is paid from cash which the emergency fund needs.
func (s *study) conflictsOverCash(plan finance.Plan) (conflicts []Conflict) {
	cash := s.Cash
	for _, debt := range plan.Debts {
		l, linked := s.loanAt(debt.Debt)
		paid := or(debt.PayNow, 0)
		if cash -= paid; linked && paid > 0 && cash < s.Fund {
			conflicts = append(conflicts, Conflict{
				[]string{topicOf(l.Kind), safety},
				fmt.Sprintf("Paying %s on the %s now leaves %s in cash, below the emergency fund of %s.", s.Money(paid), l.Name, s.Money(cash), s.Money(s.Fund)),
				fmt.Sprintf("Your %s costs far more than cash earns, so it comes before a full emergency fund.", l.Name),
			})
		}
	}
	return conflicts
}
