package evidence

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
)

// checkField checks a number that is a field of the profile itself, with its quote in Quotes.
func checkField[T int | float64](c *checker, about subject, number **T, judge func(quoted) func(float64) *flaw) {
	if *number == nil {
		return
	}
	q := c.lookUp(c.p.Quotes[about.field])
	c.p.Quotes[about.field] = c.ownWords(q)
	if !checkNumber(c, about, number, q.words, judge(q)) {
		delete(c.p.Quotes, about.field)
	}
}

var dependents = subject{"dependents", "the number of dependents", "How many children or relatives do you support?"}

func (c *checker) checkPeople() {
	p := &c.p
	checkField(c, subject{"age", "the age", "How old are you?"}, &p.Age, c.age)
	checkField(c, subject{"partner_age", "the partner's age", "How old is your partner?"}, &p.PartnerAge,
		func(q quoted) func(float64) *flaw {
			if why := c.namesPartner(); why != nil {
				return alwaysReject(why)
			}
			return c.age(q)
		})
	checkField(c, dependents, &p.Dependents, c.headCount)
	checkField(c, subject{"children", "the number of children", "How many children under 18 do you have?"},
		&p.Children, c.childCount)

	about := subject{"children_ages", "a child's age", "How old are your children?"}
	q := c.lookUp(p.Quotes[about.field])
	p.ChildrenAges = slices.DeleteFunc(p.ChildrenAges, func(age int) bool {
		stated := &age
		return !checkNumber(c, about, &stated, q.words, func(value float64) *flaw {
			if value == 0 || value == 1 { // a baby's age is given in months, or not at all
				return c.speaksOf(q, kinWords)
			}
			return c.within(0, 60)(value)
		})
	})
}

// age allows a year's difference, for someone who "turns 30 next month".
func (c *checker) age(q quoted) func(float64) *flaw {
	return func(value float64) *flaw {
		switch {
		case value < 10 || value > 120:
			return outOfRange
		case slices.ContainsFunc(q.numbers, func(n reader.Number) bool { return !n.Money && math.Abs(n.Value-value) <= 1 }):
			return nil
		case !q.found:
			return falseQuote
		}
		return missingAmount
	}
}

// headCount needs no number in the text, since "a son and a daughter" has none.
func (c *checker) headCount(q quoted) func(float64) *flaw {
	return func(value float64) *flaw {
		switch {
		case value < 0 || value > 30:
			return outOfRange
		case value == 0: // as in "just me" and "the kids are grown"
			return c.speaksOf(q, slices.Concat(noneWords, kinWords))
		}
		return c.speaksOf(q, kinWords)
	}
}

// childCount also rejects a count above a number in the quote, as in "2 kids". A lower count is allowed, since some
// children may be grown.
func (c *checker) childCount(q quoted) func(float64) *flaw {
	return func(value float64) *flaw {
		counted := 0.0
		for _, n := range q.numbers {
			next, _, _ := strings.Cut(strings.TrimSpace(c.text[n.End:min(n.End+12, len(c.text))]), " ")
			if says(next, []string{"kid", "child"}) {
				counted += n.Value
			}
		}
		if counted > 0 && value > counted && !says(q.words, furtherWords) && !says(q.words, []string{"step", "baby"}) {
			return missingAmount
		}
		return c.headCount(q)(value)
	}
}

// checkFact checks a fact that is not a number, and reports whether its quote supports it.
func (c *checker) checkFact(about subject, judge func(quoted) *flaw) bool {
	q := c.lookUp(c.p.Quotes[about.field])
	why := judge(q)
	if why != nil {
		c.reject(about, nil, q.words, why)
		delete(c.p.Quotes, about.field)
	}
	return why == nil
}

// inText checks a fact that could be stated in any words: its quote must be in the text, and short. A quote of half
// the persona proves nothing.
func inText(q quoted) *flaw {
	const mostWords = 24
	switch {
	case !q.found:
		return falseQuote
	case len(strings.Fields(q.words)) > mostWords && !strings.Contains(q.words, "…"):
		return irrelevantQuote
	}
	return nil
}

// retiring checks a wish to retire. A number in the quote is enough, as in "sailing at 45".
func (c *checker) retiring(q quoted) *flaw {
	if why := inText(q); why != nil || q.numbers != nil {
		return why
	}
	return c.speaksOf(q, retiringWords)
}

// These two check facts that change the tax. Any part of the persona may support them.
func (c *checker) namesPartner() *flaw { return c.names(partnerWords, "partner") }
func (c *checker) namesOwnWork() *flaw { return c.names(ownWorkWords, "freelance work or business") }

func (c *checker) names(words []string, what string) *flaw {
	if c.speaksOf(quoted{words: c.text, found: true}, words) != nil {
		return &flaw{finance.NotInText, "but the persona names no " + what}
	}
	return nil
}

func (c *checker) checkFlags() {
	p := &c.p
	for _, flag := range []struct {
		subject
		value **bool
	}{
		{subject{"married", "whether they are married", "Are you married?"}, &p.Married},
		{
			subject{"employee", "whether they have an employer", "Does an employer pay anyone in your household?"},
			&p.Employee,
		},
		{
			subject{"self_employed", "whether they are self-employed", "Is anyone in your household self-employed?"},
			&p.SelfEmployed,
		},
		{
			subject{"gig_worker", "whether gig work is the main income", "Is freelance or gig work your main income?"},
			&p.GigWorker,
		},
		{subject{"retired", "whether they are retired", "Are you retired?"}, &p.Retired},
		{
			subject{"workplace_plan", "whether work has a retirement plan", "Does your employer offer a retirement plan?"},
			&p.WorkplacePlan,
		},
		{subject{"employer_match", "whether there is a match", matchQuestion}, &p.EmployerMatch},
		{
			subject{"hsa_eligible", "whether they may have an HSA", "Do you have a high-deductible health plan?"},
			&p.HSAEligible,
		},
		{
			subject{"claims_social_security", "whether they get Social Security", "Do you get Social Security?"},
			&p.ClaimsSocialSecurity,
		},
	} {
		judge := inText
		if flag.value == &p.GigWorker && p.GigWorker != nil && *p.GigWorker {
			judge = func(q quoted) *flaw { return cmp.Or(inText(q), c.namesOwnWork()) }
		}
		if *flag.value != nil && !c.checkFact(flag.subject, judge) {
			*flag.value = nil
		}
	}
	if p.FireGoal {
		p.FireGoal = c.checkFact(subject{"fire_goal", "a goal of retiring early", "Do you aim to retire before 55?"},
			c.retiring)
	}
	if p.Housing != nil &&
		!c.checkFact(subject{"housing", "how they are housed", "Do you rent or own your home?"}, inText) {
		p.Housing = nil
	}
	checkField(c, subject{"match_limit_percent", "the share of pay that is matched", matchQuestion}, &p.MatchLimitPercent,
		func(q quoted) func(float64) *flaw { return c.percent(q, 100) })
	checkField(c, subject{"match_percent", "the size of the match", matchQuestion}, &p.MatchPercent, c.matchSize)
}

const matchQuestion = "Does your employer match what you save for retirement, and how far?"

// matchSize needs no number for the usual sizes: "matches 4%" means 100, and "matches half" 50.
func (c *checker) matchSize(q quoted) func(float64) *flaw {
	return func(value float64) *flaw {
		if value == 100 || value == 50 {
			return inText(q)
		}
		return c.percent(q, 1000)(value)
	}
}
