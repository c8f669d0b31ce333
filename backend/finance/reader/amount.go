package reader

// amount is a sum of money, and what the text says that it is.
type amount struct {
	at, cue int // the number, and the word that explains it
	value   float64
	role    tag // cash, nestEgg, invested, debt, spend (a debt's payment), expense, income, wish or aside; 0 if unexplained
	kind    string
	per     string
	words   tag  // all that stands about it
	vague   bool // a range, a part of another amount, or one of several
}

func (d *document) readAmounts() []amount {
	var amounts []amount
	for i := range d.tokens {
		if !d.isAmount(i) {
			continue
		}
		left, right := d.window(i)
		t := d.at(i)
		a := amount{at: i, cue: i, value: t.value, per: d.periodOf(left, right), words: d.tagsIn(left) | d.tagsIn(right) | d.aftermath(i)}
		a.vague = t.ranged || a.words&unsure != 0
		noun, verb := d.nounOf(i, left, right), d.verbOf(left, right)
		noun, verb = d.inherit(&a, noun, verb)
		d.classify(&a, noun, verb)
		if account := d.keptIn(i); account >= 0 && a.role&^aside == 0 && a.per == "" {
			a.role, a.cue = d.at(account).tags&accounts, account
		}
		amounts = append(amounts, a)
	}
	return amounts
}

func (d *document) isAmount(i int) bool {
	t := d.at(i)
	if t.unit != plain {
		return t.unit == money
	}
	return d.at(i-1).is(expense) || t.value == 0 || d.at(i+1).word == "in" && d.at(i+2).is(cash) && d.at(i-1).word != "im"
}

// window is the words of the clause on each side of an amount, up to its neighbours.
func (d *document) window(i int) (left, right span) {
	c := d.clauseOf(i)
	left, right = span{i, i}, span{i + 1, i + 1}
	for left.from > c.from && !d.at(left.from-1).used && (d.at(left.from-1).unit != money || d.at(left.from-1).ranged) {
		left.from--
	}
	for right.to < c.to && (d.at(right.to).unit != money || d.at(right.to).ranged) {
		right.to++
	}
	return left, right
}

// aftermath is what trails an amount in clauses of their own, as in "68k, before tax".
func (d *document) aftermath(i int) (tags tag) {
	sentence := d.clauseOf(i).sentence
	for n := d.at(i).clause + 1; n < len(d.clauses) && d.clauses[n].sentence == sentence && !d.holdsMoney(d.clauses[n].span); n++ {
		tags |= d.clauses[n].tags & (afterTax | beforeTax | profit | revenue | side)
	}
	return tags
}

func (d *document) holdsMoney(s span) bool {
	for i := s.from; i < s.to; i++ {
		if d.at(i).unit == money {
			return true
		}
	}
	return false
}

func (d *document) periodOf(left, right span) string {
	if i := d.first(right, period); i >= 0 && d.at(i-1).unit != hours && (i-right.from <= 3 || d.at(i-1).is(nouns)) {
		return d.at(i).kind
	}
	if i := d.last(left, period); i >= 0 && d.at(i-1).unit == noUnit {
		return d.at(i).kind
	}
	return ""
}

