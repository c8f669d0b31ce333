package reader

import (
	"regexp"
	"slices"
)

// jobs holds, for each earner, the token that mentions a job, self-employment or having stopped work, or -1.
type jobs struct {
	wage, own, stopped [len(earners)]int
}

var titleEnding = regexp.MustCompile(`(ician|worker|keeper|[^slx]ist|alist)$`)

// markJobTitles finds titles by their endings.
func (d *document) markJobTitles() {
	for i := range d.tokens {
		t := d.at(i)
		if t.tags == 0 && len(t.word) > 5 && titleEnding.MatchString(t.word) {
			t.tags = occupation
		}
	}
}

func (d *document) readJobs() {
	none := [...]int{-1, -1, -1}
	d.jobs = jobs{none, none, none}
	titles := none
	for i, t := range d.tokens {
		c, before := d.clauseOf(i), d.at(i-1)
		ownsFirm := t.oneOf("own", "owns", "run", "runs") &&
			d.has(d.near(i, 0, 4), "business", "shop", "company", "bakery", "salon", "firm", "practice", "farm")
		switch {
		case t.who == someoneElse, (t.mood|c.carried)&wished != 0 && (!before.is(owner) || !t.is(employed)):
		case t.is(jobless|retired) && t.mood&negated == 0 && (t.mood == 0 || t.kind == "lost"),
			t.word == "job" && t.mood == negated && before.is(negation|filler):
			d.stopped[t.who] = i
		case t.mood&(negated|former) != 0, before.word == "of" && d.at(c.from).word == "after":
		case t.is(gig), ownsFirm, t.oneOf("independent", "contract") && d.hasTag(d.near(i, 0, 2), occupation):
			d.own[t.who] = i
		case d.hasTag(c.sentence, gig) && (t.is(income) || before.word == "the" || d.at(i+1).word == ":"):
		case t.is(employed) && t.kind != "any":
			d.wage[t.who] = i
		case t.is(occupation) && d.firstPerson && !d.hasTag(c.span, writer|partner|pronoun) && !d.isClear(c.span):
		case t.is(work) && !before.oneOf("my", "our", "the") && !d.hasTag(c.span, retired) && titles[t.who] < 0:
			titles[t.who] = i
		}
	}
	for who, title := range titles {
		// A title alone does not say who pays: "freelance designer", "retired teacher".
		if d.wage[who] < 0 && d.stopped[who] < 0 && (d.own[who] < 0 || d.isOnTheSide(d.own[who])) {
			d.wage[who] = title
		}
		if d.at(d.stopped[who]).kind == "lost" && d.wage[who] < d.stopped[who] {
			d.wage[who] = -1
		}
	}
}

func (d *document) isOnTheSide(i int) bool { return i >= 0 && d.hasTag(d.sentenceOf(i), side) }

// readWork decides whether the household lives mainly from self-employment, if the text makes that clear.
func (d *document) readWork() {
	p := &d.profile
	job := slices.Max(d.wage[:])
	stopped := max(d.stopped[self], d.stopped[household])
	if job >= 0 {
		setFact(d, &p.Employee, "employee", true, job)
	}
	if d.at(stopped).is(retired) && d.wage[self] < 0 {
		setFact(d, &p.Retired, "retired", true, stopped)
	}
	var own, others float64 // own is at the low end of a range
	at, isSure := slices.Max(d.own[:]), true
	for _, a := range d.withRole(income) {
		a = d.asPay(a)
		if a.kind != "self_employment" {
			others += a.size()
			continue
		}
		if d.at(a.at).ranged {
			a.value = d.at(a.at - 2).value
		}
		own, isSure = a.size(), !a.vague
		if at < 0 {
			at = a.at
		}
	}
	mayBeOwn := slices.ContainsFunc(d.tokens, func(t token) bool {
		return t.kind == "often_own" || t.is(profit) || t.oneOf("clients", "customers", "business", "i sell")
	})
	isPartTime := job >= 0 && job == d.wage[spouse] && d.has(d.sentenceOf(job), "part time")
	switch {
	case own > 0 && others > 0 && (isSure || own > others):
		setFact(d, &p.GigWorker, "gig_worker", own > others, at)
	case at >= 0 && (job < 0 || isPartTime) && d.at(at).who != spouse && !d.isOnTheSide(at):
		setFact(d, &p.GigWorker, "gig_worker", true, at)
	case at >= 0 && !d.isOnTheSide(at), mayBeOwn && !d.at(job).is(employed):
	case job >= 0 || stopped >= 0:
		setFact(d, &p.GigWorker, "gig_worker", false, max(job, stopped))
	case at < 0 && others > 0 && p.Incomes[0].Amount != nil:
		p.GigWorker, p.Quotes["gig_worker"] = new(false), p.Incomes[0].Quote
	}
}
