package stats

import (
	"cmp"
	"slices"
)

// Holm adjusts a family of p-values for multiple testing, and returns them in the same order. An undefined test
// stays nil, and is not counted. A test is significant if its adjusted value is below Alpha.
func Holm(ps []*float64) []*float64 {
	var order []int
	for i, p := range ps {
		if p != nil {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(*ps[i], *ps[j]) })
	adjusted, highest := make([]*float64, len(ps)), 0.0
	for rank, i := range order {
		highest = max(highest, min(float64(len(order)-rank)**ps[i], 1))
		adjusted[i] = new(highest)
	}
	return adjusted
}
