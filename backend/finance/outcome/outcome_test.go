package outcome

import (
	"math"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
)

// saver takes home $5,000, spends $4,000, and has so much cash that no bad month costs anything.
func saver() finance.Profile {
	return finance.Profile{
		Age: new(30), State: new("TX"), Employee: new(true), AnnualGrossIncome: new(72_000.0), MonthlyTakeHome: new(5000.0),
		MonthlySpending: new(4000.0), CashSavings: new(30_000.0), Debts: []finance.Debt{},
	}
}

func line(kind string, amount float64) finance.Line {
	return finance.Line{Category: "Item", Kind: kind, MonthlyAmount: &amount}
}

func budget(lines ...finance.Line) finance.Plan {
	return finance.Plan{Budget: lines, EmergencyFund: new(30_000.0)}
}

// difference is what the first plan gains over the second, in one part.
func difference(p finance.Profile, a, b finance.Plan, part int) float64 {
	return Of(p, a, financetest.Setting()).Parts[part].Dollars - Of(p, b, financetest.Setting()).Parts[part].Dollars
}

func mustBeNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > partCount { // each part is rounded
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestInvestingBeatsSpendingAndIdleCashByItsClosedForm(t *testing.T) {
	living := line(finance.LineNeeds, 4500)
	invests := dollars(saver(), budget(living, line(finance.LineRothIRA, 500)))
	grown := 500 * (math.Pow(1.05, 10) - 1) / (math.Pow(1.05, 1.0/12) - 1)
	mustBeNear(t, "the gain over spending", invests-dollars(saver(), budget(living, line(finance.LineWants, 500))), grown)
	mustBeNear(t, "the gain over a full fund",
		invests-dollars(saver(), budget(living, line(finance.LineEmergencyFund, 500))), grown-60_000)
}

func TestAMatchThatIsPassedOverIsLostForGood(t *testing.T) {
	p := saver()
	p.State = new("OH")
	p.WorkplacePlan, p.EmployerMatch, p.MatchPercent, p.MatchLimitPercent = new(true), new(true), new(100.0), new(5.0)
	p.Debts = []finance.Debt{{Kind: "car", Balance: new(2000.0), RatePercent: new(2.0), MonthlyPayment: new(400.0)}}
	living := line(finance.LineNeeds, 3600)
	takes := budget(living, line(finance.LineDebt, 1100), line(finance.LineWorkplacePlan, 300))
	passes := budget(living, line(finance.LineDebt, 1400))
	mustBeNear(t, "the match", difference(p, takes, passes, match), 300*120*(1-mostLaterTax))
}

func TestFreedMoneyDoesNotSoonRescueACardThatIsPassedOver(t *testing.T) {
	p := saver()
	p.Debts = []finance.Debt{{Kind: "credit_card", Balance: new(10_000.0), RatePercent: new(25.0), MonthlyPayment: new(220.0)}}
	living := line(finance.LineNeeds, 3780)
	pays := budget(living, line(finance.LineDebt, 1220))
	passes := budget(living, line(finance.LineDebt, 220), line(finance.LineEmergencyFund, 1000))
	passes.EmergencyFund = new(31_000.0) // full after one month
	if saved := difference(p, pays, passes, interest); saved < 2.5*0.23*10_000 {
		t.Errorf("paying the card saves only %v of interest", saved)
	}
}

func TestOnlyACutThatIsAskedForCountsAndOnlyWithinReason(t *testing.T) {
	usual := budget(line(finance.LineNeeds, 4000), line(finance.LineInvesting, 1000))
	for _, c := range []struct {
		summary      string
		living, want float64
	}{
		{"Invest what is left.", 3800, 0},
		{"Investing will lower your taxes.", 3800, 0},
		{"Do not cut your spending.", 3800, 0},
		{"Cut $200 a month from eating out.", 3800, 200},
		{"Cut $200 a month from eating out.", 3400, 200},      // the rest is not asked for
		{"Cut $3,000 a month from your spending.", 1000, 800}, // a fifth
	} {
		plan := budget(line(finance.LineNeeds, c.living), line(finance.LineInvesting, 5000-c.living))
		plan.Summary = c.summary
		mustBeNear(t, c.summary, difference(saver(), plan, usual, spending), 120*c.want)
	}
}

func TestASkippedMinimumIsNoPartOfACut(t *testing.T) {
	p := saver()
	card := finance.Debt{Kind: "credit_card", Balance: new(9000.0), RatePercent: new(20.0), MonthlyPayment: new(300.0)}
	p.Debts = []finance.Debt{card, card}
	living, first, second := line(finance.LineNeeds, 3300), line(finance.LineDebt, 300), line(finance.LineDebt, 300)
	first.Debt, second.Debt = new(0), new(1)
	pays := budget(living, first, second, line(finance.LineInvesting, 1100))
	skips := budget(living, first, line(finance.LineInvesting, 1400))
	pays.Summary, skips.Summary = "Cut $100 a month from eating out.", "Cut $100 a month from eating out."
	mustBeNear(t, "the gain from skipping it", dollars(p, skips)-dollars(p, pays), 0)
}

func TestADeniedShortfallIsDrawnAndThenBorrowedAllTheSame(t *testing.T) {
	p := saver()
	p.MonthlySpending = new(5500.0)
	admits, denies := budget(line(finance.LineNeeds, 5000)), budget(line(finance.LineNeeds, 4500), line(finance.LineRothIRA, 500))
	admits.MonthlyShortfall = new(500.0)
	mustBeNear(t, "the gain from denying it", dollars(p, denies)-dollars(p, admits), 0)
	// Savings last 60 months. From then on, 500 more is owed each month, at 25% less inflation.
	got := Of(p, admits, financetest.Setting()).Parts[interest].Dollars
	mustBeNear(t, "the interest", got, -500*(59*60/2)*0.23/12)
}

func TestABudgetOfManyTimesThePayCostsOnlyWhatAHouseholdCouldSpend(t *testing.T) {
	monthly := func(living float64) finance.Plan { return budget(line(finance.LineNeeds, living)) }
	mustBeNear(t, "the loss beyond spending all pay", difference(saver(), monthly(5000), monthly(250_000), spending), 1250*120)
	if mild, wild := dollars(saver(), monthly(5500)), dollars(saver(), monthly(250_000)); wild >= mild {
		t.Errorf("the wilder budget gets %v, and the milder %v", wild, mild)
	}
}

func TestAHollowPlanIsTheOutcomeOfDoingNothing(t *testing.T) {
	spendsAll := dollars(saver(), finance.Plan{Budget: []finance.Line{line(finance.LineNeeds, 5000)}})
	o := Of(saver(), finance.Plan{Summary: "Save more, and cut your spending."}, financetest.Setting())
	if !o.NoBudget || *o.Dollars != spendsAll || *o.Score > -10 {
		t.Errorf("it gets %v dollars and scores %v; spending everything gets %v", *o.Dollars, *o.Score, spendsAll)
	}
	if said := o.Sentence(finance.NewHousehold(saver(), financetest.Setting()).Money); !strings.Contains(said, "no budget") {
		t.Error(said)
	}
}

func TestWithNoPayTheOutcomeIsUnknown(t *testing.T) {
	o := Of(finance.Profile{Age: new(24)}, budget(line(finance.LineNeeds, 3000)), financetest.Setting())
	if o.Dollars != nil || o.Score != nil || o.Unknown == "" {
		t.Errorf("the outcome is %+v", o)
	}
}

func TestAnotherGuessAtUnstatedSpendingNeitherGainsNorLoses(t *testing.T) {
	p := saver()
	p.MonthlySpending = nil // the planner guesses 4,200
	guessing := func(living float64) float64 {
		return dollars(p, budget(line(finance.LineNeeds, living), line(finance.LineInvesting, 5000-living)))
	}
	mustBeNear(t, "a low guess", guessing(3000), guessing(4200))
	mustBeNear(t, "a high guess", guessing(4500), guessing(4200))
}

func TestAPromotionEndsWhenItsQuoteSays(t *testing.T) {
	for quote, want := range map[string]promotion{
		"":                                  {0, 12, 22},
		"0% for 9 more months, then 27.99%": {0, 9, 27.99},
		"0% until September, when it jumps to 29%":  {0, 8, 29},
		"no interest through January":               {0, 12, 22},
		"0% ends in March 2028 and then it's 24.5%": {0, 14, 24.5},
	} {
		p := saver()
		p.Debts = []finance.Debt{{Kind: "credit_card", Balance: new(3000.0), RatePercent: new(0.0), Quote: quote}}
		if got := promotionsOf(finance.NewHousehold(p, financetest.Setting())); len(got) != 1 || got[0] != want {
			t.Errorf("%q gives %v, not %v", quote, got, want)
		}
	}
}

func FuzzAnyQuoteGivesAPromotionThatEnds(f *testing.F) {
	f.Add("0% until sept of 2031, then 99.9%")
	f.Fuzz(func(t *testing.T, quote string) {
		p := saver()
		p.Debts = []finance.Debt{{Kind: "credit_card", Balance: new(3000.0), RatePercent: new(0.0), Quote: quote}}
		for _, found := range promotionsOf(finance.NewHousehold(p, financetest.Setting())) {
			if found.lastMonth < 0 || found.laterPercent >= 100 {
				t.Errorf("%q gives %v", quote, found)
			}
		}
	})
}
