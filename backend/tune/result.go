package tune

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	"turnout/backend/stats"
	"turnout/backend/tune/search"
)

// Of returns the result of an experiment's tuning. It is worked out anew from the stored runs, and is always the same.
func Of(ctx context.Context, store Store, id string) (*Result, error) {
	found, err := store.Experiment(ctx, id)
	if err != nil {
		return nil, err
	}
	if found.Tuning == nil {
		return nil, fault.New(fault.NotFound, "no rule has been asked for in experiment %s; to ask: turnout tune %[1]s", id)
	}
	return resultOf(ctx, store, id, *found.Tuning)
}

// analysis is the work on one result.
type analysis struct {
	*Result
	arms
	outcomes *comparison.Outcomes
	scope    scope
	own      []search.Given
	current  []pipeline.Rule

	trials  *trials
	problem search.Problem
	found   *search.Finding
}

func resultOf(ctx context.Context, store Store, id string, tuning experiment.Tuning) (*Result, error) {
	a, err := prepare(ctx, store, id, tuning)
	if err != nil {
		return nil, err
	}
	if err := a.readBills(ctx, store); err != nil {
		return nil, err
	}
	pairs := a.outcomes.Pairs(a.calling, a.skipping)
	if !haveEnded(a.outcomes.Experiment, pairs) {
		a.Status, a.Headline = Unfinished, "Finding a rule for "+a.Step
		a.Sentence = "No rule is looked for until every run has ended, so that the test is made only once."
		return a.Result, nil
	}
	a.problem = search.Problem{
		Variables: a.scope.variables, Given: a.scope.withExpressions(a.own, a.currentExpressions(pairs)),
		Margin: a.Margin, MaxLoss: a.Quality.Range.Width(),
	}
	if a.trials, err = a.readTrials(ctx, store, pairs); err != nil {
		return nil, err
	}
	if len(a.trials.personas) == 0 {
		a.Status, a.Headline = Unproved, a.headline()
		a.Sentence = "Nothing could be proved, because the " + a.outcomes.QualityNoun() + " is unknown in every run."
		return a.Result, nil
	}
	a.problem.Personas = a.trials.personas
	if a.found, err = search.Find(a.problem); err != nil {
		return nil, err
	}
	a.addFigures()
	a.chooseRule()
	a.Headline, a.Sentence, a.Cautions = a.headline(), a.sentence(), a.cautions()
	a.Methods, a.Picture = a.methods(), new(a.draw())
	return a.Result, a.writePipeline()
}

// prepare checks a tuning against its experiment, and fills in what was left to the defaults.
func prepare(ctx context.Context, store Store, id string, tuning experiment.Tuning) (a *analysis, err error) {
	a = &analysis{}
	var choice experiment.QualityChoice
	if tuning.Later != nil {
		choice = tuning.Later.QualityChoice
	}
	if a.outcomes, err = comparison.OutcomesOf(ctx, store, id, choice); err != nil {
		return nil, err
	}
	o := a.outcomes
	if a.arms, err = findArms(ctx, store, o, tuning.Step); err != nil {
		return nil, err
	}
	a.scope = scopeOf(o.Pipelines[a.calling], a.step)
	if a.own, err = a.scope.compileOwn(tuning.Features); err != nil {
		return nil, err
	}
	a.current = a.currentRules(o, a.scope)
	tuning.Step, tuning.Pipeline = a.step.Name, cmp.Or(tuning.Pipeline, o.Pipelines[a.calling].Name)
	tuning.ReadsAudit = readsAudit(store.Domain(), o.Pipelines[a.skipping], a.own)
	a.Result = &Result{
		Format: Format, ID: id, Experiment: *o.Experiment, Pipeline: tuning.Pipeline, Step: tuning.Step,
		Quality: o.Criterion.Measure, Margin: o.Criterion.Margin, Effort: o.Effort(a.calling, a.skipping),
		Rules: []Rule{}, Hindsight: []Point{}, Cautions: []string{},
	}
	a.Experiment.Tuning = &tuning
	return a, cmp.Or(tuning.Check(o.Criterion), o.Experiment.CheckTunedSize())
}

func (a *analysis) readBills(ctx context.Context, store Store) error {
	runs, err := store.Billed(ctx, a.ID)
	if err != nil {
		return err
	}
	judges, err := store.Billed(ctx, experiment.JudgePayer(a.ID))
	a.Billed, a.JudgeBilled, a.UnknownAttempts = runs.Usage, judges.Usage, runs.UnknownAttempts+judges.UnknownAttempts
	return err
}

func haveEnded(e *experiment.Experiment, personas [][]pair) bool {
	isOpen := func(p pair) bool { return p[0].Row == nil || p[1].Row == nil }
	return e.Status != run.Running && !e.Status.Unfinished() &&
		!slices.ContainsFunc(personas, func(pairs []pair) bool { return slices.ContainsFunc(pairs, isOpen) })
}

