package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"turnout/backend/download"
	"turnout/backend/study"
)

func (app *App) studyServeCommand() *cobra.Command {
	var address string
	var noTraining, anyway bool
	command := &cobra.Command{
		Use:   "serve ID",
		Short: "Serve a study to remote participants",
		Long: `Prints the participants' URL, and serves their pages and nothing else. For Prolific,
put an HTTPS proxy or tunnel in front of it; docs/studies.md walks through one.`,
		Example: "  turnout study serve mfq3m8p2ghijkl --addr 127.0.0.1:8080",
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			if noTraining {
				if err := p.Studies.ConfirmNoTraining(ctx, args[0]); err != nil {
					return err
				}
			}
			if !anyway {
				if err := p.askBeforeOpening(ctx, args[0]); err != nil {
					return err
				}
			}
			url, err := p.Listeners.Listen(ctx, args[0], address)
			if err != nil {
				return err
			}
			defer p.Listeners.Close()
			if err := p.Studies.ResumeAdmission(ctx, args[0]); err != nil {
				return err
			}
			fmt.Println(url)
			fmt.Fprintf(os.Stderr,
				"For Prolific, add this to your public address:\n  %s\nThe study is open. Press Ctrl-C to stop.\n",
				study.ProlificQuery)
			<-ctx.Done()
			p.noteUnderWay(context.WithoutCancel(ctx), args[0])
			return nil
		}),
	}
	command.Flags().StringVar(&address, "addr", "",
		"the address to listen on (default: the study's last one, or a free port on 127.0.0.1)")
	command.Flags().BoolVar(&anyway, "anyway", false, "open the study even if its checklist has a flaw")
	command.Flags().BoolVar(&noTraining, "confirm-no-training", false,
		"confirm that the model's provider does not train on participants' own words")
	return command
}

// noteUnderWay tells a researcher who has stopped serving a study that participants are waiting for it.
func (p *parts) noteUnderWay(ctx context.Context, id string) {
	if s, err := p.Studies.Overview(ctx, id); err == nil && s.Admission.UnderWay > 0 {
		fmt.Fprintf(os.Stderr, "%s under way, and cannot go on until you serve the study again: turnout study serve %s\n",
			english.Plural(s.Admission.UnderWay, "participant is", "participants are"), id)
	}
}

func (app *App) studyExportCommand() *cobra.Command {
	var format, out string
	command := &cobra.Command{
		Use:   "export ID",
		Short: "Export a study, its answers or its preregistration",
		Long: `Formats to share, with pseudonyms and nothing that participants typed:
  json              the study, its sessions and its results; "turnout import" reads it
  csv               a row for each answer
  codebook          the meaning of csv's columns and questions
  preregistration   the design and the analysis, in Markdown

Formats with personal data:
  links             each pseudonym with its Prolific id
  comments          the same as csv, with participants' comments
  transfer          the same as json, with their comments; use it to move a study
  situations        the same as transfer, with their own situations and plans`,
		Example: `  turnout study export mfq3m8p2ghijkl --out study.json
  turnout study export mfq3m8p2ghijkl --format csv --out answers.csv`,
		Args: cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			file, err := p.Studies.Export(ctx, args[0], format)
			if err != nil {
				return err
			}
			write := func(_ context.Context, w io.Writer) error { return file.Write(w) }
			return writeOut(ctx, &download.File{Write: write}, out)
		}),
	}
	command.Flags().StringVar(&format, "format", "json",
		"json, csv, codebook, preregistration, links, comments, transfer or situations")
	command.Flags().StringVar(&out, "out", "", "the `FILE` to write (default: standard output)")
	return command
}

func (app *App) studyWithdrawCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "withdraw ID PARTICIPANT",
		Short:   "Erase a participant, by her pseudonym or her Prolific id",
		Example: "  turnout study withdraw mfq3m8p2ghijkl pk3v7q2ma6xd",
		Args:    cobra.ExactArgs(2),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			if err := p.Studies.Withdraw(ctx, args[0], args[1]); err != nil {
				return err
			}
			fmt.Println("Erased. Exports and backups that you made earlier still hold her answers; replace them.")
			return nil
		}),
	}
}

func (app *App) studyUnlockCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "unlock",
		Short:   "End a lab session if you have forgotten its PIN",
		Example: "  turnout study unlock",
		Args:    cobra.NoArgs,
		RunE:    app.withParts(func(ctx context.Context, p *parts, _ []string) error { return p.Lab.End(ctx) }),
	}
}
