package plandoc_test

import (
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/plandoc"
	"turnout/backend/report"
	"turnout/backend/report/number"
	"turnout/backend/study/blind"
)

func documentOf(plan finance.Plan) report.Document {
	var document report.Document
	document.Add(plandoc.Plan(plan, func(amount float64) string { return "£" + number.Fixed(amount, 0) })...)
	return document
}

func TestEveryReaderSeesTheShortfallTheEmergencyFundAndTheRemedies(t *testing.T) {
	document := documentOf(finance.Plan{
		MonthlyShortfall: new(321.0), EmergencyFund: new(9700.0),
		Goals: []finance.GoalPlan{{Name: "A home", Reachable: new(false), Remedy: new("Wait two more years.")}},
	})
	var page strings.Builder
	if err := report.WriteHTML(&page, []report.Document{document}); err != nil {
		t.Fatal(err)
	}
	for reader, text := range map[string]string{
		"the terminal": document.Terminal(), "HTML": page.String(), "a sheet": blind.FromDocument(document).Sheet.String(),
	} {
		for _, want := range []string{
			"Drawn from savings", "£321", "Emergency fund", "£9,700", "not in time", "Wait two more years.",
		} {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", reader, want, text)
			}
		}
	}
}

func TestDeviationsNeverMakeTwoPlansDiffer(t *testing.T) {
	sheetOf := func(plan finance.Plan) blind.Sheet { return blind.FromDocument(documentOf(plan)).Sheet }
	plan := finance.Plan{
		Summary: "Pay the card.", Budget: []finance.Line{{Category: "Rent", Share: 1, MonthlyAmount: new(900.0)}},
	}
	bare := sheetOf(plan)
	if got, want := bare.String(), "Pay the card.\nEach month\nRent\n£900 · 100%"; got != want {
		t.Errorf("the sheet reads %q, want %q", got, want)
	}
	plan.Deviations, plan.Summary = []finance.Deviation{{Change: "Sooner"}}, " Pay  the card.\n"
	if !bare.Equal(sheetOf(plan)) {
		t.Error("deviations or spaces show")
	}
	plan.Budget[0].MonthlyAmount = new(901.0)
	if bare.Equal(sheetOf(plan)) {
		t.Error("another amount does not show")
	}
}