// currentExpressions lists the user's rules, one by one and together, and the numbers that they compare.
func (a *analysis) currentExpressions(personas [][]pair) (sources []string) {
	if a.current == nil {
		return nil
	}
	for _, rule := range a.current {
		sources = append(sources, rule.When.String())
	}
	numbers := map[string]float64{}
	for _, p := range slices.Concat(personas...) {
		if decision := p[1].Digest.Decision(a.Step); decision != nil {
			maps.Copy(numbers, decision.Numbers)
		}
	}
	return slices.Concat(slices.Sorted(maps.Keys(numbers)), sources, []string{a.scope.joinRules(a.current).String()})
}

// addFigures works out what each way of skipping does for the held-out personas.
func (a *analysis) addFigures() {
	heldOut := a.found.HeldOut
	a.Learners, a.HeldOut, a.Features = len(a.found.Learners), len(heldOut), a.found.Features
	calling := Point{}
	for _, who := range heldOut {
		calling.Quality += a.trials.quality[who.Text]
		for _, trial := range who.Trials {
			calling.Cost += trial.Cost / float64(len(who.Trials))
		}
	}
	calling.Quality, calling.Cost = calling.Quality/float64(len(heldOut)), calling.Cost/float64(len(heldOut))
	a.Calling = &calling
	for i, c := range a.found.Candidates {
		a.Rules = append(a.Rules, Rule{c.When, c.Reason, a.pointOf(c.Effect), c.P, i < a.found.Proved})
	}
	a.Skipping = &a.Rules[len(a.Rules)-1]
	for _, effect := range search.Hindsight(heldOut) {
		a.Hindsight = append(a.Hindsight, a.pointOf(effect))
	}
	if a.current != nil {
		a.Current = a.judgeCurrent()
	}
}

func (a *analysis) judgeCurrent() *Rule {
	when := a.scope.joinRules(a.current)
	effect := search.EffectOf(a.found.HeldOut, func(trial search.Trial) bool {
		holds, _ := when.Value(trial.Values) // a rule that fails skips nothing
		return holds == true
	})
	var reasons []string
	for _, rule := range a.current {
		reasons = append(reasons, rule.Reason.String())
	}
	p := stats.NoWorseP(effect.Changes(), a.Margin, a.problem.MaxLoss)
	return &Rule{when.String(), strings.Join(reasons, "; "), a.pointOf(effect), p, *p < stats.Alpha}
}

func (a *analysis) pointOf(e search.Effect) Point {
	point := Point{Skipped: e.Skipped, Cost: a.Calling.Cost - e.Saving, Loss: e.Loss}
	point.Quality = a.Calling.Quality - direction(a.Quality)*e.Loss
	if a.Calling.Cost > 0 {
		point.Saved = e.Saving / a.Calling.Cost
	}
	return point
}

// chooseRule takes the rule that saves most among those that passed; the proof covers them all at once. Where always
// skipping saves nearly as much, the difference is taken for chance.
func (a *analysis) chooseRule() {
	const nearly = 0.95
	a.Status = Unproved
	if a.found.Needed > 0 {
		a.Needed = &a.found.Needed
	}
	most := 0.0
	for _, rule := range a.Rules[:a.found.Proved] {
		if rule.Saved >= most || rule.When == search.Always && rule.Saved >= nearly*most {
			a.Status, a.Rule, most = Proved, &rule, max(most, rule.Saved)
		}
	}
}

// writePipeline puts the rule into the pipeline whose runs proved it.
func (a *analysis) writePipeline() error {
	if a.Rule == nil {
		return nil
	}
	rewrite := pipeline.Rewrite{
		Name: strings.TrimSuffix(a.Pipeline, tunedEnding) + tunedEnding, Description: a.description(), Step: a.Step,
		// In a reason, two braces would open an expression.
		SkipIf: []pipeline.RuleText{{When: a.Rule.When, Reason: strings.ReplaceAll(a.Rule.Reason, "{{", `{{"{{"}}`)}},
	}
	toolbox := a.scope.pipeline.Toolbox
	tuned, err := rewrite.Of(a.pin.Source, toolbox)
	if err != nil {
		return err
	}
	if _, err := pipeline.Load(tuned, toolbox); err != nil {
		return fault.New(fault.Invalid, "the rule %.200s was proved, but a pipeline cannot hold it: %w", a.Rule.When, err)
	}
	if !pipeline.DifferOnlyInRules(a.pin.Source, tuned, a.Step, toolbox) {
		return errPromptsDepend(a.Step)
	}
	a.tuned = &tuned
	return nil
}
