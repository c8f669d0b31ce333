package pipeline

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"turnout/backend/model"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// The checks in this file find what runs, but probably not as its author meant.

// warn records a warning at a node. It does not keep the pipeline from running.
func (l *loader) warn(at *yamltree.Node, format string, args ...any) {
	warning := l.problemAt(at, fmt.Sprintf(format, args...))
	if p := l.Pipeline; len(p.Warnings) < maxProblems && !slices.Contains(p.Warnings, warning) {
		p.Warnings = append(p.Warnings, warning)
	}
}

// noteReads records which outputs an expression reads. A step that only reads itself is of no use to any other.
func (l *loader) noteReads(e *expr.Expression, reader *Step) {
	for _, path := range e.Paths() {
		step := l.Pipeline.byName[path[0]]
		if path[0] == ChallengesVariable {
			l.readsChallenges = true
		}
		if step == nil || step == reader {
			continue
		}
		l.markRead(step, path[1:])
	}
}

// markRead records that some fields of a step's output are read, and with them the branches that they come from.
func (l *loader) markRead(step *Step, fields []string) {
	l.isRead[step] = true
	if step.Flow() != AtOnce {
		return
	}
	for _, branch := range step.Steps {
		if passesOn(fields, branch) {
			l.markRead(branch, fields[min(2, len(fields)):])
		}
	}
}

// passesOn reports whether these fields of a parallel step's output hold anything of a branch.
func passesOn(fields []string, branch *Step) bool {
	switch {
	case len(fields) == 0:
		return true
	case fields[0] != "reports":
		return branch.Reviews()
	}
	return !branch.Reviews() && (len(fields) == 1 || fields[1] == branch.Name)
}

// warnOfUnreadSteps warns of each step that pays for an answer which then goes nowhere.
func (l *loader) warnOfUnreadSteps() {
	var paid []*Step
	for step := range l.Pipeline.All() {
		if step.Approval != nil {
			l.isRead[l.Pipeline.byName[step.Approval.BackTo]] = true // a person reads it
		}
		if step.Agent != nil && !step.IsMember() && !step.Agent.isAlwaysComputed() {
			paid = append(paid, step)
		}
	}
	if l.Pipeline.Result == nil && len(paid) > 0 {
		paid = paid[:len(paid)-1] // with no result, the last answer is what the run is for
	}
	for _, step := range paid {
		// A run shows a review for its own sake. In a loop, a review is there to be acted on.
		isFinalReview := step.Reviews() && !step.InLoop()
		if l.isRead[step] || isFinalReview || step.Agent.Challenges && l.readsChallenges {
			continue
		}
		advice := "add it to a later step's reads, make it the result, or remove it"
		if reader := l.lackedBy[step.Agent.Name]; reader != nil {
			advice = fmt.Sprintf("%s looks for it under the name %s", reader.Name, step.Agent.Name)
		}
		l.current = step
		l.warn(l.parsed[step].node, "nothing reads %s, so its calls are paid for and change nothing; %s", step.Name, advice)
	}
	l.current = nil
}

// readsForModel reports whether the agent is written for a model. A model gets its reads, whatever computed would read.
func (a *Agent) readsForModel() bool { return len(a.Reads) > 0 && !a.isAlwaysComputed() }

func (a *Agent) isAlwaysComputed() bool {
	return len(a.Models) == 1 && a.Models[0] == ModelChoice{Use: model.Builtin}
}

var (
	numberWords = []string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
	}
	statedLimit = regexp.MustCompile(`(?i)\b(?:(?:\w+ )?than|over|under|above|below|at least|at most) \$?` +
		`(\d+(?:,\d{3})*(?:\.\d+)?k?|` + strings.Join(numberWords, "|") + `)\b`)
	comparedNumber = regexp.MustCompile(`[<>]=?\s*(\d[\d_]*(?:\.\d+)?)\b`)
)

// warnOfStaleReason warns if a rule's reason states a limit, as in "fewer than 3", that its condition does not have.
func (l *loader) warnOfStaleReason(at *yamltree.Node, rule Rule) {
	stated := statedLimit.FindAllStringSubmatch(rule.Reason.source, -1)
	compared := comparedNumber.FindAllStringSubmatch(rule.When.String(), -1)
	if stated == nil || compared == nil {
		return
	}
	for _, limit := range stated {
		isCompared := func(number []string) bool {
			inReason, inCondition := numberIn(limit[1]), numberIn(number[1])
			return inReason == inCondition || inReason/100 == inCondition // a percentage and its share
		}
		if slices.ContainsFunc(compared, isCompared) {
			return
		}
	}
	l.warn(at, "the reason says %q, but the rule is %s; runs record the reason, so make the two agree", stated[0][0], rule.When)
}

func numberIn(text string) float64 {
	text = strings.ToLower(text)
	if word := slices.Index(numberWords, text); word >= 0 {
		return float64(word)
	}
	number, _ := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "", "k", "e3").Replace(text), 64)
	return number
}

// warnOfMissingVerdict warns if an expression reads a verdict that is never given.
func (l *loader) warnOfMissingVerdict(at *yamltree.Node, key string, e *expr.Expression) {
	for _, path := range e.Paths() {
		if l.isMissingVerdict(path) {
			l.warn(at, "%s reads a verdict that is always unknown; %s", key, thresholdsAdvice(path[0]))
		}
	}
}

// isMissingVerdict reports whether a path leads to the verdict of a parallel step that has no thresholds.
func (l *loader) isMissingVerdict(path []string) bool {
	step := l.Pipeline.byName[path[0]]
	return step != nil && step.Review != nil && len(step.Review.Thresholds) == 0 && slices.Equal(path[1:], []string{"verdict"})
}

func thresholdsAdvice(step string) string {
	return "give " + step + " thresholds, such as {critical: 0, major: 0}"
}
