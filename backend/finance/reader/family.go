package reader

import "slices"

const (
	adultAge       = 18
	independentAge = 24
	emptyNestAge   = 51 // from this age on, a child who is merely named is more likely grown than not
	mostDependents = 12
)

func (d *document) readMarriage() {
	p := &d.profile
	for i, t := range d.tokens {
		isAdjective := t.word == "single" && (d.at(i+1).is(nouns|verbs) || d.at(i-1).word == "every")
		isMarried := t.is(partner) || t.kind == "married"
		if t.is(marital) && t.mood&^negated == 0 && !isAdjective && !d.at(i-1).oneOf("getting", "get", "maybe") {
			setFact(d, &p.Married, "married", isMarried && t.mood == 0, i)
		}
	}
	isSingle := p.Married == nil || !*p.Married
	d.apart = isSingle && (!d.hasTag(d.all(), partner) ||
		d.has(d.all(), "girlfriend", "gf", "boyfriend", "bf", "fiance", "fiancee", "separate", "separately", "widowed"))
}

// family gathers what a text says of children and supported relatives.
type family struct {
	counts    map[string]int // by the word that names them: sons, babies, children, dependents
	ages      []int
	relatives int
	none      bool
	unclear   bool // a relative lives in, and may be supported
	at        int
}

func (d *document) readDependents() {
	p, f := &d.profile, family{counts: map[string]int{}, at: -1}
	for i, t := range d.tokens {
		before, next := d.at(i-1), d.at(i+1)
		isOwnChild := t.unit == yearsOld && t.value < adultAge && before.oneOf("a", "an", "my", "our", "her", "and")
		switch {
		case t.mood&wished != 0, t.who == spouse && d.apart:
		case t.is(relative|marital) && next.word == "of" && d.at(i+2).unit == plain: // "mom of three"
			f.counts[""], f.at = int(min(d.at(i+2).value, mostDependents+1)), i
		case t.is(child):
			d.readChild(&f, i)
		case t.is(relative) && t.mood == 0:
			d.readRelative(&f, i)
		case isOwnChild && (!next.isWord() || next.is(joiner|link|combined|present|writer)):
			f.counts["young"] = max(f.counts["young"], len(f.ages)+1)
			f.ages, f.at = append(f.ages, int(t.value)), i
		}
	}
	bySex := f.counts["son"] + f.counts["daughter"]
	byAge := f.counts["young"] + f.counts["teen"]
	children := max(f.counts[""], bySex, byAge)
	total := max(children+f.relatives, f.counts["dependent"])
	mayBeGrown := len(f.ages) == 0 && p.Age != nil && *p.Age >= emptyNestAge && f.counts["dependent"] == 0 ||
		len(f.ages) > 0 && slices.Max(f.ages) >= independentAge
	mayOverlap := f.counts[""] == 0 && bySex > 0 && byAge > 0 || len(f.ages) > children || f.none
	mayBeGrown = mayBeGrown || len(f.ages) < children && d.hasTag(d.all(), grown)
	isClear := children == 0 && (f.none || total > 0) || children > 0 && !mayBeGrown && !mayOverlap
	if !isClear || f.unclear || total > mostDependents {
		return
	}
	setFact(d, &p.Dependents, "dependents", total, f.at)
	if len(f.ages) == children && f.counts["dependent"] <= children+f.relatives {
		if children > 0 {
			p.ChildrenAges = slices.Clone(f.ages)
			p.Quotes["children_ages"] = d.quote(f.at, d.sentenceOf(f.at).to-1)
		}
		minors := slices.DeleteFunc(f.ages, func(age int) bool { return age >= adultAge })
		setFact(d, &p.Children, "children", len(minors), f.at)
	} else if children > 0 && (f.counts["young"] == children || p.Age != nil && *p.Age < 40) {
		setFact(d, &p.Children, "children", children, f.at)
	}
}

func (d *document) readChild(f *family, i int) {
	t, next, words := d.at(i), d.at(i+1), d.near(i, 3, 0)
	if t.kind == "none" || d.denies(i) {
		f.none, f.at = true, i
		return
	}
	isOthers := d.firstPerson && d.has(words, "their", "his", "her") || d.at(i-1).possessive ||
		t.who == someoneElse && d.hasTag(span{d.sentenceOf(i).from, i}, relative|outsider)
	isExpected := d.has(span{i - 2, d.near(i, 0, 4).to}, "expecting", "pregnant", "way", "due")
	if isOthers || isExpected || t.mood != 0 || next.is(people|nouns|writer) {
		return
	}
	count, ages := 0, d.agesAfter(i)
	isOwn := d.has(words, "my", "our", "his", "her", "have")
	for _, word := range d.in(words) {
		if word.unit == plain && word.value <= mostDependents && !d.has(words, "of") {
			count = int(word.value)
		}
	}
	switch {
	case next.word == ":" && len(ages) > 0 && (len(ages) == 1 || d.at(i+3).word == "("):
		count, ages = ages[0], ages[1:]
	case count == 0 && t.word == "twins":
		count = 2
	case count == 0 && (t.plural || t.word == "children"):
		count = len(ages)
	case count == 0 && (isOwn || !d.isStory && d.unknownWords(d.near(i, 3, 1)) == 0):
		count = 1
	}
	f.ages = append(f.ages, ages...)
	if count > 0 {
		f.counts[t.kind], f.at = max(f.counts[t.kind], count), i
	}
}

// agesAfter reads the ages of "kids (4, 7 and 9)" and "my son is 12".
func (d *document) agesAfter(i int) (ages []int) {
	for j := i + 1; j < d.sentenceOf(i).to; j++ {
		t, next := d.at(j), d.at(j+1)
		isAge := t.unit == yearsOld || t.unit == plain && (!next.isWord() || next.is(joiner))
		if isAge && t.value < 30 || isAge && d.at(j-1).word == "is" && t.value < oldestWriter {
			ages = append(ages, int(t.value))
		} else if !t.oneOf(":", "(", ",", "and", "&", "age", "ages", "aged", "is", "are", "at home") {
			break
		}
	}
	return ages
}

func (d *document) readRelative(f *family, i int) {
	sentence := d.sentenceOf(i)
	before := span{max(sentence.from, i-10), i}
	after := span{i, min(sentence.to, i+10)}
	isSupported := d.at(d.last(before, support)).kind == "gives" || d.at(d.first(after, support)).kind == "takes" ||
		d.has(after, "dependent") || d.has(d.clauseOf(i).label, "dependents")
	switch {
	case isSupported && !d.at(i).plural && f.relatives == 0:
		f.relatives, f.at = 1, i
	case isSupported, d.hasTag(after, support), d.has(sentence, "guardianship"):
		f.unclear = true
	}
}
