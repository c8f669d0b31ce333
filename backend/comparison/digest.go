package comparison

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"

	"turnout/backend/experiment"
	"turnout/backend/finance/toolbox"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Digest is all that a comparison needs of one run. Its keys are short, since
// a comparison decodes tens of thousands.
type Digest struct {
	Version string     `json:"version"` // 0.1.0 wrote none
	Values  []*float64 `json:"v"`       // in the order of builtIn
	// Route has each step that did work, once for each time, sorted. Routers are left out: they only choose it.
	Route        []string   `json:"r"`
	Work         uint32     `json:"w"` // a checksum of the calls along the route, and the sizes of computed steps
	Decisions    []decision `json:"d,omitempty"`
	Agents       []part     `json:"a"`
	Models       []part     `json:"m,omitempty"`
	Routers      part       `json:"o,omitzero"`
	Findings     Findings   `json:"f,omitzero"`
	Skipped      bool       `json:"s,omitempty"`
	ComputedPlan bool       `json:"c,omitempty"`
	OwnProfile   bool       `json:"p,omitempty"`
	CutSuspected bool       `json:"x,omitempty"`
	AuditVersion int        `json:"u,omitempty"` // 0 for a run with no audit
	Upgraded     bool       `json:"g,omitempty"` // another version than its pin's finished it
}

// digestRevision rises when the same run would get another digest, as when a formula is mended.
const digestRevision = 2

// DigestVersion marks the digests that this program makes. Any other is made again from its run.
// It holds a checksum of the measures' names, so that adding or moving one cannot misplace a stored value.
var DigestVersion = func() string {
	names := crc32.NewIEEE()
	for _, measure := range builtIn {
		fmt.Fprintln(names, measure.Name)
	}
	return fmt.Sprintf("%d-%08x", digestRevision, names.Sum32())
}()

// What became of a rule.
const (
	held    = 'y'
	notHeld = 'n'
	unknown = '?'
)

// decision is one step's skip_if rules. In a loop, a rule that held in any round counts as held.
type decision struct {
	Step    string             `json:"s"`
	Rules   string             `json:"r"`           // a letter for each
	Numbers map[string]float64 `json:"n,omitempty"` // that the rules read, by expression
}

// part is what one agent or one model version took.
type part struct {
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
	NoTokens  bool    `json:"nt,omitempty"` // a term of the sum is unknown
	NoCost    bool    `json:"nu,omitempty"`
}

func (p *part) add(other part) {
	p.Called, p.Succeeded, p.Skipped = p.Called+other.Called, p.Succeeded+other.Succeeded, p.Skipped+other.Skipped
	p.Fallbacks, p.Calls, p.Tokens = p.Fallbacks+other.Fallbacks, p.Calls+other.Calls, p.Tokens+other.Tokens
	p.Estimated, p.CostUSD, p.Seconds = p.Estimated+other.Estimated, p.CostUSD+other.CostUSD, p.Seconds+other.Seconds
	p.NoTokens, p.NoCost = p.NoTokens || other.NoTokens, p.NoCost || other.NoCost
}

// addPart adds to the part of the same name and version, or else starts one.
func addPart(parts []part, p part) []part {
	for i := range parts {
		if parts[i].Name == p.Name && parts[i].Served == p.Served {
			parts[i].add(p)
			return parts
		}
	}
	return append(parts, p)
}

func callPart(call *model.Call) part {
	usage := call.Usage
	return part{
		Calls: usage.Calls, Seconds: call.Seconds,
		Tokens: *cmp.Or(usage.Total, new(int64)), NoTokens: usage.Total == nil,
		CostUSD: *cmp.Or(usage.CostUSD, new(float64)), NoCost: usage.CostUSD == nil,
	}
}

