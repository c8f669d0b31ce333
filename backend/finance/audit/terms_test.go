package audit_test

import "testing"

func TestAFactThatTheTextRestatesIsTheHouseholdsOwn(t *testing.T) {
	wantOneWarningEach(t, []sentenceCase{
		{"CARD", "The card charges # APR.", "24%", "14%"},
		{"CARD", "The card, at #, goes first.", "24%", "9%"},
		{"CARD", "Its minimum is # a month.", "$100", "$250"},
		{"CARD", "Your rent of # stays as it is.", "$1,500", "$1,150"},
		{"MATCH", "The school matches # of what you put in.", "50%", "100%"},
		{"MATCH", "The school matches it #.", "in part", "dollar for dollar"},
		{"MATCH", "Your # in retirement accounts stays invested.", "$50,000", "$90,000"},
		{"LATER", "Add #.", "any bonus", "your $4,000 bonus"},
	})
}

func TestAFindingAboutADebtGivesThatDebtsOwnTerms(t *testing.T) {
	wantFinding(t, teacher("CARD", "The car loan's minimum is $250 a month."), "but the household stated $400.")
	wantFinding(t, teacher("CARD", "The car loan has the highest rate.", `"pay_now":3000`, `"pay_now":1000`),
		"but that of the credit card is higher")
}

func TestAMatchThatThePlanCountsOnMustBeThere(t *testing.T) {
	whole := []string{"MATCH", "That earns the full match."}
	if found := teacher(whole...).check().Findings; len(found) > 0 {
		t.Error(text(found))
	}
	tooLittle := teacher(append(whole,
		`"share":0.075,"monthly_amount":360`, `"share":0.025,"monthly_amount":120`,
		`"share":0.05,"monthly_amount":240`, `"share":0.1,"monthly_amount":480`, "$240", "$480")...)
	wantFinding(t, tooLittle, "The whole match takes about $360")

	for want, edits := range map[string][]string{
		"counts on an employer's match":    {"MATCH", "Your employer adds its match."},
		"pays into an employer's plan or ": {`"category":"403(b)"`, `"category":"403(b) match"`},
	} {
		e := teacher(edits...)
		e.profile.EmployerMatch, e.profile.MatchPercent, e.profile.MatchLimitPercent = new(false), nil, nil
		wantFinding(t, e, want)
	}
}

func TestWhatTheEmployerAddsIsNoPaymentOfTheHouseholds(t *testing.T) {
	for _, sentence := range []string{"It collects the whole match, $2,160 a year.", "The car plant adds $180 a month."} {
		if found := teacher("MATCH", sentence).check().Findings; len(found) > 0 {
			t.Errorf("%q: %s", sentence, text(found))
		}
	}
}

func TestARateBeforeAPronounIsThatOfTheDebtNamedEarlier(t *testing.T) {
	e := teacher("Do it from savings. CARD", "At 24% it comes before the car.")
	if found := e.check().Findings; len(found) > 0 {
		t.Error(text(found))
	}
}

func TestASimpleIRAIsAWorkplacePlan(t *testing.T) {
	e := teacher("403(b)", "SIMPLE IRA")
	e.profile.SelfEmployed = new(false)
	if found := e.check().Findings; len(found) > 0 {
		t.Error(text(found))
	}
}
