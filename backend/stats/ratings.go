package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Rating is one participant's answer about one persona.
type Rating struct {
	Participant, Persona string
	Y                    float64
	X                    float64 // read by ClusteredSlope alone
}

// Clustered is an estimate whose standard error allows for several ratings by one participant, or of one persona. P
// and CI are nil unless there are two participants, two personas, and ratings that vary.
type Clustered struct {
	Estimate  *float64   `json:"estimate"`
	SE        *float64   `json:"se" doc:"The standard error: the square root of the largest of the four variances"`
	DF        int        `json:"df"`
	P         *float64   `json:"p"`
	CI        *Interval  `json:"ci"`
	Variances *Variances `json:"variances"`
}

// Variances holds an estimate's variance under each way of clustering the ratings.
type Variances struct {
	Participant float64 `json:"participant"`
	Persona     float64 `json:"persona"`
	Cell        float64 `json:"cell"`
	TwoWay      float64 `json:"two_way" doc:"The variance by participant, plus that by persona, minus that by cell. It can be negative"`
}

// ClusteredMean tests the mean of Y against zero. Y is usually a - b, or a
// choice coded as 1, 0 and -1.
func ClusteredMean(ratings []Rating) Clustered {
	_, y := columns(ratings)
	mean := Describe(y).Mean
	if mean == nil {
		return Clustered{}
	}
	influence := make([]float64, len(y))
	for i := range y {
		influence[i] = residual(y[i], *mean) / float64(len(y))
	}
	return cluster(ratings, *mean, influence, 1)
}

// ClusteredSlope tests the slope of Y on X against zero. With X = 1 for pipeline
// a and 0 for b, the slope is a - b. X may also be a measure, such as a score.
func ClusteredSlope(ratings []Rating) Clustered {
	x, y := columns(ratings)
	xs := Describe(x)
	if !xs.varies() {
		return Clustered{}
	}
	intercept, slope := stat.LinearRegression(x, y, nil, false)
	squares := *xs.SD * *xs.SD * float64(len(x)-1)
	influence := make([]float64, len(y))
	for i := range y {
		influence[i] = (x[i] - *xs.Mean) * residual(y[i], intercept+slope*x[i]) / squares
	}
	return cluster(ratings, slope, influence, 2)
}

func columns(ratings []Rating) (x, y []float64) {
	for _, r := range ratings {
		x = append(x, r.X)
		y = append(y, r.Y)
	}
	return x, y
}

// residual returns y - fitted, or exactly 0 if the two differ only by rounding error.
func residual(y, fitted float64) float64 {
	if math.Abs(y-fitted) < 1e-10*max(math.Abs(y), 1) {
		return 0
	}
	return y - fitted
}

// cluster computes the clustered standard error from each rating's influence on the estimate. terms is the number of
// fitted parameters.
func cluster(ratings []Rating, estimate float64, influence []float64, terms int) Clustered {
	variance := func(key func(Rating) [2]string) (float64, int) {
		place := map[[2]string]int{}
		var sums []float64 // in order of arrival, since a map's order would change the last digit
		for i, r := range ratings {
			at, seen := place[key(r)]
			if !seen {
				at, place[key(r)], sums = len(sums), len(sums), append(sums, 0)
			}
			sums[at] += influence[i]
		}
		squares, groups, n := 0.0, float64(len(sums)), float64(len(ratings))
		for _, sum := range sums {
			squares += sum * sum
		}
		return squares * groups / (groups - 1) * (n - 1) / (n - float64(terms)), len(sums)
	}
	byParticipant, participants := variance(func(r Rating) [2]string { return [2]string{r.Participant} })
	byPersona, personas := variance(func(r Rating) [2]string { return [2]string{r.Persona} })
	byCell, _ := variance(func(r Rating) [2]string { return [2]string{r.Participant, r.Persona} })
	twoWay := byParticipant + byPersona - byCell

	c := Clustered{Estimate: defined(estimate), DF: min(participants, personas) - 1}
	if defined(twoWay) == nil {
		return c
	}
	se := math.Sqrt(max(byParticipant, byPersona, byCell, twoWay))
	c.SE, c.Variances = &se, &Variances{byParticipant, byPersona, byCell, twoWay}
	if se > 1e-10*magnitude(influence) {
		c.P, c.CI = tTest(estimate, se, c.DF)
	}
	return c
}
