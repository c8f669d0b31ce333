package model

import "regexp"

// Dear stands for the second model of a pair, where a pipeline names an agent's model.
const Dear = "dear"

// A model's id may hold a plus sign, so only one that a whole name follows divides a pair.
var pairOfNames = regexp.MustCompile(`^(.+?)\+(` + Builtin + `|[\w.-]+/.*)$`)

// SplitPair reads a run's model, which may be a pair that is written CHEAP+DEAR. A single model is both.
func SplitPair(runModel string) (cheap, dear string) {
	if names := pairOfNames.FindStringSubmatch(runModel); names != nil {
		return names[1], names[2]
	}
	return runModel, runModel
}

// Resolve returns the model that answers for an agent. own is the agent's own choice, which may be empty or Dear.
func Resolve(own, runModel string) string {
	cheap, dear := SplitPair(runModel)
	switch own {
	case "":
		return cheap
	case Dear:
		return dear
	}
	return own
}
