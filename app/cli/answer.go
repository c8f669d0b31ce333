package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/report"
	"turnout/backend/run"
)

type answerFlags struct {
	comment, question string
	asJSON, allLabels bool
}

func (app *App) answerCommand() *cobra.Command {
	var flags answerFlags
	command := &cobra.Command{
		Use:   "answer [ID [approve|reject|send-back]]",
		Short: "Approve, reject or send back a run that waits for a person",
		Long: `Answers a run that waits for your approval. The run then goes on from where it waited,
and no finished call is sent again. Rejecting fails the run, unless its approval is optional.

With no ID, it lists the runs that wait. With only an ID, it shows that run and its question.`,
		Example: `  turnout answer
  turnout answer mfq3k2x1abcdef approve
  turnout answer mfq3k2x1abcdef send-back --comment "Say what to do about the car"`,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) < 2 && flags.comment+flags.question != "" {
				return errors.New("give the run's ID, and approve, reject or send-back")
			}
			return cobra.MaximumNArgs(2)(c, args)
		},
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			switch len(args) {
			case 0:
				return p.listWaiting(ctx, flags)
			case 1:
				return p.showWaiting(ctx, args[0], flags)
			}
			return p.answer(ctx, args[0], args[1], flags)
		}),
	}
	command.Flags().StringVar(&flags.comment, "comment", "", "your reason, or what should change if you send it back")
	command.Flags().StringVar(&flags.question, "question", "", "the `NAME` of the question, if the run has several")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print JSON")
	addAllLabelsFlag(command, &flags.allLabels)
	return command
}

// answer passes the user's decision to a waiting run, and prints the run once it has ended or waits again.
func (p *parts) answer(ctx context.Context, id, word string, flags answerFlags) error {
	answer := orchestrator.ApprovalAnswer{Decision: strings.ReplaceAll(strings.ToLower(word), "-", "_"), Comment: flags.comment}
	switch answer.Decision {
	case orchestrator.Approve, orchestrator.Reject, orchestrator.SendBack:
	default:
		return fault.New(fault.Invalid, "the decision must be approve, reject or send-back, not %q", word)
	}
	job, err := p.Runs.Answer(ctx, id, flags.question, answer)
	if err != nil {
		return err
	}
	err = p.reportRun(ctx, job, workFlags{asJSON: flags.asJSON, allLabels: flags.allLabels})
	if fault.CodeOf(err) != fault.Failed && fault.CodeOf(err) != fault.Stopped {
		return err
	}
	// The run did not succeed. The usual advice to resume it is wrong if it was rejected, or is part of an experiment.
	ended, readErr := p.Store.Run(context.WithoutCancel(ctx), id)
	switch {
	case readErr != nil:
		return errors.Join(err, readErr)
	case ended.Rejected():
		return fault.New(fault.Failed, "run %s is rejected, and stays on record as failed", id)
	case ended.Experiment == "":
		return err
	case ended.Status == run.Failed:
		return fault.New(fault.Failed, "the run failed: %s\nTo try again: turnout resume %s --retry-failed",
			ended.Error, ended.Experiment)
	}
	return fault.New(fault.Stopped, "the run is %s: %s\nYour answer is kept. To go on: turnout resume %s",
		ended.Status, ended.Error, ended.Experiment)
}

func (p *parts) showWaiting(ctx context.Context, id string, flags answerFlags) error {
	found, err := p.Store.Run(ctx, id)
	switch {
	case err != nil:
		return err
	case flags.asJSON:
		return codec.WriteLine(stdout(), p.forPrinting(found, flags.allLabels))
	}
	return p.printRun(ctx, found)
}

// openQuestion is a line of `turnout answer --json`.
type openQuestion struct {
	Run      string `json:"run"`
	Pipeline string `json:"pipeline"`
	Persona  string `json:"persona"`
	ID       string `json:"question"`
	*orchestrator.ApprovalRequest
}

func (p *parts) listWaiting(ctx context.Context, flags answerFlags) error {
	ids, err := p.Store.RunIDs(ctx, run.Filter{Status: run.Waiting})
	if err != nil {
		return err
	}
	hint := "Nothing waits for an answer."
	for _, id := range ids {
		waiting, err := p.Store.Run(ctx, id)
		if err != nil {
			return err
		}
		if waiting.Imported { // an imported run cannot be answered
			continue
		}
		for _, span := range waiting.OpenQuestions() {
			question := openQuestion{id, waiting.Pipeline, waiting.Persona.ID, span.ID, span.Question}
			if err := question.print(flags); err != nil {
				return err
			}
			hint = "To read one: turnout answer ID. To answer it: turnout answer ID approve|reject|send-back"
		}
	}
	fmt.Fprintln(os.Stderr, hint)
	return nil
}

func (q openQuestion) print(flags answerFlags) error {
	if flags.asJSON {
		return codec.WriteLine(stdout(), q)
	}
	_, err := fmt.Print(printable(fmt.Sprintf("%s  %s  persona %s  %s: %s\n",
		q.Run, q.Pipeline, q.Persona, q.ID, report.OneLine(q.Text))))
	return err
}
