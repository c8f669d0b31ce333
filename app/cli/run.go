package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"turnout/backend/codec"
	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/library"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/writeup"
)

type runFlags struct {
	workFlags
	pipeline, model, text, personas string
	columns                         columnFlags
}

var errFlexForOneRun = fault.New(fault.Invalid, "--tier flex is for a comparison or for --personas, and not for a single run")

func (app *App) runCommand() *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "run (--text TEXT | FILE | - | --personas FILE)",
		Short: "Run a persona, or a file of them, through a pipeline",
		Long: `Runs one persona, and prints its result and why each step was called or skipped.
Give its text with --text, in a FILE, or on standard input with -.

With --personas, it runs each persona of a CSV, TSV, Excel, JSON, JSON Lines or text file,
and prints a line for each. Every run is stored, even one that fails or is stopped.`,
		Example: `  turnout run --text "31F, nurse, 85k salary, rent 1,600, 4,200 on a credit card"
  turnout run --pipeline sequential --model ollama/llama3.2 household.txt
  turnout run --personas personas.csv --model gemini/gemini-3.5-flash-lite --budget 2 --json > runs.jsonl`,
		Args: func(c *cobra.Command, args []string) error {
			given := len(args)
			for _, name := range []string{"text", "personas"} {
				if c.Flags().Changed(name) {
					given++
				}
			}
			if given != 1 {
				return fault.New(fault.Invalid,
					"give just one of --text TEXT (in quotes), FILE, - for standard input, or --personas FILE")
			}
			if flags.columns.given() && flags.personas == "" {
				return errColumnsAlone
			}
			if flags.tier.name == model.Flex && flags.personas == "" {
				return errFlexForOneRun
			}
			return experiment.CheckConcurrency(flags.concurrency)
		},
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			pinned, err := p.pin(ctx, flags.pipeline, flags.model)
			if err != nil {
				return err
			}
			if flags.personas != "" {
				return p.runBatch(ctx, pinned, flags)
			}
			return p.runOne(ctx, pinned, flags, args)
		}),
	}
	command.Flags().StringVar(&flags.pipeline, "pipeline", library.DefaultPipeline, "a pipeline's name or file")
	addModelFlag(command, &flags.model)
	command.Flags().StringVar(&flags.text, "text", "", "the persona's text")
	command.Flags().StringVar(&flags.personas, "personas", "", "a `FILE` of personas")
	flags.columns.addTo(command)
	addAllLabelsFlag(command, &flags.allLabels)
	flags.addTo(command, experiment.DefaultConcurrency)
	return command
}

func (p *parts) runOne(ctx context.Context, pinned *run.Pinned, flags runFlags, files []string) (err error) {
	if len(files) > 0 {
		flags.text, err = readPersona(files[0])
		if err != nil {
			return err
		}
	}
	who, err := persona.New(flags.text)
	if err != nil {
		return err
	}
	job, err := p.Runs.Start(ctx, pinned, who, flags.budget.usd)
	if err != nil {
		return err
	}
	return p.reportRun(ctx, job, flags.workFlags)
}

func readPersona(path string) (string, error) {
	file, err := openInput(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := persona.Decode(file)
	if err != nil {
		return "", fault.New(fault.Invalid, "%s: %w", path, err)
	}
	return text, nil
}

// reportRun waits until a run stops, and prints it, also if it did not finish.
func (p *parts) reportRun(ctx context.Context, job *run.Job, flags workFlags) error {
	if err := await(job); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	ended, err := p.Store.Run(ctx, job.ID)
	if err != nil {
		return err
	}
	return p.reportEnded(ctx, ended, flags)
}

// reportEnded prints a run that has stopped. If it failed or is unfinished, the error says how to go on.
func (p *parts) reportEnded(ctx context.Context, ended *run.Run, flags workFlags) (err error) {
	if flags.asJSON {
		err = codec.WriteLine(stdout(), p.forPrinting(ended, flags.allLabels))
	} else {
		err = p.printRun(ctx, ended)
	}
	switch {
	case err != nil:
		return err
	case ended.Status == run.Failed && run.CutOffAt(ended.Steps) > 0:
		return fault.New(fault.Failed, "the run failed: %s\nWhat it has done is kept. %s",
			ended.Error, raiseCapAdvice(ended.Payer(), max(run.CutOffAt(ended.Steps), ended.MaxTokens)))
	case ended.Status == run.Failed:
		return fault.New(fault.Failed, "the run failed: %s\nWhat it has done is kept. To try again: turnout resume %s",
			ended.Error, ended.ID)
	case ended.Status.Unfinished():
		return fault.New(fault.Stopped, "the run is %s: %s\nWhat it has done is kept. To go on: turnout resume %s",
			ended.Status, ended.Error, ended.ID)
	}
	return nil
}

func (p *parts) printRun(ctx context.Context, r *run.Run) error {
	pin, err := p.Store.Pin(ctx, r.Pin)
	if err != nil {
		return err
	}
	_, err = fmt.Print(writeup.Run(p.Domain, r, pin).Terminal())
	return err
}
