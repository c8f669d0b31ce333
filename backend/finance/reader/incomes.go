package reader

import (
	"cmp"
	"math"
	"slices"

	"turnout/backend/finance"
)

var earners = [...]string{self: "self", spouse: "partner", household: "household"}

// leastYearlyPay is the smallest figure that is taken as yearly when it names no period.
const leastYearlyPay = 12000

func (d *document) readIncomes(amounts []amount, jobs jobs) {
	p := &d.profile
	stated := d.currentIncomes(d.distinct(amounts, income), jobs)
	apart := d.keepsMoneyApart()
	for i, a := range stated {
		in := d.incomeOf(a, jobs)
		if i == 1 && a.cue == stated[0].cue && d.at(a.cue).oneOf("salaries", "incomes") && p.Incomes[0].Earner == "self" {
			in.Earner = "partner"
		}
		if low := d.at(a.at); low.ranged && in.Kind == "self_employment" && a.words&revenue == 0 {
			if d.at(a.at - 2).ranged {
				low = d.at(a.at - 2)
			}
			d.leanest = append(d.leanest, finance.Income{Amount: &low.value, Per: in.Per})
		}
		if in.Earner == "partner" && apart {
			in.Amount = nil
		}
		if a.words&each != 0 && a.kind != "other" {
			in.Earner = "partner"
			p.Incomes = append(p.Incomes, in)
			in.Earner = "self"
		}
		p.Incomes = append(p.Incomes, in)
	}
	d.dropRestated()
	if i := d.deniedIncome(); i >= 0 && len(stated) == 0 && jobs.wage[spouse] < 0 && jobs.own[spouse] < 0 {
		state(d, &p.AnnualGrossIncome, "annual_gross_income", 0, i)
		return
	}
	if !slices.ContainsFunc(p.Incomes, func(in finance.Income) bool { return in.Earner == "household" && in.Kind == "wages" }) {
		d.addUnpricedJobs(jobs)
	}
	d.addUnpricedIncomes(amounts)
}

// deniedIncome finds "no income" and "Income: none", but not "no steady income".
func (d *document) deniedIncome() int {
	for i := range d.tokens {
		if t := d.at(i); t.word == "income" && t.who != spouse && d.denies(i) && (t.mood == 0 || d.at(i-1).is(negation) || d.at(i-1).oneOf("any", "or", "an")) && !d.at(i+1).oneOf("tax", "from") {
			return i
		}
	}
	return -1
}

// currentIncomes drops a lost job's pay, a range's first end, a part of
// another figure, and sales whose profit is stated.
func (d *document) currentIncomes(all []amount, jobs jobs) []amount {
	var kept []amount
	for i, a := range all {
		who := d.earnerOf(a)
		if a.words&past != 0 && (jobs.stopped[who] >= 0 || d.speaksOfFormerJob(a) || i+1 < len(all) && all[i+1].words&past == 0 && d.earnerOf(all[i+1]) == who && all[i+1].words&(present|period) != 0) {
			continue
		}
		n := len(kept) - 1
		if n < 0 || d.earnerOf(kept[n]) != who && a.words&(profit|net) == 0 {
			kept = append(kept, a)
			continue
		}
		before := kept[n]
		sales := before.words&(profit|afterTax) == 0 && (before.words&revenue != 0 || d.kindOf(before, jobs) == "self_employment") && (who == d.earnerOf(before) || who == household)
		switch {
		case a.vague && before.vague, sales && a.words&(profit|net) != 0 && a.words&(afterTax|side) == 0 && (a.value < before.value || a.per != before.per):
			a.per = cmp.Or(a.per, before.per)
			kept[n] = a
		case d.has(d.near(a.at, 4, 0), "including", "includes", "of which") || d.has(d.near(a.at, 0, 2), "of that", "of it", "of which"):
		case d.isOwnSource(a, before, jobs):
			kept = append(kept, a)
		case d.at(d.clauseOf(a.at).from-1).word == "(" || d.has(d.near(a.at, 3, 0), "or", "so", "that", "which"):
			if before.per == "hour" && a.per == "year" {
				kept[n] = a
			}
		default:
			a.vague = true
			kept = append(kept, a)
		}
	}
	return kept
}

// isOwnSource tells a second income from the first one said again.
func (d *document) isOwnSource(a, before amount, jobs jobs) bool {
	c := d.clauseOf(a.at)
	return a.kind != before.kind && a.kind != "" || d.kindOf(a, jobs) != d.kindOf(before, jobs) || d.earnerOf(a) != d.earnerOf(before) ||
		(a.words^before.words)&(afterTax|net) != 0 || c.tags&(work|side|people|pronoun) != 0 || d.has(span{c.from, a.at}, "another") || d.has(c.span, "plus", "+", "second", "from", "at", "as", "earns", "makes", "gets", "mine") ||
		a.cue == before.cue && d.at(a.cue).is(income) && d.at(c.from).oneOf("and", "&") || a.cue != before.cue && d.at(a.cue).is(income) && d.at(a.cue).word != d.at(before.cue).word && a.kind != "wages" && a.kind != ""
}

