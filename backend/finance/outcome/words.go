package outcome

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/report/number"
)

// Sentence says what the difference is, and which part explains the most of it.
func (o Outcome) Sentence(money number.Format) string {
	if o.Dollars == nil {
		return "The outcome is unknown. " + o.Unknown
	}
	subject := "this plan leaves"
	if o.NoBudget {
		subject = "this plan, which has no budget and so does nothing, leaves"
	}
	opening := fmt.Sprintf("After %d years, %s the household", Years, subject)
	if *o.Dollars == 0 {
		return opening + " just as well off as the built-in planner's plan does."
	}
	direction, sign := "better", math.Copysign(1, *o.Dollars)
	if sign < 0 {
		direction = "worse"
	}
	largest := slices.MaxFunc(o.Parts, func(a, b Part) int { return cmp.Compare(sign*a.Dollars, sign*b.Dollars) })
	return fmt.Sprintf("%s %s %s off than the built-in planner's plan does. The largest reason is %s.",
		opening, money(math.Abs(*o.Dollars)), direction, strings.ToLower(largest.Label))
}
