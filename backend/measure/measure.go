// Package measure owns the built-in measures of a run: their table, their formulas, and the digest in which
// a run's values are stored. The measures that a user adds belong to an experiment.
package measure

import (
	"math"
	"strconv"
	"strings"

	"turnout/backend/fault"
)

// The kinds of measure. Tests of cost and quality are corrected as one family, and tests of process as another.
const (
	Cost    = "cost"
	Quality = "quality"
	Process = "process"
)

// Measure describes a number that each run has, unless it is unknown.
type Measure struct {
	Name          string `json:"name"`
	Label         string `json:"label"`
	Kind          string `json:"kind" enum:"cost,quality,process" doc:"A measure of the kind process describes how the agents worked, and says nothing about quality"`
	Unit          string `json:"unit" enum:"count,tokens,usd,dollars,seconds,points,share,bytes,number" doc:"A share runs from 0 to 1. usd is what calls cost, and dollars are whole dollars of a result"`
	LowerIsBetter bool   `json:"lower_is_better"`
	Range         *Range `json:"range,omitempty" doc:"Its lowest and highest possible values, which the test of no worse needs"`
	Own           bool   `json:"own,omitempty" doc:"The user defined it"`
	Shown         bool   `json:"shown" doc:"Whether the measure is worth showing. It is not if it is unknown, or a count of zero, in every run"`
}

// Range is the least and the most that a measure can be.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// ParseRange reads a range that is written as LOW..HIGH.
func ParseRange(written string) (Range, error) {
	lowText, highText, _ := strings.Cut(written, "..")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(lowText), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(highText), 64)
	if lowErr != nil || highErr != nil || strings.Contains(written, "...") {
		return Range{}, fault.New(fault.Invalid, "%.60q is no range; write LOW..HIGH, as in 0..10", written)
	}
	parsed := Range{low, high}
	return parsed, parsed.Check()
}

// Check refuses a range that is empty or endless.
func (r Range) Check() error {
	if !(r.Low < r.High) || math.IsInf(r.Width(), 0) {
		return fault.New(fault.Invalid, "%s is no range; give two finite numbers, the lower one first", r)
	}
	return nil
}

// String writes the range as ParseRange reads it.
func (r Range) String() string {
	return strconv.FormatFloat(r.Low, 'g', 15, 64) + ".." + strconv.FormatFloat(r.High, 'g', 15, 64)
}

// Width is the most by which two values can differ.
func (r Range) Width() float64 { return r.High - r.Low }

// Excludes reports a value outside the range. It allows for the rounding error of a sum, and is false for NaN.
func (r Range) Excludes(value float64) bool {
	slack := r.Width() * 1e-12
	return value < r.Low-slack || value > r.High+slack
}

// DefaultMargin is the loss that counts as no worse, unless the user gives another.
func (r Range) DefaultMargin() float64 { return r.Width() / 20 }
