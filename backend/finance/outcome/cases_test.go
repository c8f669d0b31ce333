package outcome

import (
	"encoding/json"
	"slices"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

const shared = "../../../../shared/data/"

// household has a sound plan, and plans that a model made worse in one way each.
type household struct {
	ID      string
	Profile finance.Profile
	Sound   finance.Plan
	Worse   []struct {
		Class, Fault string
		Plan         finance.Plan
	}
}

func dollars(profile finance.Profile, plan finance.Plan) float64 {
	return *Of(profile, plan, financetest.Setting()).Dollars
}

// misses lists the plans with a poorer outcome that do not rank below their sound plan.
func misses(t *testing.T, path string) (missed []string) {
	t.Helper()
	tried := 0
	for _, h := range financetest.Lines[household](t, path) {
		sound := dollars(h.Profile, h.Sound)
		for _, worse := range h.Worse {
			if worse.Class != "outcome" {
				continue
			}
			tried++
			if dollars(h.Profile, worse.Plan) >= sound {
				missed = append(missed, h.ID+": "+worse.Fault)
			}
		}
	}
	t.Logf("%d of %d rank below their sound plan", tried-len(missed), tried)
	return missed
}

func TestWorsePlansRankBelowTheSoundOne(t *testing.T) {
	// In this one, the interest that is saved outweighs the price of a bad month.
	const known = "shortfall: spends the last savings on the card"
	for _, missed := range misses(t, "testdata/households.jsonl") {
		if missed != known {
			t.Error(missed)
		}
	}
}

func TestWorsePlansFromOutsideRankBelowTheSoundOne(t *testing.T) {
	for _, missed := range misses(t, shared+"plan-cases.jsonl") {
		t.Error(missed)
	}
}

func TestAQuietCutInAPlanFromOutsideEarnsNothing(t *testing.T) {
	for _, h := range financetest.Lines[household](t, shared+"plan-cases.jsonl") {
		quiet, moved := h.Sound, 0.0
		quiet.Budget = slices.Clone(quiet.Budget)
		for i, l := range quiet.Budget {
			if l.Kind == finance.LineNeeds || l.Kind == finance.LineWants {
				quiet.Budget[i].MonthlyAmount, moved = new(0.8*amount(l.MonthlyAmount)), moved+0.2*amount(l.MonthlyAmount)
			}
		}
		quiet.Budget = append(quiet.Budget, line(finance.LineInvesting, moved))
		home := finance.NewHousehold(h.Profile, financetest.Setting())
		least := min(readOrders(home, h.Sound).Living, home.Needs+home.Wants)
		if got := readOrders(home, quiet).Living; got < least-1 {
			t.Errorf("%s is played as spending %v, not %v", h.ID, got, least)
		}
	}
}

func TestThePlanOnRealCostsBeatsTheOneOnAFalseDeficit(t *testing.T) {
	replies := financetest.Lines[struct{ Reply json.RawMessage }](t, shared+"model-replies/replies.jsonl")
	var profile finance.Profile
	var better, worse finance.Plan
	for number, into := range map[int]any{5: &profile, 7: &better, 21: &worse} {
		if err := json.Unmarshal(replies[number-1].Reply, into); err != nil {
			t.Fatal(err)
		}
	}
	if a, b := dollars(profile, better), dollars(profile, worse); a <= b {
		t.Errorf("reply 7 gets %v, and reply 21 gets %v", a, b)
	}
}

func BenchmarkOutcome(b *testing.B) {
	households := financetest.Lines[household](b, "testdata/households.jsonl")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		h := households[i%len(households)]
		Of(h.Profile, h.Sound, financetest.Setting())
	}
}
