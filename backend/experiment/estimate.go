package experiment

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/run"
)

const (
	sampleSize = 100 // the most personas that an estimate walks

	assumedReplyTokens   = 300 // for an agent that the built-in planner cannot answer for
	assumedVerdictTokens = 100 // for a judge

	assumedChecklistTokens = 200 // for a checklist that a model writes
	assumedMarksTokens     = 300
)

// Estimate is what an experiment is expected to take. It assumes the routes and the reply sizes of the built-in
// planner, and leaves out a model's thinking, repairs and tool turns.
type Estimate struct {
	Format string `json:"format"`
	Amount
	Personas  int           `json:"personas"`
	Runs      int           `json:"runs"`
	Pipelines []ArmEstimate `json:"pipelines" nullable:"false" doc:"The estimate for each pipeline, as if it shared no calls with the others"`
	Judges    Amount        `json:"judges" doc:"The most that the judges, the checklist and the reading of free text can take; equal results are judged once at most. This is not included in the totals"`
	Tier      model.Tier    `json:"tier" enum:"standard,flex" doc:"The tier that the costs are for"`
	Tiers     *TierCosts    `json:"tiers,omitempty" doc:"Absent unless the costs are known, and the flex tier would lower them"`
	Unpriced  []string      `json:"unpriced" nullable:"false" doc:"The models whose price is not known"`
	Quotas    []Quota       `json:"quotas" nullable:"false"`

	Qualities []measure.Measure `json:"qualities" nullable:"false" doc:"The measures of quality that the experiment would have"`
	TooFew    string            `json:"too_few,omitempty" doc:"A warning, if a rule is to be found and the personas are too few to prove one"`
}

// TierCosts are the whole cost, with the judges', on each tier.
type TierCosts struct {
	StandardUSD float64 `json:"standard_usd"`
	FlexUSD     float64 `json:"flex_usd"`
}

// ArmEstimate is the estimate for one arm.
type ArmEstimate struct {
	Name string `json:"name"`
	Amount
	DearUncounted bool `json:"dear_uncounted,omitempty" doc:"It has a dear model, and a dry run cannot foresee how often its rules call that"`
}

// Quota says how many days the experiment takes under a provider's daily limit of requests.
type Quota struct {
	RequestsPerDay int `json:"requests_per_day"`
	Days           int `json:"days"`
}

// Estimate checks a spec and predicts what it would take. It makes no call and stores nothing. If dailyQuota is 0, it
// gives the days for some common quotas.
func (r *Runner) Estimate(ctx context.Context, spec Spec, dailyQuota int) (*Estimate, error) {
	x, err := r.plan(ctx, spec)
	if err != nil {
		return nil, err
	}
	sample, count, err := sampleOf(x.personasThenSettle(spec))
	if err != nil {
		return nil, err
	}
	x.Personas = count
	return x.estimate(ctx, sample, dailyQuota)
}

// EstimateMeasures predicts what it would take to add some measures to an experiment. Only judges make calls.
func (r *Runner) EstimateMeasures(ctx context.Context, id string, change Resumption) (*Estimate, error) {
	found, err := r.store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	x, err := r.reopen(ctx, found, Resumption{Measuring: change.Measuring, Tier: change.Tier})
	if err != nil {
		return nil, err
	}
	x.judges = slices.DeleteFunc(x.judges, func(j judge) bool { return !slices.Contains(x.added, j.name) })
	if !slices.Contains(x.added, ChecklistMeasure) {
		x.marker = nil
	}
	if !slices.Contains(x.added, ReadingMeasure) {
		x.reader = nil
	}
	sample, sums := min(found.Personas, sampleSize), x.newTotals()
	for i := range sample {
		if err := x.predictStoredBlock(ctx, i*found.Personas/sample, &sums); err != nil {
			return nil, err
		}
	}
	return x.scaleUp(sums, sample, 0), ctx.Err()
}

