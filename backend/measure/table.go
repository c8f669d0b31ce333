package measure

import (
	"fmt"
	"hash/crc32"
	"slices"

	"turnout/backend/run"
)

// The measures that other packages refer to.
const (
	Calls           = "calls"
	TotalTokens     = "total_tokens"
	EstimatedTokens = "estimated_tokens"
	CostUSD         = "cost_usd"
	Seconds         = "seconds"
	Steps           = "steps"
	Fallbacks       = "fallbacks"
	// AuditScore is the name under which a domain gives the score of its audit.
	AuditScore = "audit_score"
)

// row is one measure of the table.
type row struct {
	name, label, kind, unit string
	formula                 func(*observed) *float64 // nil is unknown
	traits
}

// traits are what only some rows have.
type traits struct {
	bounds        *Range // a measure of quality needs them for the test of no worse
	lowerIsBetter bool   // for a measure of quality; with costs that goes without saying
	zeroMatters   bool   // it is shown even if it is 0 in every run, as a measure of quality always is
	needsAudit    bool   // only a run with an audit has it
	anyVersion    bool   // it needs an audit, but does not depend on its version
	reported      bool   // it needs no trace, so a run that was made elsewhere can have it too
}

// rows are the built-in measures, in the order of tables and of a digest's values. A new row reaches stored
// runs by itself. A changed formula reaches them only if digestRevision is raised.
var rows = []row{
	{Calls, "Model calls", Cost, "count", calls, traits{reported: true}},
	{TotalTokens, "Tokens", Cost, "tokens", totalTokens, traits{reported: true}},
	{EstimatedTokens, "Estimated tokens", Cost, "tokens", estimatedTokens, traits{}},
	{CostUSD, "Cost", Cost, "usd", costUSD, traits{reported: true}},
	{Seconds, "Time", Cost, "seconds", seconds, traits{reported: true}},
	{Steps, "Agent steps", Cost, "count", agentSteps, traits{}},
	{"verdict_pass", "Passed its own review", Process, "share", lastVerdict, traits{zeroMatters: true}},
	{"input_tokens", "Input tokens", Process, "tokens", inputTokens, traits{reported: true}},
	{"output_tokens", "Output tokens", Process, "tokens", outputTokens, traits{reported: true}},
	{"thinking_tokens", "Thinking tokens", Process, "tokens", thinkingTokens, traits{reported: true}},
	{"cached_tokens", "Cached tokens", Process, "tokens", cachedTokens, traits{reported: true}},
	{"coordination_share", "Tokens spent on coordination", Process, "share", coordinationShare, traits{}},
	{
		"estimated_coordination_share", "Estimated tokens spent on coordination", Process, "share",
		estimatedCoordinationShare, traits{},
	},
	{"handoffs", "Hand-offs", Process, "count", handoffs, traits{}},
	{"handoff_bytes", "Size of a hand-off", Process, "bytes", handoffBytes, traits{}},
	{"handoff_seconds", "Delay of a hand-off", Process, "seconds", handoffSeconds, traits{}},
	{"critical_findings", "Critical findings", Process, "count", findingsOf("critical"), traits{}},
	{"major_findings", "Major findings", Process, "count", findingsOf("major"), traits{}},
	{"minor_findings", "Minor findings", Process, "count", findingsOf("minor"), traits{}},
	{"seconds_to_finding", "Time to a finding", Process, "seconds", secondsToFinding, traits{}},
	{
		"refuted_share", "Findings that the audit refutes", Process, "share",
		refutedShare, traits{zeroMatters: true, needsAudit: true},
	},
	{Fallbacks, "Fallbacks", Process, "count", fallbacks, traits{}},
	{"challenges", "Challenges", Process, "count", challenges, traits{}},
}

// Table is the built-in measures together with those of a domain.
type Table struct {
	domain  run.Domain
	rows    []row
	version string
}

// NewTable puts each of a domain's measures after the measure that it names, or else at the end.
func NewTable(domain run.Domain) *Table {
	t := &Table{domain: domain, rows: slices.Clone(rows)}
	for _, m := range domain.Measures() {
		added := row{
			m.Name, m.Label, m.Kind, m.Unit, func(o *observed) *float64 { return o.audit.Values[m.Name] },
			traits{needsAudit: true, anyVersion: m.AnyVersion},
		}
		if m.Low < m.High {
			added.bounds = &Range{m.Low, m.High}
		}
		at := len(t.rows)
		if before := t.Position(m.After); before >= 0 {
			at = before + 1
		}
		t.rows = slices.Insert(t.rows, at, added)
	}
	names := crc32.NewIEEE()
	for _, r := range t.rows {
		fmt.Fprintln(names, r.name)
	}
	t.version = fmt.Sprintf("%d-%08x", digestRevision, names.Sum32())
	return t
}

// Version marks the digests that this table makes. A digest of any other version must be made again from its run.
// The version holds a checksum of the measures' names, so adding or moving a row cannot misplace a stored value.
func (t *Table) Version() string { return t.version }

// Position returns the index of a measure among a digest's values, or -1 if the table has no such measure.
func (t *Table) Position(name string) int {
	return slices.IndexFunc(t.rows, func(r row) bool { return r.name == name })
}

// Measures describes the measures that runs can have. Those that need an audit are left out, unless
// one of the given result schemas is audited.
func (t *Table) Measures(resultSchemas ...string) []Measure {
	audited := slices.ContainsFunc(t.domain.AuditFormat().Schemas, func(schema string) bool {
		return slices.Contains(resultSchemas, schema)
	})
	var measures []Measure
	for _, r := range t.rows {
		if audited || !r.needsAudit {
			measures = append(measures, Measure{
				Name: r.name, Label: r.label, Kind: r.kind, Unit: r.unit, Range: r.bounds,
				LowerIsBetter: r.kind == Cost || r.lowerIsBetter,
			})
		}
	}
	return measures
}

// AuditedSchemas names the schemas of the results that the domain audits.
func (t *Table) AuditedSchemas() []string { return t.domain.AuditFormat().Schemas }

// FromAudit reports whether a built-in measure depends on the version of the audit that scored a run.
func (t *Table) FromAudit(name string) bool {
	r := t.rows[t.Position(name)]
	return r.needsAudit && !r.anyVersion
}

// ZeroMatters reports whether a built-in measure is worth showing when it is 0 in every run.
// That no call was made is nothing to report, but a score of 0 is.
func (t *Table) ZeroMatters(name string) bool {
	r := t.rows[t.Position(name)]
	return r.zeroMatters || r.kind == Quality
}
