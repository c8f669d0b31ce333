package blind

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func prose(text string) *Result {
	result, _ := json.Marshal(text)
	return new(FromJSON(result))
}

func TestBlindingRemovesWhatRevealsAPipelineAndNothingElse(t *testing.T) {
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
		result := prose(c.text)
		Blind([]Pipeline{
			{
				Results: []*Result{result, prose("A simple plan.")}, Secrets: []string{"hierarchical"},
				Names: []string{"critic agent"},
			},
			{Results: []*Result{prose("Be simple.")}, Names: []string{"simple", "lean"}},
		})
		if got := result.Sheet.String(); got != c.want {
			t.Errorf("%q became %q, not %q", c.text, got, c.want)
		}
	}
}

func TestAShortNameThatOnePipelineKeepsUsingIsWithheld(t *testing.T) {
	first := prose("Save. Yours, Alpha.")
	Blind([]Pipeline{
		{Results: []*Result{first, prose("Alpha says spend.")}, Names: []string{"alpha"}}, {Results: []*Result{prose("Save.")}},
	})
	if got := first.Sheet.String(); got != "Save." {
		t.Error(got)
	}
}

func TestAFieldThatOnlyOnePipelineHasIsWithheld(t *testing.T) {
	a := FromJSON([]byte(`{"next_steps": ["Save", {"amount": 5, "verdict": {"is": "pass"}}],
		"critique": "Bold", "audit": {"score": 9}, "note": null}`))
	b := FromJSON([]byte(`{"next_steps": ["Spend"], "audit": {"score": 3}}`))
	withheld := Blind([]Pipeline{{Results: []*Result{&a}}, {Results: []*Result{&b}}})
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
		results := []*Result{prose(text), new(FromJSON([]byte(text)))}
		Blind([]Pipeline{{Results: results, Secrets: []string{"hierarchical"}}})
		for _, result := range results {
			if Mentions(strings.ToLower(result.Sheet.String()), "hierarchical") {
				t.Errorf("%q shows as %q", text, result.Sheet)
			}
		}
	})
}