func (d *document) earnerOf(a amount) person {
	who := d.at(a.at).who
	if c := d.clauseOf(a.at); d.at(c.to-1).word == "(" && d.at(c.to).is(partner) && !d.at(c.to+1).isWord() {
		return spouse
	}
	if who == someoneElse || a.words&combined != 0 && !d.has(d.clauseOf(a.at).span, "total", "all in") || d.at(a.cue).oneOf("hhi", "household income") {
		return household
	}
	return who
}

func (d *document) kindOf(a amount, jobs jobs) string {
	who, c := d.earnerOf(a), d.clauseOf(a.at)
	switch {
	case a.kind == "extra" && jobs.wage[who] < 0 && jobs.own[who] >= 0:
		return "self_employment"
	case a.kind == "extra":
		return "wages"
	case a.kind != "" && (a.kind != "wages" || c.tags&gig == 0):
		return a.kind
	case a.words&gig != 0 || a.words&profit != 0 && (jobs.wage[who] < 0 || a.words&side != 0) || d.has(c.span, "on the side"):
		return "self_employment"
	}
	// The nearest job named before it in the sentence, or else in the sentence before.
	from := d.clauseOf(max(0, c.sentence.from-1)).sentence.from
	for i := c.to - 1; i >= from; i-- {
		if t := d.at(i); t.mood == 0 && t.who == who && t.is(gig) {
			return "self_employment"
		} else if t.mood == 0 && t.who == who && (t.is(employed) || i == jobs.wage[who]) && jobs.wage[who] >= 0 {
			return "wages"
		}
	}
	switch {
	case jobs.own[who] >= 0 && jobs.wage[who] < 0, who == household && jobs.own[self] >= 0 && jobs.wage[self] < 0 && jobs.wage[spouse] < 0:
		return "self_employment"
	case jobs.wage[who] < 0 && (jobs.stopped[who] >= 0 || who == household && jobs.stopped[self] >= 0 && jobs.wage[spouse] < 0):
		return "other"
	}
	return "wages"
}

func (d *document) incomeOf(a amount, jobs jobs) finance.Income {
	in := finance.Income{Earner: earners[d.earnerOf(a)], Kind: d.kindOf(a, jobs), Per: a.per, Quote: d.quote(a.at, a.cue)}
	in.AfterTax = a.words&afterTax != 0 && d.tagsIn(d.near(a.at, 1, 2))&beforeTax == 0 && !d.has(d.near(a.at, 1, 1), "salary") || a.words&(net|profit) != 0 && a.words&beforeTax == 0 && in.Kind == "wages"
	switch {
	case in.Per != "":
	case a.value >= leastYearlyPay || d.at(a.cue).oneOf("bonus", "bonuses") || a.value == 0:
		in.Per = "year"
	case in.Kind == "social_security" && a.value < 6000:
		in.Per = "month"
	}
	known := in.Per != "" && in.Per != "irregular"
	if !known {
		in.Per = "year"
	}
	if known && !a.vague && (a.words&revenue == 0 || in.Kind != "self_employment" || a.words&(profit|net) != 0) {
		in.Amount = &a.value
	}
	if in.Per == "hour" {
		in.HoursPerWeek = d.weeklyHours(a.at)
	}
	return in
}

// weeklyHours finds the hours that go with the hourly pay at token i: the nearest that the same person works.
func (d *document) weeklyHours(i int) *float64 {
	const reach = 30
	for step := 1; step <= reach; step++ {
		for _, j := range [...]int{i + step, i - step} {
			if t := d.at(j); t.unit == hours && t.who == d.at(i).who {
				if per := d.at(j + 1); t.ranged || t.value > 168 || per.is(period) && per.kind != "week" || t.value <= 12 && !per.is(period) {
					return nil
				}
				return new(t.value)
			}
		}
	}
	return nil
}

// dropRestated keeps one statement of pay that is given both for each earner
// and for the household.
func (d *document) dropRestated() {
	p := &d.profile
	var gross, shared bool
	for _, in := range p.Incomes {
		if !in.AfterTax && in.Amount != nil && (in.Kind == "wages" || in.Kind == "self_employment") {
			gross = true
			shared = shared || in.Earner == "household" && in.Kind == "wages"
		}
	}
	p.Incomes = slices.DeleteFunc(p.Incomes, func(in finance.Income) bool {
		if in.AfterTax && (shared || in.Earner == "household" && gross) {
			if year, known := in.Yearly(); known && in.Earner == "household" {
				p.MonthlyTakeHome, p.Quotes["monthly_take_home"] = new(math.Round(year/12*100)/100), in.Quote
			}
			return true
		}
		return shared && in.Earner != "household" && in.Kind == "wages"
	})
}

func (d *document) speaksOfFormerJob(a amount) bool {
	job := d.first(d.clauseOf(a.at).sentence, work)
	return job >= 0 && job < a.at && d.at(job).mood&former != 0 && !d.at(job).is(gig)
}
