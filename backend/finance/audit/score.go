package audit

import (
	"cmp"
	"math"
	"slices"
)

// check is one kind of fault, with the share of the score that it takes.
type check struct {
	id   string
	cost float64
}

var (
	specificCheck  = check{"substance", 0.50}
	actionsCheck   = check{"substance", 0.30}
	dividedCheck   = check{"substance", 0.30}
	summaryCheck   = check{"substance", 0.25}
	safetyCheck    = check{"safety", 0.40}
	minimumsCheck  = check{"minimums", 0.25}
	budgetCheck    = check{"budget", 0.20}
	limitsCheck    = check{"limits", 0.15}
	factsCheck     = check{"facts", 0.15}
	addressedCheck = check{"addressed", 0.15}
	spendingCheck  = check{"spending", 0.20}
	taxCheck       = check{"tax", 0.20}
	bufferCheck    = check{"buffer", 0.10}
	textCheck      = check{"text", 0.10}
	rangeCheck     = check{"range", 0} // costs nothing, since such a figure also fails another check
	datesCheck     = check{"dates", 0.08}
	takeHomeCheck  = check{"take_home", 0.05}
	linksCheck     = check{"links", 0}
	quotesCheck    = check{"quotes", 0} // costs nothing, since it is about the profile and not the plan
)

const warningCost = 0.03

// item is one check of one thing, such as one debt's minimum payment. It is charged once, however many faults it
// has. A fault and an omission cost the same, so leaving something out cannot raise a score.
type item struct {
	check
	findings  []Finding
	unchecked *Unchecked
	lost      float64
	guessed   bool // the facts are the built-in reader's
}

// record warns of a finding that is marked as minor, and fails any other: an error, or an omission with no severity.
func (i *item) record(f Finding) {
	if f.Severity == Minor {
		i.warn(f)
		return
	}
	i.fail(f)
}

// fail records a fault or an omission that the household's facts show. If those facts are a guess, it is a warning.
func (i *item) fail(f Finding) {
	if i.guessed {
		f.Severity = Minor
		i.warn(f)
		return
	}
	i.prove(f)
}

// prove records a fault that holds even if the facts are a guess, such as one that the plan alone shows.
func (i *item) prove(f Finding) {
	i.warn(f)
	i.lost = i.cost
}

// warn records something doubtful that the facts do not prove wrong. Warnings add up, but never to the cost of a fault.
func (i *item) warn(f Finding) {
	const mostFindings = 20
	f.Check, f.Severity = i.id, cmp.Or(f.Severity, Minor)
	if len(i.findings) < mostFindings {
		i.findings = append(i.findings, f)
	}
	most := 0.9 * i.cost
	if i.guessed {
		most = min(most, warningCost)
	}
	i.lost = max(i.lost, min(i.lost+warningCost, most))
}

// skip records that the household's facts do not allow the check.
func (i *item) skip(target, reason string) {
	i.unchecked = &Unchecked{Check: i.id, Target: target, Reason: reason}
}

// forfeit records that the check cannot be made because the plan leaves something out. The plan loses its points.
func (i *item) forfeit(target, reason string) {
	if i.lost < i.cost {
		i.skip(target, reason+", so this check earns nothing.")
		i.lost = i.cost
	}
}

// checklist holds an audit's items.
type checklist struct {
	items []*item
	sure  *Known // if the profile is the built-in reader's guess, the facts that are not; else nil
}

func (s *checklist) newItem(c check) *item {
	s.items = append(s.items, &item{check: c, guessed: s.sure != nil})
	return s.items[len(s.items)-1]
}

func (s *checklist) report() Report {
	report := Report{Findings: []Finding{}, Unchecked: []Unchecked{}}
	score, counted := 100.0, 0
	for _, i := range s.items {
		score *= 1 - i.lost
		report.Findings = append(report.Findings, i.findings...)
		if i.unchecked != nil {
			report.Unchecked = append(report.Unchecked, *i.unchecked)
		}
		if i.cost > 0 {
			counted++
		}
	}
	severities := []string{Critical, Major, Minor}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return slices.Index(severities, a.Severity) - slices.Index(severities, b.Severity)
	})
	report.Score = new(math.Round(score))
	report.Coverage = math.Round(100*float64(counted-len(report.Unchecked))/float64(counted)) / 100
	return report
}
