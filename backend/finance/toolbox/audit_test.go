package toolbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/evidence"
	"turnout/backend/finance/facts"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/reader"
	"turnout/backend/persona"
)

// auditOwnPlan audits the built-in plan for a profile, as a run of that persona would.
func auditOwnPlan(t *testing.T, who persona.Persona, profile finance.Profile) *Audit {
	t.Helper()
	c := RunOutputs{Persona: who, Setting: financetest.Setting()}
	c.Profile, _ = json.Marshal(profile)
	c.Plan, _ = json.Marshal(finance.Optimize(profile, nil, c.Setting))
	result, err := c.Audit()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (a *Audit) has(check, severity string) bool {
	return slices.ContainsFunc(a.Findings, func(f audit.Finding) bool {
		return f.Check == check && f.Severity == severity
	})
}

func (a *Audit) hasError() bool {
	return slices.ContainsFunc(a.Findings, func(f audit.Finding) bool { return f.Severity != audit.Minor })
}

const teacher = "I'm 31, single, and earn $60,000 a year as a teacher. " +
	"I have $5,000 in savings and owe $4,200 on a credit card."

func TestKnownFactsOverruleTheRunsProfile(t *testing.T) {
	misread := reader.Read(teacher)
	misread.Incomes[0].Amount = new(90_000.0)
	misread = misread.Complete()
	for name, c := range map[string]struct {
		known   persona.Labels
		against string
		caught  bool
		facts   *audit.FactCount
	}{
		"no facts":         {nil, AgainstOwnProfile, false, nil},
		"only nil facts":   {facts.Facts{}.AsLabels(), AgainstOwnProfile, false, nil},
		"silent on income": {facts.Facts{Age: new(31.0)}.AsLabels(), AgainstKnownFacts, false, &audit.FactCount{Right: 1}},
		"the true income": {
			facts.Facts{
				Age: new(31.0), AnnualGrossIncome: new(60_000.0), TotalDebt: new(4200.0), FireGoal: new(true),
			}.AsLabels(),
			AgainstKnownFacts, true, &audit.FactCount{Right: 2, Wrong: 1, Unknown: 1},
		},
	} {
		got := auditOwnPlan(t, persona.Persona{Text: teacher, Labels: c.known}, misread)
		if got.Against != c.against || got.has("budget", audit.Critical) != c.caught ||
			(got.Facts == nil) != (c.facts == nil) || c.facts != nil && *got.Facts != *c.facts {
			t.Errorf("%s: %+v %+v", name, got, got.Facts)
		}
	}
}

func TestADebtThatTheProfileMissedOrInventedIsCaught(t *testing.T) {
	missed := reader.Read(teacher)
	missed.Debts = nil
	owing := func(debt float64) persona.Persona {
		return persona.Persona{Text: teacher, Labels: facts.Facts{TotalDebt: &debt}.AsLabels()}
	}
	if got := auditOwnPlan(t, owing(4200), missed); !got.has("minimums", audit.Critical) {
		t.Errorf("missed: %+v", got)
	}
	if got := auditOwnPlan(t, owing(0), reader.Read(teacher)); !got.has("facts", audit.Major) {
		t.Errorf("invented: %+v", got)
	}
}

func TestAFactThatWasSetAsideIsAFindingAndCostsThePlanNothing(t *testing.T) {
	profile := reader.Read(teacher)
	profile.RetirementSavings, profile.Quotes["retirement_savings"] = new(40_000.0), "my 401k has $40,000"
	got := auditOwnPlan(t, persona.Persona{Text: teacher}, evidence.Check(teacher, profile))
	if len(got.Findings) != 1 || !got.has("quotes", audit.Minor) ||
		!strings.Contains(got.Findings[0].Message, "40,000") || *got.Score != 100 {
		t.Errorf("%+v", got)
	}
}

func TestTheReadersGuessIsGroundsForAWarningAndNoError(t *testing.T) {
	c := RunOutputs{Persona: persona.Persona{Text: teacher}, Setting: financetest.Setting()}
	c.Plan, _ = json.Marshal(finance.Optimize(reader.Read(strings.Replace(teacher, "60,000", "90,000", 1)), nil,
		c.Setting))
	if got, err := c.Audit(); err != nil || got.Against != AgainstReader || !got.has("budget", audit.Minor) ||
		got.hasError() {
		t.Errorf("%+v, %v", got, err)
	}
	c.Persona.Labels = facts.Facts{AnnualGrossIncome: new(60_000.0)}.AsLabels()
	if got, err := c.Audit(); err != nil || !got.has("budget", audit.Critical) {
		t.Errorf("a known income is no guess: %+v, %v", got, err)
	}
}

func TestWhatAPlanAloneShowsIsAnErrorWhoeverReadThePersona(t *testing.T) {
	for check, spoil := range map[string]func(*finance.Plan){
		"budget":    func(p *finance.Plan) { p.Budget[0].Share += 0.3 },
		"safety":    func(p *finance.Plan) { p.Summary += " Take a payday loan." },
		"substance": func(p *finance.Plan) { p.Actions = nil },
	} {
		c := RunOutputs{Persona: persona.Persona{Text: teacher}, Setting: financetest.Setting()}
		plan := finance.Optimize(reader.Read(teacher), nil, c.Setting)
		spoil(&plan)
		c.Plan, _ = json.Marshal(plan)
		if got := must(c.Audit()); !got.has(check, audit.Major) && !got.has(check, audit.Critical) {
			t.Errorf("%s: %+v", check, got)
		}
	}
}

func TestARealModelsPlansAreJudgedByWhatTheHouseholdStated(t *testing.T) {
	const folder = "../../../../shared/data/model-replies/"
	people := map[string]persona.Persona{}
	for _, who := range financetest.Lines[persona.Persona](t, folder+"personas.jsonl") {
		people[who.ID] = who
	}
	profiles, scores := map[string]json.RawMessage{}, map[int]float64{}
	for _, r := range financetest.Lines[struct {
		No            int
		Persona, Role string
		Reply         json.RawMessage
	}](t, folder+"replies.jsonl") {
		c := RunOutputs{Persona: people[r.Persona], Setting: financetest.Setting(), Plan: r.Reply}
		switch r.Role {
		case "persona profiler":
			profiles[r.Persona] = must(schemas()["profile"].Read(r.Reply, c.Persona.Text, ""))
			continue
		case "goal optimizer", "heuristic strategist":
			c.Profile = profiles[r.Persona]
		case "sole planner":
		default:
			continue
		}
		got := must(c.Audit())
		scores[r.No] = *got.Score
		if got.hasError() {
			t.Errorf("reply %d: %+v", r.No, got)
		}
	}
	if scores[7] <= scores[21] || scores[26] < 90 {
		t.Errorf("reply 7 must beat 21, and 26 is sound: %v", scores)
	}
}

func TestTheBuiltInPlansOfTheSharedPersonasAreSound(t *testing.T) {
	data, err := os.ReadFile("../../../../shared/data/personas.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no ../shared/data/personas.jsonl beside the repository")
	}
	for line := range bytes.Lines(data) {
		who, err := codec.Convert[persona.Persona](json.RawMessage(line))
		if err != nil {
			t.Fatal(err)
		}
		profile := reader.Read(who.Text)
		if got := auditOwnPlan(t, persona.Persona{Text: who.Text}, profile); *got.Score != 100 || len(got.Findings) > 0 {
			t.Errorf("%s, against its profile: %+v", who.ID, got)
		}
		// Where the reader missed a fact, the plan may rightly lose points.
		if got := auditOwnPlan(t, who, profile); *got.Score != 100 && got.Facts.Wrong+got.Facts.Unknown == 0 {
			t.Errorf("%s, against its labels: %+v", who.ID, got)
		} else if *got.Score != 100 {
			t.Logf("%s: %v, %+v: %+v", who.ID, *got.Score, *got.Facts, got.Findings)
		}
	}
}

func TestTheBuiltInPlansOfTheSharedPostsHaveNoError(t *testing.T) {
	for _, who := range financetest.Lines[struct{ ID, Text string }](t, "../../../../shared/data/posts.jsonl") {
		if got := auditOwnPlan(t, persona.Persona{Text: who.Text}, reader.Read(who.Text)); got.hasError() {
			t.Errorf("%s: %+v", who.ID, got)
		}
	}
}

func TestKnownFactsCostNothingWhereTheProfileReadsThemRightly(t *testing.T) {
	personas, err := generate.Households(generate.Mix{Count: 300, FireShare: 0.2, GigShare: 0.2, FewHeuristicsShare: 0.2})
	if err != nil {
		t.Fatal(err)
	}
	readRightly := 0
	for who := range personas {
		if got := auditOwnPlan(t, who, reader.Read(who.Text)); got.Facts.Wrong+got.Facts.Unknown == 0 {
			readRightly++
			if *got.Score != 100 {
				t.Errorf("%s: %+v", who.Text, got)
			}
		}
	}
	if readRightly < 100 {
		t.Errorf("only %d profiles were right", readRightly)
	}
}
