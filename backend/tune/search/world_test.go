package search

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"turnout/backend/pipeline/expr"
	_ "turnout/backend/seeded"
)

// world draws personas whose true expected loss is known.
type world struct {
	features int
	unknown  float64 // the chance that a fact is missing
	// chances returns the chance that skipping spoils a persona's result, and the chance that it mends it.
	chances func(facts map[string]any) (spoils, mends float64)
}

var factsVariable = []Variable{{"facts", expr.Any}}

// facts has features of four types in turn: a number from 0 to 100, a flag, a choice of three, and a count up to 9.
func (w world) facts(random *rand.Rand) map[string]any {
	facts := map[string]any{}
	for i := range w.features {
		value := []any{
			100 * random.Float64(), random.IntN(2) == 0, []string{"a", "b", "c"}[random.IntN(3)], float64(random.IntN(10)),
		}[i%4]
		if random.Float64() >= w.unknown {
			facts[fmt.Sprint("f", i)] = value
		}
	}
	return facts
}

func (w world) personas(random *rand.Rand, n, repeats int) []Persona {
	personas := make([]Persona, n)
	for i := range personas {
		facts := w.facts(random)
		spoils, mends := w.chances(facts)
		trial := Trial{Values: map[string]any{"facts": facts}, Saving: 1, Cost: 2}
		if drawn := random.Float64(); drawn < spoils {
			trial.Loss = 1
		} else if drawn < spoils+mends {
			trial.Loss = -1
		}
		personas[i].Text = fmt.Sprint(random.Uint64())
		for range repeats {
			personas[i].Trials = append(personas[i].Trials, trial)
		}
	}
	return personas
}

// truth returns the share of new personas that a rule skips, and its expected loss, by the engine's own evaluation.
func (w world) truth(t testing.TB, when string, population []map[string]any) (skipped, loss float64) {
	holds := engine(t, when)
	for _, facts := range population {
		if holds(map[string]any{"facts": facts}) {
			spoils, mends := w.chances(facts)
			skipped, loss = skipped+1, loss+spoils-mends
		}
	}
	return skipped / float64(len(population)), loss / float64(len(population))
}

func (w world) population(n int) (population []map[string]any) {
	random := rand.New(rand.NewPCG(0, 0))
	for range n {
		population = append(population, w.facts(random))
	}
	return population
}

func compile(t testing.TB, source string) *expr.Expression {
	t.Helper()
	compiled, problems := expr.CompileWith(source, nil, func(string) (*expr.Shape, string) { return expr.Any, "" })
	if problems != nil {
		t.Fatalf("%s: %v", source, problems)
	}
	return compiled
}

func engine(t testing.TB, when string) func(values map[string]any) bool {
	compiled := compile(t, when)
	return func(values map[string]any) bool {
		value, err := compiled.Value(values)
		if err != nil {
			t.Fatal(err)
		}
		return value == true
	}
}

// harming returns chances by which skipping harms only one kind of persona. Noise spoils and mends as often.
func harming(t testing.TB, kind string, harm, noise float64) func(map[string]any) (float64, float64) {
	isOfKind := engine(t, kind)
	return func(facts map[string]any) (spoils, mends float64) {
		if isOfKind(map[string]any{"facts": facts}) {
			return harm, 0
		}
		return noise, noise
	}
}

func find(t testing.TB, problem Problem) *Finding {
	t.Helper()
	problem.MaxLoss = 1
	found, err := Find(problem)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// provedRule returns the boldest rule that was proved, or one that never skips.
func provedRule(found *Finding) string {
	if found.Proved == 0 {
		return "false"
	}
	return found.Candidates[found.Proved-1].When
}
