package study

import (
	"fmt"
	"strings"

	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// headline describes the result of the primary outcome in a few words, and gives the figures behind it.
func (s *Study) headline(results *Results) (headline, detail string) {
	primary, progress, baseline := results.Outcomes[0], results.Progress, s.Pipelines[0]
	raters := number.Plural(progress.Analysed, "participant")
	noun, responses := s.Design.ResultNoun(), "answers"
	if s.Design.General {
		responses = "ratings" // here "answers" are what the pipelines give
	}
	var verdicts, figures []string
	tested := false
	for _, c := range primary.Contrasts {
		if c.Value == nil {
			continue
		}
		figures = append(figures, c.sentence(primary.Kind, baseline))
		tested = tested || c.PHolm != nil
		if c.PHolm == nil || *c.PHolm >= stats.Alpha {
			continue
		}
		if primary.Kind == Preference && *c.Value > evenShare || primary.Kind == Scale && *c.Value > 0 {
			verdicts = append(verdicts, c.Pipeline+" over "+baseline)
		} else {
			verdicts = append(verdicts, baseline+" over "+c.Pipeline)
		}
	}
	detail = strings.Join(append(figures, "From "+raters+"."), " ")
	switch {
	case progress.Analysed == 0 && progress.Done+progress.FailedChecks > 0:
		return "Everyone so far is excluded", "Each who has finished falls under one of the study's rules."
	case progress.Analysed == 0:
		return "Nobody has finished yet", "Results appear as participants finish."
	case len(s.Pipelines) == 1 && primary.Means[0].Value != nil:
		return fmt.Sprintf("People rated the %ss %s of %d", noun, number.Fixed(*primary.Means[0].Value, 1), primary.Points),
			"“" + primary.Prompt + "” " + detail
	case len(figures) == 0:
		return "People rated " + noun + "s, but nothing is compared",
			"No " + responses + " set two different pipelines' " + noun + "s against each other. " + detail
	case len(verdicts) > 0:
		return "People favoured " + strings.Join(verdicts, ", and "), detail
	case tested:
		return "No clear difference between the pipelines", detail
	}
	return "The " + responses + " are too few, or too alike, to test", detail
}

func (c Contrast) sentence(kind, baseline string) string {
	points := number.Format(func(value float64) string { return number.Fixed(value, 2) })
	figure, form := points.Signed(), "%s was rated %s points against %s"
	if kind == Preference {
		figure, form = number.Percent, "%s won %s of the choices against %s"
	}
	text := fmt.Sprintf(form, c.Pipeline, figure(*c.Value), baseline)
	if c.CI != nil {
		text += " (95% interval " + figure.Interval(&c.CI.Low, &c.CI.High) + ")"
	}
	if kind == Preference && c.Ties > 0 {
		text += ", where a tie counts as half a win"
	}
	return text + "."
}
