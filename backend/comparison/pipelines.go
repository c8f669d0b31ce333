package comparison

import (
	"math"
	"slices"

	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/run"
	"turnout/backend/stats"
)

// describe sums up one arm by itself.
func (t *table) describe(arm int) Pipeline {
	p := Pipeline{Name: t.Arms[arm].Name, Model: t.Arms[arm].Model, Failures: []Failure{}, FailedUsage: model.NoUsage()}
	var agents, models []measure.Tally
	var skipped, full, unknown []personaRuns
	for _, who := range t.personas {
		measured, skips, routeUnknown := false, false, false
		for _, block := range who {
			r := block[arm]
			p.count(r)
			if !r.measured() {
				continue
			}
			measured = true
			skips = skips || r.Digest.Skipped
			routeUnknown = routeUnknown || r.Digest.RouteUnknown
			for _, agent := range r.Digest.Agents {
				agents = measure.AddTally(agents, agent)
			}
			for _, version := range r.Digest.Models {
				version.Served = ""
				models = measure.AddTally(models, version)
			}
			p.Findings.Checkable += r.Digest.Findings.Checkable
			p.Findings.Refuted += r.Digest.Findings.Refuted
		}
		switch {
		case skips:
			skipped = append(skipped, who)
		case routeUnknown:
			unknown = append(unknown, who)
		case measured:
			full = append(full, who)
		}
	}
	p.Runs.Planned = t.Progress.Total / len(t.Arms)
	p.Runs.Unfinished = p.Runs.Planned - p.Runs.Measured() - p.Runs.Waiting - p.Runs.Failed
	if t.Elsewhere != nil {
		p.Runs.Planned = t.Personas * t.Repeats
		p.Runs.Absent, p.Runs.Unfinished = p.Runs.Planned-p.Runs.Measured()-p.Runs.Failed, 0
	}
	p.Agents, p.Models = t.shares(agents, p.Runs.Measured()), t.shares(models, p.Runs.Measured())
	p.Groups = []Group{
		t.group(arm, All, slices.Concat(skipped, full, unknown)), t.group(arm, "skipped", skipped), t.group(arm, "full", full),
	}
	return p
}

func (p *Pipeline) count(r *Row) {
	if r == nil {
		return
	}
	p.Runs.Attempted += oneIf(r.Retried || r.Status != run.Running && !r.Status.Unfinished())
	p.Runs.FailedAtFirst += oneIf(r.Retried || r.Status == run.Failed)
	p.Runs.Retried += oneIf(r.Retried && !r.InRetry)
	p.Runs.InRetry += oneIf(r.InRetry)
	switch {
	case r.Status == run.Succeeded:
		p.Runs.Succeeded++
	case r.Status == run.Waiting && r.measured():
		p.Runs.Unapproved++
	case r.Status == run.Waiting:
		p.Runs.Waiting++
	case r.Status == run.Failed:
		p.Runs.Failed++
		p.FailedUsage = p.FailedUsage.Plus(r.Usage)
		if r.Digest.Replaced != nil {
			p.FailedUsage = p.FailedUsage.Plus(*r.Digest.Replaced)
		}
		if len(p.Failures) < personasShown {
			p.Failures = append(p.Failures, Failure{r.ID, r.Persona, r.whyFailed()})
		}
	}
}

// shares turns sums over some runs into means for one run.
func (t *table) shares(tallies []measure.Tally, runs int) []Share {
	all, n := make([]Share, len(tallies)), float64(runs)
	for i, p := range tallies {
		all[i] = Share{
			Name: p.Name, Called: p.Called, Succeeded: p.Succeeded, Skipped: p.Skipped, Fallbacks: p.Fallbacks,
			Calls: float64(p.Calls) / n, EstimatedTokens: float64(p.Estimated) / n,
		}
		if !t.usedFlex {
			all[i].Seconds = new(p.Seconds / n)
		}
		if !p.NoTokens {
			all[i].TotalTokens = new(float64(p.Tokens) / n)
		}
		if !p.NoCost {
			all[i].CostUSD = new(t.comparedCost(p) / n)
		}
	}
	return all
}

func (t *table) group(arm int, route string, group []personaRuns) Group {
	g := Group{Route: route, Personas: len(group), Measures: map[string]stats.Summary{}}
	for _, m := range t.measures {
		g.Measures[m.Name] = stats.Describe(knownMeans(group, arm, t.reader(m.Name)))
	}
	return g
}

func knownMeans(group []personaRuns, arm int, read reader) []float64 {
	means := make([]float64, 0, len(group))
	for _, who := range group {
		if mean := who.mean(arm, read); !math.IsNaN(mean) {
			means = append(means, mean)
		}
	}
	return means
}

// meanOf gives the mean of at least one value, with its t interval.
func meanOf(values []float64) (float64, *stats.Interval) {
	test := stats.PairedT(values, make([]float64, len(values)))
	return *test.Mean, test.CI
}
