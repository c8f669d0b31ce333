package reader

import (
	"slices"
	"strings"

	"turnout/backend/finance"
)

// jobs holds, for each earner, the token that says so, or -1.
type jobs struct {
	wage, own, stopped [len(earners)]int
}

func (d *document) readJobs() jobs {
	none := [...]int{-1, -1, -1}
	j, titles, onTheSide := jobs{none, none, none}, none, [len(earners)]bool{}
	for i := range d.tokens {
		t := d.at(i)
		if t.who == someoneElse || t.mood&(wished|asked) != 0 && (!d.at(i-1).is(owner) || !t.is(employed)) {
			continue
		}
		c := d.clauseOf(i)
		switch {
		case t.is(jobless|retired) && t.mood&negated == 0 && (t.mood&former == 0 || t.kind == "lost"), t.word == "job" && t.mood == negated && d.at(i-1).is(negation|filler):
			j.stopped[t.who] = i
		case t.mood == negated && t.oneOf("w 2", "employer") && d.at(i-1).word == "no" && !d.at(i+1).is(benefit|nestEgg) && d.tagsIn(d.near(i, 0, 2))&(benefit|nestEgg|expense) == 0:
			j.own[t.who] = i
		case t.mood&(negated|former) != 0:
		case t.is(gig) || d.ownsBusiness(i):
			t.tags |= gig
			j.own[t.who] = i
			onTheSide[t.who] = onTheSide[t.who] || d.tagsIn(c.sentence)&side != 0
		case c.tags&(retired|jobless) != 0 && !t.oneOf("part time"):
		case t.is(employed) && !t.oneOf("full time", "fulltime", "part time", "i work", "works", "work as", "works as", "working as", "work in", "works in", "teach", "teaching", "teaches", "shifts", "jobs", "at work", "my company"):
			j.wage[t.who] = i
		case t.is(employed|occupation) && !d.at(i-1).oneOf("my", "our", "the") || d.isJobTitle(i):
			if titles[t.who] < 0 || t.is(employed) {
				titles[t.who] = i
			}
		}
	}
	// A title alone does not say who pays: "freelance designer", "retired teacher".
	for who, i := range titles {
		apart := i >= 0 && j.own[who] >= 0 && onTheSide[who] && d.at(i).clause != d.at(j.own[who]).clause
		stopped := j.stopped[who] >= 0 && (!d.at(i).is(employed) || i < j.stopped[who])
		if j.wage[who] < 0 && !stopped && (j.own[who] < 0 || apart) {
			j.wage[who] = i
		}
	}
	for who, i := range j.stopped {
		if i >= 0 && d.at(i).kind == "lost" && j.wage[who] < i {
			j.wage[who] = -1
		}
	}
	return j
}

// ownsBusiness holds for "I own a bakery", "runs her own salon" and "independent designer".
func (d *document) ownsBusiness(i int) bool {
	t := d.at(i)
	if t.word == "own" && d.at(i-2).word == "on" {
		return d.clauseOf(i).tags&work != 0 && d.clauseOf(i).tags&(people|support) == 0
	}
	if t.oneOf("independent", "contract", "solo") {
		return d.tagsIn(d.near(i, 0, 2))&occupation != 0
	}
	if t.word == "business" && d.has(d.near(i, 5, 0), "started", "launched", "have", "has", "opened", "my", "our", "her", "his") {
		return !d.at(i+1).is(occupation) && !d.at(i+1).oneOf("degree", "school", "trip", "trips", "travel")
	}
	return t.oneOf("own", "owns", "run", "runs", "running", "operate", "operates", "owner") &&
		d.has(d.near(i, 1, 5), "business", "shop", "company", "bakery", "salon", "studio", "restaurant", "firm", "practice", "agency", "farm", "store", "cafe", "daycare", "food", "consultancy", "service")
}

// isJobTitle guesses a title that the vocabulary lacks from its ending and its place.
func (d *document) isJobTitle(i int) bool {
	t := d.at(i)
	if t.tags != 0 || len(t.word) < 5 || t.oneOf("beginner", "saver", "spender", "homeowner", "owner", "lurker", "senior", "junior", "investor", "caregiver",
		"buyer", "survivor", "earner", "christian", "canadian", "minimalist", "number", "major", "disaster", "lower", "higher", "bigger", "better", "older", "younger",
		"summer", "winter", "never", "either", "super", "poster", "learner", "worrier", "borrower", "starter", "semester", "newcomer", "believer", "later", "exist") {
		return false
	}
	if strings.HasSuffix(t.word, "ist") || strings.HasSuffix(t.word, "ician") || strings.HasSuffix(t.word, "worker") {
		return true
	}
	before := d.near(i, 5, 0)
	introduced := d.has(before, "a", "an") && d.has(before, "im", "am", "is", "as") && d.tagsIn(before)&nouns == 0
	return introduced && (strings.HasSuffix(t.word, "er") || strings.HasSuffix(t.word, "or") || strings.HasSuffix(t.word, "ian") || strings.HasSuffix(t.word, "man"))
}

func (d *document) readWork(j jobs) {
	p := &d.profile
	var own, others []finance.Income
	for _, in := range p.Incomes {
		if in.Kind == "self_employment" {
			own = append(own, in)
			p.SelfEmployed, p.Quotes["self_employed"] = new(true), in.Quote
			continue
		}
		others = append(others, in)
		if in.Kind == "wages" && p.Employee == nil {
			p.Employee, p.Quotes["employee"] = new(true), in.Quote
		}
		if in.Kind == "social_security" {
			p.ClaimsSocialSecurity, p.Quotes["claims_social_security"] = new(true), in.Quote
		}
	}
	if i := max(j.own[self], j.own[spouse], j.own[household]); i >= 0 {
		state(d, &p.SelfEmployed, "self_employed", true, i)
	}
	stopped := max(j.stopped[self], j.stopped[household])
	if d.at(stopped).is(retired) {
		state(d, &p.Retired, "retired", true, stopped)
	}
	switch {
	case len(own) > 0:
		if main, known := d.livesByOwnWork(own, others, j); known {
			p.GigWorker, p.Quotes["gig_worker"] = &main, own[0].Quote
		}
	case p.SelfEmployed != nil:
	case len(others) > 0:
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
	for _, i := range j.own {
		if i >= 0 && d.tagsIn(d.clauseOf(i).sentence)&side != 0 {
			return false, true
		}
	}
	return false, false
}

func yearly(incomes []finance.Income) *float64 {
	return finance.Profile{Incomes: incomes}.Complete().AnnualGrossIncome
}