// predictStoredBlock adds the calls for a persona of a stored experiment. It goes by the sizes of the real results.
func (x *execution) predictStoredBlock(ctx context.Context, position int, sums *sampleTotals) error {
	found, err := x.store.ExperimentPersonas(ctx, x.ID, []int{position})
	who, present := found[position]
	if !present { // it was deleted from a batch
		return err
	}
	sizes := x.predictRuns(ctx, who, sums)
	for arm := range sizes {
		r, err := x.store.Run(ctx, x.runID(position*x.Repeats, arm))
		if err != nil && fault.CodeOf(err) != fault.NotFound {
			return err
		}
		if err == nil && r.Result != nil {
			sizes[arm] = model.EstimateTokens(len(r.Result))
		}
	}
	x.predictJudges(ctx, who, sizes, sums)
	return nil
}

// sampleOf counts the personas, and keeps a seeded random sample of them (reservoir sampling).
func sampleOf(personas iter.Seq2[persona.Persona, error]) (sample []persona.Persona, count int, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	for who, err := range personas {
		if err != nil {
			return nil, 0, err
		}
		count++
		if count <= sampleSize {
			sample = append(sample, who)
		} else if i := random.IntN(count); i < sampleSize {
			sample[i] = who
		}
	}
	return sample, count, nil
}

// sampleTotals sum the predicted calls of the personas in a sample.
type sampleTotals struct {
	billed callTotals   // a call that arms share counts once
	alone  []callTotals // by arm
	judges callTotals

	// These say what an extension need not pay for: the runs of the first arms, and the personas' checklists.
	finishedArms  int
	hasChecklists bool
}

func (x *execution) newTotals() sampleTotals {
	return sampleTotals{alone: make([]callTotals, len(x.arms))}
}

func (s *sampleTotals) addScaled(other sampleTotals, scale float64) {
	s.billed.addScaled(other.billed, scale)
	s.judges.addScaled(other.judges, scale)
	for arm := range s.alone {
		s.alone[arm].addScaled(other.alone[arm], scale)
	}
}

// predictRuns adds one persona's calls under every arm, and returns the size of each arm's result in tokens.
func (x *execution) predictRuns(ctx context.Context, who persona.Persona, sums *sampleTotals) (sizes []int) {
	sent := map[orchestrator.Fingerprint]bool{}
	for i, arm := range x.arms {
		prediction := arm.DryRun(ctx, who.Text, assumedReplyTokens)
		for _, call := range prediction.Calls {
			isShared := !x.Independent && sent[call.Identity]
			sent[call.Identity] = true
			if i < sums.finishedArms {
				continue
			}
			sums.alone[i].add(call, arm.Prices)
			if !isShared {
				sums.billed.add(call, arm.Prices)
			}
		}
		sizes = append(sizes, cmp.Or(model.EstimateTokens(len(prediction.Result)), assumedReplyTokens))
	}
	return sizes
}

// predictJudges adds the calls that measure one persona's results.
func (x *execution) predictJudges(ctx context.Context, who persona.Persona, sizes []int, sums *sampleTotals) {
	const orders = 2 // in which a judge sees two results
	checklistTokens := x.predictChecklist(ctx, who, sums)
	for arm := sums.finishedArms; arm < len(sizes); arm++ {
		size := sizes[arm]
		if x.marker != nil {
			sums.addJudge(ctx, x.marker.marks, who.Text, checklistTokens+size, assumedMarksTokens, 1)
		}
		if x.reader != nil && x.needsReading(x.arms[arm].Pipeline.ResultSchema) {
			sums.addJudge(ctx, x.reader, "", size, 2*size, 1) // the reply has the text's words, and its figures again
		}
		for _, j := range x.judges {
			if arm > 0 {
				sums.addJudge(ctx, j.pinned, who.Text, size+sizes[0], assumedVerdictTokens, orders)
			}
		}
	}
}

