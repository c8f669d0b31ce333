package measure

import (
	"slices"
	"strconv"

	"turnout/backend/run"
)

// reported names the built-in measures that a run which was made elsewhere can have. All others are counted in a
// trace, which such a run lacks.
var reported = []string{
	Calls, TotalTokens, CostUSD, Seconds, "input_tokens", "output_tokens", "thinking_tokens", "cached_tokens",
}

// of returns a run's value of the row's measure, or nil if it is unknown.
func (r row) of(o *observed) *float64 {
	switch {
	case !o.MadeElsewhere || r.needsAudit || slices.Contains(reported, r.name):
		return r.formula(o)
	case r.name == Steps && !o.RouteUnknown():
		return new(float64(len(o.RoutingDecisions) - len(o.Skipped)))
	}
	return nil
}

// addReported takes the route of a run that was made elsewhere from its decisions. Its calls are not known, so its
// result and its tokens stand for its work.
func (d *Digest) addReported(r *run.Run) {
	d.RouteUnknown = r.RouteUnknown()
	for _, decision := range r.RoutingDecisions {
		if decision.Value.Called {
			d.Route = append(d.Route, decision.Name)
		}
	}
	slices.Sort(d.Route)
	d.addWork(string(r.Result))
	if r.Usage.Total != nil {
		d.addWork(strconv.FormatInt(*r.Usage.Total, 10))
	}
}
