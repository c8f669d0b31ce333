package cli

import (
	"slices"
	"testing"
	"time"
)

func TestReportsComeEverMoreRarelyButNeverStop(t *testing.T) {
	var reports throttle
	var seconds []int
	start := time.Now()
	for second := range 1200 {
		if reports.allows(start.Add(time.Duration(second) * time.Second)) {
			seconds = append(seconds, second)
		}
	}
	if !slices.Equal(seconds, []int{0, 30, 90, 210, 450, 750, 1050}) {
		t.Errorf("reports at %v", seconds)
	}
}
