package measure

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"slices"
	"strconv"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// digestRevision must be raised whenever the same run would get another digest, as when a formula is corrected.
const digestRevision = 7

// Digest is all that a comparison needs of one run. It is stored beside the run.
// Its JSON keys are short, because a comparison decodes tens of thousands of digests.
type Digest struct {
	Version string     `json:"version"` // 0.1.0 wrote none
	Values  []*float64 `json:"v"`       // in the order of the table
	// Route names each step that did work, once for each time, sorted. Routers only choose a route, and are not in it.
	Route []string `json:"r"`
	// Work is a checksum of the calls along the route, and of the sizes of computed steps.
	Work           uint32          `json:"w"`
	Decisions      []Decision      `json:"d,omitempty"`
	Agents         []Tally         `json:"a"`
	Models         []Tally         `json:"m,omitempty"`
	Routers        Tally           `json:"o,omitzero"`
	Findings       CheckedFindings `json:"f,omitzero"`
	Skipped        bool            `json:"s,omitempty"`
	ComputedResult bool            `json:"c,omitempty"` // code made the audited result, and no model
	OwnFacts       bool            `json:"p,omitempty"` // see run.AuditReading
	CutSuspected   bool            `json:"x,omitempty"`
	AuditVersion   int             `json:"u,omitempty"` // 0 for a run with no audit
	Upgraded       bool            `json:"g,omitempty"` // it was finished by another version of Turnout than its pin's
	Flex           bool            `json:"q,omitempty"` // its times show a provider's queue, so they are left unknown
	Warnings       []string        `json:"y,omitempty"` // those of its calls, each once
	// Unanswered says that an attempt got no reply and may have been billed, which no value includes.
	Unanswered bool `json:"n,omitempty"`
	// Judged is a checksum of the result as a judge sees it. Results with the same one tie without a call.
	Judged uint64 `json:"j,omitempty"`
	// Replaced is the usage of the calls that a retry replaced, which no value includes.
	Replaced *model.Usage `json:"e,omitempty"`

	RouteUnknown bool `json:"ru,omitempty"` // it was made elsewhere, and came without routing decisions
	RescoredFrom int  `json:"rf,omitempty"` // the version of the audit that scored it first, if it was rescored
}

// Measurable reports whether a run's result is final: it succeeded, or only its last approval is open.
func Measurable(r *run.Run) bool {
	return r.Status == run.Succeeded || r.Status == run.Waiting && r.Unapproved
}

// Digest measures a run. It returns nil for a run that no comparison uses. Of a failed run, a comparison uses the cost,
// also while its retry is running or stopped.
func (t *Table) Digest(r *run.Run) *Digest {
	inRetry := r.Retried > 0 && (r.Status == run.Running || r.Status.Unfinished())
	if r.Experiment == "" || !Measurable(r) && r.Status != run.Failed && !inRetry {
		return nil
	}
	if r.Audit != nil && r.Setting == nil {
		return placeholder(r)
	}
	o := t.observe(r)
	d := &Digest{
		Version: t.version, Values: make([]*float64, len(t.rows)), Findings: o.findings, Skipped: len(r.Skipped) > 0,
		ComputedResult: o.audit.Author >= 0 && r.Steps[o.audit.Author].Computed, OwnFacts: o.audit.OwnFacts,
		CutSuspected: r.SuspectedCuts() != nil, Upgraded: r.ResumedBy != "", Flex: r.UsedFlex(),
	}
	if r.Audit != nil {
		d.AuditVersion = cmp.Or(r.Audit.Version, 1)
	}
	for i, row := range t.rows {
		if !d.Flex || row.unit != "seconds" {
			d.Values[i] = row.of(o)
		}
	}
	if len(r.EarlierScores) > 0 {
		d.RescoredFrom = r.EarlierScores[0].Version
	}
	d.Judged = checksumWithout(r.Result, t.domain.Schemas()[r.ResultSchema].HiddenFromJudges)
	if r.MadeElsewhere {
		d.addReported(r)
		return d
	}
	for _, a := range o.teamwork.Agents {
		d.Agents = append(d.Agents,
			Tally{Name: a.Agent, Called: a.Called, Succeeded: a.Succeeded, Skipped: a.Skipped, Fallbacks: a.Fallbacks})
	}
	d.addSpans(r.Steps)
	for i, span := range r.Steps {
		if span.Decision != nil && len(span.Decision.Rules) > 0 {
			d.addDecision(span.Name, span.Decision.Rules, t.routeByKnownFacts(r, i))
		}
	}
	for _, call := range r.Replaced {
		d.Replaced = new(cmp.Or(d.Replaced, new(model.NoUsage())).Plus(call.Usage))
	}
	return d
}

// placeholder stands in for the digest of a run that no comparison reads yet, such as one of a batch. No table has its
// version, so the run is measured when a comparison first reads it. It holds only what shows that a run has changed.
func placeholder(r *run.Run) *Digest {
	var spans Digest
	spans.addSpans(r.Steps)
	return &Digest{Version: "unmeasured", Route: spans.Route, Work: spans.Work, Judged: checksumWithout(r.Result, nil)}
}

// checksumWithout hashes a result without some of its fields. The order of the others then plays no part.
func checksumWithout(result json.RawMessage, hidden []string) (sum uint64) {
	fields := codec.RawObject{{Value: result}}
	if hidden != nil {
		fields, _ = codec.ParseObject(result)
	}
	for _, field := range fields {
		if !slices.Contains(hidden, field.Name) {
			sum += uint64(crc32.Update(crc32.ChecksumIEEE([]byte(field.Name)), crc32.IEEETable, field.Value))
		}
	}
	return sum
}

