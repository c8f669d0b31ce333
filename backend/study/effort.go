package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/report/number"
	"turnout/backend/study/blind"
)

// How long things take. The speed is adults' mean for silent reading of non-fiction (Brysbaert, 2019); the other
// figures are assumptions.
const (
	wordsAMinute     = 238
	secondsToPick    = 3
	secondsToWrite   = 30 // for a text that she must write; a third of it where she may
	secondsToTurn    = 3
	secondsOnOwnPlan = 240 // to describe her situation, and to wait for its plans
	wordsAroundPage  = 15  // on buttons and in notes
	wordsOfOwnPlan   = 450

	// Nobody reads more than this many times as fast as the mean.
	fastestReader = 3
	leastSeconds  = 5

	// The default design has as many items as fit in this time.
	defaultMinutes = 11
	// The estimate looks at this many slots whatever the quota, so that a larger quota leaves the consent as it is.
	estimatedSlots = 48
)

// Pay is what the researcher offers for participants' time.
type Pay struct {
	Hourly     float64 `json:"hourly" doc:"The reward for an hour"`
	Currency   string  `json:"currency" enum:"USD,GBP"`
	FeePercent float64 `json:"fee_percent" doc:"What Prolific adds to the rewards, with any tax"`
}

// currency is one in which Prolific pays. The rates are from its "Payment principles", as of January 2027.
type currency struct {
	sign        string
	leastHourly float64
}

var currencies = map[string]currency{"USD": {"$", 8}, "GBP": {"£", 6}}

// defaultPay has the rate that Prolific recommends, and its fee for academics.
var defaultPay = Pay{Hourly: 12, Currency: "USD", FeePercent: 33.3}

// pay returns the design's pay, or the default for a study that was made before designs had one.
func (d Design) pay() Pay {
	if d.Pay == nil {
		return defaultPay
	}
	return *d.Pay
}

func (p Pay) money(amount float64) string {
	return currencies[p.Currency].sign + number.Fixed(amount, 2)
}

// Effort is how long a study takes, and what it costs.
type Effort struct {
	Summary       string  `json:"summary"`
	Words         int     `json:"words" doc:"What a participant reads, if she gets the longest items and opens no plan in full"`
	Minutes       int     `json:"minutes" doc:"The time to read those words and answer, rounded up"`
	MinutesInFull int     `json:"minutes_in_full" doc:"The time if she reads every plan in full"`
	LeastSeconds  int     `json:"least_seconds" doc:"Nobody could read a typical item in less than this"`
	Pay           Pay     `json:"pay"`
	Reward        float64 `json:"reward" doc:"For each participant, in the currency of the pay"`
	Total         float64 `json:"total" doc:"The rewards for the whole quota, with the fee"`
}

// reading is the part of the effort that follows from a study's pages.
type reading struct {
	words                  int
	seconds, secondsInFull float64
	itemWords              int // of the persona and the plans on a participant's median item
}

// measureReading measures the pages of the first slots. It returns the longest times, and the shortest typical item.
func (s *loadedStudy) measureReading() reading {
	most := s.readingOf(0)
	for slot := 1; slot < estimatedSlots; slot++ {
		one := s.readingOf(slot)
		most = reading{
			max(most.words, one.words), max(most.seconds, one.seconds), max(most.secondsInFull, one.secondsInFull),
			min(most.itemWords, one.itemWords),
		}
	}
	return most
}

