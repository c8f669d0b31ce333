package evidence

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"turnout/backend/finance/reader"
)

const (
	largestAmount = 1e12
	// mostParts limits how many numbers of one quote are tried as parts of a sum.
	mostParts = 8
	// mostShares is the largest count that an amount may be multiplied or divided by, as in "3 kids, 10k each".
	mostShares = 12
	// mostNumbers limits how many numbers from the rest of the text are tried as parts of a sum.
	mostNumbers = 60
)

// amount returns a check for an amount of money. per is the period that the amount is for, and empty for a balance.
func (s *source) amount(q quoted, per string) func(float64) *flaw {
	return func(value float64) *flaw {
		holdsMoney := slices.ContainsFunc(q.numbers, func(n reader.Number) bool { return n.Money })
		switch {
		case value < 0 || value > largestAmount:
			return outOfRange
		case value == 0:
			return s.speaksOf(q, noneWords)
		case s.holds(q.numbers, value), q.found && !holdsMoney && s.has(value):
			return s.period(value, per)
		case s.follows(q, value, per):
			return nil
		case !q.found:
			return falseQuote
		}
		return missingAmount
	}
}

// detail returns a check for a further amount of a fact that has been accepted, such as a debt's payment. That
// amount may be stated anywhere in the text.
func (s *source) detail(q quoted, per string) func(float64) *flaw {
	return func(value float64) *flaw {
		if value > 0 && s.has(value) {
			return s.period(value, per)
		}
		return s.amount(q, per)(value)
	}
}

// total returns a check for an amount that may be the sum of several, of which its quote names only one.
func (s *source) total(q quoted, per string) func(float64) *flaw {
	return func(value float64) *flaw {
		why := s.amount(q, per)(value)
		if why == missingAmount && s.sumWithOthers(q, value) != nil {
			return nil
		}
		return why
	}
}

// within returns a check for an age or a number of hours, which must appear in the text exactly.
func (s *source) within(low, high float64) func(float64) *flaw {
	return func(value float64) *flaw {
		switch {
		case value < low || value > high:
			return outOfRange
		case !slices.ContainsFunc(s.byValue[value], func(n reader.Number) bool { return !n.Percent && !n.Money }):
			return missingAmount
		}
		return nil
	}
}

// percent returns a check for a rate or a share. The text must have it with a percent sign, unless the quote has the
// bare number, or the value is 0 and the quote says "none".
func (s *source) percent(q quoted, high float64) func(float64) *flaw {
	return func(value float64) *flaw {
		isIt := func(n reader.Number) bool { return n.Percent || s.onlyDigits(n) && slices.Contains(q.numbers, n) }
		switch {
		case value < 0 || value > high:
			return outOfRange
		case slices.ContainsFunc(s.byValue[value], isIt), value == 0 && s.speaksOf(q, noneWords) == nil:
			return nil
		}
		return missingAmount
	}
}

// holds reports whether one of the numbers is this sum of money, and not a length of time, an age or a rate.
func (s *source) holds(numbers []reader.Number, value float64) bool {
	return slices.ContainsFunc(numbers, func(n reader.Number) bool {
		return n.Value == value && (n.Money || s.onlyDigits(n) || !n.Percent && s.statedPeriod(n) != "")
	})
}

func (s *source) has(value float64) bool { return s.holds(s.byValue[value], value) }

func (s *source) onlyDigits(n reader.Number) bool {
	return strings.Trim(s.text[n.Start:n.End], "$0123456789.") == ""
}

var periodAfter = regexp.MustCompile(
	`(?i)^ ?(?:(?:/ ?|p/|an? |per |each |every )(h(?:ou)?r|w(?:ee)?k|mo(?:nth)?|y(?:ea)?r)|` +
		`(hour|week|month|year|annual)ly)\b(?: (\p{L}+))?`)

// afterAdverb lists the words that may follow a "monthly" that belongs to the amount before it. After any other
// word, "monthly" starts a new fact, as in "72,000 Monthly rent".
var afterAdverb = strings.Fields("and but or so before after in for from on at to with as which that gross net " +
	"pre take plus now i we")

// statedPeriod gives the period that stands right after a number, as "a month" does, or "".
func (s *source) statedPeriod(n reader.Number) string {
	match := periodAfter.FindStringSubmatch(s.text[n.End:min(n.End+40, len(s.text))])
	if match == nil {
		return ""
	}
	if next := strings.ToLower(match[3]); next == "ago" ||
		match[2] != "" && next != "" && !slices.Contains(afterAdverb, next) {
		return ""
	}
	return map[byte]string{
		'h': "hour", 'w': "week", 'm': "month", 'y': "year", 'a': "year",
	}[strings.ToLower(match[1] + match[2])[0]]
}

