package reader_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"turnout/backend/finance/reader"
)

// holds reports whether got contains everything in want. Lists must have the same length.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if !holds(fields[name], value) {
				return false
			}
		}
		return true
	case []any:
		items, ok := got.([]any)
		ok = ok && len(items) == len(want)
		for i := 0; ok && i < len(want); i++ {
			ok = holds(items[i], want[i])
		}
		return ok
	}
	return got == want
}

func TestRules(t *testing.T) {
	story := strings.Repeat("The noisy upstairs boiler leaks through the kitchen ceiling whenever winter storms arrive. ", 3)
	for _, row := range [][3]string{
		{"pay said twice is one income", "I make 47k a year, so why am I broke?\n\nMy salary is $47,000.",
			`{"annual_gross_income":47000}`},
		{"pay in two units is one income", "I earn $24/hr for 40 hours a week. That is $49,920 a year.",
			`{"annual_gross_income":49920}`},
		{"two figures for one pay are not added", "I make 60k a year. My salary is 70k.",
			`{"annual_gross_income":null}`},
		{"two figures for one account are not added", "I have 20k in savings. My HYSA has 15k.",
			`{"cash_savings":null}`},
		{"accounts of two kinds are added", "I have 2k in checking. My HYSA has 15k.",
			`{"cash_savings":17000,"quotes":{"cash_savings":"I have 2k in checking … My HYSA has 15k"}}`},
		{"a headline is not added to its list",
			"85k in student loans\n\n- 60k in debt to a bank\n- 25k in debt to the state",
			`{"total_debt":85000}`},
		{"a part in brackets is not added", "I have 30k in savings (10k of it is my emergency fund).",
			`{"cash_savings":30000}`},
		{"an unexplained item leaves its total unknown", "Checking: 2k\nWealthfront: 9k\nSavings: 4k",
			`{"cash_savings":null}`},
		{"a correction leaves the first figure in doubt", "I have 30k in savings.\nEdit: it's actually 13k.",
			`{"cash_savings":null}`},
		{"the past covers a whole list", "I had 3,000 in card debt, 9,000 in a car loan, and 28,000 in student loans.",
			`{"debts":null}`},
		{"a paid-off debt is not owed", "I paid off my truck loan (5.2k) and my student loans (8.1k).",
			`{"debts":null}`},
		{"a relative's money is not mine", "My dad owes 61k on cards. He has 4k in savings.",
			`{"debts":null,"cash_savings":null}`},
		{"a stranger's pay is not mine", "New hires make 90k, and I feel left behind.",
			`{"annual_gross_income":null}`},
		{"a card that clients pay with is no debt", "My clients like to pay with a credit card.",
			`{"debts":null}`},
		{"a debt with no balance leaves the total unknown", "I owe 7k on my truck. My wife has student loans.",
			`{"total_debt":null}`},
		{"a rate is no balance", "Student loans: $58,800 (rates of 8.125, 6.750 and 5.250)",
			`{"total_debt":58800}`},
		{"a share is no rate", "I have $98,000 in student loans with 60% private.",
			`{"debts":[{"rate_percent":null}]}`},
		{"a budget line is no balance", "Expenses:\nRent: 1200\nCredit card: 150\nSavings: 300",
			`{"cash_savings":null,"debts":[{"balance":null,"monthly_payment":150}]}`},
		{"a partner who may work leaves the total unknown", "I make 89k. My husband does seasonal paving.",
			`{"annual_gross_income":null}`},
		{"another's children are no dependents", "I look after their three kids.",
			`{"dependents":null}`},
		{"other expenses are everything else", "Rent is $1,500 and other expenses are about $1,000 a month.",
			`{"monthly_spending":null,"expenses":[{"kind":"rent","amount":1500},{"kind":"everything_else","amount":1000}]}`},
		{"a list may end in everything else", "Gas/food/everything else runs around 3,900.",
			`{"expenses":[{"kind":"everything_else","amount":3900,"per":"month"}]}`},
		{"spending besides rent is everything else", "Besides rent ($1,100), I spend $900 a month.",
			`{"expenses":[{"kind":"rent"},{"kind":"everything_else"}]}`},
		{"a total may name its rent", "Spend ~4,600/mo all in, of which rent is 2,350.",
			`{"monthly_spending":4600,"expenses":[{"kind":"rent","amount":2350},{"kind":"total"}]}`},
		{"a total below its parts is no total", "Rent is $1,500. I spend $900 a month.",
			`{"monthly_spending":null}`},
		{"an unknown item of a budget is a cost", "Rent - $1200\nNetflix 15\nFood - $400",
			`{"expenses":[{"kind":"rent"},{"kind":"other","amount":15},{"kind":"food"}]}`},
		{"a cost may end", "Daycare is $1,250/mo (ends in 2 yrs).",
			`{"expenses":[{"kind":"childcare","ends_in_years":2}]}`},
		{"PITI holds escrow", "Mortgage 247k left at 3.25%, PITI 1,780.",
			`{"debts":[{"balance":247000,"monthly_payment":1780,"includes_escrow":true}]}`},
		{"escrow is no further cost", "The mortgage is $1,900 a month, including $400 of escrow.",
			`{"expenses":[],"debts":[{"monthly_payment":1900,"monthly_escrow":400}]}`},
		{"contributions are read", "I put $300 a month into a Roth IRA. I contribute 6% to my 401k. I max my HSA.",
			`{"retirement_savings":null,"contributions":[{"account":"roth_ira","amount":300},{"percent_of_pay":6},{"account":"hsa","at_limit":true}]}`},
		{"retirement spending is no cost today", "I want to retire at 45 and spend 60k a year.",
			`{"expenses":[],"monthly_retirement_spending":5000}`},
		{"a later pension is no income today", "I'm 58. My pension is $2,400 a month at 62.",
			`{"annual_gross_income":null,"later_incomes":[{"amount":2400,"at_age":62}]}`},
		{"children keep their ages", "We have two kids, 7 and 3.",
			`{"dependents":2,"children_ages":[7,3]}`},
		{"a goal's quote names its debt", "I want to pay off my Visa card by next year.",
			`{"goals":[{"kind":"pay_off_debt","quote":"I want to pay off my Visa card by next year"}]}`},
		{"interest is no pay", "My HYSA pays about 90 a month.", `{"annual_gross_income":null}`},
		{"one pay is not a working couple's", "We both work. I make 75k.", `{"annual_gross_income":null}`},
		{
			"a balance beside no debt is not owed",
			"Got a call saying I owe $3,280. I have no debt at all.", `{"debts":null}`,
		},
		{"other debt is not all debt", "Student loans: $38,000\nOther debt: none", `{"total_debt":38000}`},
		{"a sentence keeps its subject", "My parents are 74 and 71, and have $180k in CDs.", `{"cash_savings":null}`},
		{"their pension is not mine", "I make 90k. Their pension is $1,150 a month.", `{"annual_gross_income":null}`},
		{"an unnamed he is no partner", "I met the seller. He owes $13,000 on the truck.", `{"total_debt":null}`},
		{"a supposed debt is not owed", "We'd have a $315,000 mortgage.", `{"total_debt":null}`},
		{"money owed to a bank is no cash", "I still owe the bank $9,400.", `{"cash_savings":null}`},
		{"every line under debts is one", "Debts:\nKohls 380\nNelnet 12,600", `{"total_debt":12980}`},
		{"a car payment beside debts is one more", "I owe $4,100 on a Visa. There's also the car, $389 a month.",
			`{"total_debt":null,"debts":[{"balance":4100},{"kind":"car","monthly_payment":389}]}`},
		{"a debt in doubt is quoted with a word of debt", "I owe 7k on a card and 3k or 4k to Sam.",
			`{"debts":[{"balance":7000},{"balance":null,"quote":"I owe 7k on a card … 3k or 4k to Sam"}]}`},
		{"one clause is not two debts", "Debt: $7,200 left of a $20,000 car loan", `{"total_debt":null}`},
		{"a story's debt may not be all", story + "I'm 30. I owe 9k on a card.",
			`{"debts":[{"kind":"credit_card","balance":null,"quote":"I owe 9k on a card"}]}`},
		{"a story may say that it is all", story + "I'm 30. I owe 9k on a card, my only debt.", `{"total_debt":9000}`},
		{"a story with no age gives no debt", story + "I owe 9k on a card, my only debt.", `{"total_debt":null}`},
		{"a story's monthly pay may be net", story + "I make 4k a month.", `{"incomes":[{"amount":null}]}`},
		{"a story's pay may be called gross", story + "I make 4k a month before tax.", `{"annual_gross_income":48000}`},
		{"a story's pension counts", story + "I get $900 a month from my pension.", `{"annual_gross_income":10800}`},
		{"a story's two pays are not added", story + "I make 50k, and I also make 20k.", `{"annual_gross_income":null}`},
		{"a story's cash needs an I", story + "Savings are 9k.", `{"cash_savings":null}`},
		{"a story's own cash counts", story + "I have 9k in savings.", `{"cash_savings":9000}`},
		{"a story's child may be anyone's", story + "The kid at the desk agreed.", `{"dependents":null}`},
		{"a short note is read in full", "I'm 31 and earn $5,000 a month. I owe 9k on a card. Savings are 2k.",
			`{"annual_gross_income":60000,"total_debt":9000,"cash_savings":2000}`},
		{"an average salary is not mine", "I have 5k saved. The average salary is 70k.", `{"annual_gross_income":null}`},
		{"a shortfall is no balance", "I'm 6k underwater on the car loan.", `{"total_debt":null}`},
		{"a card's size may be its limit", "I have a 10k credit card.", `{"total_debt":null}`},
		{"a past debt is not listed", "I had 6k in collections. I owe 14k on the truck.", `{"total_debt":14000}`},
		{"the plainest age wins", "Check our plan, 35/34\n\nI'm 35 and my husband is 34.", `{"age":35,"partner_age":34}`},
		{"two ages do not say which is whose", "My wife and I are 66 and 68.", `{"age":null}`},
		{"a roof's age is not mine", "Also our roof is 17 years old.", `{"age":null}`},
		{"a price is no age", "He will give me 54 for it.", `{"age":null}`},
		{"an age may open a post", "24 here. I have no kids.", `{"age":24,"dependents":0}`},
		{"a denial for one purpose is no zero", "I have no cash for winter.", `{"cash_savings":null}`},
		{
			"silence is unknown", "Where do I start?",
			`{"age":null,"debts":null,"gig_worker":null,"cash_savings":null,"fire_goal":false}`,
		},
		{"no debt is an empty list", "I have no debt.", `{"debts":[]}`},
		{"no other debt is not no debt", "No debt besides the mortgage.", `{"total_debt":null,"housing":"mortgage"}`},
		{"no card debt is not no debt", "I have no credit card debt.", `{"debts":null}`},
		{
			"a firefighter has no FIRE goal", "I'm a firefighter and want to stay with the fire department.",
			`{"fire_goal":false,"employee":true}`,
		},
		{"a house fire is no goal", "We want to rebuild after the fire.", `{"fire_goal":false}`},
		{
			"retiring at 55 is not FIRE", "I'm 40 and want to retire early, at 55.",
			`{"fire_goal":false,"goals":[{"kind":"retire","at_age":55}]}`,
		},
		{"years are added to the age", "I'm 35 and want to retire in 15 years.", `{"fire_goal":true}`},
		{"another's goal is not mine", "My sister wants to retire at 40.", `{"fire_goal":false}`},
		{
			"a former freelancer is no gig worker", "I used to freelance. Now I have a salaried job.",
			`{"gig_worker":false,"self_employed":null}`,
		},
		{
			"a would-be freelancer is no gig worker", "I'm a nurse and I'm thinking of going freelance.",
			`{"gig_worker":false}`,
		},
		{
			"the larger income is the main one", "I make 20k a year at a part time job and 60k a year freelancing.",
			`{"gig_worker":true,"annual_gross_income":80000}`,
		},
		{
			"a partner's unknown pay leaves the total unknown", "I earn $60,000 and my wife is a teacher.",
			`{"annual_gross_income":null,"married":true}`,
		},
		{"a range is no amount", "I make 40-50k a year.", `{"annual_gross_income":null,"incomes":[{"amount":null}]}`},
		{
			"sales are not income", "I'm self-employed. Revenue is $200k a year.",
			`{"annual_gross_income":null,"gig_worker":true}`,
		},
		{"take-home is not gross", "I take home $4,000 a month.", `{"annual_gross_income":null,"monthly_take_home":4000}`},
		{"an hourly wage needs its hours", "I make $20 an hour.", `{"annual_gross_income":null}`},
		{"a deposit is no balance", "I put $500 a month into savings.", `{"cash_savings":null}`},
		{"a target is no balance", "I want $10,000 in savings.", `{"cash_savings":null}`},
		{"a total is not added to its parts", "I owe 30k: 20k in student loans and 10k on a car.", `{"total_debt":30000}`},
		{"a child's age is not mine", "My son is 19 and wants a car.", `{"age":null}`},
		{
			"a debt keeps its terms", "Car loan: $12,000 at 6.5%, $340/mo.",
			`{"debts":[{"kind":"car","balance":12000,"rate_percent":6.5,"monthly_payment":340}]}`,
		},
		{
			"a payment goes to the debt beside it", "I have $10,000 in credit card debt with a $250 minimum payment.",
			`{"debts":[{"kind":"credit_card","monthly_payment":250}]}`,
		},
		{
			"a wrapped line is one sentence", "I have $4,000\nin savings and owe $9,000 on my\ncar.",
			`{"cash_savings":4000,"total_debt":9000}`,
		},
		{
			"a match has a rate and a limit", "My employer matches 50% up to 6%.",
			`{"match_percent":50,"match_limit_percent":6,"workplace_plan":true}`,
		},
		{"no match is stated", "My job has a 401(k) but no match.", `{"employer_match":false,"workplace_plan":true}`},
		{
			"accounts are kept apart", "$401k in a brokerage, 80k in my 401k, 9k in a 529 and 5k saved.",
			`{"other_investments":401000,"retirement_savings":80000,"cash_savings":5000}`,
		},
		{
			"costs keep their kinds", "Rent is $1,400 and we spend $4,000 a month in all.",
			`{"monthly_spending":4000,"housing":"rents","expenses":[{"kind":"rent","amount":1400},{"kind":"total"}]}`,
		},
		{
			"a goal keeps its price and date", "We hope to buy a $350k house in 4 years.",
			`{"goals":[{"kind":"buy_home","amount":350000,"in_years":4}]}`,
		},
		{
			"spending is no second income", "I get $2,100 a month in Social Security and spend $4,500 a month.",
			`{"annual_gross_income":25200,"monthly_spending":4500}`,
		},
		{
			"a need is no second income", "My pension is $1,900 a month and I need $2,400 a month.",
			`{"annual_gross_income":22800}`,
		},
		{
			"an account is of the kind before it", "A taxable brokerage account has $9,000. My Roth account has $4,000.",
			`{"cash_savings":null,"other_investments":9000,"retirement_savings":4000}`,
		},
		{"a listed relative is a dependent", "Dependents: my father, no kids", `{"dependents":1,"children":0}`},
		{"a woman of 51 is 51", "A woman of 51 has a job.", `{"age":51}`},
		{"a mother of three is not three", "A nurse of 20 years, and a mother of three.", `{"age":null,"dependents":3}`},
		{
			"own work may be called a job", "Job: designer, all 1099\nProfit: $89,500/yr\nMy wife: part-time job, $20,000/yr",
			`{"gig_worker":true,"annual_gross_income":109500}`,
		},
		{
			"a mixed portfolio is not lost", "Portfolio: $720,000 across two 401(k)s, two Roths and taxable",
			`{"retirement_savings":720000,"other_investments":null}`,
		},
		{"cash is not guessed from a mix", "I have $90,000 across savings and stocks.", `{"cash_savings":null}`},
		{"a trade that many ply alone settles nothing", "Photographer, 35, $50k a year.", `{"gig_worker":null}`},
		{
			"a hoped-for job pays nothing yet", "I'm interviewing for a role that pays $120,000.",
			`{"annual_gross_income":null}`,
		},
		{
			"a list of payments shares its period", "I pay $380 a month on my car and $250 on student loans.",
			`{"debts":[{"kind":"car","monthly_payment":380},{"balance":null,"monthly_payment":250}]}`,
		},
		{"card debt is one debt", "I have some credit card debt.", `{"debts":[{"kind":"credit_card"}]}`},
		{
			"a flat is a home", "I want to buy a £220,000 flat in 4 years.",
			`{"goals":[{"kind":"buy_home","amount":220000}]}`,
		},
		{
			"a partner's part-time job is not the main income",
			"I'm self-employed, and my pay varies. My wife has a part-time job.", `{"gig_worker":true}`,
		},
		{
			"a range's low end can settle the main income",
			"I freelance for $5,000 to $9,000 a month. My wife's salary is $38,000.",
			`{"gig_worker":true,"annual_gross_income":null}`,
		},
		{
			"an account that is drawn on keeps its balance", "I draw $30,000 a year from an IRA worth $600,000.",
			`{"annual_gross_income":30000,"retirement_savings":600000}`,
		},
		{
			"a job is quoted by the words that name it", "I'm 34, a nurse, and earn $92,000 a year",
			`{"quotes":{"employee":"a nurse"}}`,
		},
		{
			"gig work is quoted by the words that name it", "I'm 34, a freelance designer, and earn $92,000 a year",
			`{"quotes":{"gig_worker":"a freelance designer"}}`,
		},
		{"a state is in the US", "I live in Austin, TX.", `{"country":"US","state":"TX"}`},
		{"a name is no state", "Georgia, 40, is a nurse.", `{"state":null,"age":40}`},
		{"a pound sign means Britain", "I earn £40,000.", `{"country":"GB","currency":"GBP"}`},
		{"dollars in Canada are Canadian", "I live in Canada and earn $70k.", `{"country":"CA","currency":"CAD"}`},
		{"an American town may have a foreign name", "I live in Dublin, Ohio.", `{"country":"US","state":"OH"}`},
		{"a birthplace is no home", "I was born in India and live in Texas.", `{"country":"US"}`},
		{
			"numbers are read as other countries write them", "I live in Spain and earn 45.000 € a year.",
			`{"annual_gross_income":45000,"currency":"EUR"}`,
		},
		{
			"lakhs are read", "I earn ₹12 lakh a year and have ₹3,50,000 in savings.",
			`{"annual_gross_income":1200000,"cash_savings":350000,"country":"IN"}`,
		},
	} {
		t.Run(row[0], func(t *testing.T) {
			var want any
			if err := json.Unmarshal([]byte(row[2]), &want); err != nil {
				t.Fatal(err)
			}
			if got := asJSON(t, reader.Read(row[1])); !holds(got, want) {
				t.Errorf("%q\nwant %s\ngot %v", row[1], row[2], got)
			}
		})
	}
}

