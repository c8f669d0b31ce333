package evidence_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/finance"
	"turnout/backend/finance/evidence"
	"turnout/backend/finance/reader"
	_ "turnout/backend/seeded"
)

// profileOf reads JSON that is written with single quotes.
func profileOf(t *testing.T, text string) (p finance.Profile) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.ReplaceAll(text, "'", `"`)), &p); err != nil {
		t.Fatal(err)
	}
	return p
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return strings.ReplaceAll(string(text), `"`, "'")
}

func setAside(p finance.Profile) string {
	var facts []string
	for _, fact := range p.SetAside {
		facts = append(facts, fact.Field+" "+fact.Reason)
	}
	return strings.Join(facts, ", ")
}

func wages(amount float64, per, quote string) string {
	return fmt.Sprintf(`{'earner':'self','kind':'wages','amount':%f,'per':'%s','quote':'%s'}`, amount, per, quote)
}

func TestAnAmountThatIsStatedOrFollowsFromItsQuoteStands(t *testing.T) {
	for text, given := range map[string]string{
		"I earn $60,000.":                         `{'incomes':[` + wages(60000, "year", "EARN  60,000") + `]}`,
		"I teach for sixty grand.":                `{'incomes':[` + wages(60000, "year", "sixty grand") + `]}`,
		"Grossed 52k, but its more like 38 net.":  `{'incomes':[` + wages(38000, "year", "more like 38") + `]}`,
		"I get $22/hr for 30 hours a week.":       `{'incomes':[` + wages(34320, "year", "$22/hr for 30 hours a week") + `]}`,
		"I take home 2,900 every two weeks.":      `{'monthly_take_home':6283.33,'quotes':{'monthly_take_home':'take home 2,900'}}`,
		"We hope to spend 60k/yr when we retire.": `{'monthly_retirement_spending':5000,'quotes':{'monthly_retirement_spending':'60k/yr'}}`,
		"4k in checking, and 11,500 in savings.":  `{'cash_savings':15500,'quotes':{'cash_savings':'4k in checking … 11,500 in savings'}}`,
		"210k in my 401k. My Roth has 48k.":       `{'retirement_savings':258000,'quotes':{'retirement_savings':'210k in my 401k'}}`,
		"I have no savings and my job pays ok.":   `{'cash_savings':0,'quotes':{'cash_savings':'no savings'}}`,
		"Rent is $1,480, which we split.":         `{'expenses':[{'kind':'rent','amount':740,'per':'month','quote':'$1,480, which we split'}]}`,
		"We each make 50k.":                       `{'incomes':[` + wages(50000, "year", "each make 50k") + `,` + wages(50000, "year", "each make 50k") + `]}`,
		"I have a car loan. It is 11k at 9%.":     `{'debts':[{'kind':'car','balance':11000,'rate_percent':9,'quote':'a car loan'}]}`,
		"My employer matches 4%.":                 `{'match_percent':100,'match_limit_percent':4,'quotes':{'match_percent':'matches 4%','match_limit_percent':'4%'}}`,
		"I live with my son and daughter.":        `{'children':2,'quotes':{'children':'my son and daughter'}}`,
		"Ich habe zwei Töchter, keine Schulden.":  `{'children':2,'debts':[],'quotes':{'children':'zwei Töchter','debts':'keine Schulden'}}`,
		"I work just outside Ashtabula.":          `{'state':'OH','country':'US','quotes':{'state':'outside Ashtabula'}}`,
	} {
		profile := profileOf(t, given)
		got := evidence.Check(text, profile)
		if len(got.SetAside) > 0 {
			t.Errorf("%s: %+v", text, got.SetAside)
		}
		got.SetAside = nil
		if !reflect.DeepEqual(got, profile.Complete()) {
			t.Errorf("%s became %s", given, encode(got))
		}
	}
}

const nurse = "I'm 31, a nurse in Colorado, and make $85,000 a year. Rent is $1,500 and food is 400. " +
	"I owe 4,200 on a card at 22%."

