package experiment

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
)

// The limits of an experiment.
const (
	DefaultConcurrency = 8
	MaxConcurrency     = 1024
	MaxArms            = 32
	MaxRepeats         = 1000
	MaxRuns            = 10_000_000
)

// Spec says which experiment to start or to estimate.
type Spec struct {
	Name        string
	Arms        []*run.Pinned
	Personas    iter.Seq2[persona.Persona, error]
	Repeats     int
	Independent bool
	Concurrency int
	BudgetUSD   *float64
	Tier        model.Tier
	Tuning      *Tuning
	Measuring
}

// design checks a spec's limits, and makes a design of it. The personas are counted later.
func (s Spec) design() (Design, error) {
	design := Design{
		ID: run.NewID(), Name: s.Name, CreatedAt: time.Now().UTC().Truncate(time.Millisecond), Arms: nameArms(nil, s.Arms),
		Repeats: s.Repeats, Independent: s.Independent, Concurrency: s.Concurrency, Tier: s.Tier,
		Tuning: s.Tuning,
		Seed:   uint64(rand.Uint32()), // small enough for any JSON reader
	}
	if s.Repeats < 1 || s.Repeats > MaxRepeats {
		return design, fault.New(fault.Invalid, "repeats is %d; give 1 to %d", s.Repeats, MaxRepeats)
	}
	if len(s.Arms) < 1 || len(s.Arms) > MaxArms {
		return design, fault.New(fault.Invalid, "there are %d pipelines; give 1 to %d", len(s.Arms), MaxArms)
	}
	design.Name = cmp.Or(design.Name, nameAfter(design.Arms))
	return design, CheckConcurrency(s.Concurrency)
}

// nameAfter returns the name of an experiment that was given none.
func nameAfter(arms []Arm) string {
	names := make([]string, len(arms))
	for i, arm := range arms {
		names[i] = arm.Name
	}
	return strings.Join(names, " vs ")
}

// CheckConcurrency refuses a concurrency that is out of range.
func CheckConcurrency(concurrency int) error {
	if concurrency < 1 || concurrency > MaxConcurrency {
		return fault.New(fault.Invalid, "concurrency is %d; give 1 to %d", concurrency, MaxConcurrency)
	}
	return nil
}

// nameArms names each arm after its pipeline, and adds its model or a number where that is needed to tell arms apart.
// The first arms may have names already, and keep them.
func nameArms(named []Arm, pinned []*run.Pinned) []Arm {
	arms := slices.Clone(named)
	for _, p := range pinned[len(named):] {
		plain := p.Pipeline.Name
		onAnotherModel := func(other *run.Pinned) bool { return other.Pipeline.Name == plain && other.Model != p.Model }
		if slices.ContainsFunc(pinned, onAnotherModel) {
			plain += "@" + p.Model
		}
		name := plain
		for n := 2; slices.ContainsFunc(arms, func(arm Arm) bool { return arm.Name == name }); n++ {
			name = plain + "#" + strconv.Itoa(n)
		}
		arms = append(arms, Arm{Name: name, Pipeline: p.Pipeline.Name, Model: p.Model, Pin: p.ID})
	}
	return arms
}

func (d *Design) checkSize() error {
	if d.Personas == 0 {
		return fault.New(fault.Invalid, "there are no personas to run")
	}
	if runs := d.blocks() * len(d.Arms); runs > MaxRuns {
		return fault.New(fault.Invalid, "this would make %d runs; the limit is %d", runs, MaxRuns)
	}
	if d.Tuning != nil {
		return d.CheckTunedSize()
	}
	return nil
}
