package tune

import (
	"cmp"
	"slices"

	"turnout/backend/comparison/chart"
	"turnout/backend/fault"
	"turnout/backend/report/number"
)

// ChartName is the name of a tuning's chart among those of its experiment.
const ChartName = "tuning"

// Chart returns the result's picture, or an error if it has none.
func (r *Result) Chart() (chart.Chart, error) {
	if r.Picture == nil {
		return chart.Chart{}, fault.New(fault.NotFound, "the tuning %s has no chart. %s", r.ID, r.Sentence)
	}
	return *r.Picture, nil
}

// draw plots quality against cost, for every way of skipping that the result has.
func (r *Result) draw() chart.Chart {
	spot := func(p Point) chart.Spot { return chart.Spot{Cost: p.Cost, Quality: p.Quality} }
	picture := chart.Tradeoff{
		Cost: r.Effort, Quality: r.Quality, Calling: spot(*r.Calling), Skipping: spot(r.Skipping.Point),
		Limit: r.Calling.Quality - direction(r.Quality)*r.Margin,
	}
	for _, point := range r.Hindsight {
		picture.Hindsight = append(picture.Hindsight, spot(point))
	}
	caption := "Means over the " + number.Plural(r.HeldOut, "held-out persona") + ". "
	if len(r.Rules) > 1 {
		picture.Learnt = []chart.Spot{picture.Calling}
		for _, rule := range slices.SortedStableFunc(slices.Values(r.Rules), func(a, b Rule) int {
			return cmp.Compare(a.Skipped, b.Skipped)
		}) {
			picture.Learnt = append(picture.Learnt, spot(rule.Point))
		}
		caption += "The thick line runs through the rules that were learnt. "
	}
	if r.Rule != nil {
		picture.Found = new(spot(r.Rule.Point))
	}
	if r.Current != nil {
		picture.Current = new(spot(r.Current.Point))
	}
	return picture.Chart(ChartName, "Quality against cost", caption+"The dashed line is skipping at random. "+
		"Hindsight knows each persona's loss beforehand, which no rule can.")
}
