package experiment

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
)

const (
	sampleSize = 100 // the most personas that an estimate walks

	assumedReplyTokens   = 300 // for an agent that the built-in planner cannot answer for
	assumedVerdictTokens = 100 // for a judge
)

// Estimate is what an experiment should take. Its routes and sizes are the
// built-in planner's; thinking, repairs and tool turns come on top.
type Estimate struct {
	Format string `json:"format"`
	Amount
	Personas  int           `json:"personas"`
	Runs      int           `json:"runs"`
	Pipelines []ArmEstimate `json:"pipelines" nullable:"false" doc:"Each as if it ran alone"`
	Judges    Amount        `json:"judges" doc:"At most, since equal plans are not judged; no part of the totals"`
	Unpriced  []string      `json:"unpriced" nullable:"false" doc:"The models whose price is not known"`
	Quotas    []Quota       `json:"quotas" nullable:"false"`
}

// ArmEstimate is one pipeline's.
type ArmEstimate struct {
	Name string `json:"name"`
	Amount
}

// Amount is some calls that have not been made.
type Amount struct {
	Calls        float64  `json:"calls"`
	InputTokens  float64  `json:"input_tokens"`
	OutputTokens float64  `json:"output_tokens"`
	TotalTokens  float64  `json:"total_tokens"`
	CostUSD      *float64 `json:"cost_usd"`
	CappedUSD    *float64 `json:"capped_usd" doc:"The cost if each of these calls used its whole output cap"`
}

// Quota says how long a provider's daily limit makes the experiment last.
type Quota struct {
	RequestsPerDay int `json:"requests_per_day"`
	Days           int `json:"days"`
}

// tally sums expected calls. An unknown cost is NaN, and so stays unknown.
type tally struct{ calls, input, output, cost, capped float64 }

func (t *tally) add(call orchestrator.PredictedCall, prices model.Prices) {
	costWith := func(outputTokens int) float64 {
		if usd := prices.Estimate(call.Model, int64(call.InputTokens), int64(outputTokens)); usd != nil {
			return *usd
		}
		return math.NaN()
	}
	t.calls++
	t.input += float64(call.InputTokens)
	t.output += float64(*call.OutputTokens)
	t.cost += costWith(*call.OutputTokens)
	t.capped += costWith(call.MaxTokens)
}

func (t tally) times(scale float64) Amount {
	a := Amount{
		Calls: math.Round(t.calls * scale), InputTokens: math.Round(t.input * scale),
		OutputTokens: math.Round(t.output * scale),
	}
	a.TotalTokens = a.InputTokens + a.OutputTokens
	if !math.IsNaN(t.cost) {
		a.CostUSD = new(t.cost * scale)
	}
	if !math.IsNaN(t.capped) {
		a.CappedUSD = new(t.capped * scale)
	}
	return a
}

// Estimate checks a spec and says what it should take. It makes no call, and stores nothing.
// Without a daily quota of requests, it gives the days for some usual ones.
func (r *Runner) Estimate(ctx context.Context, spec Spec, dailyQuota int) (*Estimate, error) {
	s, err := r.plan(ctx, spec)
	if err != nil {
		return nil, err
	}
	sample, count, err := sampleOf(s.settlingMeasures(spec))
	if err != nil {
		return nil, err
	}
	s.Personas = count
	return s.estimate(ctx, sample, dailyQuota)
}

// EstimateMeasures says what the judges among some more measures would take.
func (r *Runner) EstimateMeasures(ctx context.Context, id string, measures []Measure) (*Estimate, error) {
	found, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	s, err := r.reopen(ctx, found, Resumption{Measuring: Measuring{Measures: measures}})
	if err != nil {
		return nil, err
	}
	s.judges = slices.DeleteFunc(s.judges, func(j judge) bool {
		return !slices.ContainsFunc(measures, func(m Measure) bool { return m.Name == j.name })
	})
	sample := make([]persona.Persona, min(found.Personas, sampleSize))
	for i := range sample {
		if sample[i], err = r.store.ExperimentPersona(ctx, id, i*found.Personas/len(sample)); err != nil {
			return nil, err
		}
	}
	return s.estimate(ctx, sample, 0)
}

func sampleOf(personas iter.Seq2[persona.Persona, error]) (sample []persona.Persona, count int, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	for who, err := range personas {
		if err != nil {
			return nil, 0, err
		}
		if count++; count <= sampleSize {
			sample = append(sample, who)
		} else if i := random.IntN(count); i < sampleSize {
			sample[i] = who
		}
	}
	return sample, count, nil
}

// tallies sum the predicted calls of the personas in a sample.
type tallies struct {
	billed tally   // a call that arms share counts once
	alone  []tally // by arm
	judges tally
}

// predictBlock adds one persona's calls under every arm.
func (s *execution) predictBlock(ctx context.Context, who persona.Persona, sums *tallies) {
	sent := map[orchestrator.Fingerprint]bool{}
	var baseline orchestrator.Prediction
	for i, arm := range s.arms {
		prediction := arm.DryRun(ctx, who.Text, assumedReplyTokens)
		for _, call := range prediction.Calls {
			sums.alone[i].add(call, arm.Prices)
			if s.Independent || !sent[call.Identity] {
				sums.billed.add(call, arm.Prices)
			}
			sent[call.Identity] = true
		}
		if i == 0 {
			baseline = prediction
			continue
		}
		for _, j := range s.judges {
			for _, call := range j.pinned.DryRun(ctx, who.Text, assumedVerdictTokens).Calls {
				call.InputTokens += resultTokens(prediction) + resultTokens(baseline)
				for range 2 { // a judge sees the two results in both orders
					sums.judges.add(call, j.pinned.Prices)
				}
			}
		}
	}
}

func resultTokens(prediction orchestrator.Prediction) int {
	return cmp.Or(model.EstimateTokens(len(prediction.Result)), assumedReplyTokens)
}

// estimate scales the predicted calls of a sample up to the whole experiment.
func (s *execution) estimate(ctx context.Context, sample []persona.Persona, dailyQuota int) (*Estimate, error) {
	if err := s.checkSize(); err != nil {
		return nil, err
	}
	sums := tallies{alone: make([]tally, len(s.arms))}
	for _, who := range sample {
		s.predictBlock(ctx, who, &sums)
	}
	scale := float64(s.blocks()) / float64(len(sample))
	e := &Estimate{
		Format: "turnout.estimate/1", Amount: sums.billed.times(scale), Judges: sums.judges.times(scale),
		Personas: s.Personas, Runs: s.blocks() * len(s.arms), Unpriced: s.unpriced(),
	}
	for i, arm := range s.Arms {
		e.Pipelines = append(e.Pipelines, ArmEstimate{arm.Name, sums.alone[i].times(scale)})
	}
	quotas := []int{250, 1000, 10_000}
	if dailyQuota > 0 {
		quotas = []int{dailyQuota}
	}
	for _, quota := range quotas {
		e.Quotas = append(e.Quotas, Quota{quota, int(math.Ceil((e.Calls + e.Judges.Calls) / float64(quota)))})
	}
	return e, ctx.Err()
}

func (s *execution) unpriced() []string {
	names := []string{}
	for _, pinned := range s.pinned() {
		for _, name := range pinned.Models {
			if _, known := pinned.Prices.Of(name); !known && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
