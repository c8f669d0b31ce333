package model

import (
	"fmt"
	"slices"
)

// ThinkingLevels lists every level that some provider accepts, from the least thinking to the most.
var ThinkingLevels = []string{"none", "minimal", "low", "medium", "high", "xhigh", "max"}

// NearestLevel returns the level to send to a model that takes only some, and a warning if that is not the level that
// was asked for. The levels taken are in rising order. Of two that are equally near, it chooses the cheaper,
// unless that would turn thinking off.
func NearestLevel(asked string, taken []string) (level string, warnings []string) {
	if asked != "none" && taken[0] == "none" {
		taken = taken[1:]
	}
	distance := func(level string) int {
		steps := slices.Index(ThinkingLevels, level) - slices.Index(ThinkingLevels, asked)
		return max(steps, -steps)
	}
	level = slices.MinFunc(taken, func(a, b string) int { return distance(a) - distance(b) })
	if level != asked {
		warnings = []string{fmt.Sprintf("The thinking level %s was sent: this model does not take %s.", level, asked)}
	}
	return level, warnings
}

// leastThinkingBudget is accepted by every model that takes a budget.
const leastThinkingBudget = 1024

var thinkingBudgets = map[string]int{"low": 2048, "medium": 8192, "high": 16384, "xhigh": 24000, "max": 24000}

// ThinkingBudget returns the tokens that stand for a level, for an older model that takes a number. Where it can, it
// leaves a quarter of the cap on output for the answer.
func ThinkingBudget(level string, maxTokens int) int {
	if level == "none" {
		return 0
	}
	return max(leastThinkingBudget, min(thinkingBudgets[level], maxTokens-maxTokens/4))
}
