package outcome

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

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

func saverWithMatch() finance.Profile {
	p := saver()
	p.State = new("OH")
	p.WorkplacePlan, p.EmployerMatch, p.MatchPercent, p.MatchLimitPercent = new(true), new(true), new(100.0), new(5.0)
	return p
}

func TestAMatchThatIsPassedOverIsLostForGood(t *testing.T) {
	p := saverWithMatch()
	p.Debts = []finance.Debt{{Kind: "car", Balance: new(2000.0), RatePercent: new(2.0), MonthlyPayment: new(400.0)}}
	living := line(finance.LineNeeds, 3600)
	takes := budget(living, line(finance.LineDebt, 1100), line(finance.LineWorkplacePlan, 300))
	passes := budget(living, line(finance.LineDebt, 1400))
	mustBeNear(t, "the match", difference(p, takes, passes, match), 300*120*(1-mostLaterTax))
}

func TestAMatchThatWaitsForACardIsLostOnlyIfThePlanRefusesIt(t *testing.T) {
	p := saverWithMatch()
	p.Debts = []finance.Debt{{Kind: "credit_card", Balance: new(2000.0), RatePercent: new(24.0), MonthlyPayment: new(400.0)}}
	living := line(finance.LineNeeds, 3600)
	takes := budget(living, line(finance.LineDebt, 1100), line(finance.LineWorkplacePlan, 300))
	for action, monthsLost := range map[finance.Action]float64{
		{Title: "Clear the card first"}:                                               1,
		{Title: "Do not stop the 401(k) for long"}:                                    1,
		{Title: "Pause the 401(k) until the card is gone"}:                            1,
		{Title: "Pause the 401(k)", Detail: "Restart it in March."}:                   1,
		{Title: "Skip the 401(k)"}:                                                    120,
		{Title: "Leave the 401(k) paused", Detail: "Start again if you get a raise."}: 120,
	} {
		waits := budget(living, line(finance.LineDebt, 1400))
		waits.Actions = []finance.Action{action}
		mustBeNear(t, action.Title, difference(p, takes, waits, match), 300*monthsLost*(1-mostLaterTax))
	}
}

// interestPaying is the interest part of a plan that pays one debt its stated payment and some more, and spends the rest.
func interestPaying(balance, percent, payment, more float64) float64 {
	p := saver()
	p.MonthlyTakeHome, p.MonthlySpending = new(20_000.0), new(10_000+payment)
	p.Debts = []finance.Debt{{Kind: "personal", Balance: &balance, RatePercent: &percent, MonthlyPayment: &payment}}
	h := finance.NewHousehold(p, financetest.Setting())
	paid := math.Ceil(payment) + more
	return play(h, readOrders(h, budget(line(finance.LineNeeds, 20_000-paid), line(finance.LineDebt, paid)))).gains[interest]
}

func TestPayingOnlyTheInterestNeverShrinksADebt(t *testing.T) {
	for _, percent := range []float64{3, 24, 36, 100, 390, 391, 664} {
		for _, balance := range []float64{500, 1000, 7300} {
			fee := balance * percent / 1200
			want := -months * (math.Ceil(fee) - balance*inflation/12)
			mustBeNear(t, fmt.Sprint(balance, " at ", percent), interestPaying(balance, percent, fee, 0), want)
		}
	}
}

func TestPayingMoreThanTheInterestNeverCostsMoreOfIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		balance, percent := rapid.Float64Range(200, 8000).Draw(t, "balance"), rapid.Float64Range(8, 700).Draw(t, "percent")
		less := float64(rapid.IntRange(1, 200).Draw(t, "less"))
		more := less + float64(rapid.IntRange(1, 200).Draw(t, "more"))
		fee := balance * percent / 1200
		if a, b := interestPaying(balance, percent, fee, less), interestPaying(balance, percent, fee, more); b < a-1e-6 {
			t.Fatalf("%v more gives %v, and %v more gives %v", less, a, more, b)
		}
	})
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
		{"Reduce stress by automating transfers.", 3200, 0},
		{"Automate your bills to reduce stress.", 3200, 0},
		{"Cut up the credit card.", 3200, 0},
		{"Trim your stock holdings each year to rebalance.", 3200, 0},
		{"At 62 you would have a Social Security check cut to about $1,750.", 3200, 0},
		{"Claiming at 62 cuts it by 30% for life.", 3200, 0},
		{"Get a receipt and cancel the lender's access to your account.", 3200, 0},
		{"Hold six months of expenses in cash.", 3200, 0},
		{"An inspection can lower your premium.", 3200, 0},
		{"After bills, save $1,800 a month.", 3200, 0},
		{"If you lose your job, cut spending.", 3200, 0},
		{"Cut $800 of spending once the kids leave.", 3200, 0},
		{"In a bad month, cut $800 of spending.", 3200, 0},
		{"If you cut $800 from dining, you can invest more.", 3200, 800},
		{"Cut spending by 1% and invest $1,800 a month.", 3200, 40},
		{"Cut spending by 20%.", 3200, 800},
		{"Cut dining by 50%.", 3200, 400}, // of an unknown sum, so a tenth of all
		{"Eat out less.", 3200, 400},
		{"Cut dining by $200 and travel by $100.", 3200, 300},
		{"Cut $300 in all: $200 from dining, and $100 from travel.", 3200, 300},
		{"Live on $3,200 a month instead of $4,000.", 3200, 800},
		{"Live on $3,500 a month.", 3200, 500},
		{"Get a roommate to save $800 a month.", 3200, 800},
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
