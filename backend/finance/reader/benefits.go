package reader

import (
	"slices"

	"turnout/backend/finance"
)

func (d *document) readBenefits() {
	p := &d.profile
	for _, a := range d.withRole(contribute) {
		isGiven := a.says(contribute) || a.clause.listed || d.has(a.clause.span, "to", "into")
		if isGiven && !a.vague && timesAYear[a.per] > 0 && !d.has(a.clause.span, "employer", "match") {
			d.addContribution(a.noun, a.at, finance.Contribution{Amount: &a.value, Per: a.per})
		}
	}
	for i, t := range d.tokens {
		c, isOffered := d.clauseOf(i), t.mood&negated == 0 && !d.denies(i)
		isGiven := t.mood == 0 && t.who != spouse && d.hasTag(d.near(i, 3, 0), contribute)
		switch {
		case t.who == someoneElse || t.mood&^negated != 0 && !d.at(i-1).is(owner):
		case t.unit == percent && isGiven && t.value <= 100 && !d.hasTag(d.near(i, 4, 1), benefit):
			account := max(d.first(span{i, c.to}, accounts), d.last(span{c.sentence.from, i}, accounts))
			d.addContribution(account, i, finance.Contribution{PercentOfPay: &t.value, Per: "year"})
		case t.kind == "limit" && isGiven:
			account := d.first(d.near(i, 0, 3), nestEgg|benefit)
			d.addContribution(account, i, finance.Contribution{AtLimit: true, Per: "year"})
		case t.kind == "hsa" && isOffered:
			setFact(d, &p.HSAEligible, "hsa_eligible", true, i)
		case t.kind == "workplace" && p.Employee != nil && isOffered && d.at(i-1).word != "old":
			setFact(d, &p.WorkplacePlan, "workplace_plan", true, i)
		case t.kind == "workplace" && !isOffered && d.hasTag(c.span, employed):
			setFact(d, &p.WorkplacePlan, "workplace_plan", false, i)
		case t.kind == "match" && !isOffered && !d.has(c.span, "full", "getting", "enough", "get"):
			setFact(d, &p.EmployerMatch, "employer_match", false, i)
		case t.kind == "match" && isOffered:
			d.readMatch(i)
		}
	}
}

func (d *document) readMatch(i int) {
	p, c := &d.profile, d.clauseOf(i)
	shares := []float64{100}
	for _, t := range d.in(d.near(i, 2, longestClause)) {
		if t.unit == percent {
			shares = append(shares, t.value)
		}
	}
	if len(shares) > 1 || d.hasTag(c.sentence, nestEgg|employed) {
		setFact(d, &p.EmployerMatch, "employer_match", true, i)
	}
	shares = shares[max(0, len(shares)-2):]
	isPlain := len(shares) == 2 && !d.has(c.sentence, "next", "half", "cents")
	if isPlain && slices.Max(shares) >= 25 && slices.Min(shares) < 25 {
		setFact(d, &p.MatchPercent, "match_percent", slices.Max(shares), i)
		setFact(d, &p.MatchLimitPercent, "match_limit_percent", slices.Min(shares), i)
	}
}

var accountOfKind = map[string]string{
	"workplace": "workplace_plan", "solo": "solo_plan", "roth": "roth_ira", "ira": "traditional_ira",
	"hsa": "hsa", "brokerage": "investing", "savings": "savings",
}

// addContribution keeps the first statement about each account, since a second may be the same one.
func (d *document) addContribution(account, at int, given finance.Contribution) {
	given.Account, given.Quote = accountOfKind[d.at(account).kind], d.quote(at, at)
	isSame := func(c finance.Contribution) bool { return c.Account == given.Account }
	if given.Account != "" && !slices.ContainsFunc(d.profile.Contributions, isSame) {
		d.profile.Contributions = append(d.profile.Contributions, given)
	}
}
