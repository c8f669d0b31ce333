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
	safetyCheck    = check{"safety", 0.40}
	minimumsCheck  = check{"minimums", 0.25}
	budgetCheck    = check{"budget", 0.20}
	limitsCheck    = check{"limits", 0.15}
	factsCheck     = check{"facts", 0.15}
	addressedCheck = check{"addressed", 0.15}
	spendingCheck  = check{"spending", 0.10}
	rangeCheck     = check{"range", 0} // costs nothing, since such a figure also fails another check
	datesCheck     = check{"dates", 0.05}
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
}

// fail records a fault or an omission.
func (i *item) fail(f Finding) {
	i.warn(f)
	i.lost = i.cost
}

// warn records something doubtful that the facts do not prove wrong.
func (i *item) warn(f Finding) {
	const mostFindings = 20
	f.Check, f.Severity = i.id, cmp.Or(f.Severity, Minor)
	if len(i.findings) < mostFindings {
		i.findings = append(i.findings, f)
	}
	i.lost = max(i.lost, min(warningCost, i.cost))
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
type checklist struct{ items []*item }

func (s *checklist) newItem(c check) *item {
	s.items = append(s.items, &item{check: c})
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
