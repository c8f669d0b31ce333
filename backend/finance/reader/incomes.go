package reader

import (
	"math"
	"slices"

	"turnout/backend/finance"
)

var earners = [...]string{self: "self", spouse: "partner", household: "household"}

func (d *document) readIncomes() {
	p := &d.profile
	var gross, takeHome []amount
	for _, a := range d.withRole(income) {
		a = d.asPay(a)
		switch n := len(gross) - 1; {
		case a.says(afterTax):
			takeHome = append(takeHome, a)
		case n >= 0 && gross[n].who == a.who && !a.says(another) &&
			(a.says(profit) && gross[n].kind == a.kind && !gross[n].says(profit) || gross[n].size() == 0):
			gross[n] = a // profit replaces sales, and pay replaces an hourly rate with no hours
		default:
			gross = append(gross, a)
		}
	}
	gross, takeHome = d.withRiskyPartsUnknown(d.distinct(gross)), d.distinct(takeHome)
	// A single take-home figure next to the household's gross pay is the take-home pay for all of it.
	if len(takeHome) == 1 && len(gross) > 0 && (takeHome[0].who == household || gross[0].who == household) {
		if a := takeHome[0]; !a.vague && a.size() > 0.4*sumOf(gross) && a.size() <= sumOf(gross) {
			p.MonthlyTakeHome, p.Quotes["monthly_take_home"], takeHome = new(math.Round(a.size()/12)), d.quoteOf(a), nil
		}
	}
	for _, a := range slices.Concat(gross, takeHome) {
		a.vague = a.vague || len(gross) == 1 && (d.at(a.noun).kind == "extra" || a.name == "dividends") // not all pay
		p.Incomes = append(p.Incomes, d.incomeOf(a))
	}
	for i, t := range d.tokens {
		isDenied := t.word == "income" && d.denies(i) && !d.at(i+1).oneOf("tax", "from")
		if isDenied && len(p.Incomes) == 0 && max(d.wage[spouse], d.own[spouse]) < 0 {
			setFact(d, &p.AnnualGrossIncome, "annual_gross_income", 0, i)
			d.wage[self], d.stopped[self] = -1, max(d.stopped[self], i)
			return
		}
	}
	d.readUnpriced()
	if i := d.possibleMissedPart(income, income|work|earn, gross); i >= 0 && len(gross)+len(takeHome) > 0 {
		d.addUnpriced(household, "other", i)
	}
}

// asPay settles an income's earner, kind and period, and whether it is after tax.
func (d *document) asPay(a amount) amount {
	n, v, c, source := d.at(a.noun), d.at(a.verb), a.clause, a.kind
	if a.says(combined) && !d.has(c.span, "total", "all in") {
		a.who = household
	}
	a.kind = d.payKind(a)
	a.name = a.kind
	if source == "extra" || a.kind == "other" {
		a.name = n.word
	}
	isOwn := a.kind == "self_employment"
	a.words |= (n.tags | v.tags) & (afterTax | net | profit | revenue)
	// What a worker "gets", and the size of a paycheck, are take-home pay.
	isGot := v.word == "get" || n.oneOf("paycheck", "paychecks", "my check", "my checks")
	isLeft := a.says(net|profit) || a.kind == "wages" && timesAYear[a.per] > 1 && isGot
	switch {
	case isLeft && isOwn:
		a.words |= profit
	case isLeft && !a.says(beforeTax) && source != "other":
		a.words |= afterTax
	}
	switch {
	case a.per == "hour":
		a.hours = d.weeklyHours(a.at)
	case a.per == "" && a.kind == "social_security" && a.value < leastYearlyPay:
		a.per = "month"
	case timesAYear[a.per] == 0:
		a.vague = a.vague || a.per != "" || source == "other" || a.value < leastYearlyPay && n.word != "bonus"
		a.per = "year"
	}
	isSales := isOwn && !a.says(profit|afterTax) && (a.says(revenue) || v.is(earn) && v.kind != "own" || a.per == "hour")
	hasEnded := a.says(jobless) || d.stopped[a.who] >= 0 && d.wage[a.who] < 0 && a.kind == "wages"
	isAhead := d.has(c.sentence, "start", "starts", "starting", "begin", "offer", "accepted", "notice", "if")
	a.vague = a.vague || isSales || hasEnded || isAhead
	return a
}

