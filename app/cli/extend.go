package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/run"
	"turnout/backend/writeup"
)

type extendFlags struct {
	workFlags
	personas personaFlags
	model    string
	add      []string
	repeats  int
	dryRun   bool
}

func (app *App) extendCommand() *cobra.Command {
	var flags extendFlags
	command := &cobra.Command{
		Use:   "extend ID [--personas FILE | --set NAME] [--add P]... [--repeats N]",
		Short: "Add personas, pipelines or repeats to an experiment, and pay only for what is new",
		Long: `Grows an experiment, makes the runs that it then lacks, and prints the whole comparison.
Personas and pipelines that it has already are passed over, so the same command can be given twice.

A new pipeline runs on the baseline's model, unless you write PIPELINE@MODEL. It uses the replies
that the experiment has, wherever it would send the same call.`,
		Example: `  turnout extend mfq3k2x1abcdef --personas more.csv --dry-run
  turnout extend mfq3k2x1abcdef --add always-skip
  turnout extend mfq3k2x1abcdef --repeats 3 --budget 10`,
		Args: func(c *cobra.Command, args []string) error {
			switch {
			case c.Flags().Changed("repeats") && flags.repeats < 1:
				return errors.New("--repeats is the number of repeats in all, and 1 or more")
			case !flags.personas.given() && flags.add == nil && flags.repeats == 0:
				return errors.New("say what to add: --personas FILE, --set NAME, --add PIPELINE or --repeats N")
			case flags.model != "" && flags.add == nil:
				return errors.New("--model is for the pipelines that you --add; the others keep theirs")
			}
			return cmp.Or(flags.personas.check(), cobra.ExactArgs(1)(c, args))
		},
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error { return p.extend(ctx, args[0], flags) }),
	}
	set := command.Flags()
	flags.personas.addTo(command)
	set.StringArrayVar(&flags.add, "add", nil, "a `PIPELINE` to add, as a name or a file")
	set.StringVar(&flags.model, "model", "", "the `MODEL` of the pipelines that you add (default: the baseline's)")
	set.IntVar(&flags.repeats, "repeats", 0, "how often in all to run each persona through each pipeline")
	set.BoolVar(&flags.dryRun, "dry-run", false, "estimate the new runs; call nothing, and change nothing")
	flags.addTo(command, 0)
	return command
}

func (p *parts) extend(ctx context.Context, id string, flags extendFlags) error {
	before, err := p.Store.Experiment(ctx, id)
	if err != nil {
		return err
	}
	asked := experiment.Extension{
		Repeats: flags.repeats, Concurrency: flags.concurrency, BudgetUSD: flags.budget.usd, Tier: flags.tier.name,
	}
	for _, named := range flags.add {
		source, model, err := p.armNamed(ctx, named, flags.model)
		if err != nil {
			return err
		}
		asked.Arms = append(asked.Arms, experiment.NewArm{Source: source, Model: model})
	}
	personas, done, err := p.openPersonas(ctx, flags.personas)
	if err != nil {
		return err
	}
	defer done()
	asked.Personas = personas
	if flags.dryRun {
		estimate, err := p.Experiments.EstimateExtension(ctx, id, asked)
		if err != nil {
			return err
		}
		return flags.print(estimate, writeup.Estimate(estimate, nil))
	}

	staysBatch := before.IsBatch() && len(asked.Arms) == 0 && asked.Repeats <= 1
	follow := p.followComparison
	if staysBatch {
		follow = p.followBatch
	}
	err = follow(ctx, flags.workFlags, func(watch experiment.Watcher) (*run.Job, error) {
		job, err := p.Experiments.Extend(ctx, id, asked, watch)
		if err == nil {
			p.sayWhatIsNew(ctx, before)
		}
		return job, err
	})
	if !errors.Is(err, experiment.ErrNothingNew) {
		return err
	}
	fmt.Fprintln(os.Stderr, "The experiment has all of that already, so nothing was run.")
	if staysBatch {
		return p.experimentError(ctx, before)
	}
	return p.reportComparison(ctx, id, flags.workFlags)
}

// sayWhatIsNew is only for information. If the experiment cannot be read, following it reports that.
func (p *parts) sayWhatIsNew(ctx context.Context, before *experiment.Experiment) {
	if after, err := p.Store.Experiment(ctx, before.ID); err == nil && len(after.Growth) > len(before.Growth) {
		fmt.Fprintln(os.Stderr, printable("Adding "+comparison.GrowthWords(&after.Design, len(before.Growth))+"."))
	}
}
