package toolbox_test

import (
	"encoding/json"
	"strings"
	"testing"

	"turnout/backend/finance/financetest"
	"turnout/backend/finance/toolbox"
	"turnout/backend/persona"
)

func outputsOn(t *testing.T, labels, profile, plan string) toolbox.RunOutputs {
	t.Helper()
	var who persona.Persona
	text := `{"id":"a","text":"I am 30, earn $60,000 a year and spend $3,000 a month.","labels":` + labels + `}`
	if err := json.Unmarshal([]byte(text), &who); err != nil {
		t.Fatal(err)
	}
	outputs := toolbox.RunOutputs{Persona: who, Setting: financetest.Setting(), Plan: json.RawMessage(plan)}
	if profile != "" {
		outputs.Profile = json.RawMessage(profile)
	}
	return outputs
}

func outcomeOf(t *testing.T, outputs toolbox.RunOutputs) *toolbox.RunOutcome {
	t.Helper()
	played, err := outputs.Outcome()
	if err != nil {
		t.Fatal(err)
	}
	return played
}

const (
	rightProfile = `{"age":30,"employee":true,"annual_gross_income":60000,"monthly_spending":3000}`
	wrongProfile = `{"age":30,"employee":true,"annual_gross_income":160000,"monthly_spending":3000}`
	rightPlan    = `{"monthly_take_home":4000,"budget":[{"category":"Living","kind":"needs","monthly_amount":3000},
		{"category":"Brokerage","kind":"investing","monthly_amount":1000}]}`
	wrongPlan = `{"monthly_take_home":9500,"budget":[{"category":"Living","kind":"needs","monthly_amount":3000},
		{"category":"Brokerage","kind":"investing","monthly_amount":6500}]}`
)

func TestAMisreadIncomeEarnsNoDollars(t *testing.T) {
	for _, labels := range []string{`{}`, `{"annual_gross_income":60000}`} {
		right := outcomeOf(t, outputsOn(t, labels, rightProfile, rightPlan))
		wrong := outcomeOf(t, outputsOn(t, labels, wrongProfile, wrongPlan))
		if *wrong.Dollars > *right.Dollars {
			t.Errorf("with %s, the misreading gets %v, and the right reading %v", labels, *wrong.Dollars, *right.Dollars)
		}
	}
}

func TestTheReadersPayDecidesNoOutcomeOfAPlanThatDisagrees(t *testing.T) {
	if agreeing := outcomeOf(t, outputsOn(t, `{}`, "", rightPlan)); agreeing.Dollars == nil {
		t.Error(agreeing.Sentence)
	}
	if disagreeing := outcomeOf(t, outputsOn(t, `{}`, "", wrongPlan)); disagreeing.Dollars != nil {
		t.Error(disagreeing.Sentence)
	}
	if settled := outcomeOf(t, outputsOn(t, `{"annual_gross_income":60000}`, "", wrongPlan)); settled.Dollars == nil {
		t.Error(settled.Sentence)
	}
}

func TestParticipantsNeverSeeTheOutcome(t *testing.T) {
	document, err := outputsOn(t, `{}`, rightProfile, rightPlan).Document(nil, false)
	if err != nil {
		t.Fatal(err)
	}
	all, _ := json.Marshal(document.Sections[len(document.Sections)-1].Lines)
	if !strings.Contains(string(all), "worse off") {
		t.Errorf("the last section has %s", all)
	}
	for _, section := range document.ParticipantSections() {
		if shown, _ := json.Marshal(section.Lines); section.Heading == "Outcome" || strings.Contains(string(shown), "worse off") {
			t.Errorf("they see %s", shown)
		}
	}
}
