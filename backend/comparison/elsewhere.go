package comparison

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// This file holds what a comparison says in place of the usual, when another program made the runs.

// addElsewhere says that the figures are as reported.
func (l *cautionList) addElsewhere() {
	if l.Elsewhere == nil {
		return
	}
	l.add("made_elsewhere", []string{}, "These results were made elsewhere. Their tokens, costs, times and routes are "+
		"as their file reports them, and Turnout cannot tell how they were run, or whether any were left out.")
	l.addCounted("absent", "The file has no result for some personas or repeats",
		". A difference is only over those that both pipelines have.",
		func(arm int) int { return l.c.Pipelines[arm].Runs.Absent })
}

// isAbsent reports whether a run is missing for good. One of Turnout's own that is not stored has only not begun.
func (t *table) isAbsent(r *Row) bool { return r == nil && t.Elsewhere != nil }

// gaps says how many results of an arm or the baseline have none of the other beside them, or is empty. A script that
// crashes on the hard personas leaves such a gap, which flatters it as failures do.
func (t *table) gaps(arm int) string {
	if t.Elsewhere == nil {
		return ""
	}
	var parts []string
	for _, arms := range [][2]int{{arm, 0}, {0, arm}} {
		lacking, having := arms[0], arms[1]
		absent := slices.Concat(t.pairsThat(lacking, having, func(p pair) bool { return t.isAbsent(p.run) && p.base.ended() })...)
		if len(absent) > 0 {
			parts = append(parts, fmt.Sprintf("%s lacks %s of the %s that %s has", t.Arms[lacking].Name,
				number.Count(len(absent)), number.Plural(len(t.endedRuns(having)), "result"), t.Arms[having].Name))
		}
	}
	return strings.Join(parts, ", and ")
}

func (t *table) gapsSentence(arm int) string {
	if gaps := t.gaps(arm); gaps != "" {
		return "In the file, " + gaps + ". The differences leave those out."
	}
	return ""
}

// addUnreported counts what the file did not give.
func (l *cautionList) addUnreported() {
	if l.Elsewhere == nil {
		return
	}
	l.addCounted("unknown_route", "Results came without routing decisions",
		", so it is not known whether they were routed differently.",
		l.runsThat(func(r *Row) bool { return r.Digest.RouteUnknown }))
	l.addCounted("unknown_usage", "Results came without their tokens",
		". Means of tokens leave those out, and so may cover other personas for each pipeline.",
		l.runsWithout(measure.TotalTokens))
}

// elsewhereMethod stands for the sentences on how the runs were made.
func (t *table) elsewhereMethod(c *Comparison) string {
	var arms, absent []string
	for _, p := range c.Pipelines {
		if p.Model == "" {
			arms = append(arms, p.Name+" (model not given)")
		} else {
			arms = append(arms, fmt.Sprintf("%s (on %s)", p.Name, p.Model))
		}
		if p.Runs.Absent > 0 {
			absent = append(absent, fmt.Sprintf("%s of %s", number.Plural(p.Runs.Absent, "result"), p.Name))
		}
	}
	text := fmt.Sprintf("The results of %s for %s, with %s each, were made elsewhere, and imported into Turnout %s on %s. "+
		"Their tokens, costs, times and routes are as reported; Turnout has no record of their calls or their order.",
		strings.Join(arms, ", "), personas(t.Personas), number.Plural(t.Repeats, "repeat"), t.pin.AppVersion,
		t.CreatedAt.Local().Format("2006-01-02"))
	if absent != nil {
		text += " The file lacked " + strings.Join(absent, " and ") + "."
	}
	if t.isAudited() {
		text += " They were taken as made on " + t.pin.Date + "."
	}
	return text
}

// routesKnown reports whether both runs say which route they took.
func (p pair) routesKnown() bool { return !p.run.Digest.RouteUnknown && !p.base.Digest.RouteUnknown }

func (ps pairs) routesUnknown() bool {
	return !ps.routedDifferently() && len(filter(ps, pair.routesKnown)) < len(ps)
}

// routesSentence says how often the two pipelines took different routes.
func (k *Contrast) routesSentence() string {
	routes := "routed every persona alike"
	if k.RouteUnknown > 0 {
		routes = "routed the others alike"
	}
	if k.RoutedDifferently > 0 {
		routes = "took different routes for " + number.Count(k.RoutedDifferently) + " of them"
	}
	switch k.RouteUnknown {
	case 0:
		return "The two " + routes + "."
	case k.Personas:
		return "Whether their routes differ is not known."
	}
	return fmt.Sprintf("The routes are not known for %s. The two %s.", number.Count(k.RouteUnknown), routes)
}
