package search

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"turnout/backend/pipeline/expr"
)

func TestPlantedRuleIsFound(t *testing.T) {
	kinds := []string{
		`facts.f1`,
		`facts.f0 > 83`,
		`facts.f0 > 60 && facts.f5`,
		`facts.f4 > 30 && facts.f4 < 55`,
		`facts.f1 && facts.f5 && !facts.f9`,
		`facts.f0 > 40 && facts.f4 < 55 && facts.f8 > 35`,
		`facts.f2 != "a" && facts.f3 >= 4 && facts.f12 < 70`,
		`facts.f0 > 90 || facts.f2 == "c" || facts.f7 < 1`,
		`facts.f0 > 70 && facts.f1 || facts.f3 == 9`,
	}
	settings := []struct{ margin, harm, noise, unknown float64 }{
		{0.05, 1, 0, 0}, {0.01, 1, 0, 0}, {0.02, 1, 0, 0.1}, {0.05, 0.7, 0.02, 0},
	}
	for i, kind := range kinds {
		for j, s := range settings {
			w := world{20, s.unknown, harming(t, kind, s.harm, s.noise)}
			personas := w.personas(rand.New(rand.NewPCG(uint64(i), uint64(j))), 1000, 1)
			when := provedRule(find(t, Problem{Personas: personas, Variables: factsVariable, Margin: s.margin}))
			population := w.population(2000)
			saving, loss := w.truth(t, when, population)
			possible, _ := w.truth(t, "!(("+kind+") ?? false)", population)
			t.Logf("%3.0f%% of the saving, loss %.3f, %v: %s", 100*saving/possible, loss, s, when)
			if saving < 0.9*possible {
				t.Errorf("for %s with %+v, the rule %s saves %.2f of %.2f", kind, s, when, saving, possible)
			}
		}
	}
}

// anyKindOfPersona draws up to three conditions on different features, which all hold for that kind.
func anyKindOfPersona(random *rand.Rand) string {
	var conditions []string
	for _, i := range random.Perm(20)[:1+random.IntN(3)] {
		side := random.IntN(2)
		conditions = append(conditions, fmt.Sprintf("facts.f%d %s", i, []string{
			fmt.Sprint([]string{"< ", "> "}[side], 20+random.IntN(60)), []string{"== true", "== false"}[side],
			[]string{`== "a"`, `!= "b"`}[side], fmt.Sprint([]string{"< ", ">= "}[side], 2+random.IntN(6)),
		}[i%4]))
	}
	return strings.Join(conditions, " && ")
}

func TestRulesPlantedAtRandomAreFoundAmongIdleWords(t *testing.T) {
	const studies = 24
	least, texts := 2.0, essays(2000, 20)
	for study := range uint64(studies) {
		random := rand.New(rand.NewPCG(6, study))
		kind, harm, noise := anyKindOfPersona(random), []float64{1, 0.6}[study%2], []float64{0, 0.02}[study/2%2]
		w := world{20, 0, harming(t, kind, harm, noise)}
		personas := w.personas(random, 1000, 1)
		for i, who := range personas {
			who.Trials[0].Values["persona"] = texts[i].Trials[0].Values["persona"]
		}
		when := provedRule(find(t, Problem{Personas: personas, Variables: essayVariables, Margin: 0.05}))
		holds, isHarmed := engine(t, when), engine(t, kind)
		saving, possible := 0.0, 0.0
		for _, who := range texts[1000:] {
			found := ones([]bool{holds(who.Trials[0].Values), !isHarmed(who.Trials[0].Values)})
			saving, possible = saving+found[0], possible+found[1]
		}
		least = min(least, saving/possible)
		if saving < 0.9*possible {
			t.Errorf("for %s, harm %v and noise %v, the rule %s saves %.0f of %.0f", kind, harm, noise, when, saving, possible)
		}
	}
	t.Logf("the least of %d studies got %.0f%% of the saving", studies, 100*least)
}

