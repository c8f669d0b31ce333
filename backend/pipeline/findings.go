package pipeline

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/pipeline/expr"
)

// Severities is the scale that all reviewers use, from the most severe to the least.
var Severities = []string{"critical", "major", "minor"}

// The engine has one built-in schema of its own, for reviewers.
const (
	findingsName   = "findings"
	findingsSchema = `{"type":"object","additionalProperties":false,"required":["findings"],"properties":{` +
		`"findings":{"type":"array","description":"Empty if you find nothing; that is a valid result","items":{` +
		`"type":"object","additionalProperties":false,"required":["target","severity","message"],"properties":{` +
		`"target":{"type":"string",` +
		`"description":"What is at fault: a JSON Pointer into the work, or a short quote from a text"},` +
		`"severity":{"type":"string","enum":["critical","major","minor"],` +
		`"description":"critical: it does harm or is false; major: it must be mended; minor: it could be better"},` +
		`"message":{"type":"string","description":"What is wrong, and what would mend it"}}}}}}`
)

// Finding is one thing that a reviewer found.
type Finding struct {
	Target   string `json:"target"`
	Severity string `json:"severity" enum:"critical,major,minor"`
	Message  string `json:"message"`
}

// Subject returns a key that is equal for findings about the same thing. That is their target, or their message if
// they have no target.
func (f Finding) Subject() string {
	about := cmp.Or(strings.Trim(f.Target, "/\"'`. "), f.Message)
	return strings.ToLower(strings.Join(strings.Fields(about), " "))
}

// FindingsIn returns the findings in a reviewer's output. It leaves out any whose severity is not on the scale.
func FindingsIn(output json.RawMessage) []Finding {
	review, _ := codec.Decode[struct {
		Findings []Finding `json:"findings"`
	}](output) // on an error, only the fields of the wrong type stay empty
	var findings []Finding
	for _, given := range review.Findings {
		f := Finding{
			Target:   strings.TrimSpace(given.Target),
			Severity: strings.TrimSpace(given.Severity),
			Message:  strings.TrimSpace(given.Message),
		}
		if slices.Contains(Severities, f.Severity) {
			findings = append(findings, f)
		}
	}
	return findings
}

// NoFindings returns a count of zero for each severity.
func NoFindings() map[string]int {
	counts := map[string]int{}
	for _, severity := range Severities {
		counts[severity] = 0
	}
	return counts
}

// Reviews reports whether the step is a reviewer: its agent's output has findings with severities on the scale.
func (s *Step) Reviews() bool {
	if s.Agent == nil || s.Agent.Output.JSON == nil {
		return false
	}
	findings := expr.ShapeOf(s.Agent.Output.JSON).Fields["findings"]
	if findings == nil {
		return false
	}
	severity := findings.Element().Fields["severity"]
	offScale := func(choice string) bool { return !slices.Contains(Severities, choice) }
	return severity != nil && severity.Choices != nil && !slices.ContainsFunc(severity.Choices, offScale)
}
