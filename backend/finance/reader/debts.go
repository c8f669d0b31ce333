package reader

import "turnout/backend/finance"

func (d *document) readDebts(amounts []amount) {
	var debts []finance.Debt
	var places []int // where each debt is stated
	kinds, total := map[string]int{}, 0.0
	add := func(kind string, balance *float64, at, cue int) {
		kinds[kind] = len(debts)
		debts = append(debts, finance.Debt{Kind: kind, Balance: balance, Quote: d.quote(at, cue)})
		places = append(places, at)
	}
	none, whole := -1, false
	balances := d.distinct(amounts, debt)
	for i, a := range balances {
		if a.value == 0 {
			none = a.at
			continue
		}
		isTotal := a.kind == "other" && a.words&combined != 0 || d.at(a.cue).word == "debt" && d.at(a.cue-1).word != "other" && a.cue > a.at && d.at(a.cue-1).is(link|filler)
		whole = whole || isTotal && len(balances) == 1
		overlaps := i > 0 && a.words&portion != 0 || isTotal && len(balances) > 1 && a.value > total && (i > 0 || a.value > balances[1].value)
		if a.vague || overlaps || a.words&each != 0 {
			add(a.kind, nil, a.at, a.cue)
			continue
		}
		add(a.kind, &a.value, a.at, a.cue)
		total += a.value
	}
	_, unnamed := kinds["other"]
	for i := range d.tokens {
		t := d.at(i)
		if !t.is(debt|owe) || t.kind == "other" && d.at(i-1).is(debt) { // "card debt" is one debt
			continue
		}
		generic := t.is(owe) || t.kind == "other" || t.kind == "free"
		kind := t.kind
		if generic {
			kind = "other"
		}
		_, known := kinds[kind]
		switch {
		case generic && d.denies(i):
			if !d.isNarrowed(i) {
				none = i
			}
		case t.used && none >= 0:
		case whole || known && !d.isAnother(i) || generic && len(debts) > 0 && !d.isAnother(i) || !d.isOwed(i) || d.sharesBalance(i):
		case unnamed && len(debts) == 1 && debts[0].Balance != nil && d.clauseOf(places[0]).sentence == d.clauseOf(i).sentence && !d.isAnother(i) && !t.used:
			debts[0].Kind, kinds[kind], whole = kind, 0, true
		default:
			add(kind, nil, i, i)
		}
	}
	if len(debts) > 0 && d.doubted(amounts, debt|owe) {
		add("other", nil, places[0], places[0])
	}
	if len(debts) == 0 && none >= 0 && !d.has(d.clauseOf(none).sentence, "besides", "except", "apart from", "aside from", "other than") {
		debts = []finance.Debt{}
		d.profile.Quotes["debts"] = d.quote(none, none)
	}
	for i := range debts {
		debts[i].RatePercent = d.rateAfter(places[i])
	}
	d.profile.Debts = debts
	d.readPayments(amounts, places, kinds)
}

// readPayments gives each payment to the debt before it in its sentence, unless it names another kind.
func (d *document) readPayments(amounts []amount, places []int, kinds map[string]int) {
	debts, statedAt := d.profile.Debts, map[int]int{}
	for i, at := range places {
		statedAt[at] = i
	}
	latest := -1
	for _, a := range amounts {
		if i, ok := statedAt[a.at]; ok {
			latest = i
		}
		if a.role != spend || a.vague || a.per != "" && a.per != "month" {
			continue
		}
		i, ok := kinds[a.kind]
		if latest >= 0 && d.clauseOf(places[latest]).sentence == d.clauseOf(a.at).sentence && (a.kind == "other" || a.kind == debts[latest].Kind) {
			i, ok = latest, true
		}
		if ok {
			debts[i].MonthlyPayment = &a.value
		}
	}
}

// isOwed holds where the debt that token i names is the household's, and is owed now.
func (d *document) isOwed(i int) bool {
	t, c := d.at(i), d.clauseOf(i)
	if t.mood&(negated|former) != 0 || t.is(owe) && !t.oneOf("owe", "owes", "owing", "behind on") || t.who == someoneElse || d.denies(i) || c.tags&repaid != 0 || d.at(i+1).oneOf("free", "gone") {
		return false
	}
	if d.tagsIn(span{c.to, min(c.to+4, c.sentence.to)})&repaid != 0 && !d.holdsMoney(c.span) || t.oneOf("note", "discover", "tax bill") || d.at(i+1).word == ":" && d.at(i+2).word == "\n" {
		return false
	}
	return t.mood&(wished|asked) == 0 || d.tagsIn(d.near(i, 2, 0))&(owner|repay) != 0
}

// isAnother holds for "and some medical bills", which no balance nearby covers.
func (d *document) isAnother(i int) bool {
	c := d.clauseOf(i)
	return d.at(i).is(debt) && !d.at(i).used && !d.holdsMoney(c.span) && d.has(d.near(i, 3, 0), "some", "another", "also", "plus") &&
		!d.holdsMoney(span{c.to, c.sentence.to})
}

// rateAfter finds the interest rate of the debt stated at token i.
func (d *document) rateAfter(i int) *float64 {
	c := d.clauseOf(i)
	for j := i; j < c.sentence.to; j++ {
		t := d.at(j)
		if j >= c.to && (t.is(nouns|benefit|contribute) || t.unit == money && !d.at(j+1).is(period)) || j > i && t.unit == money && j < c.to {
			break
		}
		if t.unit == percent && !t.ranged && t.value <= 1000 && !d.at(j+1).oneOf("down", "of") {
			return new(t.value)
		}
	}
	for j := i - 1; j >= c.sentence.from && d.at(j).unit != money; j-- {
		isRate := j >= c.from || d.at(j+1).oneOf("apr", "interest")
		if t := d.at(j); t.unit == percent && t.value <= 1000 && isRate && !d.holdsMoney(span{c.sentence.from, j}) {
			return new(t.value)
		}
	}
	return nil
}

// isNarrowed holds for "no card debt" and "no high-interest debt", which leave room for other debts.
func (d *document) isNarrowed(i int) bool {
	t, before := d.at(i), d.at(i-1)
	if t.is(owe) {
		return d.tagsIn(d.near(i, 0, 4))&(asset|people|debt) != 0
	}
	return t.mood&negated != 0 && t.kind != "free" && !before.is(negation|present|link|filler) && !before.oneOf("any", "or", "other", "carry", "outstanding", "/")
}

// sharesBalance holds for the loans of "54k across five cards and two loans".
func (d *document) sharesBalance(i int) bool {
	c := d.clauseOf(i)
	if c.from == c.sentence.from || d.at(c.from).word != "and" || c.tags&(present|writer|verbs) != 0 {
		return false
	}
	before := d.clauseOf(c.from - 1).span
	return d.holdsMoney(before) && d.has(before, "across", "between")
}
