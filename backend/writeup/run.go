package writeup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"turnout/backend/report"
	"turnout/backend/report/number"
	"turnout/backend/run"
)

// Run lays out one run: its routing, its result, what it waits for, and what it took.
func Run(domain run.Domain, r *run.Run, pin *run.Pin) report.Document {
	document := report.Document{
		Title:    joinPresent(" · ", r.Persona.ID, r.Pipeline, string(r.Status), score(domain, r)),
		Subtitle: joinPresent(" · ", "Run "+r.ID, r.Model, took(r)),
	}
	// In the terminal, the user has just given the persona, and the command itself prints the error.
	document.Add(report.Section{
		Style: report.Quotation, Lines: report.Lines(report.Paragraph, r.Persona.Text), Only: report.Pages,
	})
	if r.Error != "" {
		document.Add(report.Section{Style: report.Caution, Lines: report.Lines(report.Paragraph, r.Error), Only: report.Pages})
	}
	route := routing(r)
	if r.RouteUnknown() {
		route = report.Lines(report.Paragraph, "Unknown: the run came without routing decisions.")
	}
	document.Add(report.Section{Heading: "Routing: " + r.Pipeline, Lines: route})
	document.Sections = append(document.Sections, result(domain, r, pin)...)
	document.Add(reading(domain, r, pin)...)
	document.Add(openQuestions(r)...)
	document.AddList("Warning", r.Warnings...)
	document.Add(report.Section{
		Lines: report.Lines(report.Paragraph, fmt.Sprintf("Run %s %s: %s.", r.ID, r.Status, took(r))),
		Only:  report.Terminal,
	})
	return document
}

// RunLine sums up a run of a batch in one line, with no line end.
func RunLine(domain run.Domain, r *run.Run) string {
	warning := ""
	if r.SuspectedCuts() != nil {
		warning = "warning: the server may have cut a prompt"
	} else if len(r.Warnings) > 0 {
		warning = "warning: " + strings.Join(r.Warnings, " ")
	}
	last := r.Error
	if r.Status == run.Waiting {
		last = "see: turnout answer " + r.ID
	}
	skipped := ""
	if Route(r) != "" {
		skipped = "skipped " + cmp.Or(strings.Join(r.Skipped, ", "), "nothing")
	}
	line := joinPresent("  ", r.Persona.ID, string(r.Status), skipped,
		score(domain, r), warning, took(r), "run "+r.ID, last)
	return strings.TrimSpace(strings.ReplaceAll(line, "\n", " "))
}

// score gives the domain's score of the run with what it rests on, or nothing if the run has no score.
func score(domain run.Domain, r *run.Run) string {
	if r.AuditScore == nil || r.Audit == nil {
		return ""
	}
	format := domain.AuditFormat()
	notes := format.Summarize(r.Audit).Caveat
	if r.AuditVersion != format.Version {
		notes += fmt.Sprintf("; by version %d of the audit, and today's is %d", r.AuditVersion, format.Version)
	}
	if earlier := r.EarlierScores; len(earlier) > 0 && earlier[0].Score != nil {
		notes += fmt.Sprintf("; rescored, from %s by version %d", number.Fixed(*earlier[0].Score, 0), earlier[0].Version)
	}
	return fmt.Sprintf("%s %s (%s)", strings.ToLower(format.Label), number.Fixed(*r.AuditScore, 0), notes)
}

// result returns the domain's layout of the run's result, or else the general one.
func result(domain run.Domain, r *run.Run, pin *run.Pin) []report.Section {
	if document, err := domain.Document(r, pin.Setting()); err == nil && document != nil {
		return document.Sections
	}
	sections := report.FromResult(r.Result).Sections
	switch {
	case len(sections) == 0:
		return nil
	case sections[0].Heading == "":
		sections[0].Heading = "Result"
		return sections
	}
	return append([]report.Section{{Heading: "Result"}}, sections...)
}

// reading lists what a model read in the result so that it could be scored, and then how the domain scored that.
func reading(domain run.Domain, r *run.Run, pin *run.Pin) []report.Section {
	if r.Reading == nil {
		return nil
	}
	section := report.Section{Heading: "As " + r.Reading.Model + " read it, for its scores"}
	for _, s := range r.Reading.Statements {
		text := joinPresent(": ", s.What, s.Value)
		if s.SetAside != "" {
			text += ". Set aside. " + s.SetAside
		}
		section.Lines = append(section.Lines, report.Line{Kind: report.Bullet, Text: text, Quote: s.Quote})
	}
	// The result stands above as it was written, so it is not laid out again.
	checks := slices.DeleteFunc(result(domain, r.AsRead(), pin), func(s report.Section) bool { return !s.ChecksResult })
	return append([]report.Section{section}, checks...)
}

// openQuestions says what a waiting run asks, and in the terminal gives the commands that answer it.
func openQuestions(r *run.Run) []report.Section {
	if r.Status != run.Waiting {
		return nil
	}
	var sections []report.Section
	open := r.OpenQuestions()
	for _, span := range open {
		which := ""
		if len(open) > 1 {
			which = " --question " + span.ID
		}
		answers := []string{"approve" + which, "reject" + which}
		if span.Question.CanSendBack {
			answers = append(answers, "send-back"+which+` --comment "What should change"`)
		}
		lines := report.Lines(report.Paragraph, span.Question.Text)
		for _, answer := range answers {
			command := "turnout answer " + r.ID + " " + answer
			lines = append(lines, report.Line{Kind: report.Verbatim, Text: command, Depth: 1, Only: report.Terminal})
		}
		sections = append(sections, report.Section{Heading: "Waiting for you", Lines: lines})
	}
	return sections
}

func took(r *run.Run) string {
	attempts := 0
	for _, span := range r.Steps {
		if span.Call != nil {
			attempts += span.Call.UnknownAttempts()
		}
	}
	if r.MadeElsewhere {
		return "made elsewhere, with " + spent(r.Usage) + ", " + secondsOrUnknown(r.Seconds)
	}
	if r.Usage.Calls == 0 {
		return spent(r.Usage) + unknownAttempts(attempts)
	}
	return spent(r.Usage) + ", " + secondsOrUnknown(r.Seconds) + unknownAttempts(attempts)
}

func secondsOrUnknown(seconds *float64) string {
	if seconds == nil {
		return number.Unknown + " time"
	}
	return number.Seconds(*seconds)
}

// joinPresent joins the texts that are not empty.
func joinPresent(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}
