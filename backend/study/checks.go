package study

import (
	"fmt"
	"slices"
)

// check is a question with right answers: an attention check, or a comprehension question.
type check struct {
	SurveyQuestion
	pass []string
}

func (d Design) attentionChecks() []check { return numberedChecks("check", d.Checks) }

func (d Design) comprehensionChecks() []check {
	return numberedChecks("comprehension", d.Comprehension)
}

// numberedChecks makes questions of checks. Their ids have a dash, which no researcher's id may have.
func numberedChecks(name string, given []AttentionCheck) []check {
	checks := make([]check, len(given))
	for i, c := range given {
		id := fmt.Sprintf("%s-%d", name, i+1)
		checks[i] = check{SurveyQuestion{ID: id, Kind: Choice, Prompt: c.Prompt, Options: c.Options}, c.Pass}
	}
	return checks
}

// failedChecks counts the attention checks that the answers fail.
func (d Design) failedChecks(answers []PageAnswer) int {
	return countFailed(d.attentionChecks(), answers)
}

func countFailed(checks []check, answers []PageAnswer) (failed int) {
	for _, c := range checks {
		for _, answer := range answers {
			for _, response := range answer.Responses {
				if response.Question == c.ID && !slices.Contains(c.pass, c.Options[response.Number-1]) {
					failed++
				}
			}
		}
	}
	return failed
}

// isAskedBeforeItems reports whether a question is a background or a comprehension question.
func (d Design) isAskedBeforeItems(id string) bool {
	_, background := questions(d.Background).find(id)
	return background || slices.ContainsFunc(d.comprehensionChecks(), func(c check) bool { return c.ID == id })
}
