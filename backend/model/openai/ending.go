package openai

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// Servers make up their own reasons for the end of a reply, so these go by the words in them.
var (
	finished = []string{
		"", "stop", "tool_calls", "tool_call", "tool_use", "function_call", "eos", "eos_token", "end", "end_turn",
		"stop_sequence", "complete", "completed", "finished", "null",
	}
	cutOff    = regexp.MustCompile(`length|max_?(output_|completion_|new_)?tokens|token_limit|context_window|truncat`)
	filtered  = regexp.MustCompile(`filter|safety|block|refus|sensitive|recitation|prohibited|guardrail|moderat`)
	brokeDown = regexp.MustCompile(`error|fail|resource|overload|malformed`)
	gaveUp    = regexp.MustCompile(`abort|cancel|interrupt|time|deadline|repetition|incomplete|pause|limit|max`)
)

// serverBrokeDown returns a failure if the reason says that the server failed part-way. Another attempt may succeed.
func serverBrokeDown(reason string) *model.Failure {
	if reason = strings.ToLower(reason); slices.Contains(finished, reason) || !brokeDown.MatchString(reason) {
		return nil
	}
	return &model.Failure{
		Class: model.Temporary, Message: fmt.Sprintf("the server failed during the reply, for the reason %q", reason),
	}
}

// checkEnding returns the failure of a reply that cannot be used. A reason that is not known is only warned of.
func checkEnding(request *model.Request, reply *model.Reply, refusal, reason string) error {
	switch reason = strings.ToLower(reason); {
	case refusal != "":
		return &model.Failure{Class: model.Blocked, Message: "the model refused: " + refusal}
	case slices.Contains(finished, reason):
	case cutOff.MatchString(reason):
		return wire.CutOff(request, reply)
	case filtered.MatchString(reason):
		return &model.Failure{Class: model.Blocked, Message: "the provider's content filter blocked the reply"}
	case gaveUp.MatchString(reason):
		return endedEarly(reason)
	default:
		reply.Warnings = append(reply.Warnings, "The server gave an unknown reason for the reply's end, so it may be incomplete.")
	}
	return wire.CheckNotEmpty(reply)
}

func endedEarly(reason string) error {
	return &model.Failure{Class: model.Unfinished, Message: fmt.Sprintf("the reply ended early, for the reason %q", reason)}
}
