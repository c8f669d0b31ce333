package orchestrator

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
)

// Finding is one thing that a reviewer found.
type Finding struct {
	Target   string `json:"target"`
	Severity string `json:"severity" enum:"critical,major,minor"`
	Message  string `json:"message"`
}

// findingsIn reads a review's output.
func findingsIn(review json.RawMessage) (findings []Finding) {
	read, _ := codec.Decode[struct {
		Findings []Finding `json:"findings"`
	}](review) // a field of another type stays empty
	for _, f := range read.Findings {
		if f = (Finding{strings.TrimSpace(f.Target), strings.TrimSpace(f.Severity), strings.TrimSpace(f.Message)}); rank(f.Severity) >= 0 {
			findings = append(findings, f)
		}
	}
	return findings
}

func rank(severity string) int { return slices.Index(pipeline.Severities, severity) }

// subject is the same for findings about one thing. Those without a target agree only in the same words.
func (f Finding) subject() string {
	return strings.ToLower(strings.Join(strings.Fields(cmp.Or(strings.Trim(f.Target, "/\"'`. "), f.Message)), " "))
}

// merged is all that the reviewers found on one target, at the gravest severity that any gave.
type merged struct {
	Target    string   `json:"target"`
	Severity  string   `json:"severity"`
	Agreement int      `json:"agreement"`
	Reviewers []string `json:"reviewers"`
	Messages  []string `json:"messages"`
}

// mergeReviews gives a parallel step's verdict, counts and findings. Nothing
// passes unless it was reviewed, nor while a reviewer that failed is silent.
func mergeReviews(step *pipeline.Step, sc *scope, silent bool) codec.RawObject {
	findings, bySubject, heard := []*merged{}, map[string]*merged{}, 0
	for _, reviewer := range step.Steps {
		if !reviewer.Reviews() || !sc.get(reviewer.Name).Known() {
			continue
		}
		heard++
		for _, f := range findingsIn(sc.get(reviewer.Name).JSON()) {
			m := bySubject[f.subject()]
			if m == nil {
				m = &merged{Target: f.Target, Severity: f.Severity}
				findings, bySubject[f.subject()] = append(findings, m), m
			}
			m.Severity = pipeline.Severities[min(rank(m.Severity), rank(f.Severity))]
			m.Messages = append(m.Messages, f.Message)
			if !slices.Contains(m.Reviewers, reviewer.Name) {
				m.Reviewers, m.Agreement = append(m.Reviewers, reviewer.Name), m.Agreement+1
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b *merged) int {
		return cmp.Or(rank(a.Severity)-rank(b.Severity), b.Agreement-a.Agreement)
	})
	counts := noFindings()
	for _, m := range findings {
		if m.Agreement >= step.Review.Agreement {
			counts[m.Severity]++
		}
	}
	var verdict any
	if len(step.Review.Thresholds) > 0 && heard >= step.Review.Agreement && !silent {
		verdict = "pass"
	}
	for severity, most := range step.Review.Thresholds {
		if counts[severity] > most {
			verdict = "revise"
		}
	}
	return codec.RawObject{codec.Field("verdict", literal(verdict)), codec.Field("counts", literal(counts)), codec.Field("findings", literal(findings))}
}

func noFindings() map[string]int {
	counts := map[string]int{}
	for _, severity := range pipeline.Severities {
		counts[severity] = 0
	}
	return counts
}