// nounOf picks between "savings 5k" and "5k in savings".
func (d *document) nounOf(i int, left, right span) int {
	before, after := d.last(left, nouns), d.first(right, nouns)
	if d.at(before).is(asset) || d.at(before).word == "down" {
		before = max(d.last(left, nouns&^asset&^aside), -1)
		if before < 0 || d.at(before).kind == "other" {
			before = d.last(left, nouns)
		}
	}
	if account := d.first(right, accounts); account >= 0 && d.at(after).is(aside) && d.at(after).kind == "" && d.at(after-1).word != "in" {
		after = account
	}
	if after < 0 || after-i > 7 || d.at(after).is(expense|asset|aside) && after-i > 4 {
		return before
	}
	// The last of a run of nouns says most: "saved for retirement", "home insurance".
	for next := after + 1; next < right.to && next <= after+4 && (d.at(after).kind == "vague" && !d.at(after).oneOf("bank", "account") || d.at(after).is(asset) && next == after+1 || d.at(after).word == "invested" || d.at(after).word == "debt"); next++ {
		if t := d.at(next); t.is(nouns&^(asset|aside|expense)) || t.oneOf("529", "hsa") || t.is(expense) && next == after+1 {
			after = next
		}
	}
	linked := d.tagsIn(span{i, after})&link != 0
	specific := d.at(before).is(nouns&^asset) && d.at(before).kind != "vague" && !d.at(before).oneOf("debt", "debts", "portfolio", "investments")
	if before < 0 || !specific && (linked || after == i+1 && d.at(i-1).is(filler) || right.to == d.clauseOf(i).to) && (!d.at(after).is(asset|aside) || d.at(before).oneOf("debt", "debts")) ||
		(linked || d.at(before).is(invested) && right.to == d.clauseOf(i).to) && d.at(after).is(accounts|debt) && after-i <= 3 && !d.at(before).is(income) {
		return after
	}
	return before
}

func (d *document) verbOf(left, right span) int {
	if i := d.last(left, verbs); i >= 0 {
		return i
	}
	return d.first(span{right.from, min(right.to, right.from+3)}, owe|withdraw|beforeTax|afterTax|net|spend)
}

// inherit fills what a clause leaves out from the clauses before it and its
// heading, as in "I owe 9k on the car and 3k on the boat".
func (d *document) inherit(a *amount, noun, verb int) (int, int) {
	c := d.clauseOf(a.at)
	if n := d.last(span{c.sentence.from, c.from}, nouns); noun < 0 && d.at(verb).is(earn) && d.at(n).is(income) && !d.at(n).used && d.at(n).mood == 0 {
		return n, verb
	}
	if noun >= 0 && !d.at(noun).is(asset) || verb >= 0 && !d.at(verb).is(owe|spend) || noun >= 0 && verb >= 0 {
		return noun, verb
	}
	earlier := span{c.sentence.from, c.from}
	cue := d.last(earlier, nouns|verbs|work)
	if noun < 0 && a.words&(work|afterTax|beforeTax) == 0 && cue >= 0 {
		if n := d.last(earlier, nouns); n >= 0 && d.at(n).clause == d.at(cue).clause && d.at(n).mood&negated == 0 && !d.at(cue).is(work&^income) && (!d.at(verb).is(owe) || d.at(n).is(debt|asset)) &&
			(!d.at(n).used || a.words&link == 0 || a.words&(remaining|owe) != 0 || d.at(n).is(debt|income)) {
			noun = n
		}
	}
	if v := d.last(earlier, verbs); verb < 0 && v >= 0 && a.words&present == 0 && d.at(v).mood&negated == 0 && !d.at(v).is(worth) && (noun < 0 || d.at(v).is(owe) || d.at(v).clause == d.at(noun).clause) {
		verb = v
	}
	if n := d.last(earlier, nouns&^asset); d.at(noun).is(asset) && d.at(n).is(debt) && d.at(n).mood == 0 && a.words&(present|writer) == 0 {
		a.words |= owe
	}
	if heading := d.first(c.heading, nouns&^asset); heading >= 0 {
		if noun < 0 {
			noun = heading
		} else if d.at(heading).is(debt) {
			a.words |= owe
		}
	}
	return noun, verb
}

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
	if a.role == debt && !n.is(debt|asset) {
		a.kind = "other"
	}
}

