package specialist

import (
	"fmt"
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

// Assign gives a task to each member whose topics apply to the household. The first word of a member's name is its
// topic, or the group of topics that it leads. A member with any other name always gets a task.
func Assign(p finance.Profile, members []string, setting finance.Setting) Assignment {
	s, a := newAnalyst(p, setting), Assignment{[]Task{}, []LeftOut{}}
	for _, member := range members {
		field, _, _ := strings.Cut(member, "_")
		var tasks, absences []string
		for _, t := range topics() {
			switch {
			case t.name != field && t.lead != field:
			case t.applies(s):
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
		a.Tasks = append(a.Tasks,
			Task{member, member, strings.Join(tasks, ". ") + ".", []string{"No topic asks for more a month than is spare"}})
	}
	return a
}

// Verdict is a lead's decision on one member's result.
type Verdict struct {
	Comment string `json:"comment"`
	Verdict string `json:"verdict" enum:"accept,send_back"`
}

// Check is a lead's review of an analysis: no topic may ask for more money than the household has to spare.
func Check(p finance.Profile, analysis Analysis, setting finance.Setting) Verdict {
	s, asked := newAnalyst(p, setting).withSpareMoney(), analysis.asked()
	for _, t := range topics() {
		if asked[t.name] > 0 && !s.IncomeKnown {
			return Verdict{"It asks for an amount, but take-home pay is unknown.", "send_back"}
		}
		if asked[t.name] > s.spare+1 {
			return Verdict{
				fmt.Sprintf("It asks for %s a month for %s, and only %s is spare.",
					s.Money(asked[t.name]), t.purpose, s.Money(s.spare)), "send_back",
			}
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
		if amount := finance.ValueOr(r.MonthlyAmount, 0); amount > 0 {
			asked[r.Topic] += amount
		}
	}
	return asked
}