func TestFewStudiesProveARuleThatLosesTooMuch(t *testing.T) {
	const studies, margin = 1000, 0.05
	evenly := func(spoils, mends float64) func(map[string]any) (float64, float64) {
		return func(map[string]any) (float64, float64) { return spoils, mends }
	}
	rising := func(facts map[string]any) (float64, float64) { return 0.004 * facts["f0"].(float64), 0.02 }
	worlds := []struct {
		name              string
		chances           func(map[string]any) (float64, float64)
		personas, repeats int
	}{
		{"noise just beyond the margin", evenly(0.151, 0.1), 300, 1},
		{"rare losses just beyond the margin", evenly(0.051, 0), 120, 1},
		{"the same, with repeats that copy each other", evenly(0.051, 0), 120, 3},
		{"a risk that rises with a number", rising, 300, 1},
		{"one kind of persona, and noise", harming(t, `facts.f0 > 50 && facts.f1`, 0.5, 0.03), 300, 1},
	}
	proved, wrong := 0, 0
	for i, setting := range worlds {
		w := world{4, 0, setting.chances}
		population, provedHere, wrongHere := w.population(4000), 0, 0
		for study := range studies / len(worlds) {
			personas := w.personas(rand.New(rand.NewPCG(uint64(i), uint64(study))), setting.personas, setting.repeats)
			found := find(t, Problem{Personas: personas, Variables: factsVariable, Margin: margin})
			if found.Proved == 0 {
				continue
			}
			provedHere++
			if _, loss := w.truth(t, provedRule(found), population); loss > margin {
				wrongHere++
			}
		}
		t.Logf("%s: %d proved a rule, %d of them wrongly", setting.name, provedHere, wrongHere)
		proved, wrong = proved+provedHere, wrong+wrongHere
	}
	if wrong > studies*65/1000 || proved < studies/4 {
		t.Errorf("of %d studies, %d proved a rule, and %d a rule that loses more than the margin", studies, proved, wrong)
	}
}

func TestHeldOutPersonasHaveNoSayInTheRulesOrTheirOrder(t *testing.T) {
	w := world{8, 0.1, harming(t, `facts.f0 > 50 && facts.f1`, 0.8, 0.05)}
	problem := Problem{Personas: w.personas(rand.New(rand.NewPCG(1, 1)), 400, 1), Variables: factsVariable, Margin: 0.05}
	rules := func(found *Finding) (whens []string) {
		for _, c := range found.Candidates {
			whens = append(whens, c.When)
		}
		return whens
	}
	first := find(t, problem)
	slices.Reverse(problem.Personas)
	if again := find(t, problem); !reflect.DeepEqual(first, again) {
		t.Error("the order of the personas changed the finding")
	}
	for _, who := range first.HeldOut {
		who.Trials[0] = Trial{Values: map[string]any{"facts": first.Learners[0].Trials[0].Values["facts"]}, Loss: 1}
	}
	if after := find(t, problem); len(first.Candidates) < 2 || !slices.Equal(rules(first), rules(after)) {
		t.Errorf("the rules were %q, and are now %q", rules(first), rules(after))
	}
}

func TestPlainAnswers(t *testing.T) {
	for _, c := range []struct {
		name     string
		spoils   float64
		personas int
		when     string
		needed   int
	}{
		{"a step that never matters", 0, 300, Always, 0},
		{"just enough personas to show that", 0, 59, Always, 0},
		{"too few to show that", 0, 21, "false", 59},
		{"a step that always matters", 1, 1000, "false", 0},
		{"too few to know that", 1, 21, "false", 236},
		{"one persona", 0, 1, "false", 59},
	} {
		w := world{8, 0, func(map[string]any) (float64, float64) { return c.spoils, 0 }}
		personas := w.personas(rand.New(rand.NewPCG(2, 2)), c.personas, 1)
		found := find(t, Problem{Personas: personas, Variables: factsVariable, Margin: 0.05})
		if provedRule(found) != c.when || found.Needed != c.needed {
			t.Errorf("%s: proved %s, and needs %d personas", c.name, provedRule(found), found.Needed)
		}
	}
}

