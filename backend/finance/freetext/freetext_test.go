package freetext_test

import (
	"slices"
	"testing"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/freetext"
	"turnout/backend/run"
)

const today = "2027-01-03"

func setAside(statements []run.Statement) (names []string) {
	for _, s := range statements {
		if s.SetAside != "" {
			names = append(names, s.What)
		}
	}
	return names
}

func TestOnlyWhatTheTextSaysReachesThePlan(t *testing.T) {
	const text = "You take home $48,000 a year. Rent is $1,600. Food is $150 a week. Put 10% in a Roth IRA. " +
		"Pay $1,250 on the card. Stop using it."
	rent := freetext.Line{Quote: "Rent is $1,600", Category: "Rent", Kind: "needs", Amount: 1600, Per: "month"}
	plan, statements := freetext.Read(freetext.Reply{
		Summary: "All will be well.",
		Figures: []freetext.Figure{{Quote: "take home $48,000 a year", Name: "take_home", Amount: 48000, Per: "year"}},
		Budget: []freetext.Line{
			rent, rent,
			{Quote: "food is $150 a week", Category: "Food", Amount: 150, Per: "week"},
			{Quote: "Put 10% in a Roth IRA", Category: "Roth", Amount: 10, Per: "percent_of_take_home"},
			{Quote: "Save $300", Category: "Invented", Amount: 300, Per: "month"},
			{Quote: "Pay $1,250 on the card", Category: "Mended", Amount: 1350, Per: "month"},
			{Quote: "250 on the card", Category: "Cut short", Amount: 250, Per: "month"},
		},
		Debts:   []freetext.Debt{{Quote: "Clear the car loan", Name: "Car"}},
		Actions: []string{"pay $1,250 on the card. Stop using it.", "Get the match."},
	}, text, today)

	var amounts []float64
	for _, line := range plan.Budget {
		amounts = append(amounts, *line.MonthlyAmount)
	}
	if !slices.Equal(amounts, []float64{1600, 650, 400}) || *plan.MonthlyTakeHome != 4000 {
		t.Errorf("the budget is %v, of %v", amounts, *plan.MonthlyTakeHome)
	}
	if plan.Summary != "" || len(plan.Debts) != 0 || len(plan.Actions) != 1 ||
		plan.Actions[0].Title != "Pay $1,250 on the card." {
		t.Errorf("the plan is %+v", plan)
	}
	want := []string{"Summary", "Budget: Invented", "Budget: Mended", "Budget: Cut short", "Debt: Car", "Action"}
	if got := setAside(statements); !slices.Equal(got, want) {
		t.Errorf("set aside: %q", got)
	}
}

func TestADateStandsOnlyIfItsWordsGiveIt(t *testing.T) {
	for _, row := range []struct {
		words, date string
		stands      bool
	}{
		{"gone by June 2028", "2028-06", true},
		{"gone by June 2028", "2027-06", false},
		{"gone by June 2028", "2028-07", false},
		{"gone by September", "2027-09", true},
		{"gone by September", "2029-09", false},
		{"gone in 8 months", "2027-09", true},
		{"gone in 8 months", "2027-05", false},
		{"gone in 2 years", "2029-01", true},
		{"gone in 2030", "2030-12", true},
		{"pay $2030", "2030-12", false},
		{"gone by 11/2028", "2028-11", true},
		{"gone by 11/2028", "2028-01", false},
		{"gone by 06/15/2028", "2028-06", true},
		{"gone by 06/15/2028", "2028-12", false},
		{"gone soon", "2027-03", false},
		{"gone by June 2028", "June 2028", false},
	} {
		reply := freetext.Reply{Debts: []freetext.Debt{{Quote: row.words, Name: "Card", PayoffDate: &row.date}}}
		if plan, _ := freetext.Read(reply, row.words, today); (plan.Debts[0].PayoffDate != nil) != row.stands {
			t.Errorf("%q as %s: it should stand: %v", row.words, row.date, row.stands)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Rent is $1,600. Gone by May.", "is $1,6", 1600.0, "2027-05")
	f.Add("É 1e400 … 0%", "é … 0", 0.0, "")
	f.Fuzz(func(t *testing.T, text, words string, amount float64, date string) {
		plan, _ := freetext.Read(freetext.Reply{
			Budget:  []freetext.Line{{Quote: words, Amount: amount, Per: "week"}},
			Goals:   []freetext.Goal{{Quote: words, Target: &amount, Date: &date}},
			Actions: []string{words},
		}, text, today)
		negative := slices.ContainsFunc(plan.Budget, func(line finance.Line) bool { return *line.MonthlyAmount < 0 })
		if _, err := codec.Marshal(plan); err != nil || negative {
			t.Errorf("the plan is %+v: %v", plan, err)
		}
	})
}
