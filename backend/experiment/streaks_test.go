package experiment

import (
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

func TestAStreakThatChanceExplainsDoesNotPause(t *testing.T) {
	failure := []orchestrator.Span{{Name: "answer", Status: orchestrator.Failed}, {Call: &model.Call{}}}
	// Each row has a letter for each turn, with F for a failure, and pauses at its last turn and no sooner.
	for _, turns := range []string{
		"FFFFF",
		strings.Repeat(".", 50) + "FFFFF",
		strings.Repeat("FF...", 10) + strings.Repeat("F", 15),
		strings.Repeat("FFFF.", 10) + strings.Repeat("F", 20),
	} {
		s := newStreaks(0, false)
		for i, letter := range turns {
			if paused := s.end(s.begin("lean"), failure, letter == 'F') != nil; paused != (i == len(turns)-1) {
				t.Errorf("%s: at turn %d, paused is %v", turns, i+1, paused)
			}
		}
	}
}
