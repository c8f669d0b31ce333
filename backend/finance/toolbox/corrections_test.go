package toolbox

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/financetest"
	_ "turnout/backend/seeded"
)

func readHousehold() json.RawMessage {
	return must(completeProfile(must(json.Marshal(must(codec.Convert[finance.Profile](withDoubleQuotes(`{
		'age':38,'children':2,'children_ages':[7,3],'gig_worker':false,'match_percent':50,'match_limit_percent':6,
		'incomes':[{'earner':'self','kind':'wages','amount':90000,'per':'year','quote':'90k'}],
		'expenses':[{'kind':'total','amount':4000,'per':'month','quote':'4,000'}],
		'contributions':[{'account':'workplace_plan','per':'month','percent_of_pay':4,'quote':'4%'}],
		'debts':[{'kind':'mortgage','balance':200000,'quote':'200k'},{'kind':'credit_card','balance':900,'quote':'900'}],
		'goals':[{'kind':'pay_off_debt','debt':1,'quote':'clear it'}],'quotes':{'children':'two kids'},
		'set_aside':[{'field':'cash_savings','reason':'not_in_text','question':'How much cash?'}]}`)))))))
}

const (
	sideGig = `{'earner':'self','kind':'self_employment','amount':5000,'per':'month',` +
		`'hours_per_week':null,'after_tax':false,'quote':''}`
	onlyCard = `[{'kind':'credit_card','balance':900,'rate_percent':null,'monthly_payment':null,'quote':'900'}]`
)

func TestACorrectionWinsOverWhatWasReadOrDerived(t *testing.T) {
	for edit, wanted := range map[string][]string{
		`{'workplace_plan':false}`: {
			`'workplace_plan':false,'employer_match':false,'match_percent':null,'match_limit_percent':null`,
			`'corrected':['workplace_plan']`,
		},
		`{'employer_match':false}`: {`'workplace_plan':true,'employer_match':false,'match_percent':null`},
		`{'dependents':0}`:         {`'dependents':0,'children':0`},
		`{'dependents':1}`:         {`'dependents':1,'children':1`},
		`{'children':0}`:           {`'dependents':0,'children':0`},
		`{'children':3}`:           {`'dependents':3,'children':3`},
		`{'gig_worker':true}`: {
			`'employee':null,'self_employed':true,'gig_worker':true`, `'kind':'self_employment','amount':90000`,
		},
		`{'currency':'EUR'}`:           {`'currency':'EUR'`},
		`{'housing':'owns_outright'}`:  {`'debts':[{'kind':'credit_card'`, `'quote':'clear it','debt':0`},
		`{'retired':true}`:             {`'retired':true`},
		`{'annual_gross_income':7000}`: {`'amount':7000,'per':'year'`, `'annual_gross_income':7000`},
		`{'monthly_spending':3000}`:    {`'monthly_spending':3000,'expenses':[]`},
		`{'expenses':[]}`:              {`'monthly_spending':null`},
		`{'cash_savings':10}`:          {`'cash_savings':10`, `'set_aside':[]`},
		`{'confirmed':true}`:           {`}],'confirmed':true`},
		`{'debts':` + onlyCard + `}`:   {`'housing':null`, `'quote':'clear it','debt':0`},

		`{'incomes':[` + sideGig + `]}`: {
			`'employee':null,'self_employed':true,'gig_worker':true`, `'annual_gross_income':60000`,
		},
		`{'incomes':[` + sideGig + `],'annual_gross_income':null}`: {
			`'annual_gross_income':60000`, `'corrected':['incomes']`,
		},
		`{'incomes':[` + sideGig + `],'annual_gross_income':90000}`: {`'annual_gross_income':60000`},
	} {
		got, err := correctProfile(readHousehold(), withDoubleQuotes(edit))
		if err != nil {
			t.Errorf("%s: %v", edit, err)
		}
		mustHold(t, edit, got, wanted...)
	}
}

func TestWithNoWorkplacePlanThePlanHasNone(t *testing.T) {
	usesPlan := func(profile json.RawMessage) bool {
		plan := finance.Optimize(must(codec.Convert[finance.Profile](profile)), nil, financetest.Setting())
		return slices.ContainsFunc(plan.Budget, func(line finance.Line) bool {
			return line.Kind == finance.LineWorkplacePlan
		})
	}
	if !usesPlan(readHousehold()) ||
		usesPlan(must(correctProfile(readHousehold(), withDoubleQuotes(`{'workplace_plan':false}`)))) {
		t.Error("the correction changed nothing")
	}
}

