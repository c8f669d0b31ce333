package reader

import "strings"

// Where no period is named, these tell a month's figure from a year's, and a payment from a balance.
const (
	leastYearlyPay     = 12000
	largestPay         = 3e6
	largestMonthlyCost = 10000
	largestPayment     = 1500
)

// roleOf says what an amount is. It returns 0 unless a statement about the household's present makes that clear.
func (d *document) roleOf(a, last amount) tag {
	n, v, c := d.at(a.noun), d.at(a.verb), a.clause
	m := d.at(a.at).mood | c.carried
	isPast := m&former != 0 && !d.at(a.at+1).is(remaining) && !a.says(profit|revenue)
	isOthers := a.who == someoneElse && a.kind != "childcare"
	isUncounted := n.is(ignored) && !v.is(earn|owe|contribute) || v.is(worth|buy) && !n.is(accounts) || a.says(repaid)
	switch {
	case isOthers && !d.has(c.sentence, "us", "our"):
		return ignored
	case m&wished != 0, d.startsLater(a):
		return wish
	case isPast, isUncounted, d.at(a.at).isZero(), d.at(a.at-1).word == "from":
		return ignored
	case isOthers, v.mood == negated, d.hasOtherSubject(a), n.is(income) && a.value > largestPay:
		return 0
	case d.isPay(a, last):
		return income
	case a.per == "" && !d.isInBudget(a, last):
		return d.roleOfSum(a)
	case n.is(debt | asset):
		return repay
	case n.is(accounts | ignored), v.is(contribute) && !n.is(expense):
		return contribute
	case !v.is(earn) && !a.says(remaining|afterTax) && (n.is(expense) || v.is(spend) || d.isInBudget(a, last)):
		return expense
	}
	return 0
}

// hasOtherSubject reports whether an amount in a first-person text is someone else's, as in "the estate has 9k" or
// "new hires make 70k".
func (d *document) hasOtherSubject(a amount) bool {
	verb := d.last(d.near(a.at, longestLabel, 0), earn|owe|present)
	t, c := d.at(verb), a.clause
	isFinite := t.is(earn|owe) && !strings.HasSuffix(t.word, "ing") && t.word != "pays" || t.oneOf("has", "have")
	subject, earlier := span{max(c.from, verb-4), verb}, span{c.sentence.from, verb}
	isThird := t.plural && t.who == self && !d.hasTag(earlier, nouns&^cash|work)
	isStranger := !d.hasTag(subject, writer|partner|pronoun|nouns|work) && d.unknownWords(subject) > 0
	return d.firstPerson && isFinite && (isThird || isStranger)
}

func (d *document) isPay(a, last amount) bool {
	n, v, c := d.at(a.noun), d.at(a.verb), a.clause
	isEarned := v.is(earn) && v.kind != "vague" && (v.word != "pays" || d.hasTag(c.sentence, work))
	switch {
	case v.is(contribute), a.says(remaining | owe), a.who == someoneElse:
		return false
	case a.per == "" && d.at(a.at+1).word == "in" && v.kind != "own":
		return d.at(a.at + 2).is(income)
	case n.is(income) && a.noun > a.at:
		return !v.is(spend) || v.kind == "total"
	case n.is(income):
		isNobodys := d.firstPerson && a.kind == "wages" && d.unknownWords(d.near(a.noun, 1, 0)) > 0
		return v.is(earn) || d.isStatedAsIs(a) && !isNobodys // "the average salary"
	case n.is(nestEgg):
		return a.per != "" && (v.is(withdraw) || d.has(span{a.at, a.noun}, "from", "out"))
	case isEarned || a.noun >= 0:
		return isEarned
	}
	// A bare figure is pay only beside a job or the writer's age, as in "31F, actuary, 90k".
	before := span{c.sentence.from, c.to}
	opener := d.at(before.from)
	isIntroduced := d.hasTag(before, work|earn) || d.hasTag(c.label, writer|partner|pronoun) || v.word == "pay" ||
		d.unknownWords(c.span) == 0 && (a.per == "year" || opener.unit == sexAndAge || opener.unit == plain)
	if a.per == "" && a.value < leastYearlyPay || a.says(afterTax|beforeTax|profit) {
		return a.per != "" || isIntroduced && a.value >= leastYearlyPay
	}
	lead := d.leadIn(a)
	isLed := !lead.isWord() || lead.is(work|earn|writer|partner) || a.says(work|writer|partner) && lead.is(link) ||
		a.per == "hour" && a.says(owner)
	isFirst := !d.hasTag(span{before.from, a.at}, sum) || a.who != last.who || a.says(work)
	return isFirst && isLed && (isIntroduced || a.per == "hour") && !lead.oneOf("to", "of")
}

