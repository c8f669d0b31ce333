package comparison

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/experiment"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/toolbox"
	"turnout/backend/measure"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	_ "turnout/backend/seeded"
)

// outcome is a made-up run. NaN is unknown.
type outcome struct {
	tokens, score float64
	skips, fails  bool
	lacksStep     bool
	others        map[string]float64 // the values of further built-in measures
	router        int64
	also          []string // steps that it ran beside a and b
}

var skippable = []string{
	"steps: [a, b]", "steps: [a, {agent: b, skip_if: {when: 'len(persona) < 3', reason: Short}}]",
	"steps: [a, {agent: b, skip_if: {when: 'true', reason: Never}}]",
}

// compared makes up an experiment whose arms never, sometimes and always skip the step b.
// Its score is the audit's, or that of each of the user's measures if any is given.
func compared(
	t interface{ Fatal(...any) }, personas, repeats, arms int, outcomeOf func(persona, repeat, arm int) outcome,
	own ...experiment.Measure,
) *Comparison {
	e := &experiment.Experiment{
		Design: experiment.Design{ID: "x", Personas: personas, Repeats: repeats, Measures: own, Independent: true},
	}
	if len(own) > 0 {
		e.Quality = own[0].Name
	}
	e.Progress.Total = personas * repeats * arms
	var pipelines []*pipeline.Pipeline
	for arm := range arms {
		name := []string{"full", "lean", "bare"}[arm]
		loaded, err := pipeline.Load(pipeline.Source{
			Text: "stack: false\nagents: {a: {instructions: A}, b: {instructions: B}}\n" + skippable[arm],
		}, pipeline.Toolbox{})
		if err != nil {
			t.Fatal(err)
		}
		if len(own) == 0 {
			loaded.ResultSchema = toolbox.PlanSchema
		}
		e.Arms, pipelines = append(e.Arms, experiment.Arm{Name: name, Pin: name}), append(pipelines, loaded)
	}
	rows := make([]*Row, e.Progress.Total)
	for place := range rows {
		persona := place / arms / repeats
		rows[place] = new(outcomeOf(persona, place/arms%repeats, place%arms).row(own))
		rows[place].ID, rows[place].Persona = fmt.Sprint("x-", place+1), fmt.Sprint("p", persona)
		rows[place].Text = int64(persona)
	}
	filled := &table{Experiment: e, pipelines: pipelines}
	if err := filled.fill(domain.Finance{}, rows, Options{}); err != nil {
		t.Fatal(err)
	}
	return filled.compare(0)
}

func (o outcome) row(own []experiment.Measure) Row {
	d := &measure.Digest{
		Route: []string{"a", "b"}, Decisions: []measure.Decision{{Step: "b", Rules: "n"}}, Skipped: o.skips,
		Routers: measure.Tally{Tokens: o.router},
	}
	if o.skips {
		d.Route, d.Decisions[0].Rules = d.Route[:1], "y"
	}
	if o.lacksStep {
		d.Route, d.Decisions = d.Route[:1], nil
	}
	d.Route = append(d.Route, o.also...)
	steps := float64(len(d.Route))
	d.Values = make([]*float64, len(builtIn.Measures(toolbox.PlanSchema)))
	for name, value := range map[string]float64{
		measure.TotalTokens: o.tokens, measure.AuditScore: o.score, measure.Calls: steps, measure.Steps: steps,
	} {
		if !math.IsNaN(value) {
			d.Values[builtIn.Position(name)] = &value
		}
	}
	for name, value := range o.others {
		d.Values[builtIn.Position(name)] = &value
	}
	scores := experiment.Scores{}
	for _, m := range own {
		scores[m.Name] = d.Values[builtIn.Position(measure.AuditScore)]
	}
	if o.fails {
		return Row{Status: run.Failed, Digest: d}
	}
	return Row{Status: run.Succeeded, Digest: d, Scores: scores}
}

var builtIn = measure.NewTable(domain.Finance{})

func near(t *testing.T, what string, got *float64, want float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is unknown, not %v", what, want)
	} else if math.Abs(*got-want) > 1e-5 {
		t.Errorf("%s is %v, not %v", what, *got, want)
	}
}

