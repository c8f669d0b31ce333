package study

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"turnout/backend/study/blind"
)

// The limits of what a participant writes, in characters.
const (
	maxComment   = 2_000
	maxSituation = 5_000
)

// The kinds of page.
const (
	consentPage   = "consent"
	questionsPage = "questions"
	situationPage = "situation"
	waitingPage   = "waiting"
	endPage       = "end"
)

// Page is everything that is sent to a participant's browser. It has no field for a pipeline, a model, an id or an
// earlier answer, so none of them can be sent by mistake.
type Page struct {
	Kind    string `json:"kind" enum:"consent,questions,situation,waiting,end"`
	Title   string `json:"title"`
	Heading string `json:"heading"`
	Text    string `json:"text,omitempty"`
	Number  int    `json:"number" doc:"How many pages have been answered. Send it back with the answer to this page"`
	Pages   int    `json:"pages"`

	Household string        `json:"household,omitempty"`
	Plans     []blind.Sheet `json:"plans,omitempty"`
	Short     []blind.Sheet `json:"short,omitempty" doc:"The short form of each plan, which is shown until she opens the plan"`
	Fields    []Field       `json:"fields,omitempty"`
	General   bool          `json:"general,omitempty" doc:"The plans are called answers"`

	Terms     string `json:"terms,omitempty" doc:"A hash of the consent text. Send it back with the consent"`
	Code      string `json:"code,omitempty" doc:"Prolific's completion code"`
	Pseudonym string `json:"pseudonym,omitempty"`
	Joined    bool   `json:"joined,omitempty" doc:"The visitor has consented, and so can withdraw"`
	Closed    bool   `json:"closed,omitempty" doc:"The study has closed. It may open again"`
	Lab       bool   `json:"lab,omitempty"`
}

// Field is a question as it appears on a page. It is answered with a text, or with an option's number, from 1.
type Field struct {
	Prompt   string   `json:"prompt"`
	Plan     int      `json:"plan,omitempty" doc:"The plan that it is about, from 1"`
	Options  []string `json:"options,omitempty"`
	Low      string   `json:"low,omitempty" doc:"The label of a scale's lowest point; absent for other questions"`
	High     string   `json:"high,omitempty"`
	Limit    int      `json:"limit,omitempty" doc:"The longest text that is allowed, in characters"`
	Optional bool     `json:"optional,omitempty"`

	question string
}

// The options of a preference, by number.
const (
	leftPlan = iota + 1
	rightPlan
	neitherPlan
)

func (q SurveyQuestion) options() []string {
	switch q.Kind {
	case Preference:
		return []string{"Plan A", "Plan B", "No preference"}
	case Scale:
		points := make([]string, q.Points)
		for i := range points {
			points[i] = strconv.Itoa(i + 1)
		}
		return points
	case Choice:
		return q.Options
	}
	return nil
}

func (q SurveyQuestion) field(plan int) Field {
	f := Field{Prompt: q.Prompt, Plan: plan, Options: q.options(), Optional: q.Optional, question: q.ID}
	switch q.Kind {
	case Scale:
		f.Low, f.High = q.Low, q.High
	case Text:
		f.Limit = maxComment
	}
	return f
}

// itemPage is a page together with the record of the item that it shows. The item is nil on other pages.
type itemPage struct {
	Page
	item *Item
}

// pagesFor returns the pages that a participant answers, in order. Until the plans for her own situation are ready, a
// waiting page takes the place of her item.
func (s *loadedStudy) pagesFor(p *Participant) []itemPage {
	d := s.Design
	pages := []itemPage{{Page: Page{Kind: questionsPage, Heading: "What you will do", Text: d.Instructions}}}
	for _, c := range d.comprehensionChecks() {
		pages[0].Fields = append(pages[0].Fields, c.field(0))
	}
	if len(d.Background) > 0 {
		about := Page{Kind: questionsPage, Heading: "About you"}
		for _, q := range d.Background {
			about.Fields = append(about.Fields, q.field(0))
		}
		pages = append(pages, itemPage{Page: about})
	}
	switch {
	case s.Kind == ExperimentPersonas:
		pages = append(pages, d.itemPages(s.itemsOf(p.Slot))...)
	case p.Plans == nil:
		pages = append(pages, d.situationForm(), itemPage{Page: Page{
			Kind: waitingPage, Heading: "Your " + d.ResultNoun() + " is being written",
			Text: "This can take a few minutes. The page moves on by itself.",
		}})
	default:
		own := d.itemPages([]shownItem{ownItem(p.Plans)})[0]
		own.Heading, own.Text = "Written for you", "This is material for research, and not financial advice."
		if d.General {
			own.Text = "This is material for research, and may contain mistakes."
		}
		pages = append(pages, d.situationForm(), own)
	}
	for i := range pages {
		pages[i].Title, pages[i].Joined = d.Title, true
		pages[i].Number, pages[i].Pages = i, len(pages)
	}
	return pages
}