func TestWhatThePersonaDoesNotBearOutIsSetAsideAndAsked(t *testing.T) {
	card := `{'kind':'credit_card','balance':4200,'rate_percent':22,'quote':'4,200 on a card'}`
	for _, c := range []struct{ name, given, setAside, kept string }{
		{
			"an invented income", `{'incomes':[` + wages(63210, "year", "make $85,000") + `]}`,
			"incomes not_in_text", `'amount':null`,
		},
		{
			"an income with a false quote", `{'incomes':[` + wages(63210, "year", "#") + `]}`,
			"incomes not_in_text", `'incomes':[]`,
		},
		{
			"another fact's amount", `{'incomes':[` + wages(1500, "month", "make $85,000") + `]}`, "incomes not_in_text",
			`'annual_gross_income':null`,
		},
		{
			"a year's pay as a month's", `{'incomes':[` + wages(85000, "month", "$85,000") + `]}`, "incomes contradiction",
			`'annual_gross_income':null`,
		},
		{"a reworded quote", `{'incomes':[` + wages(85000, "year", "Salary: 85k") + `]}`, "", `and make $85,000 a year'`},
		{
			"an invented loan", `{'debts':[{'kind':'mortgage','balance':250000,'rate_percent':96,'quote':'#'}]}`,
			"debts not_in_text, debts not_in_text", `'debts':null`,
		},
		{
			"a loan on idle words", `{'debts':[{'kind':'mortgage','quote':'a nurse'}]}`,
			"debts not_in_text", `'housing':null`,
		},
		{
			"an invented rate", `{'debts':[{'kind':'credit_card','balance':4200,'rate_percent':96,'quote':'a card'}]}`,
			"debts not_in_text", `'balance':4200,'rate_percent':null`,
		},
		{
			"a goal keeps its debt",
			`{'debts':[{'kind':'car','balance':7,'quote':'#'},` + card + `],'goals':[{'kind':'pay_off_debt','debt':1,'quote':'owe'}]}`, "debts not_in_text", `'debt':0`,
		},
		{"a state by its name", `{'state':'Colorado','quotes':{'state':'in Colorado'}}`, "", `'state':'CO'`},
		{"another state", `{'state':'TX','quotes':{'state':'in Colorado'}}`, "state contradiction", `'state':null`},
		{"another country", `{'country':'GB','quotes':{'country':'a nurse'}}`, "country contradiction", `'country':null`},
		{
			"zero for unknown", `{'cash_savings':0,'quotes':{'cash_savings':'a nurse'}}`, "cash_savings not_in_text",
			`'cash_savings':null`,
		},
		{"no debts, on no words", `{'debts':[]}`, "debts not_in_text", `'debts':null`},
		{
			"invented children", `{'children':2,'quotes':{'children':'a nurse'}}`, "children not_in_text",
			`'dependents':null`,
		},
		{
			"a flag with a false quote", `{'fire_goal':true,'quotes':{'fire_goal':'retire at 40'}}`, "fire_goal not_in_text",
			`'fire_goal':false`,
		},
		{"an age out of range", `{'age':310,'quotes':{'age':'31'}}`, "age out_of_range", `'age':null`},
		{
			"a negative cost", `{'expenses':[{'kind':'rent','amount':-1500,'per':'month','quote':'$1,500'}]}`,
			"expenses out_of_range", `'expenses':[]`,
		},
		{
			"a total below its parts",
			`{'expenses':[{'kind':'rent','amount':1500,'per':'month','quote':'$1,500'},{'kind':'total','amount':400,'per':'month','quote':'400'}]}`,
			"expenses contradiction", `'monthly_spending':null`,
		},
		{
			"one amount as pay and as savings",
			`{'incomes':[` + wages(85000, "year", "$85,000") + `],'cash_savings':85000,'quotes':{'cash_savings':'$85,000'}}`,
			"cash_savings contradiction", `'annual_gross_income':85000`,
		},
		{
			"rent as a debt", `{'debts':[{'kind':'other','balance':1500,'quote':'Rent is $1,500 and food is 400'}]}`,
			"debts contradiction", `'debts':null`,
		},
		{
			"an age on idle words", `{'partner_age':31,'quotes':{'partner_age':'a nurse'}}`, "partner_age not_in_text",
			`'partner_age':null`,
		},
		{
			"early retirement on idle words",
			`{'fire_goal':true,'goals':[{'kind':'retire','quote':'a nurse'}],'quotes':{'fire_goal':'a nurse'}}`,
			"fire_goal not_in_text, goals not_in_text", `'goals':[]`,
		},
		{
			"gig work on idle words", `{'gig_worker':true,'quotes':{'gig_worker':'a nurse'}}`, "gig_worker not_in_text",
			`'self_employed':null`,
		},
		{
			"an invented business", `{'incomes':[{'kind':'self_employment','amount':85000,'per':'year','quote':'$85,000'}]}`,
			"incomes not_in_text", `'kind':'wages'`,
		},
		{
			"an invented partner", `{'incomes':[{'earner':'partner','amount':85000,'per':'year','quote':'$85,000'}]}`,
			"incomes not_in_text", `'earner':'self'`,
		},
		{
			"a rate as a price", `{'goals':[{'kind':'other','amount':22,'quote':'at 22%'}]}`,
			"goals not_in_text", `'kind':'other','amount':null`,
		},
		{
			"pay times an age", `{'cash_savings':2635000,'quotes':{'cash_savings':'31, a nurse in Colorado, and make $85,000'}}`, "cash_savings not_in_text", `'cash_savings':null`,
		},
		{
			"an age as a rate", `{'debts':[{'kind':'credit_card','balance':4200,'rate_percent':31,'quote':'a card'}]}`,
			"debts not_in_text", `'rate_percent':null`,
		},
		{
			"one debt twice", `{'debts':[` + card + `,` + card + `]}`, "debts contradiction",
			`'debts':[{'kind':'credit_card','balance':4200,'rate_percent':22,'monthly_payment':null,'quote':'4,200 on a card'}]`,
		},
		{
			"one pay in two units",
			`{'incomes':[` + wages(85000, "year", "$85,000") + `,` + wages(7083, "month", "$85,000") + `]}`,
			"incomes contradiction", `'annual_gross_income':85000`,
		},
		{
			"more after tax than before",
			`{'incomes':[` + wages(1500, "month", "$1,500") + `],'monthly_take_home':4200,'quotes':{'monthly_take_home':'4,200'}}`,
			"monthly_take_home contradiction", `'monthly_take_home':null`,
		},
		{
			"a payment for a balance",
			`{'debts':[{'kind':'credit_card','balance':400,'monthly_payment':4200,'quote':'400. I owe 4,200'}]}`,
			"debts contradiction, debts contradiction", `'balance':null,'rate_percent':null,'monthly_payment':null`,
		},
	} {
		got := evidence.Check(nurse, profileOf(t, c.given))
		if setAside(got) != c.setAside || !strings.Contains(encode(got), c.kept) {
			t.Errorf("%s: set aside %q, and kept %s", c.name, setAside(got), encode(got))
		}
		for _, fact := range got.SetAside {
			if !strings.HasSuffix(fact.Question, "?") ||
				!slices.Contains(finance.Optimize(got, nil, finance.Setting{}).Questions, fact.Question) {
				t.Errorf("%s: the plan does not ask %q", c.name, fact.Question)
			}
		}
	}
}

