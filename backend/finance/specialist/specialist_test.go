package specialist_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
	"turnout/backend/finance/reader"
	"turnout/backend/finance/specialist"
	_ "turnout/backend/seeded"
)

var setting = financetest.Setting()

const (
	renter = "I'm 31 and earn $85,000 a year. I spend $4,000 a month. Rent is $1,500. " +
		"I have $6,000 in savings, and owe $9,000 on a credit card at 22%. " +
		"I want to buy a $300,000 home in 3 years."
	parent = "I'm 40 with two kids, and earn $90,000 a year. I spend $4,500 a month, have $5,000 in savings and no debt."
)

func read(text string) finance.Profile { return reader.Read(text).Complete() }

func analyse(t rapid.TB, p finance.Profile, topics ...string) specialist.Analysis {
	var analyses []*specialist.Analysis
	for _, topic := range topics {
		analysis, err := specialist.Analyse(p, topic, setting)
		if err != nil {
			t.Fatal(err)
		}
		analyses = append(analyses, &analysis)
	}
	return specialist.Pool(analyses)
}

func holds(t *testing.T, value any, wanted ...string) {
	t.Helper()
	text, _ := json.Marshal(value)
	for _, part := range wanted {
		if !strings.Contains(string(text), part) {
			t.Errorf("%q is missing from %s", part, text)
		}
	}
}

func TestTheDearestDebtGetsTheSpareMoneyAndItsDateFollows(t *testing.T) {
	p := read(renter)
	p.Debts = append([]finance.Debt{
		{Kind: "personal", Balance: new(5000.0), RatePercent: new(11.0), MonthlyPayment: new(150.0)},
	}, p.Debts...)
	got := analyse(t, p, "credit").Recommendations
	card := finance.NewHousehold(p, setting).Loans[1]
	months, _ := finance.PayoffMonths(9000, 22, card.Minimum+*got[0].MonthlyAmount)
	holds(t, got[0], "credit card at 22%", fmt.Sprintf("clears it in %d months", months))
	if len(got) != 2 ||
		got[1].MonthlyAmount != nil {
		t.Errorf("%+v", got)
	}
}

func TestALeadLeavesOutWhomTheHouseholdDoesNotNeed(t *testing.T) {
	got := specialist.Assign(read(parent), []string{"debt_lead", "protection_lead", "goal_specialist", "estate_lawyer"},
		setting)
	holds(t, got.LeftOut, "debt_lead", "no card", "goal_specialist")
	if len(got.Tasks) != 2 || got.Tasks[0].Member != "protection_lead" || got.Tasks[1].Member != "estate_lawyer" {
		t.Errorf("%+v", got.Tasks)
	}
}

func TestALeadSendsBackARequestForMoneyThatIsNotThere(t *testing.T) {
	greedy := specialist.Analysis{
		Recommendations: []specialist.Recommendation{{Topic: "goal", MonthlyAmount: new(4000.0)}},
	}
	holds(t, specialist.Check(read(renter), greedy, setting), "send_back", "$4,000")
	holds(t, specialist.Check(read("I have a job."), greedy, setting), "send_back", "unknown")
}

func TestOnlyTopicsThatWantTheSameMoneyConflict(t *testing.T) {
	p := read(renter)
	plan := finance.Optimize(p, nil, setting)
	joined := specialist.Reconcile(p, plan, analyse(t, p, "credit", "goal", "tax"), setting)
	holds(t, joined.Conflicts[0], `["credit","goal"]`, "Money for your goals comes later")
	holds(t, joined.WithConflicts().Actions[len(plan.Actions):], "Money for your goals comes later")
	p = read(parent)
	alone := specialist.Reconcile(p, finance.Optimize(p, nil, setting), analyse(t, p, "safety", "tax"), setting)
	if len(alone.Conflicts) > 0 {
		t.Errorf("%+v", alone.Conflicts)
	}
}

func TestEachShockBreaksAPlanThatIsOpenToIt(t *testing.T) {
	attack := func(text string, change func(*finance.Plan)) []specialist.Finding {
		plan := finance.Optimize(read(text), nil, setting)
		change(&plan)
		return specialist.Attack(read(text), plan, setting)
	}
	unchanged := func(*finance.Plan) {}
	holds(t, attack(parent, func(plan *finance.Plan) { plan.EmergencyFund = new(1000.0) }),
		`"target":"/emergency_fund","severity":"major"`, "$1,000")
	holds(t, attack("I earn $50,000 a year and owe $24,000 on a credit card at 24%.", unchanged), "rose by 5 points")
	holds(t, attack("I'm 66 and retired, with $700,000 in my IRA. I get $1,500 a month from Social Security. "+
		"My expenses are $3,900 a month.", unchanged), "would run out")
	found := attack("I'm 45, earn $150,000 a year, spend $3,000 a month, have $90,000 in savings and no debt.", unchanged)
	if len(found) > 0 {
		t.Errorf("a safe household: %+v", found)
	}
}

func TestADraftMendsAThinFundAndKeepsTheMend(t *testing.T) {
	p := read("I take home $6,800 a month. I owe $203,000 on the mortgage, $26,000 on a car loan and $21,000 on credit cards.")
	first := specialist.Draft(p, nil, nil, setting)
	found := specialist.Attack(p, first, setting)
	holds(t, found, `"major"`)
	second := specialist.Draft(p, &first, found, setting)
	third := specialist.Draft(p, &second, nil, setting)
	if slices.ContainsFunc(specialist.Attack(p, third, setting),
		func(f specialist.Finding) bool { return f.Severity != audit.Minor }) ||
		*third.EmergencyFund <= *first.EmergencyFund {
		t.Errorf("the fund went from %v to %v", *first.EmergencyFund, *third.EmergencyFund)
	}
}

