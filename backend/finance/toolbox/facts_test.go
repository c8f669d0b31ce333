package toolbox

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

// listed reads facts that are written as "quote | kind | amount | per", with a semicolon between.
func listed(text string) (list factList) {
	for item := range strings.SplitSeq(text, ";") {
		parts := strings.Split(item, "|")
		f := fact{Quote: strings.TrimSpace(parts[0]), Kind: strings.TrimSpace(parts[1])}
		if len(parts) > 2 {
			f.Amount = new(must(strconv.ParseFloat(strings.TrimSpace(parts[2]), 64)))
		}
		if len(parts) > 3 {
			f.Per = new(strings.TrimSpace(parts[3]))
		}
		list.Facts = append(list.Facts, f)
	}
	return list
}

func TestFactsAreCountedOnceAndInTheirPlaces(t *testing.T) {
	for _, c := range []struct {
		text, facts string
		setAside    int
		wanted      string
	}{
		{
			"I earn $90,000. At 62 I get a pension of $2,000 a month.",
			"earn $90,000|wages|90000|year; At 62|starts_at_age|62; pension of $2,000|pension|2000|month", 0,
			`'annual_gross_income':90000`,
		},
		{
			"I pay $420 a month on a $15,000 car loan and $90 a month on a $3,000 Visa.",
			"$420 a month|payment|420|month; $15,000 car loan|car_loan|15000; " +
				"$90 a month|payment|90|month; $3,000 Visa|credit_card|3000",
			0, `'balance':3000,'rate_percent':null,'monthly_payment':90`,
		},
		{
			"A $9,000 car loan. It is at 7%. A $3,000 Visa at 22%.",
			"$9,000 car loan|car_loan|9000; 7%|rate_percent|7; $3,000 Visa|credit_card|3000; 22%|rate_percent|22",
			0, `'balance':9000,'rate_percent':7`,
		},
		{
			"Rent $1,500, car payment $400.", "Rent $1,500|rent|1500|month; car payment $400|payment|400|month", 0,
			`'monthly_payment':400`,
		},
		{
			"$50,000 saved: $20,000 in checking and $30,000 in a HYSA.",
			"$50,000 saved|savings|50000; $20,000 in checking|savings|20000; $30,000 in a HYSA|savings|30000", 1,
			`'cash_savings':50000`,
		},
		{
			"I have 6k in checking, 4k in savings and a 10k CD.",
			"6k in checking|savings|6000; 4k in savings|savings|4000; 10k CD|savings|10000", 0, `'cash_savings':20000`,
		},
		{
			"A $9,000 car loan. $12,000 of card debt: $7,000 on Visa and $5,000 on Amex.",
			"$9,000 car loan|car_loan|9000; $12,000 of card debt|credit_card|12000; " +
				"$7,000 on Visa|credit_card|7000; $5,000 on Amex|credit_card|5000",
			1, `car loan'},{'kind':'credit_card','balance':7000`,
		},
		{
			"Everything else is $1,200 a month, of which groceries are $500.",
			"Everything else is $1,200|everything_else|1200|month; groceries are $500|food|500|month", 1, `is $1,200'}],`,
		},
		{
			"Rent is $1,200 including water, and I pay $500 for food.",
			"Rent is $1,200|rent|1200|month; $500 for food|food|500|month", 0, `'kind':'food'`,
		},
		{
			"155k brokerage (40k of that is one stock).", "155k brokerage|investments|155000; 40k|investments|40000", 1,
			`'other_investments':155000`,
		},
		{
			"I have $20,000 saved.", "$20,000 saved|savings|20000; $3,000 in checking|savings|3000", 1,
			`'cash_savings':20000`,
		},
		{
			"I have $20,000 saved, and some in checking.", "$20,000 saved|savings|20000; some in checking|savings|3000", 1,
			`'cash_savings':null`,
		},
		{
			"I earn $90,000 and a $10,000 bonus.", "earn $90,000|wages|90000; $10,000 bonus|wages|10000", 0,
			`'annual_gross_income':100000`,
		},
		{"I make about $900.", "make about $900|wages|900", 0, `'annual_gross_income':null`},
		{
			"Mortgage is $300,000, $1,800 a month plus $600 escrow.",
			"Mortgage is $300,000|mortgage|300000; $1,800 a month|payment|1800|month; $600 escrow|escrow|600|month", 0,
			`'monthly_payment':2400`,
		},
		{
			"Mortgage is $300,000, $1,800 a month including $600 escrow.",
			"Mortgage is $300,000|mortgage|300000; $1,800 a month|payment|1800|month; $600 escrow|escrow|600|month", 0,
			`'monthly_payment':1800`,
		},
		{
			"Salary: $72,000 Monthly rent: $1,500 Savings: $9,000 Monthly food: $400",
			"Salary: $72,000|wages|72000|year; Savings: $9,000|savings|9000", 0, `'cash_savings':9000`,
		},
		{
			"Two cards, $2,500 each.", "$2,500 each|credit_card|2500; $2,500 each|credit_card|2500", 0,
			`each'},{'kind':'credit_card'`,
		},
		{
			"I make $70,000, and so does my wife.",
			"I make $70,000|wages|70000|year; so does my wife|partner_wages|70000|year", 0, `'annual_gross_income':140000`,
		},
		{
			"My job pays $40,000 a year. I also bartend for $800 a week.",
			"$40,000 a year|wages|40000|year; $800 a week|wages|800|week", 0, `'annual_gross_income':81600`,
		},
		{"I have 2 kids and a dog.", "2 kids|children|5", 1, `'children':null`},
	} {
		got := listed(c.facts).profile(c.text, today)
		if len(got.SetAside) != c.setAside {
			t.Errorf("%s: %+v", c.text, got.SetAside)
		}
		mustHold(t, c.text, must(json.Marshal(got)), c.wanted)
	}
}
