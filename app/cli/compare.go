package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"turnout/backend/codec"
	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/pipeline"
	"turnout/backend/report"
	"turnout/backend/run"
	"turnout/backend/writeup"
)

type compareFlags struct {
	workFlags
	measureFlags
	order      experiment.Spec
	model      string
	personas   personaFlags
	dryRun     bool
	dailyQuota int
}

func (app *App) compareCommand() *cobra.Command {
	var flags compareFlags
	command := &cobra.Command{
		Use:   "compare P1 P2... (--personas FILE | --set NAME)",
		Short: "Run personas through several pipelines, and compare cost and quality",
		Long: `Runs each persona through each pipeline. It then says what each pipeline saved compared
with the first, which is the baseline, and what that cost in quality.

Give each pipeline as a name or a file. Write PIPELINE@MODEL to give one its own model.
A call that is identical in two pipelines is sent once, and both use its reply.`,
		Example: `  turnout compare sequential hierarchical --set starter
  turnout compare sequential hierarchical always-skip --personas personas.csv --model gemini/gemini-3.5-flash-lite --dry-run
  turnout compare hierarchical@ollama/qwen3:8b hierarchical@openai/gpt-6-luna --personas personas.csv --budget 5`,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name two pipelines or more; the first is the baseline")
			}
			return flags.checkExperiment(c)
		},
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error { return p.compare(ctx, args, flags) }),
	}
	flags.addExperimentTo(command)
	return command
}

// addExperimentTo adds the flags that describe a new experiment.
func (f *compareFlags) addExperimentTo(command *cobra.Command) {
	set := command.Flags()
	f.personas.addTo(command)
	addModelFlag(command, &f.model)
	set.IntVar(&f.order.Repeats, "repeats", 1, "how often to run each persona through each pipeline")
	set.BoolVar(&f.order.Independent, "independent", false, "share no call between pipelines")
	set.StringVar(&f.order.Name, "name", "", "a name for the experiment")
	set.BoolVar(&f.dryRun, "dry-run", false, "estimate calls, tokens and cost; call nothing, and store nothing")
	set.IntVar(&f.dailyQuota, "daily-quota", 0,
		"your provider's limit on requests a day, so that --dry-run can count the days")
	f.addTo(command, experiment.DefaultConcurrency)
	f.addMeasuresTo(command)
}

func (f *compareFlags) checkExperiment(c *cobra.Command) error {
	switch {
	case !f.personas.given():
		return errOneSource
	case c.Flags().Changed("daily-quota") && (!f.dryRun || f.dailyQuota < 1):
		return errors.New("--daily-quota goes with --dry-run, and is 1 or more")
	}
	return f.personas.check()
}

func (p *parts) compare(ctx context.Context, pipelines []string, flags compareFlags) error {
	return p.withOrder(ctx, pipelines, flags, func(order experiment.Spec) error {
		if flags.dryRun {
			return p.printEstimate(ctx, order, flags)
		}
		return p.followComparison(ctx, flags.workFlags, func(watch experiment.Watcher) (*run.Job, error) {
			return p.Experiments.Start(ctx, order, watch)
		})
	})
}

// withOrder calls use with the experiment that the flags describe, while its file of personas is open.
func (p *parts) withOrder(
	ctx context.Context, pipelines []string, flags compareFlags, use func(experiment.Spec) error,
) (err error) {
	order := flags.order
	order.Concurrency, order.BudgetUSD, order.Tier = flags.concurrency, flags.budget.usd, flags.tier.name
	order.Measuring, err = flags.measuring()
	if err != nil {
		return err
	}
	for _, named := range pipelines {
		pinned, err := p.pinArm(ctx, named, flags.model)
		if err != nil {
			return err
		}
		order.Arms = append(order.Arms, pinned)
	}
	personas, done, err := p.openPersonas(ctx, flags.personas)
	if err != nil {
		return err
	}
	defer done()
	order.Personas = personas
	return use(order)
}

func (p *parts) printEstimate(ctx context.Context, order experiment.Spec, flags compareFlags) error {
	estimate, err := p.Experiments.Estimate(ctx, order, flags.dailyQuota)
	if err != nil {
		return err
	}
	return flags.print(estimate, writeup.Estimate(estimate, order.BudgetUSD))
}

func (p *parts) pinArm(ctx context.Context, named, model string) (*run.Pinned, error) {
	source, model, err := p.armNamed(ctx, named, model)
	if err != nil {
		return nil, err
	}
	return p.pinSource(ctx, source, model)
}

// armNamed finds a pipeline that is named as P, or as P@M to run it on the model M. A path and a model's id may both
// contain an @, so it tries each @ from the right until the text before it names a pipeline.
func (p *parts) armNamed(ctx context.Context, named, model string) (pipeline.Source, string, error) {
	source, err := p.source(ctx, named)
	for i := len(named) - 2; i > 0 && err != nil; i-- {
		if named[i] == '@' {
			source, err = p.source(ctx, named[:i])
			model = named[i+1:]
		}
	}
	return source, model, err
}

func (p *parts) followComparison(
	ctx context.Context, flags workFlags, start func(experiment.Watcher) (*run.Job, error),
) error {
	ended, err := p.follow(ctx, start, func(int, *run.Run) error { return nil })
	if err != nil {
		return err
	}
	return p.reportComparison(context.WithoutCancel(ctx), ended.ID, flags)
}

// reportComparison prints an experiment's comparison, also if only some of its runs have ended. For a tuning, it prints that.
func (p *parts) reportComparison(ctx context.Context, id string, flags workFlags) error {
	if found, err := p.Store.Experiment(ctx, id); err == nil && found.IsTuning() {
		return p.reportTuning(ctx, id, flags)
	}
	c, err := comparison.Of(ctx, p.Store, id, comparison.Options{})
	if err != nil {
		return err
	}
	if err := flags.print(c, writeup.Comparison(c)); err != nil {
		return err
	}
	return p.experimentError(ctx, &c.Experiment)
}

// print writes the value as JSON if --json was given, and otherwise the document.
func (f workFlags) print(value any, document report.Document) error {
	if f.asJSON {
		return codec.WriteLine(stdout(), value)
	}
	_, err := fmt.Print(document.Terminal())
	return err
}
