package market

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Paths is how many futures a simulation holds.
const Paths = 5000

const (
	// Stocks is the simulated portfolio's share in stocks; the rest is in bonds.
	Stocks = 0.7
	// runYears is how many consecutive years of history a path follows before it jumps. That preserves streaks of good
	// and bad years.
	runYears = 5
)

// Simulation draws yearly returns after inflation, for all paths at once, in
// runs of consecutive historical years.
type Simulation struct {
	random  *rand.PCG
	growths []float64 // each historical year's, and the first few again
	places  []uint16  // where in history each path stands
	year    int
}

// NewSimulation scales history so that its compound return is realReturn, a fraction.
func NewSimulation(seed uint64, realReturn float64) *Simulation {
	records := history()
	growths, product := make([]float64, len(records), len(records)+runYears), 1.0
	for i, year := range records {
		growths[i] = year.growth(Stocks) / (1 + year.inflation)
		product *= growths[i]
	}
	scale := (1 + realReturn) / Root(product, len(records))
	for i := range growths {
		growths[i] *= scale
	}
	return &Simulation{
		random: rand.NewPCG(seed, 1), growths: append(growths, growths[:runYears]...), places: make([]uint16, Paths),
	}
}

// Year simulates one year. Each path's balance grows, and its flow is added in the middle of the year.
func (s *Simulation) Year(balances, flows []float64) {
	offset := s.year % runYears
	s.year++
	if offset == 0 {
		for i := range s.places {
			place, _ := bits.Mul64(s.random.Uint64(), uint64(len(s.growths)-runYears))
			s.places[i] = uint16(place)
		}
	}
	growths := s.growths[offset:]
	for i, place := range s.places {
		half := float64(0.5 * flows[i])
		if invested := balances[i] + half; invested > 0 {
			balances[i] = float64(invested*growths[place]) + half
		} else {
			balances[i] = invested + half
		}
	}
}

// Root is the nth root of an x of at least 1, by Newton's method from above.
func Root(x float64, n int) float64 {
	root := 1 + (x-1)/float64(n)
	for rough, halvings := x, 1; 2*halvings <= n; halvings *= 2 {
		rough = math.Sqrt(rough) // exact on every machine, and a closer start for a large x
		root = min(root, rough)
	}
	for {
		power := 1.0
		for range n - 1 {
			power *= root
		}
		next := (float64(float64(n-1)*root) + x/power) / float64(n)
		if closer := next < root; !closer {
			return root
		}
		root = next
	}
}

// Interval is Wilson's 95% interval for a share of the paths.
func Interval(share float64) (low, high float64) {
	const z = 1.959964
	const spread = z * z / Paths
	centre := (share + spread/2) / (1 + spread)
	half := z * math.Sqrt((float64(share*(1-share))+spread/4)/Paths) / (1 + spread)
	return max(min(centre-half, share), 0), min(max(centre+half, share), 1)
}

// Percentiles reorders values, and returns those at the ascending percents.
func Percentiles(values []float64, percents ...int) []float64 {
	found, from := make([]float64, len(percents)), 0
	for i, percent := range percents {
		rank := (len(values) - 1) * percent / 100
		found[i], from = nth(values[from:], rank-from), rank
	}
	return found
}

// nth finds the nth smallest value by quickselect. Sorting at each date would take longer than the simulation.
func nth(values []float64, n int) float64 {
	for len(values) > 1 {
		a, b, c := values[0], values[len(values)/2], values[len(values)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		below := partition(values, pivot)
		switch {
		case n < below:
			values = values[:below]
			continue
		case below == 0:
			below = partition(values, math.Nextafter(pivot, math.Inf(1)))
			if n < below || below == 0 {
				return pivot
			}
		}
		values, n = values[below:], n-below
	}
	return values[0]
}

// partition moves the values under the pivot to the front, and counts them.
func partition(values []float64, pivot float64) (below int) {
	for i, value := range values {
		values[i], values[below] = values[below], value
		step := 0
		if value < pivot {
			step = 1
		}
		below += step
	}
	return below
}