func TestWhoeverHasAJobIsAtWork(t *testing.T) {
	for _, text := range []string{
		"I have a job.", "I work.", "I'm employed.", "She works at a bakery.", "I'm a zookeeper.", "I am an optometrist.",
		"I drive a bus for the city.",
		"My job is fine but I can't save.", "I got a new job.", "I just started a job.", "I don't like my job.",
		"I work nights.", "I'm self-employed.",
		"I run a small bakery.", "Nurse here.", "I'm working two jobs.", "I want to quit my job.",
		"I was a student and now I have a job.", "We both work.",
		"I've worked at the post office for ten years.", "I have a steady paycheck.", "I don't earn much at my job.",
		"I was just hired as a cook.",
		"I have no savings but a good job.", "Should I save more, given that I have a stable job?",
		"I'm a stay-at-home mom with a part-time job.",
	} {
		if p := reader.Read(text); (p.Employee == nil || !*p.Employee) && (p.SelfEmployed == nil || !*p.SelfEmployed) {
			t.Errorf("%q is not at work", text)
		}
	}
	for _, text := range []string{
		"I lost my job.", "I have no job.", "I'm a retired teacher.", "I'm looking for a job.", "I want a job.",
		"I quit my job.", "My dad is a plumber.", "I don't have a job.",
	} {
		if p := reader.Read(text); p.Employee != nil && *p.Employee {
			t.Errorf("%q is at work", text)
		}
	}
}

