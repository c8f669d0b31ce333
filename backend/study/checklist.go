package study

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/report/number"
)

// Verdict says how one point of the checklist stands.
type Verdict string

// The verdicts. A person is asked before she opens a study with a doubt or a flaw. A script, which cannot be asked, is
// stopped only by a flaw.
const (
	Fine   Verdict = "fine"
	Advice Verdict = "advice"
	Doubt  Verdict = "doubt" // the study runs as it is described, but that may not be what she wants
	Flaw   Verdict = "flaw"  // a part of the design cannot work
)

// ChecklistPoint is one thing to know before a study is opened.
type ChecklistPoint struct {
	Verdict Verdict `json:"verdict" enum:"fine,advice,doubt,flaw"`
	Text    string  `json:"text"`
}

func point(verdict Verdict, format string, args ...any) ChecklistPoint {
	return ChecklistPoint{verdict, fmt.Sprintf(format, args...)}
}

// checklist checks a study's design, and returns the gravest points first.
func (s *loadedStudy) checklist() []ChecklistPoint {
	points := append(s.checkComparisons(), s.checkFailedChecksCode(), s.checkPay(), s.checkSpeedRule())
	if strings.HasSuffix(s.Design.Consent, consentTerms) && !strings.Contains(s.Design.Consent, "@") {
		points = append(points, point(Advice, "The consent text does not seem to say who you are, or how to reach you."))
	}
	if power := s.power(); len(power.Chances) > 0 {
		verdict := Fine
		if power.Chances[1].Power < wantedPower {
			verdict = Advice
		}
		points = append(points, ChecklistPoint{verdict, power.Summary})
	}
	for _, caution := range s.cautions() {
		points = append(points, ChecklistPoint{Advice, caution})
	}
	order := []Verdict{Flaw, Doubt, Advice, Fine}
	slices.SortStableFunc(points, func(a, b ChecklistPoint) int {
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
	})
	return points
}

// splitPipelines divides the pipelines after the baseline into those that can be compared with it, and those whose
// plans are always the same as its own.
func (s *loadedStudy) splitPipelines() (compared, same []string) {
	for i, name := range s.Pipelines[1:] {
		differs := func(c PlanSet) bool { return !c.Plans[i+1].Sheet.Equal(c.Plans[0].Sheet) }
		if s.Kind == OwnSituation || slices.ContainsFunc(s.PlanSets, differs) {
			compared = append(compared, name)
		} else {
			same = append(same, name)
		}
	}
	return compared, same
}

func (s *loadedStudy) checkComparisons() (points []ChecklistPoint) {
	compared, same := s.splitPipelines()
	verdict := Doubt // the design has each plan rated alone, and promises no comparison
	if len(compared) > 0 {
		verdict = Flaw
		points = append(points, point(Fine, "People compare %s with %s.", strings.Join(compared, " and "), s.Pipelines[0]))
	}
	for _, name := range same {
		points = append(points, point(verdict,
			"The %ss of %s never differ from those of %s, so the study cannot compare the two. "+
				"To compare them, make it from an experiment in which they differ.", s.Design.ResultNoun(), name, s.Pipelines[0]))
	}
	return points
}

// failableChecks counts the attention checks that have a wrong answer.
func (d Design) failableChecks() (n int) {
	for _, check := range d.Checks {
		if slices.ContainsFunc(check.Options, func(option string) bool { return !slices.Contains(check.Pass, option) }) {
			n++
		}
	}
	return n
}

// Prolific allows a rejection for one failed check only in a study that is shorter than this.
const minutesForTwoChecks = 5

func (s *loadedStudy) checkFailedChecksCode() ChecklistPoint {
	d := s.Design
	failures := number.Plural(d.Prolific.FailAt, "failed attention check")
	switch {
	case len(d.Checks) == 0:
		return point(Doubt, "Nobody can reach the code for failed checks, because the study has no attention check.")
	case d.failableChecks() < d.Prolific.FailAt:
		return point(Flaw, "Nobody can reach the code for failed checks: it takes %s, and only %d can be failed. "+
			"Add a check.", failures, d.failableChecks())
	case d.Prolific.FailAt == 1 && s.effort().Minutes >= minutesForTwoChecks:
		return point(Advice, "One failed attention check earns the code for failed checks. "+
			"Prolific asks for two in a study of five minutes or more.")
	}
	return point(Fine, "The code for failed checks takes %s of %d.", failures, len(d.Checks))
}

func (s *loadedStudy) checkPay() ChecklistPoint {
	pay := s.Design.pay()
	if least := currencies[pay.Currency].leastHourly; pay.Hourly < least {
		return point(Advice, "%s Prolific requires %s an hour or more.", s.effort().Summary, pay.money(least))
	}
	return ChecklistPoint{Fine, s.effort().Summary}
}

func (s *loadedStudy) checkSpeedRule() ChecklistPoint {
	rule, least := s.Design.Exclusions.MedianSeconds, s.effort().LeastSeconds
	switch {
	case 2*rule < least:
		return point(Advice, "People who could not have read the %ss are analysed. "+
			"To leave them out, exclude under %d seconds an item.", s.Design.ResultNoun(), least)
	case rule > 2*least:
		return point(Advice, "Excluding under %d seconds an item may leave out quick readers. "+
			"Only under %d could nobody have read it.", rule, least)
	}
	return point(Fine, "The analysis leaves out whoever takes under %d seconds on her median item.", rule)
}

// Objections returns the points to ask about before a study is opened. It has none once the study has a participant,
// so that nothing holds up a restart.
func (o *Overview) Objections() []ChecklistPoint {
	return slices.DeleteFunc(slices.Clone(o.Checklist), func(p ChecklistPoint) bool {
		return o.FrozenAt != nil || p.Verdict != Flaw && p.Verdict != Doubt
	})
}

// RefuseFlaws returns an error that names the flaws of a study that is about to be opened, or nil if it has none.
// The error ends with how to open the study all the same.
func (o *Overview) RefuseFlaws(override string) error {
	var flaws []string
	for _, objection := range o.Objections() {
		if objection.Verdict == Flaw {
			flaws = append(flaws, objection.Text)
		}
	}
	if len(flaws) == 0 {
		return nil
	}
	return fault.New(fault.Conflict, "study %s was not opened. %s To open it as it is, %s.",
		o.ID, strings.Join(flaws, " "), override)
}
