package pipeline

import (
	"cmp"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/pipeline/expr"
)

// ParallelStep is the kind of step that runs its branches at the same time, and merges their reviews.
const ParallelStep = "parallel"

var parallelKind = Kind{
	Name: ParallelStep,
	Keys: []Key{
		{ParallelStep, stepsValue, "Runs its branches at once, and waits for all"},
		{
			"thresholds",
			`{"type":"object","additionalProperties":false,"properties":` +
				`{"critical":{"type":"integer"},"major":{"type":"integer"},"minor":{"type":"integer"}}}`,
			"The most findings of each severity that still pass",
		},
		{"agreement", integerValue, "How many reviewers must raise a finding for it to count"},
	},
	Flow: AtOnce,
	read: readParallel,
}

type parallel struct{}

// Review says how a parallel step judges its reviewers' findings.
type Review struct {
	Thresholds map[string]int `json:"thresholds,omitempty" doc:"The most findings of each severity that still pass. Without thresholds, there is no verdict"`
	Agreement  int            `json:"agreement" doc:"How many reviewers must raise a finding for it to count"`
}

// judgement is the part of a parallel step's output that comes from its reviewers.
type judgement struct {
	Verdict  *string          `json:"verdict"`
	Counts   map[string]int   `json:"counts"`
	Findings []*MergedFinding `json:"findings"`
}

// MergedFinding is all that the reviewers found about one subject, with the highest severity that any of them gave.
type MergedFinding struct {
	Target    string   `json:"target"`
	Severity  string   `json:"severity" enum:"critical,major,minor"`
	Agreement int      `json:"agreement"`
	Reviewers []string `json:"reviewers" nullable:"false"`
	Messages  []string `json:"messages" nullable:"false"`
}

var (
	reportsShape  = &expr.Shape{Kind: expr.ObjectKind, Item: expr.Any}
	parallelShape = expr.ObjectOf(map[string]*expr.Shape{"reports": reportsShape})
	reviewedShape = expr.ObjectOf(map[string]*expr.Shape{
		"reports": reportsShape,
		"verdict": {Kind: expr.TextKind, Choices: []string{"pass", "revise"}},
		"counts":  expr.ObjectOf(map[string]*expr.Shape{"critical": expr.Number, "major": expr.Number, "minor": expr.Number}),
		"findings": expr.ListOf(expr.ObjectOf(map[string]*expr.Shape{
			"target": expr.Text, "severity": {Kind: expr.TextKind, Choices: Severities}, "agreement": expr.Number,
			"reviewers": expr.ListOf(expr.Text), "messages": expr.ListOf(expr.Text),
		})),
	})
)

func readParallel(l *loader, s *parsedStep) behavior {
	s.Steps = l.steps(s.node, ParallelStep, s.Step)
	s.Shape = parallelShape
	reviewers := reviewersIn(s.Step)
	if len(reviewers) == 0 {
		// If there was a problem already, a branch may fail to count as a reviewer only because it could not be read.
		if at := cmp.Or(s.node.Get("thresholds"), s.node.Get("agreement")); at != nil && l.Problems == nil {
			l.problem(at, `no branch gives findings to judge; give each reviewer "output: findings"`)
		}
		return parallel{}
	}
	s.Shape = reviewedShape
	s.Review = &Review{Agreement: l.integer(s.node, "agreement", 1, 1, len(reviewers))}
	if at := s.node.Get("thresholds"); at != nil && l.checkKeys(at, "thresholds", Severities...) {
		s.Review.Thresholds = map[string]int{}
		for _, severity := range at.Names() {
			s.Review.Thresholds[severity] = l.integer(at, severity, 0, 0, 10_000)
		}
	}
	return parallel{}
}

func reviewersIn(s *Step) []*Step {
	return slices.DeleteFunc(slices.Clone(s.Steps), func(branch *Step) bool { return !branch.Reviews() })
}

func (parallel) compile(*loader, *parsedStep) {}

func (parallel) walk(w Walker, s *Step) (*expr.Datum, error) {
	if err := w.AtOnce(s.Steps...); err != nil {
		return nil, err
	}
	var output codec.RawObject
	if s.Review != nil {
		judged, err := codec.Marshal(s.Review.judge(w, reviewersIn(s)))
		if err != nil {
			return nil, err
		}
		output, _ = codec.ParseObject(judged)
	}
	var reports codec.RawObject
	for _, branch := range s.Steps {
		if report := latestOutput(w, branch).JSON(); report != nil && !branch.Reviews() {
			reports = append(reports, codec.Field(branch.Name, report))
		}
	}
	return expr.Decode(codec.Join(append(output, codec.Field("reports", codec.Join(reports)))))
}

// judge merges the reviewers' findings, and counts them. The verdict is never "pass" if a reviewer failed or too few
// answered, since those might have found something.
func (r *Review) judge(w Walker, reviewers []*Step) judgement {
	answered := slices.DeleteFunc(slices.Clone(reviewers), func(s *Step) bool { return !latestOutput(w, s).Known() })
	findings := mergeFindings(w, answered)
	counts := NoFindings()
	for _, finding := range findings {
		if finding.Agreement >= r.Agreement {
			counts[finding.Severity]++
		}
	}
	var verdict *string
	if len(r.Thresholds) > 0 && len(answered) >= r.Agreement && !slices.ContainsFunc(reviewers, w.Failed) {
		verdict = new("pass")
	}
	for severity, limit := range r.Thresholds {
		if counts[severity] > limit {
			verdict = new("revise")
		}
	}
	return judgement{Verdict: verdict, Counts: counts, Findings: findings}
}

// mergeFindings returns one finding for each subject, sorted by severity and then by agreement.
func mergeFindings(w Walker, reviewers []*Step) []*MergedFinding {
	rank := func(severity string) int { return slices.Index(Severities, severity) }
	findings := []*MergedFinding{}
	bySubject := map[string]*MergedFinding{}
	for _, reviewer := range reviewers {
		for _, f := range FindingsIn(latestOutput(w, reviewer).JSON()) {
			merged := bySubject[f.Subject()]
			if merged == nil {
				merged = &MergedFinding{Target: f.Target, Severity: f.Severity}
				bySubject[f.Subject()] = merged
				findings = append(findings, merged)
			}
			merged.Severity = Severities[min(rank(merged.Severity), rank(f.Severity))]
			merged.Messages = append(merged.Messages, f.Message)
			if !slices.Contains(merged.Reviewers, reviewer.Name) {
				merged.Reviewers = append(merged.Reviewers, reviewer.Name)
				merged.Agreement++
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b *MergedFinding) int {
		return cmp.Or(rank(a.Severity)-rank(b.Severity), b.Agreement-a.Agreement)
	})
	return findings
}