// DigestOf returns nil for a run that no comparison measures.
func DigestOf(r *run.Run) *Digest {
	if r.Experiment == "" || !experiment.Measurable(r) {
		return nil
	}
	o := observe(r)
	d := &Digest{
		Version: DigestVersion, Upgraded: r.ResumedBy != "",
		Values: make([]*float64, len(builtIn)), Findings: o.reviewed, Skipped: len(r.Skipped) > 0,
		ComputedPlan: o.author >= 0 && r.Steps[o.author].Computed,
		OwnProfile:   r.Audit != nil && toolbox.ReadAudit(r.Audit.JSON).Against == toolbox.AgainstOwnProfile,
		CutSuspected: r.SuspectedCuts() != nil,
	}
	if r.Audit != nil {
		d.AuditVersion = cmp.Or(r.Audit.Version, 1)
	}
	for i, measure := range builtIn {
		d.Values[i] = measure.of(o)
	}
	for _, a := range o.work.Agents {
		d.Agents = append(d.Agents,
			part{Name: a.Agent, Called: a.Called, Succeeded: a.Succeeded, Skipped: a.Skipped, Fallbacks: a.Fallbacks})
	}
	agents := map[string]*orchestrator.Span{}
	for i := range r.Steps {
		span := &r.Steps[i]
		if span.Kind == pipeline.AgentStep {
			agents[span.ID] = span
			d.spend(span, part{Estimated: span.EstimatedTokens})
		}
		if span.Call != nil {
			d.addCall(agents[span.Parent], span)
		}
		if works(span) {
			d.Route = append(d.Route, span.Name)
		}
		if works(span) && span.Computed {
			d.Work = crc32.Update(d.Work, crc32.IEEETable, strconv.AppendInt(nil, int64(span.EstimatedTokens), 10))
		}
		if span.Decision != nil && len(span.Decision.Rules) > 0 {
			d.addDecision(span.Name, span.Decision.Rules)
		}
	}
	slices.Sort(d.Route)
	return d
}

func works(span *orchestrator.Span) bool {
	return pipeline.IsLeaf(span.Kind) && span.Role != orchestrator.Routing && span.Status != orchestrator.Skipped &&
		span.Status != orchestrator.NotReached
}

func (d *Digest) spend(agent *orchestrator.Span, spent part) {
	if agent.Role == orchestrator.Routing {
		d.Routers.add(spent)
	}
	spent.Name = cmp.Or(agent.Agent, agent.Name)
	d.Agents = addPart(d.Agents, spent)
}

func (d *Digest) addCall(agent, span *orchestrator.Span) {
	spent := callPart(span.Call)
	if agent != nil {
		d.spend(agent, spent)
	}
	if agent == nil || agent.Role != orchestrator.Routing {
		d.Work = crc32.Update(d.Work, crc32.IEEETable, []byte(span.Call.Key))
	}
	spent.Name, spent.Called = span.Model, 1
	if span.Call.Reply != nil {
		spent.Served = span.Call.Reply.Served
	}
	if span.Call.Failure == nil {
		spent.Succeeded = 1
	}
	d.Models = addPart(d.Models, spent)
}

func (d *Digest) decision(step string) *decision {
	for i := range d.Decisions {
		if d.Decisions[i].Step == step {
			return &d.Decisions[i]
		}
	}
	return nil
}

func (d *Digest) addDecision(step string, rules []orchestrator.Rule) {
	made := d.decision(step)
	if made == nil {
		d.Decisions = append(d.Decisions, decision{Step: step, Numbers: map[string]float64{}})
		made = &d.Decisions[len(d.Decisions)-1]
	}
	letters := make([]byte, len(rules))
	for i, rule := range rules {
		switch {
		case made.outcome(i) == held, rule.Held != nil && *rule.Held:
			letters[i] = held
		case rule.Held == nil:
			letters[i] = unknown
		default:
			letters[i] = notHeld
		}
		maps.Insert(made.Numbers, numbersRead(rule))
	}
	made.Rules = string(letters)
}

// outcome is 0 for a rule that was not evaluated.
func (d *decision) outcome(rule int) byte {
	if d == nil || rule >= len(d.Rules) {
		return 0
	}
	return d.Rules[rule]
}