func TestAnInventedFactIsFoundAndStruck(t *testing.T) {
	debt := func(quote string) func(*finance.Profile) {
		return func(p *finance.Profile) { p.Debts = append(p.Debts, finance.Debt{Kind: "mortgage", Quote: quote}) }
	}
	for name, c := range map[string]struct {
		target string
		plant  func(*finance.Profile)
	}{
		"a false quote":             {"/profile/debts/1", debt("has a mortgage")},
		"no quote":                  {"/profile/debts/1", debt("")},
		"a quote of something else": {"/profile/debts/1", debt("Rent is $1,500")},
		"a quote of another debt":   {"/profile/debts/1", debt("owe $9,000 on a credit card")},
		"children": {
			"/profile/children", func(p *finance.Profile) { p.Children, p.Quotes["children"] = new(2), "our two kids" },
		},
		"housing, on the true quote": {"/profile/housing", func(p *finance.Profile) { p.Housing = new("mortgage") }},
		"an income": {"/profile/incomes/1", func(p *finance.Profile) {
			p.Incomes = append(p.Incomes, finance.Income{
				Earner: "partner", Kind: "wages", Amount: new(5e4), Per: "year", Quote: "my wife makes 50k",
			})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			p := read(renter)
			c.plant(&p)
			p = p.Complete()
			found := specialist.Doubt(renter, p, finance.Optimize(p, nil, setting), setting)
			holds(t, found, `"target":"`+c.target+`","severity":"critical"`)
			struck, err := specialist.Strike(renter, p, found)
			got, _ := json.Marshal(struck)
			if want, _ := json.Marshal(read(renter)); err != nil || string(got) != string(want) {
				t.Errorf("%v\n%s\n%s", err, got, want)
			}
		})
	}
}

func TestNoReviewerCanStrikeWhatTheHouseholdSaid(t *testing.T) {
	p := read(renter)
	p.Debts[0].Quote = "Owe $9000 on a  credit card"
	struck, err := specialist.Strike(renter, p,
		[]specialist.Finding{{Target: "/profile/debts/0", Severity: audit.Critical}, {Target: "/profile/age"}})
	if err != nil || len(struck.Debts) != 1 || struck.Age == nil {
		t.Errorf("%v: %+v", err, struck)
	}
}

func TestAdviceThatNobodyAskedForIsFound(t *testing.T) {
	plan := finance.Optimize(read(renter), nil, setting)
	plan.Actions = []finance.Action{{Title: "Save the down payment"}, {Title: "Open a 529 plan"}, {Title: "Avoid crypto"}}
	if found := specialist.Doubt(renter, read(renter), plan, setting); len(found) != 1 ||
		found[0].Target != "/actions/1" {
		t.Errorf("%+v", found)
	}
}

func TestOnlyAFalsePremiseIsChallenged(t *testing.T) {
	for task, challenged := range map[string]bool{
		"has a mortgage": true, "The household has a mortgage.": true,
		"Plan for a household that has a mortgage of $250,000":  true,
		"Say whether to pay their mortgage early":               true,
		"Review the debts. Note that the client has a mortgage": true,
		"Advise on the mortgage":                                true,
		"They owe $30,000 in student loans":                     true, "She has two children": true,
		"She is self-employed":           true,
		"They have a car loan":           true,
		"Say how to pay the credit card": false, "They have no mortgage": false,
		"Say what mortgage they could afford":   false,
		"Find out whether they have a mortgage": false, "Plan for their debts": false,
		"Make one plan for the household": false,
	} {
		if got := specialist.FalsePremises(read(renter), task); len(got) == 1 != challenged || len(got) > 1 {
			t.Errorf("%q: %+v", task, got)
		}
	}
}

func TestATeamsWorkNeverHarmsAPlanOrTripsItsOwnChecks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Household().Draw(t, "profile")
		analysis := analyse(t, p, specialist.Topics(p, setting)...)
		if verdict := specialist.Check(p, analysis, setting); verdict.Verdict != "accept" {
			t.Fatal(verdict.Comment)
		}
		for _, task := range specialist.Assign(p, []string{
			"debt_lead", "investing_lead", "protection_lead",
		}, setting).Tasks {
			if challenges := specialist.FalsePremises(p, task.Goal); len(challenges) > 0 {
				t.Fatal(challenges)
			}
		}
		first := specialist.Draft(p, nil, nil, setting)
		plan := specialist.Reconcile(p, specialist.Draft(p, &first, specialist.Attack(p, first, setting), setting),
			analysis, setting).WithConflicts()
		if before, after := audit.Check(p, first, setting), audit.Check(p, plan, setting); *after.Score < *before.Score {
			t.Fatal(after.Findings)
		}
	})
}

func TestAbsurdHouseholdsGetAnAnswerThatEncodes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := financetest.Absurd().Draw(t, "profile")
		plan := finance.Optimize(p, nil, setting)
		analysis := analyse(t, p, "credit", "loan", "retirement",
			"goal", "tax", "safety")
		text, err := json.Marshal([]any{
			analysis, specialist.Reconcile(p, plan, analysis, setting).Conflicts, specialist.Attack(p, plan, setting),
			specialist.Doubt(renter, p, plan, setting),
		})
		if err != nil || strings.Contains(string(text), "NaN") || strings.Contains(string(text), "Inf") {
			t.Fatalf("%v: %s", err, text)
		}
	})
}
