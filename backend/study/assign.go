package study

import (
	"math/rand/v2"
	"slices"
)

// variant is one way to show a persona: a case, and those of its plans that are compared.
type variant struct {
	*PlanSet
	plans []int
}

// variants lists, for each persona, all that may be shown of her. A choice is
// between the baseline's plan and another that differs from it.
func variants(sets []PlanSet, task Task) (byPersona [][]variant) {
	at := map[string]int{}
	for i := range sets {
		c := &sets[i]
		if _, seen := at[c.Persona]; !seen {
			at[c.Persona], byPersona = len(byPersona), append(byPersona, nil)
		}
		own := &byPersona[at[c.Persona]]
		if task == Rate {
			*own = append(*own, variant{c, upTo(len(c.Plans))})
			continue
		}
		for other, plan := range c.Plans {
			if !plan.Sheet.Equal(c.Plans[0].Sheet) {
				*own = append(*own, variant{c, []int{0, other}})
			}
		}
	}
	return byPersona
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// shownItem is one item: a case, and the plans that stand on the page, left to right.
type shownItem struct {
	*PlanSet
	plans   []Plan
	control bool
	sameAs  []Plan // other pipelines' plans that read the same as the only one shown
}

// slotsPerGroup is the number of slots that see the same personas in the same order, and
// among which each plan takes each side, or each pipeline is rated, exactly once.
func (s *Study) slotsPerGroup() int {
	if s.Design.Task == Choose {
		return 2
	}
	return len(s.Pipelines)
}

// itemsOf returns a slot's items. Groups of slots walk round the personas, so
// coverage is even wherever the study stops. In as many groups as there are
// personas, each persona stands once in each position; then they are shuffled anew.
func (s *loadedStudy) itemsOf(slot int) []shownItem {
	personas, items, turns := len(s.byPersona), s.Design.Items, s.slotsPerGroup()
	group := slot / turns
	order := s.shuffle(1, group/personas, personas)
	sides := s.shuffle(2, group, items)
	inBlock := group % personas
	start := inBlock*items + inBlock/(personas/gcd(personas, items))

	shown := make([]shownItem, items)
	for i := range shown {
		who := order[(start+i)%personas]
		v := s.byPersona[who][((group*items+i)/personas+who)%len(s.byPersona[who])]
		turn := (sides[i] + slot) % turns
		shown[i] = shownItem{PlanSet: v.PlanSet, plans: []Plan{v.Plans[v.plans[turn]]}}
		if s.Design.Task == Choose {
			shown[i].plans = append(shown[i].plans, v.Plans[v.plans[1-turn]])
		}
	}
	if s.Design.Control {
		c := s.byPersona[order[(start+items)%personas]][0].PlanSet
		same := c.Plans[slot%len(c.Plans)]
		shown = slices.Insert(shown, 1+sides[0], shownItem{PlanSet: c, plans: []Plan{same, same}, control: true})
	}
	return shown
}

// ownPipelines returns the pipelines that plan for a slot's own situation, left to right.
func (s *Study) ownPipelines(slot int) []int {
	turn := uint64(slot) + s.Seed
	if s.Design.Task == Rate {
		return []int{int(turn % uint64(len(s.Pipelines)))}
	}
	pair := []int{0, 1 + slot/2%(len(s.Pipelines)-1)}
	if turn%2 == 1 {
		slices.Reverse(pair)
	}
	return pair
}

// ownItem shows one plan where the two came out the same.
func ownItem(c *PlanSet) shownItem {
	if c.differs() {
		return shownItem{PlanSet: c, plans: c.Plans}
	}
	return shownItem{PlanSet: c, plans: c.Plans[:1], sameAs: c.Plans[1:]}
}

// shuffle orders 0 to n-1 by PCG's own output, which no release of Go may change, unlike that of Perm.
func (s *Study) shuffle(purpose uint64, round, n int) []int {
	source, order := rand.NewPCG(s.Seed, purpose<<32|uint64(round)), upTo(n)
	for i := n - 1; i > 0; i-- {
		j := source.Uint64() % uint64(i+1)
		order[i], order[j] = order[j], order[i]
	}
	return order
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