// roleOfSum reads an amount that names no period.
func (d *document) roleOfSum(a amount) tag {
	n, v := d.at(a.noun), d.at(a.verb)
	isSmall := n.kind == "mortgage" || a.value < largestPayment && (n.kind == "car" || n.kind == "student")
	isSent := d.has(span{a.at + 1, a.noun}, "to", "into", "toward", "from")
	isMoved := isSent || v.is(spend|contribute|withdraw|earn|owe) && !v.is(present)
	// "6k underwater on the loan" is no balance, and "a 10k card" may be a limit.
	isQualified := a.noun > a.at && d.unknownWords(d.near(a.at, 0, 1)) > 0 && d.at(a.at+2).is(link) ||
		d.at(a.at-1).word == "a" && (a.kind == "credit_card" || n.word == "heloc")
	switch {
	case (v.is(owe) || a.says(owe) || a.says(remaining) && n.is(debt|asset)) && !n.is(accounts|income):
		return debt
	case a.value < largestMonthlyCost && (n.is(debt|asset) && v.is(spend) || n.is(debt) && isSmall):
		return repay
	case n.is(expense) && !v.is(earn|contribute) && a.value < largestMonthlyCost, v.kind == "total", n.kind == "total":
		return expense
	case isMoved, isQualified, a.says(repay), !d.isStatedAsIs(a) && !d.hasTag(a.clause.heading, debt|accounts):
		return 0
	case n.is(debt), n.is(asset) && a.says(debt):
		return debt
	}
	return n.tags & accounts
}

// isOurs reports whether no other person, and no past time, is mentioned between an amount and its "I".
func (d *document) isOurs(a amount) bool {
	c := a.clause
	subject := d.last(span{c.sentence.from, a.at}, writer|partner|pronoun)
	between := span{max(c.sentence.from, subject), a.at}
	isParted := !a.says(owe|profit) && d.hasTag(between, relative|outsider|past) ||
		d.firstPerson && d.at(subject).oneOf("they", "their")
	return c.listed || !isParted && (a.role != debt || d.at(c.to-1).word != "?")
}

// isStatedAsIs reports whether an amount is given as a plain fact, as in "I have 5k" or "Savings: 5k". It is false
// after a verb of change, as in "I moved 5k" or "savings fell 5k".
func (d *document) isStatedAsIs(a amount) bool {
	lead := d.leadIn(a)
	return !lead.isWord() || lead.possessive || lead.oneOf("of", "at", "own") ||
		lead.is(present|nouns|joiner|another|remaining|worth|portion|beforeTax|afterTax|period|writer|partner|unsure)
}

// leadIn returns the word that an amount follows in its clause, past any "about" or "my".
func (d *document) leadIn(a amount) *token {
	for i := a.at - 1; i >= a.clause.from; i-- {
		if t := d.at(i); !t.is(filler|combined|owner) && !t.ranged {
			return t
		}
	}
	return &nothing
}

// isInBudget reports whether a small figure is in a list of costs, where "Savings: 300" is monthly and not a
// balance.
func (d *document) isInBudget(a, last amount) bool {
	c := a.clause
	isBalance := d.at(a.noun).is(accounts|debt) || a.kind == "car" && a.value >= largestPayment
	if a.says(remaining|owe) || d.hasTag(c.heading, debt|owe|accounts) || a.value >= largestPayment && isBalance ||
		a.value >= largestMonthlyCost || d.has(c.span, "cash", "checking", "debt") {
		return false
	}
	if last.role == expense && d.sameSentence(last.at, a.at) { // "rent 900, car 300, dog 80"
		isNamed := a.noun >= 0 || d.unknownWords(c.span) == 1 && d.at(c.from).word != "or"
		return isNamed && !isBalance && !a.says(writer|pronoun) && !d.explains(a, last)
	}
	followsCost := last.role&(expense|repay|contribute) != 0 && (last.per == "" || !isBalance)
	return d.hasTag(c.heading, expense|spend) || followsCost && d.areListed(last.at, a.at)
}

// startsLater reports whether an income has not begun, as in "a pension of 2,000 a month at 65" from a younger
// writer.
func (d *document) startsLater(a amount) bool {
	if a.kind != "pension" && a.kind != "social_security" {
		return false
	}
	sentence := d.sentenceOf(a.at)
	age, inYears := d.deadline(sentence)
	isAhead := age != nil && (d.profile.Age == nil || *age > *d.profile.Age) && !d.has(sentence, "now")
	return isAhead || inYears != nil || d.hasTag(sentence, retire|wish)
}