func (s *loadedStudy) readingOf(slot int) reading {
	var r reading
	p := &Participant{Enrolment: Enrolment{Slot: slot}}
	if s.Kind == OwnSituation {
		p.Plans, r.seconds = s.plansOfUsualLength(slot), secondsOnOwnPlan
	}
	pages := []Page{{Title: s.Design.Title, Text: s.Design.Consent}, {Title: s.Design.Title, Text: s.Design.Debrief}}
	for _, page := range s.pagesFor(p) {
		pages = append(pages, page.Page)
	}
	var itemWords []int
	unopened := 0
	for _, page := range pages {
		shown := sheetWords(page.Plans)
		if page.Short != nil {
			unopened += shown - sheetWords(page.Short)
			shown = sheetWords(page.Short)
		}
		shown += countWords(page.Household)
		if page.Plans != nil {
			itemWords = append(itemWords, shown)
		}
		r.words += shown + wordsAroundPage + countWords(page.Title, page.Heading, page.Text)
		r.seconds += secondsToTurn
		for _, f := range page.Fields {
			r.words += countWords(f.Prompt, f.Low, f.High) + countWords(f.Options...)
			r.seconds += f.secondsToAnswer()
		}
	}
	slices.Sort(itemWords)
	r.itemWords = itemWords[(len(itemWords)-1)/2]
	r.seconds += secondsToRead(r.words)
	r.secondsInFull = r.seconds + secondsToRead(unopened)
	return r
}

// plansOfUsualLength stands in for a participant's own plans, which are not written yet.
func (s *Study) plansOfUsualLength(slot int) *PlanSet {
	c := s.placeholders(slot)
	for _, plan := range c.Plans {
		line := &plan.Sheet[0].Lines[0]
		line.Text = strings.Repeat(line.Text+" ", wordsOfOwnPlan/countWords(line.Text))
	}
	return c
}

func (f Field) secondsToAnswer() float64 {
	switch {
	case f.Options != nil:
		return secondsToPick
	case f.Optional:
		return secondsToWrite / 3
	}
	return secondsToWrite
}

func secondsToRead(words int) float64 { return 60 * float64(words) / wordsAMinute }

func countWords(texts ...string) int { return len(strings.Fields(strings.Join(texts, " "))) }

func sheetWords(sheets []blind.Sheet) (words int) {
	for _, sheet := range sheets {
		words += sheet.Words()
	}
	return words
}

func (s *loadedStudy) effort() Effort {
	r, pay := s.reading(), s.Design.pay()
	e := Effort{
		Words: r.words, Minutes: int(math.Ceil(r.seconds / 60)), MinutesInFull: int(math.Ceil(r.secondsInFull / 60)),
		LeastSeconds: max(int(secondsToRead(r.itemWords)/fastestReader), leastSeconds), Pay: pay,
	}
	// Round up to a cent, so that the rate is never under the one that was set.
	e.Reward = math.Ceil(100*pay.Hourly*float64(e.Minutes)/60-1e-6) / 100
	e.Total = math.Round(e.Reward*float64(s.Design.Quota)*(100+pay.FeePercent)) / 100

	e.Summary = fmt.Sprintf("It takes about %s, with some %s words to read",
		number.Plural(e.Minutes, "minute"), number.Count(e.Words))
	if e.MinutesInFull > e.Minutes {
		e.Summary += fmt.Sprintf(" (%d minutes for someone who opens everything in full)", e.MinutesInFull)
	}
	e.Summary += fmt.Sprintf(". At %s an hour the reward is %s, which comes to %s for %s with a fee of %s%%.",
		pay.money(pay.Hourly), pay.money(e.Reward), pay.money(e.Total), number.Plural(s.Design.Quota, "participant"),
		number.Rounded(pay.FeePercent, 1))
	if s.Design.Spending != nil {
		e.Summary += fmt.Sprintf(" The models may cost up to %s more.", number.Dollars(s.Design.Spending.TotalUSD))
	}
	return e
}

// timeNotice tells a participant how long the study takes.
func (s *loadedStudy) timeNotice() string {
	return "The study takes about " + number.Plural(s.effort().Minutes, "minute") + "."
}

// fitToContent gives a default design as many items as fit in about ten minutes, and excludes whoever is too fast to
// have read them.
func (s *Study) fitToContent(content *Content) {
	effort := withContent(*s, content).effort()
	for s.Design.Items > 1 && effort.Minutes > defaultMinutes {
		s.Design.Items--
		effort = withContent(*s, content).effort()
	}
	s.Design.Exclusions.MedianSeconds = min(effort.LeastSeconds, maxMedianSeconds)
}
