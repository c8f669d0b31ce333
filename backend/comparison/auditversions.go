package comparison

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"
)

// An experiment that is resumed after an upgrade may have scores from two versions of the audit.

func auditVersionsOf(rows []*Row) (versions []int) {
	for _, r := range rows {
		if r.measured() && r.Digest.AuditVersion != 0 && !slices.Contains(versions, r.Digest.AuditVersion) {
			versions = append(versions, r.Digest.AuditVersion)
		}
	}
	slices.Sort(versions)
	return versions
}

func (t *table) auditVersions() []int {
	var rows []*Row
	for arm := range t.Arms {
		rows = append(rows, t.measuredRuns(arm)...)
	}
	return auditVersionsOf(rows)
}

// dropScoresOfMixedBlocks keeps a difference between two audits from passing for one between two pipelines.
func (t *table) dropScoresOfMixedBlocks() {
	score := t.index(AuditScore)
	for _, who := range t.people {
		for _, block := range who {
			if len(auditVersionsOf(block)) < 2 {
				continue
			}
			for _, r := range where(block, (*Row).measured) {
				r.values[score] = math.NaN()
			}
		}
	}
}

// auditSentence is for the methods paragraph.
func (t *table) auditSentence() string {
	var versions []string
	for _, version := range t.auditVersions() {
		versions = append(versions, strconv.Itoa(version))
	}
	if versions == nil {
		return ""
	}
	return fmt.Sprintf(" The scores are from %s %s of the audit.",
		english.PluralWord(len(versions), "version", ""), english.WordSeries(versions, "and"))
}
