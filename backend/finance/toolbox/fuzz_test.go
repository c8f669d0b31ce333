package toolbox

import (
	"encoding/json"
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/reader"
	"turnout/backend/linetool"
	"turnout/backend/pipeline/expr"
)

const oneHeuristic = "- {id: emergency_fund, name: Fund, formula: Keep cash., when: working && cash < 2000}\n"

func FuzzHeuristicsAreUsableOrRefusedAsBadInput(f *testing.F) {
	f.Add(oneHeuristic)
	f.Add("- &a {id: x, when: 1}\n- *a\n-\n")
	f.Add(strings.Repeat(oneHeuristic, maxHeuristics+1))
	profile := reader.Read(teacher)
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := loadHeuristics(text)
		if err == nil {
			_, _ = rules.baseline(profile, financetest.Setting()) // a rule may fail, but not panic
		} else if fault.CodeOf(err) != fault.Invalid {
			t.Fatal(err)
		}
		if err == nil && len(rules) > maxHeuristics {
			t.Fatalf("%d rules were loaded", len(rules))
		}
	})
}

func FuzzAToolAnswersAnyLineWithJSONOrAnError(f *testing.F) {
	setting := financetest.Setting()
	toolbox, err := New(map[string]string{heuristicsFile: oneHeuristic}, setting)
	if err != nil {
		f.Fatal(err)
	}
	profile := reader.Read(teacher)
	alone, _ := json.Marshal(profile)
	both, _ := json.Marshal(map[string]any{"profile": profile, "plan": finance.Optimize(profile, nil, setting)})
	for i := range toolbox.Tools {
		for _, line := range []string{
			string(alone), string(both), `{"profile":{"debts":[{"balance":1e308}]},"plan":{"budget":[null]}}`,
			`{"year":2026,"filing_status":"single","age":31,"wages":1e308,"self_employment_income":1e308}`,
			`{"stocks_percent":50,"years":30,"withdrawal_percent":4,"first_year":1926,"last_year":1995}`,
		} {
			f.Add(uint8(i), []byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, line []byte) {
		chosen := toolbox.Tools[int(which)%len(toolbox.Tools)]
		tool := must(linetool.Find(expr.Tools{chosen}, chosen.Name))
		result, err := tool.Call(line)
		if _, unwritable := json.Marshal(result); unwritable != nil ||
			err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Fatalf("%s: %v, %v", tool.Name, err, unwritable)
		}
	})
}
