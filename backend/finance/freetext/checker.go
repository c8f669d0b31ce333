package freetext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"turnout/backend/finance"
	"turnout/backend/finance/reader"
	"turnout/backend/quote"
	"turnout/backend/run"
)

// The reasons for which a statement is set aside.
const (
	notInText       = "The text does not have these words."
	amountNotQuoted = "Its words do not give this amount."
	dateNotQuoted   = "Its words do not give this date."
)

// largestAmount keeps sums of amounts finite.
const largestAmount = 1e12

// checker looks quotes up in a plan's text, and notes what became of each statement.
type checker struct {
	source     quote.Source
	numbers    []reader.Number
	today      time.Time
	statements []run.Statement
}

func newChecker(text, today string) *checker {
	day, _ := time.Parse(time.DateOnly, today) // a pin's date is valid
	return &checker{source: quote.Source{Text: text}, numbers: reader.Numbers(text), today: day, statements: []run.Statement{}}
}

func (c *checker) note(what, value, words, setAside string) {
	c.statements = append(c.statements, run.Statement{What: what, Value: value, Quote: words, SetAside: setAside})
}

// ownWords returns a quote as the text itself spells it, or "" if the text lacks it.
func (c *checker) ownWords(words string) string {
	var pieces []string
	for _, at := range c.source.Find(words) {
		for _, n := range c.numbers { // a quote that stops inside a number would change it
			if at.Overlaps(quote.Span{From: n.Start, To: n.End}) {
				at = quote.Span{From: min(at.From, n.Start), To: max(at.To, n.End)}
			}
		}
		pieces = append(pieces, c.source.Text[at.From:at.To])
	}
	return strings.Join(pieces, " … ")
}

// mentions reports whether the text has a quote, and notes it if not.
func (c *checker) mentions(what, words string) bool {
	found := c.ownWords(words) != ""
	if !found {
		c.note(what, "", words, notInText)
	}
	return found
}

// passage returns the text's own words for a quote, or "".
func (c *checker) passage(what, words string) string {
	if strings.TrimSpace(words) == "" || !c.mentions(what, words) {
		return ""
	}
	own := c.ownWords(words)
	c.note(what, "", own, "")
	return own
}

func (c *checker) passages(what string, quotes []string) []string {
	found := []string{}
	for _, words := range quotes {
		if own := c.passage(what, words); own != "" && !slices.Contains(found, own) {
			found = append(found, own)
		}
	}
	return found
}

var firstSentence = regexp.MustCompile(`(?s)^(.{12,}?[.!?:])\s+(.+)$`)

// actionOf makes a passage's first sentence the title of an action, and the rest its detail.
func actionOf(passage string) finance.Action {
	if parts := firstSentence.FindStringSubmatch(passage); parts != nil {
		return finance.Action{Title: parts[1], Detail: parts[2]}
	}
	return finance.Action{Title: passage}
}

var periods = map[string]string{
	"month": " a month", "week": " a week", "two_weeks": " every two weeks", "year": " a year",
	percentOfPay: "% of take-home pay",
}

// amount returns an amount if its quote has that number, and otherwise nil.
func (c *checker) amount(what string, amount *float64, per, words string) *float64 {
	if amount == nil {
		return nil
	}
	value := strconv.FormatFloat(*amount, 'f', -1, 64) + periods[per]
	supports := func(own string) bool { return *amount <= largestAmount && hasNumber(own, *amount) }
	if !c.check(what, value, words, amountNotQuoted, supports) {
		return nil
	}
	return amount
}

// date returns a date if its quote gives it, and otherwise nil.
func (c *checker) date(what string, date *string, words string) *string {
	if date == nil || !c.check(what, *date, words, dateNotQuoted, func(own string) bool { return c.givesDate(own, *date) }) {
		return nil
	}
	return date
}

func (c *checker) check(what, value, words, otherwise string, supports func(own string) bool) bool {
	own := c.ownWords(words)
	switch {
	case own == "":
		c.note(what, value, words, notInText)
	case !supports(own):
		c.note(what, value, own, otherwise)
	default:
		c.note(what, value, own, "")
		return true
	}
	return false
}

func hasNumber(words string, value float64) bool {
	return slices.ContainsFunc(reader.Numbers(words), func(n reader.Number) bool { return n.Value == value })
}

var (
	monthName = regexp.MustCompile(`(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)` +
		`(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b`)
	calendarYear = regexp.MustCompile(`(?:^|[^$\d,])(20\d\d)\b`)
	dateInDigits = regexp.MustCompile(`\b0?(\d{1,2})/(?:\d{1,2}/)?(20\d\d)\b`)
	duration     = regexp.MustCompile(`(?i)(\S+)[ -](?:more )?(month|year)s?\b`)
)

// givesDate reports whether some words name a month (YYYY-MM), or the time from today until it.
func (c *checker) givesDate(words, date string) bool {
	at, err := time.Parse("2006-01", date)
	if err != nil {
		return false
	}
	isThatMonth := func(written []string) bool { return written[1]+"/"+written[2] == at.Format("1/2006") }
	if inDigits := dateInDigits.FindAllStringSubmatch(words, -1); inDigits != nil {
		return slices.ContainsFunc(inDigits, isThatMonth)
	}
	if strings.Contains(words, date) {
		return true
	}
	monthsAway := 12*(at.Year()-c.today.Year()) + int(at.Month()-c.today.Month())
	for _, span := range duration.FindAllStringSubmatch(words, -1) {
		unit := map[string]float64{"month": 1, "year": 12}[strings.ToLower(span[2])]
		if hasNumber(span[1], float64(monthsAway)/unit) || monthsAway == 12 && strings.EqualFold(span[0], "a year") {
			return true
		}
	}
	months, years := monthName.FindAllStringSubmatch(words, -1), calendarYear.FindAllStringSubmatch(words, -1)
	hasMonth := slices.ContainsFunc(months, func(name []string) bool { return strings.EqualFold(name[1], at.Format("Jan")) })
	if slices.ContainsFunc(years, func(year []string) bool { return year[1] == at.Format("2006") }) {
		return hasMonth || months == nil && at.Month() == time.December
	}
	return hasMonth && years == nil && monthsAway >= 0 && monthsAway <= 12
}
