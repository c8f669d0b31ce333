// Package generate owns the households that come with Turnout: the starter set, and a seeded generator of more.
package generate

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"turnout/backend/fault"
	"turnout/backend/persona"
)

// MaxCount is the most personas that one mix may hold.
const MaxCount = 1_000_000

// Mix says which personas to generate. Each persona is of exactly one kind. Those that the shares leave over are
// standard: they are neither FIRE nor gig, and at least 3 rules of thumb apply to them.
type Mix struct {
	Count              int     `json:"count" minimum:"1" maximum:"1000000" doc:"How many personas"`
	Seed               int64   `json:"seed" required:"false" doc:"The same seed and mix give the same personas"`
	FireShare          float64 `json:"fire_share" required:"false" minimum:"0" maximum:"1" doc:"The share that aim to retire before 55"`
	GigShare           float64 `json:"gig_share" required:"false" minimum:"0" maximum:"1" doc:"The share whose main income is freelance or gig work"`
	FewHeuristicsShare float64 `json:"few_heuristics_share" required:"false" minimum:"0" maximum:"1" doc:"The share, neither FIRE nor gig, to whom fewer than 3 rules of thumb apply"`
}

// kinds holds the function that writes each kind of household, in the order of Mix.counts.
var kinds = [4]func(*writer){(*writer).fire, (*writer).gig, (*writer).fewRules, (*writer).standard}

// Households yields distinct households in a shuffled order. A label is set
// only where the text states the fact. Only integers are drawn, so a mix
// gives the same personas on any machine.
func Households(options Mix) (iter.Seq[persona.Persona], error) {
	counts, err := options.counts()
	if err != nil {
		return nil, err
	}
	return func(yield func(persona.Persona) bool) {
		random, left := rand.New(rand.NewPCG(uint64(options.Seed), 0)), counts
		seen := map[string]bool{}
		for remaining := options.Count; remaining > 0; remaining-- {
			// Each kind is drawn in proportion to how many of it are still to come.
			kind, place := 0, random.IntN(remaining)
			for place >= left[kind] {
				place -= left[kind]
				kind++
			}
			left[kind]--
			p := writePersona(random, kinds[kind])
			for seen[p.ID] {
				p = writePersona(random, kinds[kind])
			}
			seen[p.ID] = true
			if !yield(p) {
				return
			}
		}
	}, nil
}

// counts turns the shares into whole numbers that add up to Count, by the method of the largest remainder.
func (m Mix) counts() (counts [4]int, err error) {
	if m.Count < 1 || m.Count > MaxCount {
		return counts, fault.New(fault.Invalid, "cannot generate %d personas; choose a count from 1 to 1,000,000", m.Count)
	}
	const whole = 1_000_000_000
	parts := [4]int64{3: whole}
	for i, share := range []float64{m.FireShare, m.GigShare, m.FewHeuristicsShare} {
		if !(0 <= share && share <= 1) {
			return counts, fault.New(fault.Invalid, "the %s share is %v; choose one from 0 to 1, such as 0.2 for 20%%",
				[]string{"FIRE", "gig", "few-heuristics"}[i], share)
		}
		parts[i] = int64(math.Round(share * whole))
		parts[3] -= parts[i]
	}
	if parts[3] < -2 { // rounding the three shares can add this much
		return counts, fault.New(fault.Invalid,
			"the FIRE, gig and few-heuristics shares add up to %.4g; no persona is of two kinds, so keep the "+
				"sum to 1 or less", 1-float64(parts[3])/whole)
	}
	left := m.Count
	for i, part := range parts {
		exact := max(part, 0) * int64(m.Count)
		counts[i], parts[i] = int(exact/whole), exact%whole
		left -= counts[i]
	}
	for ; left > 0; left-- {
		largest := 0
		for i, remainder := range parts {
			if remainder > parts[largest] {
				largest = i
			}
		}
		counts[largest]++
		parts[largest] = -1
	}
	return counts, nil
}

// Personas generates the mix in the form in which persona.Read yields a file.
func (m Mix) Personas() iter.Seq2[persona.Persona, error] {
	return func(yield func(persona.Persona, error) bool) {
		personas, err := Households(m)
		if err != nil {
			yield(persona.Persona{}, err)
			return
		}
		for p := range personas {
			if !yield(p, nil) {
				return
			}
		}
	}
}

// Note describes the mix fully enough to generate the same personas again.
func (m Mix) Note() string {
	return fmt.Sprintf(
		"Generated from model-written phrases: count %d, seed %d; shares of FIRE %v, gig %v, few heuristics %v.",
		m.Count, m.Seed, m.FireShare, m.GigShare, m.FewHeuristicsShare)
}