func TestACorrectionThatCannotHoldIsRefusedWithItsReason(t *testing.T) {
	for edit, reason := range map[string]string{
		`{'workplace_plan':false,'employer_match':true}`: "a match needs a workplace plan",
		`{'employer_match':false,'match_percent':100}`:   "the match has a size",
		`{'dependents':1,'children':2}`:                  "more children than dependents",
		`{'self_employed':false,'gig_worker':true}`:      "gig work is self-employment",
		`{'employee':false}`:                             "one of the incomes is from wages",
		`{'housing':null}`:                               "housing follows from other facts",
		`{'currency':'euros'}`:                           "such as EUR",
		`{'monthly_take_home':9000}`:                     "more than the pay before tax",
		`{'monthly_spending':10,'expenses':[{'kind':'rent','amount':900,'per':'month','quote':''}]}`: "listed costs come to 900",
		`{'age':200}`:    "age",
		`{'incmoes':[]}`: "incmoes",
		`[]`:             "must be an object",
		`{'incomes':[` + sideGig + `],'annual_gross_income':1}`: "annual_gross_income follows from other facts",
	} {
		if _, err := correctProfile(readHousehold(), withDoubleQuotes(edit)); err == nil ||
			!strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", edit, err)
		}
	}
}

func TestEveryCorrectionThatIsAcceptedHoldsAndStays(t *testing.T) {
	flag := []string{"true", "false", "null"}
	values := map[string][]string{
		"workplace_plan": flag, "employer_match": flag, "employee": flag, "self_employed": flag,
		"gig_worker": flag, "retired": flag,
		"claims_social_security": flag, "dependents": {"0", "1", "5", "null"}, "children": {"0", "4", "null"},
		"match_percent": {"0", "100", "null"}, "monthly_take_home": {"5", "null"}, "housing": {"'rents'", "null"},
		"incomes": {"[]", "[" + sideGig + "]"}, "debts": {"[]", "null", onlyCard},
	}
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		edit := map[string]json.RawMessage{}
		for _, field := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(values))), 1, 3).Draw(t, "fields") {
			edit[field] = withDoubleQuotes(rapid.SampledFrom(values[field]).Draw(t, field))
		}
		corrected, err := correctProfile(readHousehold(), must(json.Marshal(edit)))
		if err != nil {
			return
		}
		accepted++
		// A later step may complete the profile again.
		fields := must(codec.Convert[map[string]json.RawMessage](must(completeProfile(corrected))))
		for field, value := range edit {
			if string(fields[field]) != string(value) {
				t.Fatalf("%s is %s, and not %s", field, fields[field], value)
			}
		}
	})
	if accepted < 40 {
		t.Errorf("only %d corrections were accepted", accepted)
	}
}

func TestLowerPayNeverRaisesTakeHomePay(t *testing.T) {
	const net = `{'earner':'self','kind':'wages','amount':5500,'per':'month','hours_per_week':null,'after_tax':true,'quote':''}`
	gross := func(amount string) string {
		return `{'earner':'self','kind':'wages','amount':` + amount +
			`,'per':'year','hours_per_week':null,'after_tax':false,'quote':''}`
	}
	read := must(completeProfile(withDoubleQuotes(`{'incomes':[` + gross("90000") + `,` + net + `]}`)))
	mustHold(t, "the total", must(correctProfile(read, withDoubleQuotes(`{'annual_gross_income':40000}`))),
		`'annual_gross_income':40000,'monthly_take_home':null`)
	if _, err := correctProfile(read, withDoubleQuotes(`{'incomes':[`+gross("40000")+`,`+net+`]}`)); err == nil {
		t.Error("take-home pay above gross pay was accepted")
	}
}

func TestTheLaterOfTwoCorrectionsWins(t *testing.T) {
	const costs = `{'expenses':[{'kind':'everything_else','amount':4500,'per':'month','quote':''}]}`
	for _, c := range [][3]string{
		{`{'monthly_spending':3000}`, costs, `'monthly_spending':null,'expenses':[{'kind':'everything_else'`},
		{
			`{'assumptions':{'monthly_spending':3000,'return_percent':3}}`, `{'monthly_spending':5000}`,
			`'assumptions':{'return_percent':3}`,
		},
		{`{'annual_gross_income':100000}`, `{'incomes':[` + sideGig + `]}`, `'annual_gross_income':60000`},
		{`{'incomes':[` + sideGig + `]}`, `{'annual_gross_income':100000}`, `'annual_gross_income':100000`},
		{`{'workplace_plan':false}`, `{'employer_match':true}`, `'workplace_plan':true,'employer_match':true`},
		{`{'children':3}`, `{'dependents':0}`, `'dependents':0,'children':0`},
		{`{'cash_savings':5,'confirmed':true}`, `{'age':40}`, `'corrected':['age','cash_savings'],'confirmed':true`},
	} {
		first := must(correctProfile(readHousehold(), withDoubleQuotes(c[0])))
		got, err := correctProfile(readHousehold(), mergeCorrections(first, withDoubleQuotes(c[0]), withDoubleQuotes(c[1])))
		if err != nil {
			t.Errorf("%s, then %s: %v", c[0], c[1], err)
		}
		mustHold(t, c[0]+", then "+c[1], got, c[2])
	}
}
