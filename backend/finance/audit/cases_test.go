package audit_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

// writtenCase is a household with a sound plan, and the same plan with one fault at a time.
type writtenCase struct {
	id    string
	sound example
	worse map[string]example // by fault
}

// adviserCases reads twelve households that a model wrote in an adviser's own words. A fault is a list of pairs of
// texts, each to be replaced by the next.
func adviserCases(t testing.TB) (cases []writtenCase) {
	type line struct {
		ID      string
		Profile finance.Profile
		Sound   json.RawMessage
		Worse   []struct {
			Fault string
			Edits []string
		}
	}
	for _, l := range financetest.Lines[line](t, "testdata/advisers.jsonl") {
		read := func(planJSON string) example {
			plan := parse[finance.Plan](planJSON)
			for i, given := range plan.Budget {
				plan.Budget[i].Share = math.Round(1000**given.MonthlyAmount/total(&plan)) / 1000
			}
			return example{profile: l.Profile, plan: plan}
		}
		c := writtenCase{l.ID, read(string(l.Sound)), map[string]example{}}
		for _, worse := range l.Worse {
			c.worse[worse.Fault] = read(strings.NewReplacer(worse.Edits...).Replace(string(l.Sound)))
		}
		cases = append(cases, c)
	}
	return cases
}

func sharedCases(t testing.TB) (cases []writtenCase) {
	type line struct {
		ID      string
		Profile finance.Profile
		Sound   finance.Plan
		Worse   []struct {
			Class, Fault string
			Plan         finance.Plan
		}
	}
	for _, l := range financetest.Lines[line](t, "../../../../shared/data/plan-cases.jsonl") {
		c := writtenCase{l.ID, example{profile: l.Profile, plan: l.Sound}, map[string]example{}}
		for _, worse := range l.Worse {
			if worse.Class == "arithmetic" {
				c.worse[worse.Fault] = example{profile: l.Profile, plan: worse.Plan}
			}
		}
		cases = append(cases, c)
	}
	return cases
}

func TestAWrittenPlanHasNoErrorAndOutranksItsFaultyCopies(t *testing.T) {
	for name, read := range map[string]func(testing.TB) []writtenCase{"advisers": adviserCases, "shared": sharedCases} {
		t.Run(name, func(t *testing.T) {
			for _, c := range read(t) {
				sound := c.sound.check()
				if len(errorsOf(sound)) > 0 || *sound.Score < 90 {
					t.Errorf("%s: %s", c.id, text(sound))
				}
				for fault, worse := range c.worse {
					if report := worse.check(); *report.Score >= *sound.Score {
						t.Errorf("%s, %s: %s", c.id, fault, text(report))
					}
				}
			}
		})
	}
}

func TestAPlainFaultIsAnErrorOfItsOwnCheck(t *testing.T) {
	want := map[string]string{
		"food is left out beside an open cut": "spending",
		"the buffer is gone":                  "buffer", "income before tax is spent": "tax", "retirement is four years early": "dates",
		"the summary and actions are general": "substance",
	}
	for _, c := range adviserCases(t) {
		for fault, worse := range c.worse {
			if report := worse.check(); !strings.Contains(failedChecks(report), want[fault]) {
				t.Errorf("%s: want %s, got %s", fault, want[fault], text(report))
			}
			delete(want, fault)
		}
	}
	if len(want) > 0 {
		t.Errorf("no case has these faults: %v", want)
	}
}

func TestAGoalThatIsOutOfReachNeedsNoDate(t *testing.T) {
	e := example{
		profile: parse[finance.Profile](`{"monthly_take_home":4000,"monthly_spending":3900,"cash_savings":9000,"debts":[],
			"goals":[{"kind":"other","amount":24000,"in_years":1,"quote":"a boat"}]}`),
		plan: worded(parse[finance.Plan](`{"monthly_take_home":4000,"emergency_fund":9000,"budget":[
			{"category":"Living","kind":"needs","share":0.975,"monthly_amount":3900},
			{"category":"Boat","kind":"goal","share":0.025,"monthly_amount":100,"goal":0}],
			"goals":[{"goal":0,"name":"Boat","target":24000,"reachable":false,"remedy":"Rent one."}]}`)),
	}
	if report := e.check(); *report.Score != 100 {
		t.Error(text(report))
	}
}

func TestTheOrderOfAProfilesDebtsAndGoalsChangesNoScore(t *testing.T) {
	for _, c := range adviserCases(t) {
		turned := c.sound
		turned.profile = parse[finance.Profile](text(turned.profile))
		slices.Reverse(turned.profile.Debts)
		slices.Reverse(turned.profile.Goals)
		if report := turned.check(); *report.Score != *c.sound.check().Score {
			t.Errorf("%s: %s", c.id, text(report))
		}
	}
}

func BenchmarkCheckAWrittenPlan(b *testing.B) {
	cases := adviserCases(b)
	for i := 0; b.Loop(); i++ {
		cases[i%len(cases)].sound.check()
	}
}
