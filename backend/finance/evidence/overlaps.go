package evidence

import (
	"math"
	"slices"
	"strings"

	"turnout/backend/finance"
)

// mostOverlaps limits how many amounts of one sort are compared with each other.
const mostOverlaps = 200

// checkOverlaps finds debts, accounts and costs that would be counted twice: a total that
// is listed beside its parts, and a part that is listed beside what includes it.
func (c *checker) checkOverlaps() {
	var families []string
	byFamily := map[string][]claim{}
	for _, claimed := range c.claims() {
		expense, isExpense := claimed.item.(*finance.Expense)
		// A total of spending is never added to its parts, and incomes have their own checks.
		if claimed.item == nil || claimed.family == "income" || isExpense && expense.Kind == "total" {
			continue
		}
		if byFamily[claimed.family] == nil {
			families = append(families, claimed.family)
		}
		byFamily[claimed.family] = append(byFamily[claimed.family], claimed)
	}
	for _, family := range families {
		claims := byFamily[family][:min(len(byFamily[family]), mostOverlaps)]
		for _, whole := range claims {
			others := slices.DeleteFunc(slices.Clone(claims), func(other claim) bool {
				return other.item == whole.item || c.removed[other.item]
			})
			if !c.removed[whole.item] && len(others) > 0 {
				c.checkOverlap(whole, others)
			}
		}
	}
}

func (c *checker) checkOverlap(whole claim, others []claim) {
	sentence := c.sentenceOf(whole.quote)
	if c.isTotalOf(whole, others, sentence) {
		c.drop(whole, contradiction("but that is the total of others that it lists"))
		return
	}
	if !Includes(sentence) {
		return
	}
	for _, part := range others {
		if part.value < whole.value && c.statedAsPart(whole.value, part.value) {
			c.drop(part, contradiction("but that is part of %s, which it lists too", formatAmount(whole.value)))
		}
	}
}

// isTotalOf reports whether an amount is the total of others. The text must also hint at a total, because round
// amounts often add up by chance.
func (c *checker) isTotalOf(whole claim, others []claim, sentence string) bool {
	debt, isDebt := whole.item.(*finance.Debt)
	ofNoKind := isDebt && debt.Kind == "other"
	announced := says(sentence, totalWords)
	for _, n := range c.byValue[whole.value] {
		announced = announced || strings.ContainsAny(c.text[n.End:min(c.sentenceAt(n.Start).To, n.End+40)], ":(")
	}
	if !ofNoKind && !announced {
		return false
	}
	// The parts may be all the others, those of the same kind, or those of the same sentence.
	for _, isPart := range []func(claim) bool{
		func(claim) bool { return true },
		func(other claim) bool { return other.name == whole.name },
		func(other claim) bool { return sentence != "" && c.sentenceOf(other.quote) == sentence },
	} {
		sum, parts := 0.0, 0
		for _, other := range others {
			if isPart(other) {
				sum = sum + other.value
				parts = parts + 1
			}
		}
		if parts > 1 && (math.Abs(sum-whole.value) < 1 || ofNoKind && alike(sum, whole.value)) {
			return true
		}
	}
	return false
}

// statedAsPart reports whether one sentence gives an amount, and then another as "of which" or "40k of that".
func (c *checker) statedAsPart(whole, part float64) bool {
	for _, first := range c.byValue[whole] {
		end := c.sentenceAt(first.Start).To
		for _, second := range c.byValue[part] {
			if second.Start < first.End || second.End > end {
				continue
			}
			between := c.text[first.End:second.Start]
			// In "including water, and I pay $500 for food", what is included has ended before the second amount.
			ended := strings.Contains(between, ")") ||
				strings.Contains(between, " and ") && !strings.ContainsAny(between, "0123456789")
			excluded := says(between, []string{"not incl", "doesnt incl", "isnt incl", "excl", "plus", "also"})
			if !excluded && (Includes(between) && !ended || Includes(c.text[second.End:min(second.End+9, end)])) {
				return true
			}
		}
	}
	return false
}
