package anthropic

import (
	"regexp"
	"strconv"

	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// This file says what each generation of Claude takes. Where it is wrong, the server refuses the request, and the
// caller tries another form.

// claude is a model, as its id describes it.
type claude struct {
	line    string // such as haiku or opus
	version int    // 45 for 4.5
}

// An id is claude-haiku-4-5, or claude-3-5-haiku in the older order. A date may follow.
var claudeID = regexp.MustCompile(`claude-(?:([a-z]+)-)?(\d\d?)(?:[-.](\d))?(?:\D|$)`)

// unknownModel stands for an id of another form, as a gateway may have. It is the version that takes the most settings.
var unknownModel = claude{version: 46}

func modelOf(request *model.Request) claude {
	_, id := model.SplitName(request.Model)
	parts := claudeID.FindStringSubmatch(id)
	if parts == nil {
		return unknownModel
	}
	major, _ := strconv.Atoi(parts[2])
	minor, _ := strconv.Atoi(parts[3]) // 0 if there is none
	return claude{line: parts[1], version: 10*major + minor}
}

func (c claude) takesTemperature(level string) bool {
	return c.version <= 46 && (level == "" || level == "none")
}

func (c claude) enforces(reply schema.Claude) bool {
	return c.version >= 45 && reply.Expressible && (c.version >= 56 || reply.WithinLimits())
}

func (c claude) takesBudget() bool { return c.version < 46 }

// bindsThinking reports whether the model may refuse its own thinking once the system prompt has changed.
func (c claude) bindsThinking() bool { return c.version > 50 }

// thinkingOff returns the type of thinking that turns it off, or "" if the model always thinks.
func (c claude) thinkingOff() string {
	switch {
	case c.line == "sonnet" && c.version == 55:
		return "between_tools"
	case c.line == "haiku", c.version <= 50 && c.line != "fable" && c.line != "mythos":
		return "disabled"
	}
	return ""
}

// levels returns the thinking levels that the model takes, in rising order.
func (c claude) levels() []string {
	switch {
	case c.takesBudget():
		return model.ThinkingLevels
	case c.version == 46:
		return []string{"none", "low", "medium", "high", "max"}
	case c.thinkingOff() == "":
		return []string{"low", "medium", "high", "xhigh", "max"}
	}
	return []string{"none", "low", "medium", "high", "xhigh", "max"}
}