func (d Design) situationForm() itemPage {
	prompt := "Describe your finances in your own words: your age, work and income, what you spend, save and owe, " +
		"and what you hope for. Round figures will do."
	if d.General {
		prompt = "Describe your situation in your own words, and say what you need."
	}
	return itemPage{Page: Page{
		Kind: situationPage, Heading: "Your situation", Fields: []Field{{Prompt: prompt, Limit: maxSituation}},
	}}
}

// itemPages makes a page of each item, and spreads the attention checks evenly over them.
func (d Design) itemPages(shown []shownItem) []itemPage {
	pages := make([]itemPage, len(shown))
	heading := "Household %d of %d"
	if d.General {
		heading = "Case %d of %d"
	}
	for i, one := range shown {
		page := Page{
			Kind: questionsPage, Heading: fmt.Sprintf(heading, i+1, len(shown)), Household: one.Text, General: d.General,
		}
		item := &Item{Position: i + 1, Persona: one.Persona, Repeat: one.Repeat, Control: one.control}
		for j, plan := range one.plans {
			page.Plans = append(page.Plans, plan.Sheet)
			item.Plans = append(item.Plans, plan.Origin)
			for _, q := range d.Questions {
				if q.Kind == Scale {
					page.Fields = append(page.Fields, q.field(j+1))
				}
			}
		}
		if d.ShortForms && len(page.Plans) == 2 {
			left, right := blind.ShortForms(page.Plans[0], page.Plans[1])
			page.Short = []blind.Sheet{left, right}
		}
		for _, plan := range one.sameAs {
			item.SameAs = append(item.SameAs, plan.Origin)
		}
		for _, q := range d.Questions {
			if q.Kind != Scale && (q.Kind != Preference || len(one.plans) == 2) {
				field := q.field(0)
				field.Options = d.shownOptions(q)
				page.Fields = append(page.Fields, field)
			}
		}
		pages[i] = itemPage{page, item}
	}
	for i, c := range d.attentionChecks() {
		on := &pages[(i+1)*len(pages)/(len(d.Checks)+1)]
		on.Fields = append(on.Fields, c.field(0))
	}
	return pages
}

// VisibleError is an error that is worded for a participant. The text of any other error must not reach her.
type VisibleError string

func (s VisibleError) Error() string { return string(s) }

func visibleError(format string, args ...any) error {
	return VisibleError(fmt.Sprintf(format, args...))
}

// parseResponses checks the values that were sent for a page's fields, and converts them to responses.
func (p Page) parseResponses(values []string) (responses []Response, err error) {
	if len(values) != len(p.Fields) {
		return nil, visibleError("These answers do not fit this page. Please reload it.")
	}
	for i, f := range p.Fields {
		response, value := Response{Question: f.question, Plan: f.Plan}, strings.TrimSpace(values[i])
		switch {
		case value == "" && f.Optional:
			continue
		case value == "":
			return nil, visibleError("Please answer: %s", f.Prompt)
		case f.Options != nil:
			response.Number, _ = strconv.Atoi(value) // anything but a number gives 0, which is not an option
			if response.Number < 1 || response.Number > len(f.Options) {
				return nil, visibleError("Please pick one of the options for: %s", f.Prompt)
			}
		case utf8.RuneCountInString(value) > f.Limit:
			return nil, visibleError("Please keep to %d characters in: %s", f.Limit, f.Prompt)
		default:
			response.Text = value
		}
		responses = append(responses, response)
	}
	return responses, nil
}