func (d *document) payKind(a amount) string {
	c, isEmployed, isOwnBoss := a.clause, d.wage[a.who] >= 0, d.own[a.who] >= 0
	job := d.at(d.last(span{c.sentence.from, c.to}, work))
	switch {
	case d.at(a.noun).is(nestEgg) || d.at(a.verb).is(withdraw):
		return "other"
	case d.at(a.noun).is(income) && a.kind != "" && a.kind != "wages" && a.kind != "extra":
		return a.kind
	case isOwnBoss && !isEmployed, job.is(gig) && job.mood == 0 && job.who == a.who, d.has(c.span, "on the side"),
		a.says(profit) && a.says(beforeTax|another):
		return "self_employment"
	}
	return "wages"
}

func (d *document) incomeOf(a amount) finance.Income {
	in := finance.Income{Earner: earners[a.who], Kind: a.kind, Per: a.per, Quote: d.quoteOf(a)}
	in.AfterTax = a.says(afterTax)
	if !a.vague {
		in.Amount = &a.value
	}
	if a.hours > 0 {
		in.HoursPerWeek = &a.hours
	}
	return in
}

// weeklyHours finds the hours of the hourly pay at token i, in or beside its sentence, or 0.
func (d *document) weeklyHours(i int) float64 {
	for j := d.sentenceOf(i).from; j < i+longestClause/2; j++ {
		t, per := d.at(j), d.at(j+1)
		isWeekly := per.kind == "week" || !per.is(period) && t.value > 12
		if t.unit == hours && t.who == d.at(i).who && isWeekly && !t.ranged && t.value <= 168 && t.mood == 0 {
			return t.value
		}
	}
	return 0
}

func (d *document) addUnpriced(who person, kind string, i int) {
	a := amount{at: i, noun: -1, who: who, kind: kind, per: "year", vague: true}
	d.profile.Incomes = append(d.profile.Incomes, d.incomeOf(a))
}

// readUnpriced adds each income that is named with no amount, which leaves the total unknown.
func (d *document) readUnpriced() {
	lacks := func(who person, kind string) bool {
		return !slices.ContainsFunc(d.profile.Incomes, func(in finance.Income) bool {
			isTheirs := in.Earner == earners[who] || who == household
			return isTheirs && (kind == "" || in.Kind == kind) || in.Earner == "household"
		})
	}
	for i, t := range d.tokens {
		if t.who == someoneElse || len(d.profile.Incomes) > mostParts {
			continue
		}
		words, rest := d.near(i, 3, 0), d.near(i, 0, longestLabel)
		isHad := d.hasTag(words, earn) || d.at(i-1).oneOf("on", "plus", "my", "his")
		isReceived := t.is(income) && !t.is(employed|profit|revenue) && t.kind != "" && !t.used && t.mood == 0 && isHad
		isSecondJob := t.oneOf("job", "jobs") && d.has(words, "second", "two") && len(d.profile.Incomes) == 1
		// Anything that a partner does in the present may be paid work.
		mayWork := t.is(partner) && d.unknownWords(rest) > 0 && !d.hasTag(rest, wish|past|nouns|child|writer|negation)
		switch {
		case i == d.own[t.who] && lacks(t.who, "self_employment"):
			d.addUnpriced(t.who, "self_employment", i)
		case i == d.wage[t.who] && lacks(t.who, "wages") && (t.is(employed) || lacks(t.who, "")),
			(isSecondJob || isReceived && t.kind == "extra") && !d.hasTag(d.clauseOf(i).span, sum):
			d.addUnpriced(t.who, "wages", i)
		case isReceived && t.kind != "extra" && lacks(t.who, t.kind):
			d.addUnpriced(t.who, t.kind, i)
		case i == d.wage[household] && lacks(spouse, ""),
			t.who == spouse && t.mood == 0 && d.stopped[spouse] < 0 && d.wage[spouse] < 0 && d.own[spouse] < 0 &&
				!d.apart && (mayWork || t.is(earn)) && lacks(spouse, ""):
			d.addUnpriced(spouse, "other", i)
		}
	}
}
