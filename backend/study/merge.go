package study

import (
	"cmp"
	"slices"
)

// Absorb updates a participant's record from another machine's record of her, and reports whether that added anything.
// It never loses words that the other record leaves out.
func (p *Participant) Absorb(other *Participant) (changed bool) {
	further := len(other.Answers) > len(p.Answers) || len(other.Answers) == len(p.Answers) && other.Status != Active
	spare := other.Answers
	if p.Status == Active && further {
		spare = p.Answers
		p.Status, p.SeenAt, p.CostUSD, p.Answers = other.Status, other.SeenAt, other.CostUSD, slices.Clone(other.Answers)
		changed = true
	}
	for page := range min(len(p.Answers), len(spare)) {
		if p.Answers[page].withheld() > spare[page].withheld() && p.Answers[page].At.Equal(spare[page].At) {
			p.Answers[page] = spare[page]
			changed = true
		}
	}
	changed = changed || p.Situation == "" && other.Situation != "" || p.Plans == nil && other.Plans != nil
	p.Situation, p.Plans = cmp.Or(p.Situation, other.Situation), cmp.Or(p.Plans, other.Plans)
	return changed
}

// withheld counts the texts that an export left out of an answer.
func (a PageAnswer) withheld() (texts int) {
	for _, response := range a.Responses {
		if response.Withheld {
			texts++
		}
	}
	return texts
}
