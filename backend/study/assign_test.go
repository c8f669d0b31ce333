package study

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "turnout/backend/seeded"
	"turnout/backend/study/blind"
)

// madeUpStudy returns a study whose plans all differ, and whose audit scores run from 50 to 99.
func madeUpStudy(task Task, pipelines, personas, repeats, items int, seed uint64) *loadedStudy {
	s := &loadedStudy{
		Study: Study{Kind: ExperimentPersonas, Seed: seed, Pipelines: []string{"a", "b", "c"}[:pipelines]}, Content: &Content{},
	}
	for i := range personas * repeats {
		c := PlanSet{Persona: fmt.Sprint(i / repeats), Repeat: 1 + i%repeats}
		for j, name := range s.Pipelines {
			origin := Origin{name, fmt.Sprint(i, name), new(float64(50 + (i*37+j*i*11)%50))}
			c.Plans = append(c.Plans, Plan{origin, blind.Sheet{{Heading: origin.Run}}})
		}
		s.PlanSets = append(s.PlanSets, c)
	}
	s.Inventory = Inventory{Shown: personas, Differing: personas, Repeats: repeats}
	s.Design = defaultDesign(&s.Study, "test")
	s.Design.Task, s.Design.Items, s.Design.Checks = task, items, nil
	if task == Rate {
		s.Design.Primary, s.Design.Questions = "trust", s.Design.Questions[:1]
	}
	s.byPersona = variants(s.PlanSets, task)
	return s
}

func spread[K comparable](counts map[K]int, keys int) int {
	values := append(slices.Collect(maps.Values(counts)), make([]int, keys-len(counts))...)
	return slices.Max(values) - slices.Min(values)
}

func TestSlotsBalanceSidesPositionsAndCoverage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		personas := rapid.IntRange(1, 14).Draw(t, "personas")
		items := rapid.IntRange(1, personas).Draw(t, "items")
		s := madeUpStudy(rapid.SampledFrom([]Task{Choose, Rate}).Draw(t, "task"), rapid.IntRange(2, 3).Draw(t, "pipelines"),
			personas, rapid.IntRange(1, 3).Draw(t, "repeats"), items, rapid.Uint64().Draw(t, "seed"))
		coverage, positions, leading := map[string]int{}, map[string]int{}, map[string]int{}
		for slot := range 2 * personas * s.slotsPerGroup() {
			seen := map[string]bool{}
			for position, one := range s.itemsOf(slot) {
				if seen[one.Persona] || len(one.plans) == 2 && one.plans[0].Sheet.Equal(one.plans[1].Sheet) {
					t.Fatalf("slot %d sees a persona, or a plan, twice", slot)
				}
				seen[one.Persona] = true
				coverage[one.Persona]++
				positions[fmt.Sprint(one.Persona, "@", position)]++
				if key := fmt.Sprint(one.Persona, "@", position); one.plans[0].Pipeline == "a" {
					leading[key] += s.slotsPerGroup() - 1
				} else {
					leading[key]--
				}
			}
			if (slot+1)%s.slotsPerGroup() != 0 {
				continue
			}
			if spread(coverage, personas) > s.slotsPerGroup() {
				t.Fatalf("after slot %d, coverage is %v", slot, coverage)
			}
			if slices.ContainsFunc(slices.Collect(maps.Values(leading)), func(lead int) bool { return lead != 0 }) {
				t.Fatalf("after slot %d, the baseline is not first in its share: %v", slot, leading)
			}
		}
		if spread(positions, personas*items) != 0 {
			t.Fatalf("personas do not stand equally often in each position: %v", positions)
		}
	})
}

func TestIdenticalPlansAreAChoiceOnlyAsAMarkedControl(t *testing.T) {
	s := madeUpStudy(Choose, 3, 5, 1, 4, 1)
	for i := range s.PlanSets {
		s.PlanSets[i].Plans[1].Sheet = s.PlanSets[i].Plans[0].Sheet
	}
	s.byPersona, s.Design.Control = variants(s.PlanSets, Choose), true
	for slot := range 20 {
		controls := 0
		for _, one := range s.itemsOf(slot) {
			if one.control != one.plans[0].Sheet.Equal(one.plans[1].Sheet) {
				t.Fatalf("slot %d: control is %t for %v", slot, one.control, one.plans)
			}
			if one.control {
				controls++
			}
		}
		if controls != 1 {
			t.Fatalf("slot %d has %d controls", slot, controls)
		}
	}
}

func TestADropoutsSlotGoesToTheNextWhoComes(t *testing.T) {
	s, now := madeUpStudy(Choose, 2, 4, 1, 2, 1), time.Now()
	s.Design.Quota = 3
	taken := []Enrolment{{Status: Done, Slot: 0}, {Status: Active, Slot: 1, SeenAt: now}, {Status: Done, Slot: 2}}
	visitor := &Session{study: s, runner: &Runner{Now: func() time.Time { return now }}}
	if _, err := visitor.freeSlot(taken, Recipients{}); err == nil {
		t.Error("a full study admitted someone")
	}
	now = now.Add(DropoutAfter + time.Second)
	if slot, err := visitor.freeSlot(taken, Recipients{}); slot != 1 || err != nil {
		t.Errorf("slot %d, %v", slot, err)
	}
}
