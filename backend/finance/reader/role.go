package reader

func (d *document) classify(a *amount, noun, verb int) {
	n, v := d.at(noun), d.at(verb)
	if noun >= 0 {
		a.cue, a.kind, n.used = noun, n.kind, true
	} else if verb >= 0 {
		a.cue = verb
	}
	a.role = d.roleOf(a, n, v)
	if a.role == income {
		a.words |= (n.tags | v.tags) & (afterTax | beforeTax | net | earn)
		if !n.is(income) {
			a.kind = ""
		}
		if v.is(withdraw) && n.is(nestEgg|invested) {
			a.kind = "other"
		}
		if v.kind == "stale" || d.at(a.at).mood&former != 0 {
			a.words |= past
		}
	}
	if a.role == expense && !n.is(expense) {
		a.kind = "other"
		if v.kind == "total" && !d.has(d.near(a.at, 0, 3), "on") {
			a.kind = "total"
		}
	}
	if home := d.last(span{d.clauseOf(a.at).sentence.from, a.at}, housing); a.role == 0 && a.per == "month" && d.at(home).kind == "rents" {
		a.role, a.kind, a.cue = expense, "rent", home
	}
	if a.role == debt && !n.is(debt|asset) || n.kind == "free" {
		a.kind = "other"
	}
}

func (d *document) roleOf(a *amount, n, v *token) tag {
	t, c := d.at(a.at), d.clauseOf(a.at)
	flows := a.per != "" && !d.has(c.span, "last year")
	owned := d.at(a.at-1).is(owner) || d.has(d.near(a.at, 0, 2), "my", "our") || d.at(a.at+1).is(writer) || a.words&repay != 0
	owed := v.is(owe) || a.words&owe != 0 || n.is(asset) && a.words&debt != 0 && a.words&worth == 0
	switch {
	case t.mood&(wished|asked) != 0 && (!owned || v.is(buy|contribute|withdraw)):
		return wish
	case t.mood&former != 0 && a.words&remaining == 0 && !d.isLastYears(a, n), a.words&repaid != 0 && !owed && n.is(debt|asset):
		return aside
	case d.at(a.at-1).word == "from" && d.holdsMoney(span{c.from, a.at}), a.value == 0 && n.tags == 0, d.at(a.at+1).is(asset) && d.at(a.at-2).word == "on":
		return aside
	case t.who == someoneElse && !n.is(expense) && n.word != "child support" && a.words&writer == 0:
		return aside
	case d.has(d.near(a.at, 2, 1), "raise") && d.at(a.at-1).word != "to", v.is(worth|buy) && !n.is(accounts|debt), a.words&benefit != 0 && !v.is(earn):
		return aside
	case a.per == "hour" && !v.is(spend) && !n.is(expense):
		return income
	case owed && !flows && (!n.is(accounts|income) || v.word == "borrowed"):
		return debt
	case n.is(income) && v.is(spend) && n.kind == "other" && v.kind != "total":
		return expense
	case v.is(net) && a.words&(profit|afterTax|beforeTax) != 0, flows && a.words&(profit|afterTax) != 0 && !n.is(expense|debt) && !v.is(spend|contribute):
		return income
	case n.is(income), v.is(earn) && v.kind != "vague" && !v.oneOf("pays", "paid"), v.is(earn) && !n.is(nouns&^asset) && (flows || v.kind == ""):
		return income
	case v.is(withdraw) && flows && !n.is(debt|expense|asset):
		return income
	case n.is(debt), n.is(asset) && (flows || v.is(spend)):
		if flows || (v.is(spend) || d.has(c.span, "payment", "car payment", "house payment", "truck payment")) && a.words&remaining == 0 && a.value < 10000 {
			return spend
		}
		return debt
	case a.words&remaining != 0 && (n.is(asset) || n.tags == 0 && d.has(d.near(a.at, 0, 2), "on")):
		return debt
	case n.is(asset) && d.tagsIn(c.heading)&debt == 0 && d.has(d.around(a.at), "assets", "worth", "value"):
		return aside
	case v.is(earn) && flows && d.has(d.near(a.at, 0, 2), "from"):
		return income
	case n.word == "bills" && !flows && a.value >= 5000:
		return 0
	case n.is(expense), v.is(spend) && (flows || v.kind == "total"):
		return expense
	case v.is(spend) && d.tagsIn(c.sentence)&gig != 0, v.oneOf("cost", "costs") && n.tags == 0:
		return aside
	case n.is(aside), flows && (n.is(accounts) || v.is(contribute)):
		return aside
	case n.is(accounts):
		return n.tags & accounts
	case a.words&(afterTax|beforeTax|profit) != 0, v.word == "pay":
		return income
	case (flows || a.value >= 10000 && !d.has(c.span, "have", "has", "got") || d.at(a.at-1).oneOf("at", "on")) && !n.is(asset) && !v.is(spend) && (d.tagsIn(c.sentence)&(work|side) != 0 || d.at(a.at+1).oneOf("as", "at") && d.at(a.at+2).isWord() || d.has(c.sentence, "im", "am") && d.has(d.near(a.at, 6, 0), "a", "an") || d.followsIntroduction(a)):
		return income
	}
	return 0
}

// followsIntroduction holds for the first amount of "31F, actuary, 90k" and "Me: 90k a year".
func (d *document) followsIntroduction(a *amount) bool {
	c := d.clauseOf(a.at)
	if a.words&asset != 0 {
		return false
	}
	if d.tagsIn(c.heading)&(writer|partner|pronoun) != 0 || c.tags&partner != 0 || d.at(c.sentence.from).is(partner) || d.at(c.sentence.from).word == "me" {
		return true
	}
	const introduction = 25
	return a.per == "year" && !d.holdsMoney(span{c.sentence.from, a.at}) || a.per == "" && a.at < introduction && c.to-c.from <= 3 && !d.holdsMoney(span{0, a.at})
}

// isLastYears holds for "profit was 76k last year", the usual way to state an uneven income.
func (d *document) isLastYears(a *amount, n *token) bool {
	return (n.is(income) || a.words&(earn|profit) != 0) && (a.words&gig != 0 || d.has(d.clauseOf(a.at).sentence, "last year", "last yr"))
}

// isYieldOf holds for the 180 of "50k in savings, which earns 180 a month".
func (d *document) isYieldOf(account, a amount) bool {
	c := d.clauseOf(a.at)
	return account.role&accounts != 0 && d.clauseOf(account.at).sentence == c.sentence && a.value < account.value/10 &&
		(d.has(c.span, "which", "that", "it", "interest") || d.clauseOf(account.at) == c)
}
