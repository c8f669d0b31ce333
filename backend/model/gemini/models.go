package gemini

import (
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/genai"

	"turnout/backend/model"
)

// This file says what each generation of Gemini takes. Where it is wrong, the server refuses the request, and the
// caller tries another form.

var numberedID = regexp.MustCompile(`^(?:models/)?gemini-(\d\d?)(?:\.(\d))?-`)

// versionOf returns 25 for Gemini 2.5, and 0 for an id without a number.
func versionOf(id string) int {
	parts := numberedID.FindStringSubmatch(id)
	if parts == nil {
		return 0
	}
	major, _ := strconv.Atoi(parts[1])
	minor, _ := strconv.Atoi(parts[2]) // 0 if there is none
	return 10*major + minor
}

// ignoresTemperature reports whether a model accepts a temperature and does nothing with it.
func ignoresTemperature(id string) bool { return versionOf(id) >= 35 }

// levelsByPrefix has the thinking levels of the models that do not take just low, medium and high. The first match counts.
var levelsByPrefix = []struct{ prefix, levels string }{
	{"gemini-2.5-pro", "minimal low medium high xhigh max"},
	{"gemini-2.5-", "none minimal low medium high xhigh max"},
	{"gemini-3-flash", "minimal low medium high"},
	{"gemini-3-pro", "low high"},
	{"gemini-3.1-flash", "minimal low medium high"},
	{"gemini-3.5-flash", "minimal low medium high"},
	{"gemini-3.6-flash", "minimal low medium high"},
	{"gemini-4-hydrogen", "low medium high xhigh"},
	{"gemini-4-neon", "low medium high xhigh"},
	{"gemini-helium", "none minimal low medium high xhigh"},
	{"gemma-4", "minimal high"},
}

func levelsOf(id string) []string {
	for _, row := range levelsByPrefix {
		if strings.HasPrefix(strings.TrimPrefix(id, "models/"), row.prefix) {
			return strings.Fields(row.levels)
		}
	}
	return []string{"low", "medium", "high"}
}

// thinking returns the setting for the level that is nearest to the request's, of those that its model takes.
func thinking(request *model.Request) (setting *genai.ThinkingConfig, warnings []string) {
	if request.Thinking == "" {
		return nil, nil
	}
	_, id := model.SplitName(request.Model)
	level, warnings := model.NearestLevel(strings.ToLower(request.Thinking), levelsOf(id))
	if level == "none" || versionOf(id) == 25 {
		return &genai.ThinkingConfig{ThinkingBudget: new(int32(model.ThinkingBudget(level, request.MaxTokens)))}, warnings
	}
	return &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevel(strings.ToUpper(level))}, warnings
}