// Student's sleep data, for which R's t.test gives -1.58, from -2.4598858 to -0.7001142, with p = 0.002833.
var sleep = [2][]float64{
	{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}, {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2},
}

func TestPersonaIsTheUnitAndThoseRoutedDifferentlyLead(t *testing.T) {
	c := compared(t, 14, 2, 2, func(persona, repeat, arm int) outcome {
		if persona >= 10 {
			return outcome{tokens: 1000, score: 90}
		}
		noise := float64((2*repeat - 1) * arm * persona)
		return outcome{
			tokens: float64(1000 - arm*(255+10*persona)), score: 80 + sleep[arm][persona] + noise, skips: arm == 1,
		}
	})
	d := c.Difference("lean", measure.AuditScore, RoutedDifferently)
	near(t, "the mean", d.Mean, -1.58)
	near(t, "the low end", d.CILow, -2.4598858)
	near(t, "the high end", d.CIHigh, -0.7001142)
	near(t, "p", d.P, 0.002833)
	want := "lean skipped a step for 10 of 14 personas. " +
		"For those it used 30% fewer tokens (95% interval 28 to 32), and its audit score was 1.6 lower (0.7 to 2.5 " +
		"lower). Over all 14, with the 4 routed alike,"
	if !strings.HasPrefix(c.Sentence, want) {
		t.Errorf("the sentence is %q", c.Sentence)
	}
	if got := c.Contrasts[0].Headline; got != "Where it skipped, lean used 30% fewer tokens, with a lower audit score" {
		t.Errorf("the headline is %q", got)
	}
	if k := c.Contrasts[0]; k.Worse != 9 || k.Same != 1 || k.Better != 0 || k.Worst[0].Persona != "p8" ||
		k.Worst[0].Run != "x-34" || k.NoWorse.Shown {
		t.Errorf("the contrast is %+v", k)
	}
}

func TestRepeatCountsOnlyWhereBothSidesAreKnown(t *testing.T) {
	c := compared(t, 3, 2, 2, func(persona, repeat, arm int) outcome {
		o := outcome{tokens: float64(100 + 900*repeat), score: 50, fails: persona == 0 && repeat == 1 && arm == 1}
		if persona == 1 && arm == 0 {
			o.score = math.NaN()
		}
		return o
	})
	near(t, "the difference in tokens", c.Difference("lean", measure.TotalTokens, All).Mean, 0)
	if d := c.Difference("lean", measure.AuditScore, All); d.Personas != 2 || d.Unknown != 1 || c.Pipelines[1].Runs.Failed != 1 ||
		c.CostQuality.Personas != 2 {
		t.Errorf("the score differs by %+v", d)
	}
}

func TestOneGroupUnderTwoNamesIsOneTest(t *testing.T) {
	c := compared(t, 10, 1, 2, func(persona, _, arm int) outcome {
		return outcome{tokens: float64(100 - arm*(50+persona)), score: sleep[arm][persona], skips: arm == 1}
	})
	if c.Methods.Tests != 2 {
		t.Errorf("%d tests are corrected for", c.Methods.Tests)
	}
	tokens := c.Difference("lean", measure.TotalTokens, All)
	near(t, "the smallest p's factor", new(*tokens.PHolm / *tokens.P), 2)
}

func TestRuleIsChargedForItsRouterOnEveryPersona(t *testing.T) {
	c := compared(t, 10, 1, 2, func(persona, _, arm int) outcome {
		if arm == 0 {
			return outcome{tokens: 1000}
		}
		if persona < 2 {
			return outcome{tokens: 700 + 100, router: 100, skips: true}
		}
		return outcome{tokens: 1000 + 100, router: 100}
	})
	near(t, "the net saving", c.Rules[0].NetSaved, 2*300-10*100)
}

