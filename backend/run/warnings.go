package run

import (
	"slices"
	"strings"

	"turnout/backend/model"
)

// warnings lists the reasons to doubt a run's result, each once.
func (r *Run) warnings() (all []string) {
	if steps := r.SuspectedCuts(); steps != nil {
		all = []string{"The server may have cut the prompt of " + strings.Join(steps, ", ") +
			": its count of tokens does not match what was sent. The result may rest on part of the text. " +
			"Give the server a larger context, and run it again."}
	}
	for _, span := range r.Steps {
		for _, warning := range warningsOf(span.Call) {
			if !slices.Contains(all, warning) {
				all = append(all, warning)
			}
		}
	}
	return all
}

func warningsOf(call *model.Call) (warnings []string) {
	if call == nil || call.Reply == nil {
		return nil
	}
	if model.IsOtherModel(call.Request.Model, call.Reply.Served) {
		warnings = append(warnings, call.Request.Model+" was asked for, but "+call.Reply.Served+" answered.")
	}
	if call.CutSuspected { // the run has its own warning of that
		return warnings
	}
	return append(warnings, call.Warnings...)
}

// SuspectedCuts names each step whose prompt a server may have cut.
func (r *Run) SuspectedCuts() (steps []string) {
	for _, span := range r.Steps {
		if span.Call != nil && span.Call.CutSuspected && !slices.Contains(steps, span.Name) {
			steps = append(steps, span.Name)
		}
	}
	return steps
}
