package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"turnout/backend/download"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/run"
	"turnout/backend/tune"
	"turnout/backend/writeup"
)

type tuneFlags struct {
	compareFlags
	step, out string
	features  []string
}

func (app *App) tuneCommand() *cobra.Command {
	var flags tuneFlags
	command := &cobra.Command{
		Use:   "tune (P --step NAME (--personas FILE | --set NAME) | ID)",
		Short: "Find the best rule for skipping a step, and prove it",
		Long: `Runs each persona through a pipeline both with a step and without it. It learns rules
from some of the personas, and tests them on the rest. The answer is the rule that saves
most while its mean loss of quality, over all personas, is proved to be within the margin.

Give the ID of an experiment that has such runs already, and no call is made.`,
		Example: `  turnout tune hierarchical --step heuristic_strategist --personas personas.csv --out tuned.yaml
  turnout tune triage.yaml --step checker --personas tickets.csv --measure "right=result.topic == run.labels.topic"
  turnout tune mfq3k2x1abcdef --out tuned.yaml`,
		Args: func(c *cobra.Command, args []string) error { return flags.check(c, args) },
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error { return p.tune(ctx, args[0], flags) }),
	}
	set := command.Flags()
	set.StringVar(&flags.step, "step", "", "the `NAME` of the step to find a rule for")
	set.StringArrayVar(&flags.features, "feature", nil, "a number or a condition that a rule may use, as `NAME=EXPRESSION`")
	set.StringVar(&flags.out, "out", "", "write the pipeline with the proved rule to this `FILE`")
	flags.addExperimentTo(command)
	set.Lookup("quality").Usage = "the `MEASURE` that a rule is proved by (default: as for compare)"
	set.Lookup("margin").Usage = "the mean loss over all personas that a rule may have, in the measure's units " +
		"(default: a twentieth of its range)"
	_ = set.MarkHidden("rule")        // a feature does its work here
	_ = set.MarkHidden("independent") // it is refused, with the reason
	return command
}

func (f *tuneFlags) isOfExperiment() bool { return !f.personas.given() }

func (f *tuneFlags) check(c *cobra.Command, args []string) (err error) {
	switch {
	case len(args) != 1:
		return errors.New("name one pipeline, or the ID of one experiment")
	case f.out == "-":
		return errors.New("--out takes a file")
	case !f.isOfExperiment() && f.step == "":
		return errors.New("name the step to find a rule for, with --step NAME")
	case !f.isOfExperiment():
		return f.checkExperiment(c)
	}
	c.Flags().Visit(func(given *pflag.Flag) {
		if !slices.Contains([]string{"step", "feature", "quality", "margin", "out", "json"}, given.Name) {
			err = fmt.Errorf("--%s needs --personas FILE or --set NAME; to add a measure to an experiment, use turnout resume",
				given.Name)
		}
	})
	return err
}

func (f *tuneFlags) tuning() (asked experiment.Tuning, err error) {
	asked.Step = f.step
	for _, flag := range f.features {
		name, expression, err := cutName(flag)
		if err != nil {
			return asked, err
		}
		asked.Features = append(asked.Features, experiment.Feature{Name: name, Expression: expression})
	}
	return asked, nil
}

func (p *parts) tune(ctx context.Context, named string, flags tuneFlags) error {
	asked, err := flags.tuning()
	if err != nil {
		return err
	}
	if flags.out, err = writablePath(flags.out); err != nil {
		return err
	}
	if flags.isOfExperiment() {
		return p.tuneExperiment(ctx, named, asked, flags)
	}
	return p.withOrder(ctx, []string{named}, flags.compareFlags, func(order experiment.Spec) error {
		order, err := tune.Plan(ctx, p.Runs, order, asked)
		if err != nil {
			return err
		}
		if flags.dryRun {
			return p.printEstimate(ctx, order, flags.compareFlags)
		}
		return p.followComparison(ctx, flags.workFlags, func(watch experiment.Watcher) (*run.Job, error) {
			job, err := p.Experiments.Start(ctx, order, watch)
			if err != nil || flags.out == "" {
				return job, err
			}
			return job, p.Store.SetTunedFile(ctx, job.ID, flags.out)
		})
	})
}

// writablePath makes a path absolute, and checks it before any call is paid for.
func writablePath(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", fault.New(fault.Invalid, "cannot write %s, which is a folder; give --out a file", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return "", fault.New(fault.Invalid, "cannot write %s, because there is no folder %s", path, filepath.Dir(path))
	}
	return filepath.Abs(path)
}

// tuneExperiment finds a rule from runs that have been made.
func (p *parts) tuneExperiment(ctx context.Context, id string, asked experiment.Tuning, flags tuneFlags) error {
	if _, err := p.Store.Experiment(ctx, id); fault.CodeOf(err) == fault.NotFound {
		return fault.New(fault.Invalid, "there is no experiment %q. To tune a pipeline, give --personas FILE or --set NAME", id)
	}
	measuring, err := flags.measuring()
	if err != nil {
		return err
	}
	result, err := tune.Choose(ctx, p.Store, id, asked, measuring.QualityChoice)
	if err != nil {
		return err
	}
	return p.printTuning(ctx, result, flags.workFlags, flags.out)
}

// reportTuning prints an experiment's tuning, and writes the file that the command which began it asked for.
func (p *parts) reportTuning(ctx context.Context, id string, flags workFlags) error {
	result, err := tune.Of(ctx, p.Store, id)
	if err != nil {
		return fmt.Errorf("%w\nThe runs are kept, as experiment %s", err, id)
	}
	out, err := p.Store.TunedFile(ctx, id)
	if err != nil {
		return err
	}
	if result.Tuned() != nil && out != "" { // it is written once, since the user may then edit it
		if err := p.Store.SetTunedFile(ctx, id, ""); err != nil {
			return err
		}
	}
	return p.printTuning(ctx, result, flags, out)
}

func (p *parts) printTuning(ctx context.Context, result *tune.Result, flags workFlags, out string) error {
	if err := flags.print(result, writeup.Tuning(result)); err != nil {
		return err
	}
	switch tuned := result.Tuned(); {
	case tuned != nil && out != "":
		text, err := p.Library.Standalone(ctx, *tuned)
		if err == nil {
			err = download.Save(out, func(w io.Writer) error {
				_, err := io.WriteString(w, text)
				return err
			})
		}
		if err != nil {
			return fmt.Errorf("%w\nTo write it elsewhere: turnout tune %s --out FILE", err, result.ID)
		}
		fmt.Fprintf(os.Stderr, "Wrote the pipeline with this rule to %s\n", printable(out))
	case tuned != nil:
		fmt.Fprintf(os.Stderr, "To write the pipeline with this rule: turnout tune %s --out tuned.yaml\n", result.ID)
	case out != "" && result.Status == tune.Unproved:
		fmt.Fprintf(os.Stderr, "No rule was proved, so %s was not written.\n", printable(out))
	}
	return p.experimentError(ctx, &result.Experiment)
}
