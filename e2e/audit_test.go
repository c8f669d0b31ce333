package e2e

import (
	"testing"

	"turnout/backend/finance/toolbox"
)

func TestACorrectedIncomeIsNotReportedAsInvented(t *testing.T) {
	t.Parallel()
	c := newUser(t).serve()
	first := c.finish("POST /api/runs", `{"text":"`+nurse+`"}`)
	corrected := c.finish("POST /api/runs/"+first.ID+"/fork", `{"edits":{"persona_profiler":{"incomes":[
		{"earner":"self","kind":"wages","amount":123000,"per":"year","hours_per_week":null,"after_tax":false,"quote":""}]}}}`)
	if *corrected.Audit.Score != 100 || len(toolbox.ReadAudit(corrected.Audit.JSON).Findings) > 0 {
		t.Errorf("%+v", corrected.Audit)
	}
	mustContain(t, string(corrected.Outputs["persona_profiler"]), `"annual_gross_income":123000`)
}
