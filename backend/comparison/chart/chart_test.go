package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/comparison"
	"turnout/backend/measure"
	"turnout/backend/report/number"
	_ "turnout/backend/seeded"
	"turnout/backend/stats"
)

func TestScaleEnclosesItsValuesAndEachTickSaysItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := math.Pow10(rapid.IntRange(-7, 0).Draw(t, "power"))
		var values []float64
		for _, whole := range rapid.SliceOfN(rapid.IntRange(-400, 400), 1, 4).Draw(t, "values") {
			values = append(values, float64(whole)*size)
		}
		s := newScale(values, 0, 100, rapid.IntRange(2, 7).Draw(t, "ticks"))
		for _, value := range values {
			if at := s.at(value); !(at > -0.01 && at < 100.01) {
				t.Fatalf("%v is drawn at %v", value, at)
			}
		}
		for _, tick := range s.ticks() {
			label := s.label(measure.Measure{}, tick)
			if read, err := strconv.ParseFloat(strings.NewReplacer(number.Minus, "-", ",", "").Replace(label), 64); err != nil ||
				math.Abs(read-tick) > s.step/1000 {
				t.Fatalf("the tick at %v says %s", tick, label)
			}
		}
	})
}

func TestScoreAxisEndsAt100AndNamesStayText(t *testing.T) {
	const name = `</text><script>&`
	for _, point := range []comparison.Point{
		{Quality: 100}, {Quality: 98, QualityCI: &stats.Interval{Low: 90, High: 100}},
	} {
		point.Pipeline, point.Cost = name, 4
		c := &comparison.Comparison{
			Quality:     measure.AuditScore,
			Measures:    []measure.Measure{{Name: measure.AuditScore, Own: true, Range: &measure.Range{High: 100}}},
			CostQuality: comparison.CostQuality{Points: []comparison.Point{point}},
		}
		var picture struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal(All(c)[0].SVG("paper"), &picture); err != nil {
			t.Fatal(err)
		}
		isOver := func(text string) bool {
			value, _ := strconv.ParseFloat(text, 64)
			return value > 100
		}
		if slices.ContainsFunc(picture.Texts, isOver) || !slices.Contains(picture.Texts, "100") ||
			!slices.Contains(picture.Texts, name) {
			t.Errorf("the chart says %q", picture.Texts)
		}
	}
}