func (d *document) roleOf(a *amount, n, v *token) tag {
	t, c := d.at(a.at), d.clauseOf(a.at)
	flows := a.per != "" && !d.has(c.span, "last year")
	owned := d.at(a.at-1).is(owner) || d.has(d.near(a.at, 0, 2), "my", "our") || d.at(a.at+1).is(writer) || a.words&repay != 0
	owed := v.is(owe) || a.words&owe != 0
	switch {
	case t.mood&(wished|asked) != 0 && (!owned || v.is(buy|contribute|withdraw)):
		return wish
	case t.mood&former != 0 && a.words&remaining == 0 && !d.isLastYears(a, n), a.words&repaid != 0 && !owed && n.is(debt|asset):
		return aside
	case d.at(a.at-1).word == "from" && d.holdsMoney(span{c.from, a.at}), a.value == 0 && n.tags == 0:
		return aside
	case t.who == someoneElse && !n.is(expense) && n.word != "child support" && a.words&writer == 0:
		return aside
	case v.is(worth|buy) && !n.is(accounts|debt), a.words&benefit != 0 && !v.is(earn):
		return aside
	case owed && !flows && !n.is(accounts|income):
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
	case n.is(expense), v.is(spend) && (flows || v.kind == "total"):
		return expense
	case v.is(spend) && d.tagsIn(c.sentence)&gig != 0:
		return aside
	case n.is(aside), flows && (n.is(accounts) || v.is(contribute)):
		return aside
	case n.is(accounts):
		return n.tags & accounts
	case a.per == "hour", a.words&(afterTax|beforeTax|profit) != 0, v.word == "pay":
		return income
	case (flows || a.value >= 10000 && a.words&present == 0 || d.at(a.at-1).oneOf("at", "on")) && !n.is(asset) && !v.is(spend) && (d.tagsIn(c.sentence)&(work|side) != 0 || d.has(c.span, "im", "am") && d.has(c.span, "a", "an") || d.followsIntroduction(a)):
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

// distinct returns the amounts with a role, without repeats, and without a
// total whose parts stand beside it.
func (d *document) distinct(amounts []amount, role tag) []amount {
	type sum struct {
		value    float64
		who      person
		personal bool
	}
	var kept []amount
	seen, total := map[sum]amount{}, 0.0
	for _, a := range amounts {
		if a.role != role {
			continue
		}
		key := sum{a.value, d.at(a.at).who, role == income}
		if !key.personal {
			key.who = self
		}
		earlier, repeats := seen[key]
		if repeats && d.clauseOf(earlier.at).sentence != d.clauseOf(a.at).sentence &&
			(d.at(earlier.cue).word == d.at(a.cue).word || d.at(a.at-1).is(owner) || d.at(a.at).mood != 0) {
			continue
		}
		seen[key] = a
		kept = append(kept, a)
		total += a.value
	}
	for i, a := range kept {
		announces := a.words&combined != 0 || i == 0 && d.has(span{a.at, d.clauseOf(kept[min(1, len(kept)-1)].at).to}, ":", "(", "-") || d.at(a.cue).word == "debt"
		if len(kept) > 2 && a.value*2 == total && announces {
			return append(kept[:i], kept[i+1:]...)
		}
	}
	return kept
}

// doubted reports an unexplained amount that may belong to a total.
func (d *document) doubted(amounts []amount, cues tag) bool {
	for _, a := range amounts {
		if a.role != 0 || a.per != "" {
			continue
		}
		c := d.clauseOf(a.at)
		context := d.tagsIn(c.sentence) | d.tagsIn(c.heading)
		if context&(nouns&^asset|verbs|work) == 0 {
			context = d.tagsIn(d.around(a.at))
		}
		if context&cues != 0 && (a.words&asset == 0 || cues&debt != 0) {
			return true
		}
	}
	return false
}

// isLastYears holds for "profit was 76k last year", the usual way to state an uneven income.
func (d *document) isLastYears(a *amount, n *token) bool {
	return (n.is(income) || a.words&(earn|profit) != 0) && (a.words&gig != 0 || d.has(d.clauseOf(a.at).sentence, "last year", "last yr"))
}

// keptIn finds the account of "I inherited 9k, and it's sitting in savings".
func (d *document) keptIn(i int) int {
	c := d.clauseOf(i)
	if c.to >= c.sentence.to {
		return -1
	}
	next := d.clauseOf(c.to)
	if d.holdsMoney(next.span) || !d.has(next.span, "it", "which", "that", "sitting", "parked") || next.tags&(wish|question|negation|portion) != 0 || d.has(next.span, "some", "half", "most", "part") {
		return -1
	}
	return d.last(next.span, accounts)
}
