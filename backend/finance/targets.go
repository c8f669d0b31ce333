package finance

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
)

// Target is a goal whose amount and date are either stated or assumed.
type Target struct {
	Name   string
	Kind   string
	Amount float64 // 0 where it is unknown, or the goal takes no money
	Due    int     // the month; a default where Dated is false, or Never
	Dated  bool    // the household gave the date
	Loans  []int   // the loans that a goal of paying off debt covers, highest rate first

	price float64 // of a home
}

// NeedsSaving reports whether money is set aside for the target and then spent on it.
func (t Target) NeedsSaving() bool {
	return t.Amount > 0 && t.Kind != "retire" && t.Kind != "emergency_fund" && t.Kind != "pay_off_debt"
}

// isPurchase reports whether the goal is a purchase, of a known size or not.
func (t Target) isPurchase() bool {
	return t.NeedsSaving() || slices.Contains([]string{"buy_home", "rent_home", "buy_car", "education"}, t.Kind)
}

const (
	closingPercent    = 3
	maxHomePriceRatio = 4.5 // lenders rarely finance a home that costs more than this many years of income
	collegeAge        = 18
)

func (h *Household) readTargets() {
	h.Targets = make([]Target, len(h.Profile.Goals))
	children := h.childrenToEducate()
	for i, goal := range h.Profile.Goals {
		t := Target{Kind: goal.Kind, Amount: math.Ceil(bounded(ValueOr(goal.Amount, 0))), Due: h.dueMonth(goal)}
		if goal.forAChild() && len(children) > 0 {
			t.Due = min(t.Due, h.childDue(goal, children[0]))
			children = children[1:]
		}
		t.Dated = t.Due != Never
		usualMonths := h.describe(&t, goal)
		if t.isPurchase() && t.Amount == 0 {
			h.ask("How much do you expect to need for %s?", t.purpose())
		}
		if t.isPurchase() && !t.Dated {
			h.ask("By when would you like to have the money for %s?", t.purpose())
		}
		if t.NeedsSaving() && !t.Dated && h.IncomeKnown {
			t.Due = usualMonths
			h.assume("With no date given, saving for %s is spread over %s.", t.purpose(), Duration(usualMonths))
		}
		h.Targets[i] = t
		if t.NeedsSaving() || len(t.Loans) > 0 {
			h.byDue = append(h.byDue, i)
		}
	}
	slices.SortStableFunc(h.byDue, func(a, b int) int { return cmp.Compare(h.Targets[a].Due, h.Targets[b].Due) })
}

// childrenToEducate lists the ages of the children who are not yet of college age, the eldest first.
func (h *Household) childrenToEducate() []int {
	if ValueOr(h.Profile.Dependents, 1) == 0 || ValueOr(h.Profile.Children, 1) == 0 {
		return nil
	}
	ages := slices.DeleteFunc(slices.Clone(h.Profile.ChildrenAges), func(age int) bool {
		return age < 0 || age >= collegeAge
	})
	slices.Sort(ages)
	slices.Reverse(ages)
	return ages
}

var ownStudyWords = regexp.MustCompile(`(?i)\b(myself|my (own|degree|studies)|master'?s|mba|grad school|back to school)\b`)

func (g Goal) forAChild() bool { return g.Kind == "education" && !ownStudyWords.MatchString(g.Quote) }

// childDue is when a child reaches the goal's age, or else college age. It is Never for a goal with a date of its own.
func (h *Household) childDue(goal Goal, childAge int) int {
	if h.dueMonth(goal) != Never {
		return Never
	}
	return monthsIn(float64(ValueOr(goal.AtAge, collegeAge) - childAge))
}

func (h *Household) dueMonth(goal Goal) int {
	switch {
	case goal.InYears != nil:
		return monthsIn(*goal.InYears)
	case goal.AtAge == nil:
		return Never
	case *goal.AtAge < h.Age && goal.Kind != "retire":
		return Never // someone else's age, such as a child's
	}
	return max(12*(min(max(*goal.AtAge, 0), 120)-h.Age), 1)
}

// describe names and sizes the target, and returns how long it usually takes.
func (h *Household) describe(t *Target, goal Goal) (usualMonths int) {
	switch goal.Kind {
	case "retire":
		t.Name = "Retirement"
	case "buy_home":
		t.Name = "A home"
		h.sizeHome(t, goal)
		return 60
	case "rent_home":
		t.Name = "A place to rent"
		h.sizeMove(t)
		return 12
	case "buy_car":
		t.Name = "A car"
	case "education":
		t.Name = "Education"
		return 96
	case "borrow_for_study":
		t.Name, t.Amount = "Borrowing for study", 0
	case "emergency_fund":
		t.Name = "An emergency fund"
		if t.Amount > 0 {
			h.Fund, h.Starter = t.Amount, min(h.Starter, t.Amount)
		}
	case "pay_off_debt":
		h.sizePayoff(t, goal)
	default:
		t.Name = "Your goal"
		if quote := excerpt(goal.Quote); quote != "" {
			t.Name = "“" + quote + "”"
		}
	}
	return 36
}

// purpose is the target's name within a sentence.
func (t Target) purpose() string { return lowerFirst(t.Name) }

func (h *Household) sizeHome(t *Target, goal Goal) {
	if t.Amount > 0 && t.Amount < h.scaledDefault(150_000) &&
		(t.Amount < h.scaledDefault(60_000) || mentions(goal.Quote, "down", "deposit")) {
		// The amount is the cash to save, and not the home's price.
		return
	}
	t.price = t.Amount
	if t.price == 0 {
		t.price = roundUp(times(3, h.income.gross()), 5000)
		if t.price == 0 {
			return
		}
		h.assume("The home is taken to cost %s, three times your income.", h.Money(t.price))
		h.ask("What would the home that you want cost?")
	}
	down := ValueOr(h.valueInUse("down_payment_percent"), -1)
	if down < 0 {
		down = h.chooseValue(editableNumber{
			name: "down_payment_percent", label: "Down payment on a home", unit: "percent", high: 100,
			corrected: h.corrected.DownPaymentPercent, fallback: 10,
		})
		h.assume("Buying a home takes %g%% down and %d%% in closing costs; owning then costs what your housing does now.",
			down, closingPercent)
	}
	t.Amount = roundUp(t.price*(down+closingPercent)/100, 100)
}

func (h *Household) valueInUse(name string) *float64 {
	if i := slices.IndexFunc(h.editable, func(a Assumption) bool { return a.Name == name }); i >= 0 {
		return &h.editable[i].Value
	}
	return nil
}

func (h *Household) sizeMove(t *Target) {
	if t.Amount == 0 && h.TakeHome > 0 {
		t.Amount = roundUp(h.TakeHome, 100)
		h.assume("A deposit, the first rent and moving are taken to cost a month's take-home pay.")
	}
}

func mentions(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
