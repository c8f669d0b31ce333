package study

import (
	"math/rand/v2"
	"slices"
)

// variant is one way to show a persona: a set of plans, and the indexes of those that are compared.
type variant struct {
	*PlanSet
	plans []int
}

// variants lists the ways to show each persona. To be rated, a set has one variant with all its plans. For a choice,
// it has a variant for each plan that differs from the baseline's.
func variants(sets []PlanSet, task Task) (byPersona [][]variant) {
	at := map[string]int{}
	for i := range sets {
		c := &sets[i]
		if _, seen := at[c.Persona]; !seen {
			at[c.Persona] = len(byPersona)
			byPersona = append(byPersona, nil)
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

// shownItem is one item of a participant: a set of plans, and those of them that are on the page, left to right.
type shownItem struct {
	*PlanSet
	plans   []Plan
	control bool
	sameAs  []Plan // other pipelines' plans that read the same as the only one shown
}

// slotsPerGroup returns the size of a group of slots. The slots of a group see the same personas in the same order.
// Within a group, each plan appears once on each side, or each pipeline is rated once.
func (s *Study) slotsPerGroup() int {
	if s.Design.Task == Choose {
		return 2
	}
	return len(s.Pipelines)
}

// itemsOf returns the items that a slot sees.
//
// Each group of slots takes the next personas from a shuffled, circular list, so all personas are shown about equally
// often whenever the study stops. After as many groups as there are personas, each persona has been in each position
// once, and the list is shuffled again.
func (s *loadedStudy) itemsOf(slot int) []shownItem {
	personas, items, turns := len(s.byPersona), s.Design.Items, s.slotsPerGroup()
	group := slot / turns
	order := s.shuffle(1, group/personas, personas)
	sides := s.shuffle(2, group, items)
	inBlock := group % personas
	// Stepping by items alone may come back to a persona that has been first already. Each time that it would, the
	// second term moves the start on by one.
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

// ownItem returns the item for a participant's own plans. If the two plans are the same, it shows only one.
func ownItem(c *PlanSet) shownItem {
	if c.differs() {
		return shownItem{PlanSet: c, plans: c.Plans}
	}
	return shownItem{PlanSet: c, plans: c.Plans[:1], sameAs: c.Plans[1:]}
}

// shuffle returns the numbers from 0 to n-1 in a seeded order. It uses PCG's raw output, which is the same in every
// release of Go. The result of rand.Perm may change, and a running study must keep its order.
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
