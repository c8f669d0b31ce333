package generate

import (
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	"turnout/backend/finance/facts"
	"turnout/backend/persona"
)

//go:embed phrases.json
var phrasesFile []byte

// phrasebook holds the wordings of each statement, and the words that fill them.
type phrasebook struct {
	Says  map[string]struct{ First, Third, Note []string }
	Words map[string][]string
	Jobs  map[string][]occupation
}

// occupation is a kind of work, with its usual yearly pay in thousands of dollars.
type occupation struct {
	Title     string
	Low, High int
}

var phrases = sync.OnceValue(func() (book phrasebook) {
	if err := json.Unmarshal(phrasesFile, &book); err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	return book
})

// style is the form in which a persona is written.
type style int

const (
	letter   style = iota // first person, in paragraphs
	post                  // first person, in one block
	chat                  // first person, in lower case
	caseNote              // third person
	bullets
	form
	styleCount
)

// writer draws one household at random, and writes its text a statement at a time. The code that writes a statement
// also sets the fact that it states, so the text and the labels always agree.
//
// A published seed must keep giving the same personas, so the order of the random draws must not change.
type writer struct {
	random         *rand.Rand
	style          style
	female, couple bool
	shortAmounts   bool // writes 85k for $85,000
	age            int
	income         int // yearly, whether or not the text states it; the other amounts are scaled to it
	lines          []string
	facts          facts.Facts
}

func writePersona(random *rand.Rand, kind func(*writer)) persona.Persona {
	w := writer{random: random, style: style(random.IntN(int(styleCount)))}
	w.female = w.chance(50)
	w.shortAmounts = w.style != letter && w.style != caseNote && w.chance(45)
	w.facts.FireGoal = new(false)
	kind(&w)
	text := w.text()
	return persona.Persona{ID: persona.IDOf(text), Text: text, Labels: w.facts.AsLabels()}
}

func (w *writer) chance(percent int) bool { return w.random.IntN(100) < percent }

// between draws a multiple of step. Both bounds are first rounded down to a multiple, but not to zero.
func (w *writer) between(low, high, step int) int {
	low, high = max(low/step, 1), max(high/step, 1)
	return (low + w.random.IntN(max(high-low, 0)+1)) * step
}

func pick[T any](w *writer, options []T) T { return options[w.random.IntN(len(options))] }

func (w *writer) word(list string) string { return pick(w, phrases().Words[list]) }

// say adds a statement, in one of the wordings for the writer's style. The values replace {1} to {3}.
func (w *writer) say(statement string, values ...string) {
	forms := phrases().Says[statement]
	wordings := forms.First
	switch w.style {
	case caseNote:
		wordings = forms.Third
	case bullets, form:
		wordings = forms.Note
	}
	line := pick(w, wordings)
	for i, value := range values {
		line = strings.ReplaceAll(line, "{"+strconv.Itoa(i+1)+"}", value)
	}
	w.lines = append(w.lines, line)
}

func (w *writer) money(dollars int) string {
	if w.shortAmounts && dollars >= 10_000 && dollars%500 == 0 {
		return strings.TrimSuffix(strconv.Itoa(dollars/1000)+"."+strconv.Itoa(dollars%1000/100), ".0") + "k"
	}
	digits := strconv.Itoa(dollars)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return "$" + digits
}

func (w *writer) text() string {
	var text string
	switch w.style {
	case bullets:
		text = "- " + strings.Join(w.lines, "\n- ")
	case form:
		text = strings.Join(w.lines, "\n")
	case letter:
		half := (len(w.lines) + 1) / 2
		text = strings.Join(w.lines[:half], " ") + "\n\n" + strings.Join(w.lines[half:], " ")
	default:
		text = strings.Join(w.lines, " ")
	}
	text = w.pronouns().Replace(text)
	if w.style == chat {
		return strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(text), "'", ""), ".")
	}
	return text
}

// pronouns fills {She} and {her} for the person, and {We}, {our} and {Home} for the household.
func (w *writer) pronouns() *strings.Replacer {
	person := []string{"{She}", "He", "{she}", "he", "{Her}", "His", "{her}", "his", "{woman}", "man", "{F}", "M"}
	if w.female {
		person = []string{"{She}", "She", "{she}", "she", "{Her}", "Her", "{her}", "her", "{woman}", "woman", "{F}", "F"}
	}
	household := []string{"{We}", "I", "{we}", "I", "{Our}", "My", "{our}", "my", "{Home}", person[1]}
	if w.couple {
		household = []string{"{We}", "We", "{we}", "we", "{Our}", "Our", "{our}", "our", "{Home}", "The household"}
	}
	return strings.NewReplacer(append(person, household...)...)
}

func known(amount int) *float64 { return new(float64(amount)) }
