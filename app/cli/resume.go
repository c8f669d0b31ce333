package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/run"
	"turnout/backend/writeup"
)

type resumeFlags struct {
	workFlags
	measureFlags
	retryFailed bool
	dryRun      bool
	maxTokens   int
}

func (app *App) resumeCommand() *cobra.Command {
	var flags resumeFlags
	command := &cobra.Command{
		Use:   "resume [ID]",
		Short: "Go on with interrupted or paused work",
		Long: `Resumes the run, batch or experiment with this ID, or else all work that is interrupted
or paused. It keeps the options that the work began with, and sends no finished call again.

Give the ID of a failed run to try its failed step again. Give the ID of finished work
to print it again, or to add, edit or remove an experiment's measures.`,
		Example: `  turnout resume
  turnout resume mfq3k2x1abcdef --budget 10
  turnout resume mfq3k2x1abcdef --retry-failed
  turnout resume mfq3k2x1abcdef --max-tokens 64000
  turnout resume mfq3k2x1abcdef --measure "actions=len(result.actions)"
  turnout resume mfq3k2x1abcdef --checklist --dry-run
  turnout resume mfq3k2x1abcdef --remove-measure actions`,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) == 0 && (flags.budget.usd != nil || flags.retryFailed || flags.maxTokens != 0 || flags.given()) {
				return errors.New("--budget, --retry-failed, --max-tokens and measures need the ID that they are for")
			}
			if len(args) == 0 && flags.tier.name != "" {
				return errors.New("--tier needs the ID that it is for")
			}
			if flags.dryRun && !flags.given() {
				return errors.New("--dry-run estimates the measures that you add; give one, such as --checklist")
			}
			return cobra.MaximumNArgs(1)(c, args)
		},
		RunE: app.withParts(func(ctx context.Context, p *parts, ids []string) error {
			if len(ids) > 0 {
				return p.resume(ctx, ids[0], flags)
			}
			ids, err := p.stoppedWork(ctx)
			if len(ids) == 0 && err == nil {
				fmt.Fprintln(os.Stderr, "Nothing is interrupted or paused.")
			}
			for _, id := range ids {
				if ctx.Err() != nil {
					return errors.Join(err, fault.New(fault.Stopped, "other work was not resumed. To go on: turnout resume"))
				}
				err = errors.Join(err, p.resume(ctx, id, flags))
			}
			return err
		}),
	}
	flags.addTo(command, 0)
	addAllLabelsFlag(command, &flags.allLabels)
	flags.addMeasuresTo(command)
	command.Flags().StringArrayVar(&flags.remove, "remove-measure", nil,
		"remove the measure with this `NAME`; to edit it, also give it anew")
	command.Flags().BoolVar(&flags.dryRun, "dry-run", false,
		"estimate what the measures that you add would cost; call nothing, and change nothing")
	command.Flags().BoolVar(&flags.retryFailed, "retry-failed", false,
		"also give each failed run of a batch or an experiment another attempt")
	command.Flags().IntVar(&flags.maxTokens, "max-tokens", 0,
		"raise each lower cap on output to `N` tokens, and try again what failed")
	return command
}

// stoppedWork returns the ids of the experiments and the single runs that are interrupted or paused.
func (p *parts) stoppedWork(ctx context.Context) (ids []string, err error) {
	experiments, err := p.Store.Experiments(ctx)
	if err != nil {
		return nil, err
	}
	for _, status := range []run.Status{run.Interrupted, run.Paused} {
		runs, err := p.Store.Runs(ctx, run.Filter{Status: status, Limit: run.NoLimit})
		if err != nil {
			return nil, err
		}
		for _, r := range runs {
			if r.Experiment == "" && !r.Imported {
				ids = append(ids, r.ID)
			}
		}
		for _, e := range experiments {
			if e.Status == status && !e.Imported {
				ids = append(ids, e.ID)
			}
		}
	}
	return ids, nil
}

func (p *parts) resume(ctx context.Context, id string, flags resumeFlags) error {
	stopped, err := p.Store.Experiment(ctx, id)
	if fault.CodeOf(err) == fault.NotFound {
		return p.resumeRun(ctx, id, flags)
	}
	if err != nil {
		return err
	}
	change := experiment.Resumption{
		RetryFailed: flags.retryFailed, Concurrency: flags.concurrency, BudgetUSD: flags.budget.usd, MaxTokens: flags.maxTokens,
		Tier: flags.tier.name,
	}
	change.Measuring, err = flags.measuring()
	if err != nil {
		return err
	}
	if flags.dryRun {
		estimate, err := p.Experiments.EstimateMeasures(ctx, id, change)
		if err != nil {
			return err
		}
		return flags.print(estimate, writeup.MeasuresEstimate(estimate))
	}
	start := func(watch experiment.Watcher) (*run.Job, error) { return p.Experiments.Resume(ctx, id, change, watch) }
	ended := stopped.Status != run.Running && !stopped.Resumable(change)
	switch {
	case ended && stopped.IsBatch():
		fmt.Fprintf(os.Stderr, "Nothing is left to run. For its runs: turnout export %s\n", id)
		return p.experimentError(ctx, stopped)
	case stopped.IsBatch():
		return p.followBatch(ctx, flags.workFlags, start)
	case ended:
		return p.reportComparison(ctx, id, flags.workFlags)
	}
	return p.followComparison(ctx, flags.workFlags, start)
}

func (p *parts) resumeRun(ctx context.Context, id string, flags resumeFlags) error {
	stopped, err := p.Store.Run(ctx, id)
	switch {
	case fault.CodeOf(err) == fault.NotFound:
		return fault.New(fault.NotFound, "there is no run or experiment %q", id)
	case err != nil:
		return err
	case flags.given():
		return fault.New(fault.Invalid, "%s is a run; measures, ranges and margins are for an experiment", id)
	case flags.tier.name == model.Flex:
		return errFlexForOneRun
	case stopped.Status == run.Succeeded || stopped.Status == run.Waiting:
		return p.reportEnded(ctx, stopped, flags.workFlags)
	}
	job, err := p.Runs.Resume(ctx, id, run.Resumption{BudgetUSD: flags.budget.usd, MaxTokens: flags.maxTokens})
	if err != nil {
		return err
	}
	return p.reportRun(ctx, job, flags.workFlags)
}
