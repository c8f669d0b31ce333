package comparison

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/experiment"
	"turnout/backend/report/number"
	"turnout/backend/run"
)

func (t *table) methods(c *Comparison, pin *run.Pin) Methods {
	m := Methods{AppVersion: pin.AppVersion, Date: pin.Date, TaxYear: pin.DataYear, Tests: c.Methods.Tests}
	versions := map[string]bool{}
	var arms, failures []string
	for arm, p := range c.Pipelines {
		for _, r := range t.measuredRuns(arm) {
			for _, version := range r.Digest.Models {
				versions[version.Served] = true
			}
		}
		arms = append(arms, fmt.Sprintf("%s (on %s)", p.Name, p.Model))
		failures = append(failures, fmt.Sprintf("%s %s measured, %s failed and %s unfinished", p.Name,
			number.Count(p.Runs.Measured()), number.Count(p.Runs.Failed), number.Count(p.Runs.Unfinished+p.Runs.Waiting)))
	}
	delete(versions, "")
	m.Versions = append([]string{}, slices.Sorted(maps.Keys(versions))...)

	sharing := "Within a block, identical calls were sent once and shared, and each run was charged what it would " +
		"have cost alone."
	if t.Independent {
		sharing = "No call was shared between runs."
	}
	served := ""
	if c.NoModel {
		sharing, served = "No model ran: code computed every step, and tokens were estimated at four bytes each.", ""
	} else if len(m.Versions) > 0 {
		served = " The model versions that answered were " + strings.Join(m.Versions, ", ") + "."
	}
	m.Paragraph = fmt.Sprintf("On %s, Turnout %s was given %s to run through %s, with %s each. ",
		m.Date, m.AppVersion, personas(t.Personas), strings.Join(arms, ", "), english.Plural(t.Repeats, "repeat", "")) +
		fmt.Sprintf("Blocks of one persona and repeat, and the pipelines within each, ran in a shuffled order "+
			"(seed %d). %s%s ", t.Seed, sharing, served) +
		fmt.Sprintf("Of the runs, %s. Code audited each plan from 0 to 100, by the tax figures of %d. ",
			strings.Join(failures, "; "), m.TaxYear) +
		"Beyond any known facts that came with a persona, the scores rest on facts that were read from its text and " +
		"that nobody confirmed." +
		t.auditSentence() + judgeSentences(t.Measures) + " " +
		fmt.Sprintf("The persona was the unit: repeats measured under both pipelines were averaged, and differences "+
			"from %s were given paired t intervals of 95%%, ", c.Baseline) +
		fmt.Sprintf("or Fieller's for relative changes. Holm's method adjusted the p-values of %s of cost and "+
			"quality; intervals were not adjusted.", english.Plural(m.Tests, "test", ""))
	if len(c.Contrasts) > 0 {
		test, when := c.Contrasts[0].NoWorse, "fixed beforehand"
		if !test.Planned {
			when = "chosen afterwards"
		}
		m.Paragraph += fmt.Sprintf(" Non-inferiority of the audit score was tested with Gaffke's one-sided test at "+
			"5%%, with a margin of %s points, %s.", number.Rounded(test.Margin, 2), when)
	}
	return m
}

// judgeSentences describe each judge for the methods paragraph.
func judgeSentences(measures []experiment.Measure) (text string) {
	for _, m := range measures {
		if m.Kind == experiment.JudgeMeasure {
			text += fmt.Sprintf(" For the measure %s, %s judged each plan beside the baseline's, blind and in both orders.",
				m.Name, m.Model)
		}
	}
	return text
}