func TestRuleIsNotQuietlyChargedForOtherSteps(t *testing.T) {
	for _, also := range [][]string{nil, {"reviewer"}} {
		c := compared(t, 4, 1, 2, func(_, _, arm int) outcome {
			if arm == 0 {
				return outcome{tokens: 1000}
			}
			return outcome{tokens: 1200, skips: true, also: also}
		})
		warned := slices.ContainsFunc(c.Cautions, func(caution Caution) bool { return caution.Kind == "other_steps" })
		if got := c.Rules[0].OtherSteps; !slices.Equal(got, also) || warned != (also != nil) {
			t.Errorf("with %v, the other steps are %v, and the caution is %v", also, got, warned)
		}
	}
}

func TestRuleThatSkipsOnlyTheUnharmedBeatsChance(t *testing.T) {
	c := compared(t, 40, 1, 3, func(persona, _, arm int) outcome {
		o := outcome{tokens: 1000, score: 90, skips: arm == 2 || arm == 1 && persona < 10}
		if o.skips {
			o.tokens = 600
		}
		if o.skips && persona >= 20 {
			o.score = 70
		}
		return o
	})
	i := slices.IndexFunc(c.Thresholds.Rules, func(p Policy) bool { return p.Label == "lean" })
	policy := c.Thresholds.Rules[i]
	near(t, "always", &c.Thresholds.Always.Quality, -10)
	near(t, "the saving", &policy.Saved, 0.1)
	near(t, "at random", &policy.AtRandom, -2.5)
	if policy.Quality != 0 || policy.OverRandom.Low <= 0 {
		t.Errorf("the policy is %+v", policy)
	}
	if points := c.CostQuality.Points; points[0].Frontier || !points[1].Frontier || !points[2].Frontier {
		t.Errorf("the points are %+v", points)
	}
}

func TestRandomRuleBeatsChanceAboutOneTimeInTwenty(t *testing.T) {
	const studies = 4000
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	for range studies {
		var w whatIf
		for range 60 {
			w.personas = append(w.personas, []trial{{effort: 1, quality: -3 + 5*random.NormFloat64()}})
		}
		if ci := w.policy("", func([]*Row) bool { return random.Float64() < 0.3 }).OverRandom; ci.Low > 0 || ci.High < 0 {
			found++
		}
	}
	if rate := float64(found) / studies; rate < 0.035 || rate > 0.065 {
		t.Errorf("a random rule differs from chance in %v of the studies", rate)
	}
}

func TestAnyRunsGiveJSONAndCountsThatAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.SampledFrom([]float64{0, 0.1, 50, 100, math.NaN()})
		personas, repeats := rapid.IntRange(1, 5).Draw(t, "personas"), rapid.IntRange(1, 2).Draw(t, "repeats")
		c := compared(t, personas, repeats, rapid.IntRange(1, 3).Draw(t, "arms"), func(_, _, arm int) outcome {
			return outcome{
				tokens: value.Draw(t, "tokens"), score: value.Draw(t, "score"),
				fails: rapid.IntRange(0, 5).Draw(t, "fails") == 5,
				skips: arm == 2 || arm == 1 && rapid.Bool().Draw(t, "skips"),
			}
		})
		text, err := json.Marshal(c)
		if err != nil || strings.Contains(string(text), "NaN") || strings.Contains(string(text), "%!") {
			t.Fatalf("%v in %s", err, text)
		}
		for _, p := range c.Pipelines {
			if p.Runs.Measured()+p.Runs.Failed != personas*repeats {
				t.Fatalf("the runs are %+v", p.Runs)
			}
		}
		for _, k := range c.Contrasts {
			charted := 0
			for _, bin := range k.Spread {
				charted += bin.Personas
			}
			if n := c.Difference(k.Pipeline, measure.AuditScore, k.Among).Personas; k.Better+k.Same+k.Worse != n || charted != n {
				t.Fatalf("%d personas are in %+v", n, k)
			}
		}
	})
}

func TestScoreOfZeroIsShown(t *testing.T) {
	c := compared(t, 2, 1, 2, func(_, _, _ int) outcome { return outcome{} })
	if !c.Measure(measure.AuditScore).Shown || c.Measure(measure.TotalTokens).Shown {
		t.Errorf("the measures are %+v", c.Measures)
	}
}