func withoutQuotes(facts any) any {
	switch facts := facts.(type) {
	case map[string]any:
		delete(facts, "quote")
		delete(facts, "quotes")
		for _, value := range facts {
			withoutQuotes(value)
		}
	case []any:
		for _, item := range facts {
			withoutQuotes(item)
		}
	}
	return facts
}

func TestTypingHabitsChangeNoFact(t *testing.T) {
	habits := map[string]func(string) string{
		"upper case":      strings.ToUpper,
		"lower case":      strings.ToLower,
		"curly quotes":    strings.NewReplacer("'", "’").Replace,
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"double spaces":   strings.NewReplacer(" ", "  ").Replace,
		"byte order mark": func(text string) string { return "\uFEFF" + text + "\n" },
	}
	for _, path := range ownFiles(t) {
		for _, p := range load(t, path) {
			want := withoutQuotes(asJSON(t, reader.Read(p.Text)))
			for name, retype := range habits {
				if got := withoutQuotes(asJSON(t, reader.Read(retype(p.Text)))); !reflect.DeepEqual(got, want) {
					t.Errorf("%s in %s:\n got %v\nwant %v", p.ID, name, got, want)
				}
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	personas := load(b, "testdata/round1.jsonl")
	b.Run("usual", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			reader.Read(personas[i%len(personas)].Text)
		}
	})
	for name, part := range map[string]string{
		"prose": personas[1].Text + " ", "amounts": "$5 ", "incomes": "I earn 50k a year, ",
		"debts": "Debts:\nowe 5k on a card\n", "words": "kids loan retire in ohio job 30 ",
		"costs": "Rent: 900\nCard: 50 a month\nI want 5k for a trip.\n",
	} {
		for size, bytes := range map[string]int{"10KB": 10_000, "100KB": 100_000} {
			text := strings.Repeat(part, bytes/len(part))
			b.Run(name+"/"+size, func(b *testing.B) {
				for b.Loop() {
					reader.Read(text)
				}
			})
		}
	}
}
