package blind

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"turnout/backend/finance"
)

func prose(text string) *Draft {
	result, _ := json.Marshal(text)
	return new(FromResult(result))
}

func TestDeviationsNeverMakeTwoPlansDiffer(t *testing.T) {
	money := func(amount float64) string { return fmt.Sprint("$", amount) }
	plan := finance.Plan{
		Summary: "Pay the card.", Budget: []finance.Line{{Category: "Rent", Share: 1, MonthlyAmount: new(900.0)}},
	}
	bare := FromPlan(plan, money).Sheet
	plan.Deviations, plan.Summary = []finance.Deviation{{Change: "Sooner"}}, " Pay  the card.\n"
	if !bare.Equal(FromPlan(plan, money).Sheet) {
		t.Error("deviations or spaces show")
	}
	plan.Budget[0].MonthlyAmount = new(901.0)
	if bare.Equal(FromPlan(plan, money).Sheet) {
		t.Error("another amount does not show")
	}
}

func TestBlindingTakesOutWhatTellsAndNothingElse(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"Save first. As GPT-6, I agree. Then invest.", "Save first. Then invest."},
		{"Save first. The Hierarchical run did so.", "Save first."},
		{"Save $1.50 a day. Unlike the baseline, it lasts.", "Save $1.50 a day."},
		{"Save.\n## Deviations from the rules\n- Less cash\n## Next\n1. Invest", "Save.\nNext\nInvest"},
		{"Save.\nChanges from the baseline:\n- Less cash", "Save."},
		{
			"Keep it simple. Your baseline costs are low. Visit Egypt.",
			"Keep it simple. Your baseline costs are low. Visit Egypt.",
		},
		{"Plan for lean months. Ask an agent. The lean pipeline agrees.", "Plan for lean months. Ask an agent."},
		{"Save. The critic agent was skipped.", "Save."},
		{
			"# Your plan\n## Debts\n**Pay** the card.\n---\n**Start today.**",
			"Your plan\nDebts\nPay the card.\nStart today.",
		},
	} {
		draft := prose(c.text)
		Blind([]Maker{
			{
				Drafts: []*Draft{draft, prose("A simple plan.")}, Secrets: []string{"hierarchical"},
				Names: []string{"critic agent"},
			},
			{Drafts: []*Draft{prose("Be simple.")}, Names: []string{"simple", "lean"}},
		})
		if got := draft.Sheet.String(); got != c.want {
			t.Errorf("%q became %q, not %q", c.text, got, c.want)
		}
	}
}

func TestAShortNameThatOnePipelineKeepsUsingIsWithheld(t *testing.T) {
	first := prose("Save. Yours, Alpha.")
	Blind([]Maker{
		{Drafts: []*Draft{first, prose("Alpha says spend.")}, Names: []string{"alpha"}}, {Drafts: []*Draft{prose("Save.")}},
	})
	if got := first.Sheet.String(); got != "Save." {
		t.Error(got)
	}
}

func TestAFieldThatOnlyOnePipelineHasIsWithheld(t *testing.T) {
	a := FromResult([]byte(`{"next_steps": ["Save", {"amount": 5, "verdict": "pass"}], "critique": "Bold", "audit": {"score": 9}, "note": null}`))
	b := FromResult([]byte(`{"next_steps": ["Spend"], "audit": {"score": 3}}`))
	withheld := Blind([]Maker{{Drafts: []*Draft{&a}}, {Drafts: []*Draft{&b}}})
	if got := a.Sheet.String(); got != "Next steps\nSave\nAmount\n5" || len(withheld) != 3 {
		t.Errorf("shown %q, withheld %q", got, withheld)
	}
}

func TestWordingThatOnePipelineKeepsUsingIsReported(t *testing.T) {
	plans := make([][]Sheet, 2)
	for _, topic := range []string{"rent", "cards", "pensions", "cars"} {
		plans[0] = append(plans[0], prose("Look at your "+topic+". By rule of thumb, save.").Sheet)
		plans[1] = append(plans[1], prose("Look at your "+topic+". Save.").Sheet)
	}
	if got := fmt.Sprint(Giveaways(plans)); got != "[[{by rule of thumb 4}] []]" {
		t.Error(got)
	}
}

func FuzzNoSecretSurvivesBlinding(f *testing.F) {
	f.Add("# Plan\n- **hier**archical. Save.\n1. x")
	f.Add(`{"hierarchical": [1, {"a": "Hierarchical"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		drafts := []*Draft{prose(text), new(FromResult([]byte(text)))}
		Blind([]Maker{{Drafts: drafts, Secrets: []string{"hierarchical"}}})
		for _, draft := range drafts {
			if Mentions(strings.ToLower(draft.Sheet.String()), "hierarchical") {
				t.Errorf("%q shows as %q", text, draft.Sheet)
			}
		}
	})
}