// predictChecklist adds the call that writes a persona's checklist, and returns the checklist's size in tokens.
func (x *execution) predictChecklist(ctx context.Context, who persona.Persona, sums *sampleTotals) int {
	if x.marker == nil {
		return 0
	}
	if items, _ := broughtChecklist(who); items != nil { // one that cannot be read was refused before
		written, _ := codec.Marshal(x.caseFor(persona.Persona{}, items, nil)) // texts always encode
		return model.EstimateTokens(len(written))
	}
	if !sums.hasChecklists {
		sums.addJudge(ctx, x.marker.writes, who.Text, 0, assumedChecklistTokens, 1/float64(x.Repeats))
	}
	return assumedChecklistTokens
}

// addJudge adds the call of a model that measures, as often as a block makes it. It reads a text, and more tokens.
func (s *sampleTotals) addJudge(ctx context.Context, pinned *run.Pinned, text string, more, reply int, times float64) {
	var one callTotals
	for _, call := range pinned.DryRun(ctx, text, reply).Calls {
		call.InputTokens += more
		one.add(call, pinned.Prices)
	}
	s.judges.addScaled(one, times)
}

// estimate predicts the calls of a new experiment from a sample of its personas.
func (x *execution) estimate(ctx context.Context, sample []persona.Persona, dailyQuota int) (*Estimate, error) {
	if err := x.checkSize(); err != nil {
		return nil, err
	}
	sums := x.newTotals()
	for _, who := range sample {
		x.predictJudges(ctx, who, x.predictRuns(ctx, who, &sums), &sums)
	}
	return x.scaleUp(sums, len(sample), dailyQuota), ctx.Err()
}

// scaleUp turns the totals of a sample into those of the whole experiment.
func (x *execution) scaleUp(sums sampleTotals, sampled, dailyQuota int) *Estimate {
	whole := x.newTotals()
	whole.addScaled(sums, float64(x.blocks())/float64(sampled))
	return x.estimateOf(whole, x.Personas, x.Size().runs(), dailyQuota)
}

// estimateOf describes the totals of all the runs that are to be made.
func (x *execution) estimateOf(sums sampleTotals, personas, runs, dailyQuota int) *Estimate {
	e := &Estimate{
		Format: "turnout.estimate/1", Amount: sums.billed.amount(x.Tier), Judges: sums.judges.amount(x.Tier),
		Personas: personas, Runs: runs, Unpriced: x.unpriced(), Tier: cmp.Or(x.Tier, model.Standard),
	}
	e.Qualities = slices.DeleteFunc(x.allMeasures(), func(m measure.Measure) bool { return m.Kind != measure.Quality })
	e.TooFew = x.tooFewToTune()
	all := sums.billed
	all.addScaled(sums.judges, 1)
	if all.flex.expected < all.standard.expected {
		e.Tiers = &TierCosts{all.standard.expected, all.flex.expected}
	}
	for i, arm := range x.Arms {
		e.Pipelines = append(e.Pipelines, ArmEstimate{arm.Name, sums.alone[i].amount(x.Tier), x.mayUndercountDearModel(i)})
	}
	quotas := []int{250, 1000, 10_000}
	if dailyQuota > 0 {
		quotas = []int{dailyQuota}
	}
	for _, quota := range quotas {
		days := math.Ceil((e.Calls + e.Judges.Calls) / float64(quota))
		e.Quotas = append(e.Quotas, Quota{RequestsPerDay: quota, Days: int(days)})
	}
	return e
}

// unpriced names the models whose price is not known.
func (x *execution) unpriced() []string {
	names := []string{}
	for _, pinned := range x.pinned() {
		for _, name := range pinned.Models {
			if _, known := pinned.Prices.Of(name); !known && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// mayUndercountDearModel reports whether an arm may call its dear model more often than a dry run does. A tuning's own
// step is called always or never, so a dry run counts that rightly.
func (x *execution) mayUndercountDearModel(arm int) bool {
	cheap, dear := model.SplitPair(x.Arms[arm].Model)
	for step := range x.arms[arm].Pipeline.All() {
		isTuned := x.IsTuning() && arm < 2 && step.Name == x.Tuning.Step
		if dear != cheap && step.TakesDearModel() && (!isTuned || len(step.Agent.Models) > 1) {
			return true
		}
	}
	return false
}