func (d *Digest) addSpans(spans []orchestrator.Span) {
	agents := map[string]*orchestrator.Span{}
	for i := range spans {
		span := &spans[i]
		if span.Kind == pipeline.AgentStep {
			agents[span.ID] = span
			d.charge(span, Tally{Estimated: span.EstimatedTokens})
		}
		if span.Call != nil {
			d.addCall(agents[span.Parent], span)
		}
		if isOnRoute(span) {
			d.Route = append(d.Route, span.Name)
		}
		if isOnRoute(span) && span.Computed {
			d.addWork(strconv.Itoa(span.EstimatedTokens))
		}
	}
	slices.Sort(d.Route)
}

func isOnRoute(span *orchestrator.Span) bool {
	wasCalled := span.Status != orchestrator.Skipped && span.Status != orchestrator.NotReached
	return pipeline.IsLeaf(span.Kind) && wasCalled && span.Role != orchestrator.Routing
}

func (d *Digest) addWork(text string) { d.Work = crc32.Update(d.Work, crc32.IEEETable, []byte(text)) }

// charge adds to an agent's tally, and to the routers' if the agent is one.
func (d *Digest) charge(agent *orchestrator.Span, spent Tally) {
	if agent.Role == orchestrator.Routing {
		d.Routers.add(spent)
	}
	spent.Name = cmp.Or(agent.Agent, agent.Name)
	d.Agents = AddTally(d.Agents, spent)
}

func (d *Digest) addCall(agent, span *orchestrator.Span) {
	spent := tallyOf(span.Call)
	if agent != nil {
		d.charge(agent, spent)
	}
	if agent == nil || agent.Role != orchestrator.Routing {
		d.addWork(span.Call.Key)
	}
	spent.Name, spent.Called = span.Model, 1
	if span.Call.Reply != nil {
		spent.Served = span.Call.Reply.Served
		spent.countSchema(span.Call)
	}
	if span.Call.Failure == nil {
		spent.Succeeded = 1
	}
	d.Models = AddTally(d.Models, spent)
	d.Unanswered = d.Unanswered || span.Call.UnknownAttempts() > 0
	for _, warning := range span.Call.Warnings {
		if !slices.Contains(d.Warnings, warning) {
			d.Warnings = append(d.Warnings, warning)
		}
	}
}

// Tally sums up what one agent, or one version of a model, did and cost.
type Tally struct {
	Name      string  `json:"n,omitempty"`
	Served    string  `json:"v,omitempty"`
	Called    int     `json:"c,omitempty"`
	Succeeded int     `json:"k,omitempty"`
	Skipped   int     `json:"s,omitempty"`
	Fallbacks int     `json:"f,omitempty"`
	Calls     int     `json:"l,omitempty"`
	Tokens    int64   `json:"t,omitempty"`
	Estimated int     `json:"e,omitempty"`
	CostUSD   float64 `json:"u,omitempty"`
	Seconds   float64 `json:"z,omitempty"`
	NoTokens  bool    `json:"nt,omitempty"` // the tokens of some call are unknown, and so is their sum
	NoCost    bool    `json:"nu,omitempty"`
	// Enforced and InPrompt count a model's calls by the form of their schema.
	Enforced int `json:"x,omitempty"`
	InPrompt int `json:"p,omitempty"`
	// OnFlex counts the calls that the flex tier's price made cheaper, by FlexSavedUSD in all.
	OnFlex       int     `json:"q,omitempty"`
	FlexSavedUSD float64 `json:"w,omitempty"`
}

func (t *Tally) countSchema(call *model.Call) {
	if call.Form.Schema != "" {
		t.InPrompt++
	} else if call.Request != nil && len(call.Request.Schema) > 0 && !call.Form.ToolsAlone {
		t.Enforced++
	}
}

func tallyOf(call *model.Call) Tally {
	usage, onFlex := call.Usage, 0
	if call.FlexSavedUSD > 0 {
		onFlex = 1
	}
	return Tally{
		OnFlex: onFlex, FlexSavedUSD: call.FlexSavedUSD,
		Calls: usage.Calls, Seconds: call.Seconds,
		Tokens: *cmp.Or(usage.Total, new(int64)), NoTokens: usage.Total == nil,
		CostUSD: *cmp.Or(usage.CostUSD, new(float64)), NoCost: usage.CostUSD == nil,
	}
}

func (t *Tally) add(other Tally) {
	t.Called += other.Called
	t.Succeeded += other.Succeeded
	t.Skipped += other.Skipped
	t.Fallbacks += other.Fallbacks
	t.Calls += other.Calls
	t.Enforced += other.Enforced
	t.InPrompt += other.InPrompt
	t.Tokens += other.Tokens
	t.Estimated += other.Estimated
	t.CostUSD += other.CostUSD
	t.OnFlex += other.OnFlex
	t.FlexSavedUSD += other.FlexSavedUSD
	t.Seconds += other.Seconds
	t.NoTokens = t.NoTokens || other.NoTokens
	t.NoCost = t.NoCost || other.NoCost
}

// AddTally adds a tally to the one with the same name and version, or appends it if there is none.
func AddTally(tallies []Tally, added Tally) []Tally {
	for i := range tallies {
		if tallies[i].Name == added.Name && tallies[i].Served == added.Served {
			tallies[i].add(added)
			return tallies
		}
	}
	return append(tallies, added)
}
