package finance_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/expr-lang/expr"
	"go.yaml.in/yaml/v4"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

type heuristic struct{ ID, Name, Formula, When, Misleads, Source string }

func heuristics(t *testing.T) (rules []heuristic) {
	t.Helper()
	text, err := os.ReadFile("../../prompts/heuristics.yaml")
	if err == nil {
		err = yaml.Load(text, &rules, yaml.WithKnownFields())
	}
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// applying lists the heuristics that hold for a profile. One that reads an unknown fact fails to evaluate and is
// left out, so the list may be too short but never too long.
func applying(t *testing.T, p finance.Profile) (ids []string) {
	t.Helper()
	var facts map[string]any
	if err := json.Unmarshal([]byte(encode(t, p.Situation())), &facts); err != nil {
		t.Fatal(err)
	}
	for _, rule := range heuristics(t) {
		if held, err := expr.Eval(rule.When, facts); err == nil && held == true {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

func TestEveryHeuristicIsWrittenOutInTheBaseline(t *testing.T) {
	var ids []string
	for _, rule := range heuristics(t) {
		ids = append(ids, rule.ID)
		plan := finance.Baseline(finance.Profile{}, []string{rule.ID, "no_such_rule"}, financetest.Setting())
		if len(plan.Actions) != 1 ||
			slices.Contains([]string{rule.Name, rule.Formula, rule.When, rule.Misleads, rule.Source}, "") {
			t.Errorf("%+v gives %+v", rule, plan.Actions)
		}
	}
	if !slices.Equal(ids, financetest.Heuristics()) {
		t.Errorf("the ids are %v", ids)
	}
}

func TestAnyoneWithAJobHasThreeHeuristics(t *testing.T) {
	for _, text := range []string{
		`{"employee":true}`, `{"gig_worker":true}`, `{"employee":true,"retired":true}`,
		`{"self_employed":true,"retired":true,"country":"FR"}`,
		`{"incomes":[{"kind":"wages"}]}`, `{"age":31,"annual_gross_income":85000,"gig_worker":false}`,
	} {
		if ids := applying(t, profile(t, text)); len(ids) < 3 {
			t.Errorf("%s: only %v", text, ids)
		}
	}
}

func TestFewHeuristicsApplyWithoutWork(t *testing.T) {
	for text, want := range map[string][]string{
		`{}`: nil,
		`{"age":19,"annual_gross_income":0,"debts":[{"kind":"student"}]}`:  {"student_loan_cap"},
		`{"age":74,"retired":true,"annual_gross_income":40800,"debts":[]}`: {"emergency_fund"},
		`{"age":72,"retired":true,"annual_gross_income":40800,"retirement_savings":1}`: {
			"emergency_fund", "age_in_stocks", "rule_of_72", "withdraw_4",
		},
	} {
		if got := applying(t, profile(t, text)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