func TestPayIsNotWagesWhereItsQuoteSpeaksOnlyOfGigWork(t *testing.T) {
	for text, kind := range map[string]string{
		"I'm a freelance translator and make 48k":                "self_employment",
		"I left freelancing for a salaried job and now make 48k": "wages",
	} {
		got := evidence.Check(text,
			profileOf(t, `{'incomes':[`+wages(48000, "year", strings.TrimPrefix(text, "I'm "))+`]}`))
		if got.Incomes[0].Kind != kind || (len(got.SetAside) == 0) != (kind == "wages") {
			t.Errorf("%s: %s", text, encode(got))
		}
	}
}

func TestDollarsAreNotTakenForTheCurrencyOfTheCountry(t *testing.T) {
	for text, kept := range map[string]bool{
		"I live in Ireland on $2,600 a month.": false, "I live in Ireland on €2,600 ($2,800).": true,
	} {
		got := evidence.Check(text, profileOf(t, `{'currency':'EUR','quotes':{'currency':'in Ireland'}}`))
		if (got.Currency != nil) != kept {
			t.Errorf("%s: %s", text, encode(got))
		}
	}
}

func TestATotalOfDebtsBesideItsPartsIsNotAddedToThem(t *testing.T) {
	got := evidence.Check("I owe $36k: $26k of school loans and $10k on a card.", profileOf(t, `{'debts':[
		{'kind':'other','balance':36000,'quote':'owe $36k'},{'kind':'student','balance':26000,'quote':'$26k'},{'kind':'credit_card','balance':10000,'quote':'$10k'}]}`))
	if setAside(got) != "debts contradiction" || len(got.Debts) != 2 || got.Debts[0].Kind != "student" {
		t.Error(encode(got))
	}
}

