package experiment

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestGrowingKeepsEveryIDAndNumbersNewRunsWithoutGaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 17))
	for range 300 {
		d := Design{ID: "x", Personas: 1 + random.IntN(3), Repeats: 1 + random.IntN(2), Arms: make([]Arm, 1+random.IntN(3))}
		ids := map[cell]string{}
		for range 4 {
			taken := map[string]bool{}
			for place := range d.Size().runs() {
				c := d.Size().cellAt(place)
				id := d.RunID(c.persona, c.repeat, c.arm)
				if old, had := ids[c]; had && old != id || d.Place(id) != place {
					t.Fatalf("%+v: the run of %v was %q, and is %q at place %d", d, c, old, id, d.Place(id))
				}
				ids[c], taken[id] = id, true
			}
			for number := range d.Size().runs() {
				if !taken["x-"+strconv.Itoa(number+1)] {
					t.Fatalf("%+v has no run %d", d, number+1)
				}
			}
			d.Growth = append(d.Growth, Growth{From: d.Size()})
			d.Personas, d.Repeats = d.Personas+random.IntN(3), d.Repeats+random.IntN(2)
			d.Arms = append(d.Arms, make([]Arm, random.IntN(3))...)
			if err := d.CheckGrowth(); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAHistoryThatShrinksIsRefused(t *testing.T) {
	for _, from := range []Size{{3, 1, 1}, {1, 3, 1}, {1, 1, 3}, {0, 1, 1}, {1, -1, 1}} {
		d := Design{Personas: 2, Repeats: 2, Arms: make([]Arm, 2), Growth: []Growth{{From: from}}}
		if d.CheckGrowth() == nil {
			t.Errorf("it accepts %v", from)
		}
	}
}
