package comparison

import (
	"math"
	"slices"

	"turnout/backend/measure"
)

// groups holds the groups of personas in which an arm is compared with the baseline.
type groups struct {
	all, routedDifferently []pairs // those that were measured under both
	among                  string  // which of these two the sentence leads with
	hasGaps                bool    // a file of results has some for only one of the two

	withFailures []pairs // nil unless the two above leave out some cost
	firstAttempt []pairs // nil unless the leading group has a retried run
}

func (t *table) groups(arm int) groups {
	g := groups{all: t.paired(arm, 0, everyPair), among: All, hasGaps: t.gaps(arm) != ""}
	g.routedDifferently = filter(g.all, pairs.routedDifferently)
	if len(g.routedDifferently) > 0 && !slices.ContainsFunc(g.all, pairs.routesUnknown) && t.differsByRouteAlone(arm, g.all) {
		g.among = RoutedDifferently
	}
	if slices.ContainsFunc(t.endedRuns(arm), (*Row).hidesCost) || slices.ContainsFunc(t.endedRuns(0), (*Row).hidesCost) {
		g.withFailures = t.pairsThat(arm, 0, func(p pair) bool { return p.run.ended() && p.base.ended() })
	}
	if slices.ContainsFunc(g.leading(), func(ps pairs) bool { return slices.ContainsFunc(ps, pair.wasRetried) }) {
		for _, ps := range g.leading() {
			if first := filter(ps, func(p pair) bool { return !p.wasRetried() }); first != nil {
				g.firstAttempt = append(g.firstAttempt, first)
			}
		}
	}
	return g
}

// differsByRouteAlone reports whether every persona that took the same route under both arms is a tie. That is not
// so if the arms also differ in a model or a prompt. The sentence must then not lead with the personas that were
// routed differently, since that would hide the others' differences.
func (t *table) differsByRouteAlone(arm int, group []pairs) bool {
	if t.Arms[arm].Model != t.Arms[0].Model || t.Arms[arm].Pin == t.Arms[0].Pin {
		return false
	}
	score, quality := t.reader(measure.AuditScore), t.reader(t.quality().Name)
	differsIn := func(read reader, p pair) bool { return math.Abs(read(p.run)-read(p.base)) > 0 } // false for NaN
	isNoTie := func(p pair) bool {
		return !p.routedDifferently() &&
			(p.run.Digest.Work != p.base.Digest.Work || differsIn(score, p) || differsIn(quality, p))
	}
	return t.Independent || !slices.ContainsFunc(group, func(ps pairs) bool { return slices.ContainsFunc(ps, isNoTie) })
}

func (g groups) leading() []pairs {
	if g.among == All {
		return g.all
	}
	return g.routedDifferently
}

// rows names and counts the groups that tables and charts show. A group that is the same as another is left out.
func (g groups) rows() []ContrastGroup {
	rows := []ContrastGroup{}
	add := func(among, label string, group []pairs) {
		if len(group) > 0 {
			rows = append(rows, ContrastGroup{among, label, len(group)})
		}
	}
	add(WithFailures, "all, with failed attempts", g.withFailures)
	if len(g.routedDifferently) < len(g.all) {
		add(RoutedDifferently, "routed differently", g.routedDifferently)
	}
	if g.withFailures == nil && !g.hasGaps {
		add(All, "all personas", g.all)
	} else {
		add(All, "finished under both", g.all)
	}
	if len(g.leading()) < len(g.all) {
		add(FirstAttempt, "routed differently, not retried", g.firstAttempt)
	} else {
		add(FirstAttempt, "not retried", g.firstAttempt)
	}
	return rows
}

// Leading returns the group that the sentence leads with, and that the counts and the test of "no worse" are about.
func (k *Contrast) Leading() ContrastGroup {
	for _, among := range []string{k.Among, All} { // if all were routed differently, the two groups are one
		if at := slices.IndexFunc(k.Groups, func(g ContrastGroup) bool { return g.Among == among }); at >= 0 {
			return k.Groups[at]
		}
	}
	return ContrastGroup{Among: All, Label: "all personas"}
}

// leadingWords follows a count of personas, and says that they are of the leading group, unless that is everyone.
func (k *Contrast) leadingWords() string {
	if k.Leading().Among == All {
		return ""
	}
	return " routed differently"
}

// leadingRuns is leadingWords for the words "every run".
func (k *Contrast) leadingRuns() string {
	if k.Leading().Among == All {
		return ""
	}
	return " of the personas routed differently"
}
