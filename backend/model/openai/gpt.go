package openai

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
)

// gpt is what the name of one of OpenAI's models shows of it. The zero value stands for any other name. The facts are
// from OpenAI's guides and pydantic-ai's profiles; a name that is newer than those gets the strictest rules.
type gpt struct {
	version int // 504 for GPT-5.4, and 0 for the o-series
	// At most one of these is true.
	neverThinks, canThink bool
	// thinksUnasked is true if thinking is on by default, and canStop if the level "none" turns it off.
	thinksUnasked, canStop bool
	responsesOnly          bool
}

var (
	gptName       = regexp.MustCompile(`^(?:ft:)?(?:chat)?gpt-(\d)(?:\.(\d+))?`)
	oSeriesName   = regexp.MustCompile(`^(ft:)?o[134]\b`)
	responsesName = regexp.MustCompile(`-(pro|codex|deep-research)\b`)
	alwaysThinks  = regexp.MustCompile(`-(pro|chat|deep-research)\b|^gpt-5\.1-codex`)
	stoppableGPT6 = regexp.MustCompile(`^gpt-(6-sol|6-luna|6\.1-terra)\b`)
)

func gptNamed(id string) (g gpt) {
	id = strings.ToLower(id)
	if match := gptName.FindStringSubmatch(id); match != nil {
		major, _ := strconv.Atoi(match[1])
		minor, _ := strconv.Atoi(match[2])
		g.version = 100*major + min(minor, 99)
	} else if !oSeriesName.MatchString(id) {
		return g
	}
	g.neverThinks = g.version > 0 && g.version < 500
	g.canThink = !g.neverThinks
	g.canStop = g.version > 500 && g.version < 600 && !alwaysThinks.MatchString(id) || stoppableGPT6.MatchString(id)
	g.thinksUnasked = g.canThink && (!g.canStop || g.version >= 505)
	g.responsesOnly = g.canThink && responsesName.MatchString(id)
	return g
}

// thinksAt reports whether the model thinks at a level, where "" is its default.
func (g gpt) thinksAt(level string) bool {
	if level == "" {
		return g.thinksUnasked
	}
	return g.canThink && (level != sdk.ReasoningEffortNone || !g.canStop)
}

// levelFor returns the thinking level to send. A model takes a temperature only while it does not think, so thinking is
// turned off for an agent that sets a temperature and no level.
func (g gpt) levelFor(request *model.Request) (level string, warnings []string) {
	if request.Temperature != nil && request.Thinking == "" && g.thinksUnasked && g.canStop {
		return sdk.ReasoningEffortNone, []string{"Thinking was turned off: this model takes a temperature only without it."}
	}
	return strings.ToLower(request.Thinking), nil
}

// needsResponses reports whether OpenAI refuses a request on Chat Completions.
func (g gpt) needsResponses(level string, hasTools bool) bool {
	switch {
	case g.responsesOnly, g.canThink && level == sdk.ReasoningEffortMax:
		return true
	case !hasTools, g.version < 504, g.version == 505 && level == "":
		return false
	}
	return g.thinksAt(level) || g.version > 600
}

// capWithoutThinking is the default cap of a model that never thinks. OpenAI counts the cap against its rate limit.
const capWithoutThinking = 8192

// FirstForm implements model.FormChooser. A compatible server may serve OpenAI's models without the Responses API, so
// it is sent there only once it has asked for that.
func (p *Provider) FirstForm(_ context.Context, request *model.Request) model.Form {
	_, id := model.SplitName(request.Model)
	g := gptNamed(id)
	level, _ := g.levelFor(request)
	form := model.Form{
		NoTemperature: g.thinksAt(level),
		Responses:     p.address.runsOpenAI() && g.needsResponses(level, len(request.Tools) > 0),
	}
	if g.neverThinks && request.MaxTokens == model.DefaultMaxTokens {
		form.MaxTokens = capWithoutThinking
	}
	return form
}
