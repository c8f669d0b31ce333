package comparison

import "turnout/backend/experiment"

// The kinds of measure. Cost and quality are one family of tests, and process another.
const (
	Cost    = "cost"
	Quality = "quality"
	Process = "process"
)

// The measures that reports name.
const (
	Calls           = "calls"
	TotalTokens     = "total_tokens"
	EstimatedTokens = "estimated_tokens"
	CostUSD         = "cost_usd"
	Seconds         = "seconds"
	Steps           = "steps"
	AuditScore      = "audit_score"
	fallbacks       = "fallbacks"
	verdictPass     = "verdict_pass"
	refutedShare    = "refuted_share"
)

// Measure is a number that each run has, unless it is unknown.
type Measure struct {
	Name          string `json:"name"`
	Label         string `json:"label"`
	Kind          string `json:"kind" enum:"cost,quality,process" doc:"Process describes how the agents worked, and is never quality"`
	Unit          string `json:"unit" enum:"count,tokens,usd,seconds,points,share,bytes,number" doc:"A share runs from 0 to 1"`
	LowerIsBetter bool   `json:"lower_is_better"`
	Own           bool   `json:"own,omitempty" doc:"The user defined it"`
	Shown         bool   `json:"shown" doc:"False where it tells nothing: for every run it is unknown, or a count of nothing"`

	of func(*observed) *float64
}

// builtIn gives a digest's values their meaning, by position. A changed formula needs a new digestRevision.
var builtIn = []Measure{
	{
		Name: Calls, Label: "Model calls", Kind: Cost, Unit: "count", of: func(o *observed) *float64 {
			return asFloat(&o.Usage.Calls)
		},
	},
	{
		Name: TotalTokens, Label: "Tokens", Kind: Cost, Unit: "tokens", of: func(o *observed) *float64 {
			return asFloat(o.Usage.Total)
		},
	},
	{Name: EstimatedTokens, Label: "Estimated tokens", Kind: Cost, Unit: "tokens", of: (*observed).estimatedTokens},
	{Name: CostUSD, Label: "Cost", Kind: Cost, Unit: "usd", of: func(o *observed) *float64 { return o.Usage.CostUSD }},
	{Name: Seconds, Label: "Time", Kind: Cost, Unit: "seconds", of: func(o *observed) *float64 { return &o.Seconds }},
	{Name: Steps, Label: "Agent steps", Kind: Cost, Unit: "count", of: (*observed).agentSteps},
	{
		Name: AuditScore, Label: "Audit score", Kind: Quality, Unit: "points", of: func(o *observed) *float64 {
			return o.AuditScore
		},
	},
	{Name: "profile_accuracy", Label: "Profile accuracy", Kind: Quality, Unit: "share", of: (*observed).profileAccuracy},
	{Name: verdictPass, Label: "Passed its own review", Kind: Process, Unit: "share", of: (*observed).verdict},
	{
		Name: "input_tokens", Label: "Input tokens", Kind: Process, Unit: "tokens", of: func(o *observed) *float64 {
			return asFloat(o.Usage.Input)
		},
	},
	{
		Name: "output_tokens", Label: "Output tokens", Kind: Process, Unit: "tokens", of: func(o *observed) *float64 {
			return asFloat(o.Usage.Output)
		},
	},
	{
		Name: "thinking_tokens", Label: "Thinking tokens", Kind: Process, Unit: "tokens", of: func(o *observed) *float64 {
			return asFloat(o.Usage.Thinking)
		},
	},
	{
		Name: "cached_tokens", Label: "Cached tokens", Kind: Process, Unit: "tokens", of: func(o *observed) *float64 {
			return asFloat(o.Usage.Cached)
		},
	},
	{
		Name: "coordination_share", Label: "Tokens spent on coordination", Kind: Process, Unit: "share",
		of: func(o *observed) *float64 { return o.work.CoordinationShare },
	},
	{
		Name: "estimated_coordination_share", Label: "Estimated tokens spent on coordination", Kind: Process, Unit: "share",
		of: (*observed).estimatedCoordination,
	},
	{
		Name: "handoffs", Label: "Hand-offs", Kind: Process, Unit: "count", of: func(o *observed) *float64 {
			return asFloat(&o.work.Handoffs)
		},
	},
	{
		Name: "handoff_bytes", Label: "Size of a hand-off", Kind: Process, Unit: "bytes", of: func(o *observed) *float64 {
			return o.work.HandoffBytes
		},
	},
	{
		Name: "handoff_seconds", Label: "Delay of a hand-off", Kind: Process, Unit: "seconds",
		of: func(o *observed) *float64 { return o.work.HandoffSeconds },
	},
	{
		Name: "critical_findings", Label: "Critical findings", Kind: Process, Unit: "count",
		of: func(o *observed) *float64 {
			return o.findings("critical")
		},
	},
	{
		Name: "major_findings", Label: "Major findings", Kind: Process, Unit: "count", of: func(o *observed) *float64 {
			return o.findings("major")
		},
	},
	{
		Name: "minor_findings", Label: "Minor findings", Kind: Process, Unit: "count", of: func(o *observed) *float64 {
			return o.findings("minor")
		},
	},
	{
		Name: "seconds_to_finding", Label: "Time to a finding", Kind: Process, Unit: "seconds",
		of: func(o *observed) *float64 { return o.work.SecondsToFinding },
	},
	{
		Name: refutedShare, Label: "Findings that the audit refutes", Kind: Process, Unit: "share",
		of: func(o *observed) *float64 { return share(o.reviewed.Refuted, o.reviewed.Checkable) },
	},
	{
		Name: fallbacks, Label: "Fallbacks", Kind: Process, Unit: "count", of: func(o *observed) *float64 {
			return asFloat(&o.work.Fallbacks)
		},
	},
	{
		Name: "challenges", Label: "Challenges", Kind: Process, Unit: "count", of: func(o *observed) *float64 {
			return asFloat(&o.work.Challenges)
		},
	},
	{Name: "facts_set_aside", Label: "Facts set aside", Kind: Process, Unit: "count", of: (*observed).factsSetAside},
}

// measuresOf lists the built-in measures, then the user's own.
func measuresOf(design *experiment.Design) []Measure {
	measures := append([]Measure{}, builtIn...)
	for i := range measures {
		measures[i].LowerIsBetter = measures[i].Kind == Cost
	}
	for _, own := range design.Measures {
		kind := Quality
		if own.Kind == experiment.RuleMeasure {
			kind = Process
		}
		measures = append(measures,
			Measure{Name: own.Name, Label: own.Name, Kind: kind, Unit: "number", LowerIsBetter: own.LowerIsBetter, Own: true})
	}
	return measures
}

func asFloat[N int | int64](n *N) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