func TestNoAmountSurvivesATextWithoutNumbers(t *testing.T) {
	const text = "I work at a clinic and my pay is meh. I have some student loans, and a card that is creeping up."
	words := strings.Fields(text)
	rapid.Check(t, func(t *rapid.T) {
		quote := func() string {
			from := rapid.IntRange(0, len(words)).Draw(t, "from")
			return strings.Join(words[from:rapid.IntRange(from, len(words)).Draw(t, "to")], " ") +
				rapid.SampledFrom([]string{"", " $500"}).Draw(t, "more")
		}
		amount := func() *float64 { return new(float64(rapid.SampledFrom([]int{0, 1, 500, 63210}).Draw(t, "amount"))) }
		got := evidence.Check(text, finance.Profile{
			Incomes:  []finance.Income{{Kind: "wages", Amount: amount(), Per: "month", Quote: quote()}},
			Expenses: []finance.Expense{{Kind: "rent", Amount: *amount(), Per: "month", Quote: quote()}},
			Debts: []finance.Debt{
				{Kind: "student", Balance: amount(), RatePercent: amount(), MonthlyPayment: amount(), Quote: quote()},
			},
			Goals:       []finance.Goal{{Kind: "other", Amount: amount(), InYears: amount(), Quote: quote()}},
			CashSavings: amount(), Quotes: finance.Quotes{"cash_savings": quote()},
		})
		facts := len(got.SetAside)
		got.SetAside = nil
		if kept := encode(got); facts < 7 || strings.ContainsAny(kept, "0123456789") {
			t.Fatalf("%d facts were set aside, and it kept %s", facts, kept)
		}
	})
}

func TestUnusedListsTheAmountsThatNoFactRestsOn(t *testing.T) {
	const text = "Grossed 52k, more like 38 after gas. 4k in checking and 2k in savings. " +
		"My uncle left me a boat worth $9,000. I could sell it for $9,000."
	got := evidence.Unused(text, profileOf(t, `{'incomes':[`+wages(38000, "year", "Grossed 52k, more like 38")+`],
		'cash_savings':6000,'quotes':{'cash_savings':'4k in checking … 2k in savings'}}`))
	want := []evidence.Amount{
		{Words: "52k", Quote: "Grossed 52k, more like 38 after gas", Value: 52000},
		{Words: "$9,000", Quote: "My uncle left me a boat worth $9,000", Value: 9000},
	}
	if !slices.Equal(got, want) {
		t.Errorf("%+v", got)
	}
}

func sharedLines[T any](t *testing.T, name string) (values []T) {
	t.Helper()
	data, err := os.ReadFile("../../../../shared/data/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("no ../shared/data/%s beside the repository", name)
	}
	for line := range bytes.Lines(data) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

type persona struct{ ID, Text string }

func TestACapableModelsProfilesLoseNothing(t *testing.T) {
	texts := map[string]string{}
	for _, who := range sharedLines[persona](t, "model-replies/personas.jsonl") {
		texts[who.ID] = who.Text
	}
	checked := 0
	for _, line := range sharedLines[struct {
		Persona, Role string
		Reply         json.RawMessage
	}](t, "model-replies/replies.jsonl") {
		var profile finance.Profile
		if line.Role != "persona profiler" || json.Unmarshal(line.Reply, &profile) != nil {
			continue
		}
		checked++
		if got := evidence.Check(texts[line.Persona], profile); len(got.SetAside) > 0 {
			t.Errorf("%s: %s", line.Persona, encode(got.SetAside))
		}
	}
	if checked != len(texts) {
		t.Errorf("%d profiles were checked", checked)
	}
}

func TestTheBuiltInReadersFactsStandOnTheirQuotes(t *testing.T) {
	for _, who := range slices.Concat(sharedLines[persona](t, "personas.jsonl"), sharedLines[persona](t, "posts.jsonl")) {
		for _, fact := range evidence.Check(who.Text, reader.Read(who.Text)).SetAside {
			if fact.Reason != finance.Contradiction {
				t.Errorf("%s: %s (%q)", who.ID, fact.Message, fact.Quote)
			}
		}
	}
}

func FuzzAnyProfileIsCheckedAndLeftUnchanged(f *testing.F) {
	f.Add(nurse, `{"age":31,"incomes":[{"amount":1e308,"per":"hour","quote":"$85,000 … 22%"}],"goals":[{"debt":3,"quote":"İ"}],"quotes":{"age":"…"}}`)
	f.Add("İİİ 5k\xff each",
		`{"cash_savings":10000,"debts":[{"balance":5000,"quote":"iii 5K"}],"children_ages":[-1],"quotes":{"cash_savings":"5k each"}}`)
	f.Fuzz(func(t *testing.T, text, given string) {
		var profile finance.Profile
		if json.Unmarshal([]byte(given), &profile) != nil {
			return
		}
		before := encode(profile)
		got := evidence.Check(text, profile)
		evidence.Unused(text, got)
		if _, err := json.Marshal(got); err != nil || encode(profile) != before {
			t.Fatalf("%v; the profile became %s", err, encode(profile))
		}
	})
}
