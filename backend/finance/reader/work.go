package reader

import (
	"cmp"
	"slices"

	"turnout/backend/finance"
)

func (d *document) readWork(j jobs) {
	p := &d.profile
	if i := max(j.own[self], j.own[spouse], j.own[household]); i >= 0 {
		state(d, &p.SelfEmployed, "self_employed", true, i)
	}
	var own, others []finance.Income
	for _, in := range p.Incomes {
		if in.Kind == "self_employment" {
			own = append(own, in)
			p.SelfEmployed, p.Quotes["self_employed"] = new(true), cmp.Or(p.Quotes["self_employed"], in.Quote)
			continue
		}
		others = append(others, in)
		if in.Kind == "wages" && p.Employee == nil {
			p.Employee, p.Quotes["employee"] = new(true), in.Quote
			if job := j.wage[slices.Index(earners[:], in.Earner)]; job >= 0 {
				p.Quotes["employee"] = d.quote(job, job)
			}
		}
		if in.Kind == "social_security" {
			p.ClaimsSocialSecurity, p.Quotes["claims_social_security"] = new(true), in.Quote
		}
	}
	stopped := max(j.stopped[self], j.stopped[household])
	if d.at(stopped).is(retired) {
		state(d, &p.Retired, "retired", true, stopped)
	}
	switch {
	case len(own) > 0:
		if main, known := d.livesByOwnWork(own, others, j); known {
			p.GigWorker, p.Quotes["gig_worker"] = &main, p.Quotes["self_employed"]
		}
	case p.SelfEmployed != nil, d.hintsAtOwnWork(j):
	case len(others) > 0 && d.namesItsSource(others[0], j):
		p.GigWorker, p.Quotes["gig_worker"] = new(false), others[0].Quote
	case p.AnnualGrossIncome != nil:
		p.GigWorker, p.Quotes["gig_worker"] = new(false), p.Quotes["annual_gross_income"]
	case stopped >= 0:
		state(d, &p.GigWorker, "gig_worker", false, stopped)
	}
}

func (d *document) livesByOwnWork(own, others []finance.Income, j jobs) (main, known bool) {
	others = slices.DeleteFunc(others, func(in finance.Income) bool {
		return in.Kind == "other" && in.Amount == nil && in.Earner == "household"
	})
	if len(others) == 0 {
		i := max(j.own[self], j.own[household])
		return true, own[0].Earner != "partner" && (i < 0 || !d.at(i).is(side) && !d.has(d.clauseOf(i).span, "on the side"))
	}
	if a, b := yearly(own), yearly(others); a != nil && b != nil {
		return *a > *b, true
	}
	if a, b := yearly(d.leanest), yearly(others); a != nil && b != nil && *a > *b {
		return true, true
	}
	for _, i := range j.own {
		if i >= 0 && d.tagsIn(d.clauseOf(i).sentence)&side != 0 {
			return false, true
		}
	}
	if i := j.wage[spouse]; len(others) == 1 && others[0].Earner == "partner" && i >= 0 && d.has(d.clauseOf(i).sentence, "part time") {
		return true, !d.has(d.clauseOf(max(j.own[self], 0)).span, "part time")
	}
	return false, false
}

func yearly(incomes []finance.Income) *float64 {
	return finance.Profile{Incomes: incomes}.Complete().AnnualGrossIncome
}

// hintsAtOwnWork holds where no employer is named, and the text speaks as an
// owner might: of clients, of pay that swings, or of a trade that many ply alone.
func (d *document) hintsAtOwnWork(j jobs) bool {
	if d.at(j.wage[self]).is(income) || d.at(j.wage[self]).oneOf("salaried", "employee", "employer", "employed", "w 2") {
		return false
	}
	for i := range d.tokens {
		if t := d.at(i); t.mood == 0 && t.who == self && (t.oneOf("clients", "customers", "contractor", "contracts", "shop", "business", "quarterlies", "bookings", "farm", "farmer") && !d.has(d.near(i, 3, 0), "at", "work at", "works at", "work for", "works for") || t.is(profit) ||
			!d.at(j.wage[self]).is(employed) && (t.kind == "often_own" || t.unit == money && t.ranged)) {
			return true
		}
	}
	return false
}

// namesItsSource is false for a bare "I make 50k", which says nothing about who pays it.
func (d *document) namesItsSource(in finance.Income, j jobs) bool {
	if in.Kind != "wages" || max(j.wage[self], j.wage[spouse], j.wage[household]) >= 0 {
		return true
	}
	return in.Per == "hour" || in.Per == "two_weeks" || slices.ContainsFunc(scan(in.Quote), func(t token) bool { return t.oneOf("at", "as", "in") })
}
