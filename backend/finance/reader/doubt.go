package reader

import "slices"

// markCorrected makes an amount unknown where an edit gives another of about its size: "Edit: it's 58k".
func (d *document) markCorrected() {
	for n, fix := range d.amounts {
		isEdit := d.has(span{fix.at - longestClause/2, fix.at}, "edit", "update", "correction", "typo") ||
			d.has(fix.clause.span, "actually")
		for i := max(0, n-mostParts); isEdit && fix.role == 0 && fix.noun < 0 && i < n; i++ {
			a := &d.amounts[i]
			isNear := fix.per == a.per && max(a.value, fix.value) < 3*min(a.value, fix.value)
			a.vague = a.vague || isNear && a.value != fix.value
		}
	}
}

// withRiskyPartsUnknown marks an amount as unknown if it is of a sort that the reader often gets wrong.
func (d *document) withRiskyPartsUnknown(parts []amount) []amount {
	isWhole := slices.ContainsFunc(d.clauses, func(c clause) bool {
		return d.has(c.span, "only", "other", "else", "besides", "total", "just") && d.hasTag(c.sentence, debt|owe)
	})
	for i, a := range parts {
		hasNoAge, before := d.profile.Age == nil, parts[max(i-1, 0)]
		isLoose := !a.says(writer) && !a.clause.listed && (hasNoAge || d.unknownWords(a.clause.span) > 0)
		mayBeNet := timesAYear[a.per] > 1 && !d.hasTag(a.clause.sentence, beforeTax)
		isPay := a.kind == "wages" || a.kind == "self_employment"
		isRisky := isLoose && a.role&(cash|debt|income) != 0 || a.role == debt && (hasNoAge || !isWhole) ||
			isPay && (mayBeNet || i > 0 && a.who == before.who)
		sharesClause := a.role == debt && i > 0 && a.clause == before.clause // "7k left of a 20k loan"
		parts[i].vague = a.vague || d.isStory && isRisky || sharesClause
	}
	return parts
}

// possibleMissedPart finds an amount that was not counted but may belong to a total. It returns its token, or -1.
func (d *document) possibleMissedPart(role, cues tag, parts []amount) int {
	total := sumOf(parts)
	for _, a := range d.amounts {
		c := a.clause
		isPart := func(part amount) bool { return isClose(a.size(), part.size()) || d.covers(part, a) }
		inSentence := slices.ContainsFunc(parts, func(part amount) bool { return d.sameSentence(part.at, a.at) })
		isStray := a.role == 0 || a.role == expense && a.noun < 0 && a.verb < 0 && a.per == ""
		// A past tense or a wish that is only inherited from an earlier clause may no longer apply.
		isCarried := a.role&(ignored|wish) != 0 && d.at(a.at).mood == 0 && c.carried != 0
		switch {
		case isClose(a.size(), total), slices.ContainsFunc(parts, isPart):
		case isCarried && inSentence && (a.noun < 0 || a.says(cues|asset)),
			isStray && role == income && d.mayBePay(a, inSentence):
			return a.at
		case !isStray, role == income, a.per != "":
		case a.noun >= 0 && !a.says(cues) && (role != debt || !d.at(a.noun).is(asset)):
		case a.says(cues), d.hasTag(c.label, cues), d.hasTag(c.heading, cues), d.isListedWith(a, parts):
			return a.at
		}
	}
	return -1
}

// mayBePay reports whether an amount is large enough to be pay, and is next to other pay or in a sentence about
// work.
func (d *document) mayBePay(a amount, besidePay bool) bool {
	c := a.clause
	switch {
	case d.at(a.noun).is(accounts | debt | ignored):
		return false
	case a.per == "hour", a.says(income), d.hasTag(c.heading, income),
		d.at(a.verb).is(earn) && d.at(a.verb).kind != "vague" && a.says(writer|partner):
		return true
	case a.per == "" && a.value < leastYearlyPay:
		return besidePay && a.says(partner|pronoun)
	}
	lead := span{c.sentence.from, c.to}
	return besidePay || d.hasTag(lead, writer|partner) && d.hasTag(lead, work|income) || d.has(c.span, "im")
}

// isListedWith reports whether an amount with no verb of its own is listed next to a part of the total, as in "Ally
// 5k" or "and 3k with a friend".
func (d *document) isListedWith(a amount, parts []amount) bool {
	isItem := d.isClear(a.clause.span) || d.at(a.at+1).is(link)
	return !d.at(a.verb).is(spend|contribute|buy) && slices.ContainsFunc(parts, func(part amount) bool {
		gap := max(a.at-part.at, part.at-a.at)
		isBeside := isItem && (gap <= longestLabel && !a.says(present) || d.sameSentence(a.at, part.at))
		return (a.noun < 0 || part.kind != a.kind) && (isBeside || gap < longestClause/2 && d.areListed(a.at, part.at))
	})
}