// period returns a flaw if the text gives the amount only for another period, as when yearly pay is taken as
// monthly.
func (s *source) period(value float64, per string) *flaw {
	agrees := func(n reader.Number) bool {
		stated := s.statedPeriod(n)
		return stated == "" || stated == per
	}
	if slices.ContainsFunc(s.byValue[value], agrees) {
		return nil
	}
	return otherPeriod
}

// periods lists the periods that a quote may name, and how many of each there are in a year.
var periods = []struct {
	name  string
	times float64
	words []string
}{
	{"hour", 2080, []string{"hour", "hr"}},
	{"day", 365, []string{"day", "daily"}},
	{"working day", 260, []string{"day", "daily"}},
	{"week", 52, []string{"week", "wk", "hour", "hr"}},
	{
		"two_weeks", 26, []string{
			"biweek", "bi week", "two week", "2 week", "other week", "fortnight", "paycheck", "check",
		},
	},
	{"half_month", 24, []string{"twice", "semi", "paycheck", "check"}},
	{"month", 12, nil},
	{"quarter", 4, []string{"quarter", "3 month", "three month"}},
	{"half year", 2, []string{"6 month", "six month", "semester", "twice"}},
	{"year", 1, nil},
}

// follows reports whether an amount can be worked out from the numbers of its quote.
func (s *source) follows(q quoted, value float64, per string) bool {
	results := s.workedOut(q)
	if slices.ContainsFunc(results, func(result float64) bool { return math.Abs(result-value) < 1 }) {
		return true
	}
	times := 0.0
	for _, period := range periods {
		if period.name == per {
			times = period.times
		}
	}
	nearby := q.words
	for _, n := range q.numbers[:min(len(q.numbers), mostParts)] {
		nearby += " " + s.around(n)
	}
	for _, from := range periods {
		if from.name == per || from.words != nil && !says(nearby, from.words) {
			continue
		}
		// A converted amount is often rounded.
		converts := func(result float64) bool { return math.Abs(result*from.times-value*times) < 0.005*value*times }
		if slices.ContainsFunc(results, converts) {
			return true
		}
	}
	return false
}

// workedOut lists the amounts that one step of arithmetic can give from the numbers of a quote.
func (s *source) workedOut(q quoted) []float64 {
	numbers := q.numbers[:min(len(q.numbers), mostParts)]
	sums := []float64{0}
	var others []float64
	for _, n := range numbers {
		readings := s.readings(n)
		for _, sum := range sums {
			for _, reading := range readings {
				sums = append(sums, sum+reading)
			}
		}
		if !n.Money {
			continue
		}
		shared := says(q.words, eachWords)
		if shared {
			others = append(others, 2*n.Value, n.Value/2)
		}
		for _, other := range numbers {
			switch {
			case other.Percent:
				others = append(others, n.Value*other.Value/100, n.Value*(1+other.Value/100), n.Value*(1-other.Value/100))
			case other.Money:
				others = append(others, n.Value-other.Value)
			case shared && other.Value <= mostShares:
				others = append(others, n.Value*other.Value, n.Value/other.Value)
			case s.statedPeriod(n) == "hour" && strings.Contains(strings.ToLower(s.text[other.Start:other.End]), "h"):
				others = append(others, n.Value*other.Value)
			}
		}
	}
	return slices.DeleteFunc(append(sums, others...), func(result float64) bool { return !(result > 0) })
}

var thousands = regexp.MustCompile(`\d ?[kK]\b`)

// readings returns the amounts of money that a number may mean. For example, after "52k", "more like 38" means
// 38,000.
func (s *source) readings(n reader.Number) (readings []float64) {
	const reach = 120
	if n.Money {
		readings = append(readings, n.Value)
	}
	if s.onlyDigits(n) && n.Value < 1000 &&
		thousands.MatchString(s.text[max(n.Start-reach, 0):min(n.End+reach, len(s.text))]) {
		readings = append(readings, 1000*n.Value)
	}
	return readings
}

// sumWithOthers finds one or two further amounts in the text that, with those of the quote, add up to a total.
func (s *source) sumWithOthers(q quoted, total float64) []reader.Number {
	var others []reader.Number
	for _, n := range s.numbers[:min(len(s.numbers), mostNumbers)] {
		if n.Money && !slices.Contains(q.numbers, n) {
			others = append(others, n)
		}
	}
	rest := total
	for _, n := range q.numbers {
		if n.Money {
			rest -= n.Value
		}
	}
	if rest == total {
		return nil
	}
	for i, first := range others {
		if first.Value == rest {
			return []reader.Number{first}
		}
		for _, second := range others[:i] {
			if first.Value+second.Value == rest {
				return []reader.Number{first, second}
			}
		}
	}
	return nil
}
