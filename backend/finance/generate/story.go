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
	Jobs  map[string][]job
}

// job is a kind of work, with its usual yearly pay in thousands of dollars.
type job struct {
	Title     string
	Low, High int
}

var phrases = sync.OnceValue(func() (book phrasebook) {
	if err := json.Unmarshal(phrasesFile, &book); err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	return book
})

type voice int

const (
	letter   voice = iota // first person, in paragraphs
	post                  // first person, in one block
	chat                  // first person, in lower case
	caseNote              // third person
	bullets
	form
	voices
)

// story is a household that is being told. Each statement sets the known fact
// that it settles, so that text and labels cannot part.
type story struct {
	random         *rand.Rand
	voice          voice
	female, couple bool
	terse          bool // writes 85k for $85,000
	age            int
	income         int // a year, told or not; it keeps the other amounts in scale
	lines          []string
	facts          facts.Facts
}

func tell(random *rand.Rand, kind func(*story)) persona.Persona {
	s := story{random: random, voice: voice(random.IntN(int(voices)))}
	s.female = s.chance(50)
	s.terse = s.voice != letter && s.voice != caseNote && s.chance(45)
	s.facts.FireGoal = new(false)
	kind(&s)
	text := s.text()
	return persona.Persona{ID: persona.IDOf(text), Text: text, Labels: s.facts.AsLabels()}
}

func (s *story) chance(percent int) bool { return s.random.IntN(100) < percent }

// between draws a multiple of step, from about low to high.
func (s *story) between(low, high, step int) int {
	low, high = max(low/step, 1), max(high/step, 1)
	return (low + s.random.IntN(max(high-low, 0)+1)) * step
}

func pick[T any](s *story, options []T) T { return options[s.random.IntN(len(options))] }

func (s *story) word(list string) string { return pick(s, phrases().Words[list]) }

// say adds a statement in the story's voice; {1} to {3} in a wording take the values.
func (s *story) say(statement string, values ...string) {
	ways := phrases().Says[statement]
	wordings := ways.First
	switch s.voice {
	case caseNote:
		wordings = ways.Third
	case bullets, form:
		wordings = ways.Note
	}
	line := pick(s, wordings)
	for i, value := range values {
		line = strings.ReplaceAll(line, "{"+strconv.Itoa(i+1)+"}", value)
	}
	s.lines = append(s.lines, line)
}

func (s *story) money(dollars int) string {
	if s.terse && dollars >= 10_000 && dollars%500 == 0 {
		return strings.TrimSuffix(strconv.Itoa(dollars/1000)+"."+strconv.Itoa(dollars%1000/100), ".0") + "k"
	}
	digits := strconv.Itoa(dollars)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return "$" + digits
}

func (s *story) text() string {
	var text string
	switch s.voice {
	case bullets:
		text = "- " + strings.Join(s.lines, "\n- ")
	case form:
		text = strings.Join(s.lines, "\n")
	case letter:
		half := (len(s.lines) + 1) / 2
		text = strings.Join(s.lines[:half], " ") + "\n\n" + strings.Join(s.lines[half:], " ")
	default:
		text = strings.Join(s.lines, " ")
	}
	text = s.pronouns().Replace(text)
	if s.voice == chat {
		return strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(text), "'", ""), ".")
	}
	return text
}

// pronouns fills {She} and {her} for the person, and {We}, {our} and {Home} for the household.
func (s *story) pronouns() *strings.Replacer {
	person := []string{"{She}", "He", "{she}", "he", "{Her}", "His", "{her}", "his", "{woman}", "man", "{F}", "M"}
	if s.female {
		person = []string{"{She}", "She", "{she}", "she", "{Her}", "Her", "{her}", "her", "{woman}", "woman", "{F}", "F"}
	}
	household := []string{"{We}", "I", "{we}", "I", "{Our}", "My", "{our}", "my", "{Home}", person[1]}
	if s.couple {
		household = []string{"{We}", "We", "{we}", "we", "{Our}", "Our", "{our}", "our", "{Home}", "The household"}
	}
	return strings.NewReplacer(append(person, household...)...)
}

func known(amount int) *float64 { return new(float64(amount)) }
