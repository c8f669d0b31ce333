package comparison

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// countRuns counts the measured runs by a version number in their digests. It leaves out those with none.
func (t *table) countRuns(version func(*measure.Digest) int) map[int]int {
	runs := map[int]int{}
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			runs[version(r.Digest)]++
		}
	}
	delete(runs, 0)
	return runs
}

func (t *table) auditVersions() map[int]int {
	return t.countRuns(func(d *measure.Digest) int { return d.AuditVersion })
}

// dropMixedAudits makes all that comes from the audit unknown, if several versions of it scored the runs. That happens
// when an experiment is resumed after an upgrade, or a rescore is stopped halfway. Keeping one version's scores
// would not do, since the runs that have them are no fair sample.
func (t *table) dropMixedAudits(builtIn *measure.Table) {
	if len(t.auditVersions()) < 2 {
		return
	}
	own := t.MeasuresReadingAudit(t.pipelines, t.audits)
	fromAudit := make([]bool, len(t.measures))
	for i, m := range t.measures {
		fromAudit[i] = m.Own && slices.Contains(own, m.Name) || !m.Own && builtIn.FromAudit(m.Name)
	}
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			r.Digest.Findings = measure.CheckedFindings{}
			for i := range r.values {
				if fromAudit[i] {
					r.values[i] = math.NaN()
				}
			}
		}
	}
}

// addAuditVersions warns of scores that today's audit did not give.
func (l *cautionList) addAuditVersions() {
	versions, command := l.auditVersions(), "turnout rescore "+l.ID
	switch {
	case len(versions) > 1:
		l.add("audit_versions", []string{}, "These runs were scored by %s of the audit, whose scores cannot be compared. "+
			"So all that comes from the audit is left out. To score them all with today's, at no cost: %s",
			versionWords(versions), command)
	case len(versions) == 1 && versions[l.audits.Version] == 0:
		l.add("older_audit", []string{}, "The scores are from %s of the audit, and today's is version %d. "+
			"To score the runs with today's, at no cost: %s", versionWords(versions), l.audits.Version, command)
	}
}

// auditVersionsMethod says which audit gave the scores, and which had given them before a rescore.
func (t *table) auditVersionsMethod() string {
	versions := t.auditVersions()
	switch {
	case len(versions) == 0:
		return ""
	case len(versions) > 1:
		return fmt.Sprintf(" The runs were scored by %s of the audit, so no score is reported.", versionWords(versions))
	}
	text := fmt.Sprintf(" The scores are from %s of the audit.", versionWords(versions))
	earlier, rescored := t.countRuns(func(d *measure.Digest) int { return d.RescoredFrom }), 0
	for _, runs := range earlier {
		rescored += runs
	}
	if rescored == 0 {
		return text
	}
	return text + fmt.Sprintf(" With it, %s that %s had scored %s rescored afterwards; no result was made again.",
		number.Plural(rescored, "run"), versionWords(earlier), english.PluralWord(rescored, "was", "were"))
}

// versionWords writes "version 1", or "versions 1 and 3".
func versionWords(runs map[int]int) string {
	var numbers []string
	for _, version := range slices.Sorted(maps.Keys(runs)) {
		numbers = append(numbers, strconv.Itoa(version))
	}
	return english.PluralWord(len(numbers), "version", "") + " " + english.WordSeries(numbers, "and")
}
