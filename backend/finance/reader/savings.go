package reader

func (d *document) readSavings(amounts []amount) {
	p := &d.profile
	d.readBalance(amounts, cash, &p.CashSavings, "cash_savings")
	d.readBalance(amounts, nestEgg, &p.RetirementSavings, "retirement_savings")
	d.readBalance(amounts, invested, &p.OtherInvestments, "other_investments")
}

func (d *document) readBalance(amounts []amount, role tag, fact **float64, name string) {
	if d.doubted(amounts, role) {
		return
	}
	parts, total := d.distinct(amounts, role), 0.0
	for i, a := range parts {
		if a.words&portion != 0 && i > 0 {
			continue
		}
		if a.vague || a.words&each != 0 || a.words&combined != 0 && i > 0 && a.value > total {
			return
		}
		total += a.value
	}
	if len(parts) > 0 {
		*fact = &total
		d.profile.Quotes[name] = d.quote(min(parts[0].at, parts[0].cue), parts[len(parts)-1].at)
		return
	}
	for i := range d.tokens {
		if t := d.at(i); t.is(role) && d.denies(i) && t.oneOf("savings", "saved", "cash", "the bank", "investments", "invested", "retirement savings", "retirement account", "retirement") &&
			(role != cash || d.tagsIn(d.near(i, 0, 3))&nestEgg == 0) {
			state(d, fact, name, 0, i)
		}
	}
}

// settleMix reads one figure that spans kinds of account: "700k across 401(k)s
// and taxable". Investments then count as retirement savings, the harder to reach.
// With cash among them, no balance is known.
func (d *document) settleMix(a *amount) {
	if !d.has(d.near(a.at, 0, 4), "across", "between", "split") && !d.at(d.clauseOf(a.at).to).oneOf("and") {
		return
	}
	sentence, kinds := d.clauseOf(a.at).sentence, a.role
	for n := d.at(a.at).clause + 1; n < len(d.clauses) && d.clauses[n].sentence == sentence; n++ {
		c := d.clauses[n]
		if d.holdsMoney(c.span) || c.tags&(negation|present|writer|verbs|filler|wish) != 0 {
			break
		}
		kinds |= c.tags & accounts
	}
	switch {
	case kinds == nestEgg|invested:
		a.role = nestEgg
	case kinds != a.role:
		a.vague = true
	}
}

// denies holds where the household says that it has none of what token i
// names: "no savings", "Debt: none", but not "no other debt".
func (d *document) denies(i int) bool {
	t := d.at(i)
	if t.mood&(wished|former|asked) != 0 || t.who == someoneElse {
		return false
	}
	if t.mood&negated != 0 {
		from := d.last(d.near(i, negationReach, 0), negation)
		return from >= 0 && (d.tagsIn(span{from, i})&except == 0 || d.has(span{from, i}, "or")) && !d.has(span{from, i}, "much", "enough", "lot", "many", "real", "touch", "sure")
	}
	next := i + 1
	for d.at(next).is(filler|present) || d.at(next).oneOf(":", "-", "=", "?") {
		next++
	}
	return d.at(next).oneOf("none", "zero", "nothing", "nil", "nope", "n / a") || d.at(next).word == "no" && !d.at(next+1).isWord() ||
		d.at(next).unit != noUnit && d.at(next).value == 0
}
