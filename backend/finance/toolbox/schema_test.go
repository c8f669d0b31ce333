package toolbox

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/financetest"
	"turnout/backend/model/schema"
	"turnout/backend/pipeline"
)

// withDoubleQuotes turns JSON that is written with single quotes into JSON.
func withDoubleQuotes(text string) json.RawMessage {
	return json.RawMessage(strings.ReplaceAll(text, "'", `"`))
}

func mustHold(t *testing.T, what string, got json.RawMessage, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(string(got), string(withDoubleQuotes(part))) {
			t.Errorf("%s: %s is missing from %s", what, part, got)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// countLoose counts the properties that may have several types, and those that may be left out.
func countLoose(node map[string]any) (unions, optional int) {
	if _, several := node["type"].([]any); several || node["anyOf"] != nil {
		unions++
	}
	properties, _ := node["properties"].(map[string]any)
	required, _ := node["required"].([]any)
	optional = len(properties) - len(required)
	inner := []any{node["items"]}
	for _, property := range properties {
		inner = append(inner, property)
	}
	for _, value := range inner {
		if child, isSchema := value.(map[string]any); isSchema {
			u, o := countLoose(child)
			unions, optional = unions+u, optional+o
		}
	}
	return unions, optional
}

func TestEverySchemaThatIsSentIsWithinClaudesLimitsAndOpenAIsStrictMode(t *testing.T) {
	for name, builtIn := range schemas() {
		sent := builtIn.JSON
		if builtIn.Asked != nil {
			sent = builtIn.Asked
		}
		unions, optional := countLoose(must(codec.Convert[map[string]any](sent)))
		if unions > 16 || optional > 24 || !schema.ForOpenAI(string(sent)).Strict ||
			strings.Contains(string(sent), `"minimum"`) {
			t.Errorf("%s has %d unions and %d optional properties: %s", name, unions, optional, sent)
		}
	}
}

const today = "2027-07-01"

const family = "Me (38M) and my wife (36F), kids 7 and 3, in Ohio. " +
	"I make 92k and she makes $26/hr, 30 hours a week. We take home 7,700/mo. " +
	"Mortgage 247k left at 3.25%, PITI 1,780. Daycare is 1,250/mo, ends in 2 yrs. Everything else runs 3,900. " +
	"7,200 on a card, min 210. " +
	"9k in savings and 2k in checking. I put 4% in my 401k and they match up to 5%. " +
	"Her pension of 1,100 a month starts at 62. " +
	"I want to retire at 52 on 60k a year."

func TestAListOfFactsBecomesAProfile(t *testing.T) {
	var facts []fact
	for _, line := range [][4]any{
		{"38M", "age", 38}, {"my wife", "married"}, {"36F", "partner_age", 36}, {"kids 7", "child_age", 7},
		{"and 3", "child_age", 3},
		{"I make 92k", "wages", 92000}, {"$26/hr", "partner_wages", 26, "hour"}, {"30 hours", "hours_per_week", 30},
		{"take home 7,700/mo", "household_take_home", 7700, "month"},
		{"Mortgage 247k", "mortgage", 247000}, {"3.25%", "rate_percent", 3.25}, {"PITI 1,780", "payment_with_escrow", 1780},
		{"Daycare is 1,250/mo", "childcare", 1250, "month"}, {"ends in 2 yrs", "ends_in_years", 2},
		{"Everything else runs 3,900", "everything_else", 3900},
		{"7,200 on a card", "credit_card", 7200}, {"min 210", "payment", 210},
		{"9k in savings", "savings", 9000}, {"9k in savings", "savings", 9000}, {"2k in checking", "savings", 2000},
		{"I put 4%", "into_workplace_plan", 4, "percent_of_pay"}, {"match up to 5%", "match_limit_percent", 5},
		{"pension of 1,100", "pension", 1100, "month"}, {"starts at 62", "starts_at_age", 62},
		{"retire", "goal_retire"}, {"at 52", "due_at_age", 52}, {"60k a year", "retirement_spending", 60000, "year"},
	} {
		facts = append(facts, must(codec.Convert[fact](map[string]any{
			"quote": line[0], "kind": line[1], "amount": line[2], "per": line[3],
		})))
	}
	reply := must(json.Marshal(factList{facts, &place{Quote: "in Ohio", State: new("oh")}}))
	got := must(readProfileReply(reply, family, today))
	if err := check(editSchema[finance.Profile](), got); err != nil {
		t.Error(err)
	}
	mustHold(t, "the profile", got,
		`'age':38,'married':true,'partner_age':36,'dependents':2,'children':2`, `'state':'OH'`,
		`'gig_worker':false`, `'fire_goal':true`,
		`'annual_gross_income':132560,'monthly_take_home':7700`, `'cash_savings':11000`,
		`'workplace_plan':true,'employer_match':true`,
		`'balance':247000,'rate_percent':3.25,'monthly_payment':1780,`+
			`'quote':'Mortgage 247k … 3.25% … PITI 1,780','includes_escrow':true`,
		`'balance':7200,'rate_percent':null,'monthly_payment':210`, `'ends_in_years':2`,
		`'kind':'everything_else','amount':3900,'per':'month'`,
		`'children_ages':[7,3]`, `'at_age':62`, `'percent_of_pay':4`,
		`'monthly_retirement_spending':5000`, `'set_aside':[]`)

	brief := string(must(schemas()[ProfileSchema].Brief(got)))
	if strings.Contains(brief, "null") || strings.Contains(brief, "92k") ||
		!strings.Contains(brief, `"cash_savings":11000`) {
		t.Errorf("later agents read %s", brief)
	}
}

func TestAYearBecomesTheYearsUntilIt(t *testing.T) {
	for given, want := range map[float64]float64{3: 3, 2027: 0.5, 2030: 2.5} {
		goal := factList{Facts: []fact{{Kind: "goal_other"}, {Kind: "due_in_years", Amount: &given}}}.unchecked("",
			today).Goals[0]
		if *goal.InYears != want {
			t.Errorf("%v is in %v years", given, *goal.InYears)
		}
	}
}

func TestAPensionThatAWorkerOnlyMentionsLeavesHerIncomeKnown(t *testing.T) {
	facts := []fact{{Kind: "age", Amount: new(38.0)}, {Kind: "wages", Amount: new(54_000.0)}, {Kind: "pension"}}
	if got := (factList{Facts: facts}).unchecked("", today).Complete(); finance.ValueOr(got.AnnualGrossIncome,
		0) != 54_000 ||
		len(got.LaterIncomes) != 1 {
		t.Errorf("%+v", got)
	}
}

func TestEveryKindOfFactReachesTheProfile(t *testing.T) {
	kind, _ := reflect.TypeFor[fact]().FieldByName("Kind")
	holders := []fact{{Kind: "wages"}, {Kind: "rent", Amount: new(1.0)}, {Kind: "goal_other"}}
	for name := range strings.SplitSeq(kind.Tag.Get("enum"), ",") {
		before := slices.Clone(holders)
		if name != "no_debt" {
			before = append(before, fact{Kind: "mortgage"})
		}
		with := factList{
			Facts: append(slices.Clone(before), fact{Quote: "words", Kind: name, Amount: new(5.0)}),
		}.unchecked("", today)
		if with.accounts == nil && reflect.DeepEqual(with.Profile, factList{Facts: before}.unchecked("", today).Profile) {
			t.Errorf("%s changes nothing", name)
		}
		if err := check(editSchema[finance.Profile](), must(json.Marshal(with.Complete()))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAModelCannotConfirmOrCorrectItsOwnProfile(t *testing.T) {
	reply := withDoubleQuotes(`{'cash_savings':5,'confirmed':true,'corrected':['cash_savings'],'assumptions':{'age':9}}`)
	got := string(must(readProfileReply(reply, family, today)))
	if strings.Contains(got, "confirmed") || strings.Contains(got, "corrected") || strings.Contains(got, "assumptions") ||
		!strings.Contains(got, `"cash_savings":null`) {
		t.Error(got)
	}
}

func TestCodeDerivesAPlansSharesAndPayments(t *testing.T) {
	read := func(takeHome string) json.RawMessage {
		return must(schemas()[PlanSchema].Read(withDoubleQuotes(`{'monthly_take_home':`+takeHome+
			`,'debts':[{'debt':1,'name':'Card'},{'debt':0,'name':'Car'}],'budget':[
			{'category':'Rent','kind':'needs','amount':50},{'category':'Minimum','kind':'debt','amount':10,'index':1},
			{'category':'Extra','kind':'debt','amount':15,'index':1},
			{'category':'Roof','kind':'goal','amount':25,'index':0}]}`), "", today))
	}
	mustHold(t, "with pay", read("100"), `'share':0.5,'monthly_amount':50,'debt':null,'goal':null`,
		`'share':0.15,'monthly_amount':15,'debt':1,'goal':null`,
		`'debt':null,'goal':0`, `'name':'Card','pay_now':null,'monthly_payment':25`,
		`'name':'Car','pay_now':null,'monthly_payment':null`)
	mustHold(t, "without pay", read("null"), `'share':0.5,'monthly_amount':null`,
		`'name':'Card','pay_now':null,'monthly_payment':null`)
}

func TestABaselinesRulesBecomeItsActions(t *testing.T) {
	baseline := schemas()[BaselineSchema]
	stored := must(baseline.Read(withDoubleQuotes(`{'summary':'Split it.','monthly_take_home':100,
		'budget':[{'category':'Needs','kind':'needs','amount':100}],
		'debts':[],'goals':[{'name':'Roof','reachable':false}],
		'rules':['50/30/20: Needs: $50.'],'assumptions':[],'questions':[]}`), "", today))
	if err := check(baseline.JSON, stored); err != nil {
		t.Error(err)
	}
	mustHold(t, "the baseline", stored, `'actions':[{'title':'50/30/20','detail':'Needs: $50.'}]`,
		`'share':1,'monthly_amount':100`)
	mustHold(t, "its short form", must(baseline.Brief(stored)),
		`{'budget':['Needs: 100'],'goals_reached':['Roof: no date, not in time'],'actions':['50/30/20: Needs: $50.']}`)
}

func TestAPlansFigureOutOfRangeIsAFinding(t *testing.T) {
	profile, setting := ReadPersona(teacher), financetest.Setting()
	plan := finance.Optimize(profile, nil, setting)
	plan.EmergencyFund, plan.Budget[0].Debt = new(-5.0), new(-1)
	stored := must(json.Marshal(plan))
	if err := check(schemas()[PlanSchema].JSON, stored); err != nil {
		t.Fatal(err)
	}
	c := RunOutputs{Setting: setting, Profile: must(json.Marshal(profile)), Plan: stored}
	if _, err := c.Page(); err != nil || !must(c.Audit()).has("range", audit.Major) {
		t.Errorf("%v, %+v", err, must(c.Audit()))
	}
}

func FuzzAnyValidReplyGivesAnOutputThatFitsItsSchema(f *testing.F) {
	f.Add(family, `{"facts":[{"quote":"92k","kind":"wages","amount":1e308,"per":"hour"},`+
		`{"quote":"7","kind":"child_age","amount":-1e30,"per":null}],"place":null}`)
	f.Add("", `{"summary":"","monthly_take_home":1,"monthly_shortfall":null,"emergency_fund":null,`+
		`"goals":[],"actions":[],"assumptions":[],"questions":[],`+
		`"debts":[{"debt":0,"name":"","pay_now":null,"payoff_date":null}],`+
		`"budget":[{"category":"","kind":"debt","amount":1e308,"index":0},`+
		`{"category":"","kind":"debt","amount":1e308,"index":0},{"category":"","kind":"debt","amount":-1e308,"index":-1}]}`)
	f.Fuzz(func(t *testing.T, persona, reply string) {
		for name, builtIn := range schemas() {
			if builtIn.Read == nil || !json.Valid([]byte(reply)) || check(builtIn.Asked, []byte(reply)) != nil {
				continue
			}
			stored, err := builtIn.Read([]byte(reply), persona, today)
			if err == nil {
				err = check(builtIn.JSON, stored)
			}
			// A whole number may be too large for an index. That error is expected, since the model is asked to repair it.
			if err != nil && !strings.Contains(err.Error(), "cannot unmarshal number") {
				t.Fatalf("%s: %v", name, err)
			}
		}
	})
}

// check reports where a JSON text does not meet a schema.
func check(schema, text json.RawMessage) error {
	_, err := pipeline.Output{JSON: schema}.Check(text)
	return err
}