func TestThePersonasThatItAsksForUsuallySuffice(t *testing.T) {
	w := world{4, 0, harming(t, `facts.f1`, 0.8, 0.02)}
	asked, proved := 0, 0
	for study := range uint64(20) {
		random := rand.New(rand.NewPCG(3, study))
		problem := Problem{Personas: w.personas(random, 40, 1), Variables: factsVariable, Margin: 0.05}
		if needed := find(t, problem).Needed; needed > 0 && needed < 3000 {
			problem.Personas = w.personas(random, needed, 1)
			asked, proved = asked+1, proved+min(find(t, problem).Proved, 1)
		}
	}
	if asked < 15 || proved < asked*2/3 {
		t.Errorf("%d of 20 studies asked for more personas, and %d then proved a rule", asked, proved)
	}
}

// essays returns personas with texts, of which skipping harms those that say "Refund" or ask two questions.
func essays(n, words int) []Persona {
	random := rand.New(rand.NewPCG(4, 4))
	vocabulary := rand.NewZipf(random, 1.1, 2, 5000)
	w := world{features: 20}
	personas := make([]Persona, n)
	for i := range personas {
		var text strings.Builder
		for range words {
			id := vocabulary.Uint64()
			fmt.Fprintf(&text, "%c%c%cs%s ", 'a'+id%26, 'a'+id/26%26, 'a'+id/676, []string{"", "", ",", "."}[random.IntN(4)])
		}
		trial := Trial{Saving: 1}
		ending := []string{"Refund me.", "Why? How?", "Why?", "", "", "", "", ""}[random.IntN(8)]
		if len(ending) > len("Why?") {
			trial.Loss = 1
		}
		trial.Values = map[string]any{"persona": text.String() + ending, "facts": w.facts(random)}
		personas[i] = Persona{fmt.Sprint(i), []Trial{trial}}
	}
	return personas
}

var essayVariables = []Variable{{"persona", expr.Text}, factsVariable[0]}

func TestWordsAndPunctuationAreFeatures(t *testing.T) {
	when := provedRule(find(t, Problem{Personas: essays(600, 20), Variables: essayVariables, Margin: 0.02}))
	holds := engine(t, when)
	for text, want := range map[string]bool{"abcs REFUND me.": false, "abcs Why? How?": false, "abcs, Why?": true} {
		if holds(map[string]any{"persona": text}) != want {
			t.Errorf("%s is not %v for %q", when, want, text)
		}
	}
}

func TestAGivenFeatureIsUsedByItsName(t *testing.T) {
	w := world{8, 0, harming(t, `facts.f0 > facts.f4`, 1, 0)}
	problem := Problem{
		Personas: w.personas(rand.New(rand.NewPCG(5, 5)), 400, 1), Variables: factsVariable, Margin: 0.03, MaxLoss: 1,
		Given: []Given{{Name: "lead", Expression: compile(t, "facts.f0 - facts.f4")}},
	}
	if when := provedRule(find(t, problem)); !strings.HasPrefix(when, "let lead = (facts.f0 - facts.f4); lead < ") {
		t.Errorf("proved %s", when)
	}
	problem.Given = []Given{{Name: "kind", Expression: compile(t, "facts.f2")}}
	if _, err := Find(problem); err == nil || !strings.Contains(err.Error(), "the feature kind gives") {
		t.Errorf("a feature that gives a text: %v", err)
	}
}

func BenchmarkFindAmong10000Personas(b *testing.B) {
	problem := Problem{Personas: essays(10_000, 200), Variables: essayVariables, Margin: 0.05}
	for b.Loop() {
		find(b, problem)
	}
}
