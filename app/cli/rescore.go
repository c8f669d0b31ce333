package cli

import (
	"context"
	"fmt"
	"sync"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"turnout/backend/codec"
	"turnout/backend/comparison"
	"turnout/backend/fault"
	"turnout/backend/writeup"
)

func (app *App) rescoreCommand() *cobra.Command {
	var flags workFlags
	command := &cobra.Command{
		Use:   "rescore ID",
		Short: "Measure stored runs anew, with today's audit",
		Long: `Measures an experiment, a batch or a run with today's audit, and prints its comparison,
or the run. No result is made again, and no model is called.

Your own expressions are worked out again, and judges' verdicts are kept. Each run keeps
the score that it had, under earlier_scores. If a rescore is stopped, run it again.`,
		Example: `  turnout rescore mfq3k2x1abcdef`,
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			if err := p.rescore(ctx, args[0]); err != nil {
				return err
			}
			c, err := comparison.Of(ctx, p.Store, args[0], comparison.Options{})
			if fault.CodeOf(err) == fault.NotFound {
				return p.printRescoredRun(ctx, args[0], flags)
			}
			if err != nil {
				return err
			}
			return flags.print(c, writeup.Comparison(c))
		}),
	}
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print JSON")
	addAllLabelsFlag(command, &flags.allLabels)
	return command
}

// rescore shows a progress bar while it works, and then says what changed.
func (p *parts) rescore(ctx context.Context, id string) error {
	var bar *progressbar.ProgressBar
	var firstRun sync.Once
	done, err := p.Experiments.Rescore(ctx, id, func(total int) {
		firstRun.Do(func() { bar = newProgressBar(total) })
		_ = bar.Add(1) // the work goes on even if the bar cannot be drawn
	})
	if bar != nil && !bar.IsFinished() {
		_ = bar.Exit()
	}
	if err == nil {
		stderr.note(done.String())
	}
	return err
}

func (p *parts) printRescoredRun(ctx context.Context, id string, flags workFlags) error {
	r, err := p.Store.Run(ctx, id)
	if err != nil {
		return err
	}
	if r.Experiment != "" {
		versions, err := p.Store.AuditVersions(ctx, r.Experiment)
		if err != nil {
			return err
		}
		if len(versions) > 1 {
			stderr.note(fmt.Sprintf("Other runs of its experiment have another version's scores, so the comparison leaves "+
				"all scores out until you run: turnout rescore %s", r.Experiment))
		}
	}
	if flags.asJSON {
		return codec.WriteLine(stdout(), p.forPrinting(r, flags.allLabels))
	}
	return p.printRun(ctx, r)
}
