package measure

import (
	"slices"
	"strconv"

	"turnout/backend/run"
)

// of returns a run's value of the row's measure, or nil if it is unknown.
func (r row) of(o *observed) *float64 {
	switch {
	case !o.MadeElsewhere || r.needsAudit || r.reported:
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
