package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/study"
	"turnout/backend/study/participant"
	"turnout/backend/writeup"
)

func (app *App) studyCheckCommand() *cobra.Command {
	var address string
	var asJSON bool
	command := &cobra.Command{
		Use:   "check ID",
		Short: "Check a study before launch, and print what to enter in Prolific",
		Long: `Exits with 1 if the design has a flaw, or if the address does not reach this study.
To test an address, serve the study first.`,
		Example: "  turnout study check mfq3m8p2ghijkl --url https://study.example.org",
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			overview, err := p.Studies.Overview(ctx, args[0])
			if err != nil {
				return err
			}
			form, err := p.Studies.ProlificForm(ctx, overview.ID, address)
			if err != nil {
				return err
			}
			checklist := overview.Checklist
			if address != "" {
				reach, err := participant.TestAddress(ctx, overview.ID, address)
				if err != nil {
					return err
				}
				checklist = slices.Insert(checklist, 0, reach)
			}
			if asJSON {
				err = codec.WriteLine(stdout(), map[string]any{"checklist": checklist, "form": form})
			} else {
				_, err = fmt.Print(writeup.Launch(checklist, form).Terminal())
			}
			isFlaw := func(p study.ChecklistPoint) bool { return p.Verdict == study.Flaw }
			if err == nil && slices.ContainsFunc(checklist, isFlaw) {
				return fault.New(fault.Failed, "study %s is not ready; see the flaws in its checklist", overview.ID)
			}
			return err
		}),
	}
	command.Flags().StringVar(&address, "url", "", "the public `ADDRESS` to test, and to make Prolific's link of")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

// askBeforeOpening prints what speaks against opening a study, and returns an error if it should stay closed.
func (p *parts) askBeforeOpening(ctx context.Context, id string) error {
	overview, err := p.Studies.Overview(ctx, id)
	if err != nil {
		return err
	}
	canAsk := term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
	if err := overview.RefuseFlaws("add --anyway"); err != nil && !canAsk {
		return err
	}
	objections := overview.Objections()
	for _, objection := range objections {
		fmt.Fprintln(os.Stderr, printable(objection.Text))
	}
	if len(objections) == 0 || !canAsk || agrees(ctx, "Open the study anyway?") {
		return nil
	}
	return fault.New(fault.Conflict, "study %s was not opened", id)
}

// agrees asks a question in the terminal. Ctrl-C counts as no.
func agrees(ctx context.Context, question string) bool {
	fmt.Fprint(os.Stderr, question+" [y/N] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no line means no
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}

func (app *App) studyPaymentsCommand() *cobra.Command {
	var list string
	var asJSON bool
	command := &cobra.Command{
		Use:   "payments ID",
		Short: "List whom to approve on Prolific, and whom to look at and why",
		Example: `  turnout study payments mfq3m8p2ghijkl
  turnout study payments mfq3m8p2ghijkl --approve participants > approve.txt`,
		Args: cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			if list != "" && list != "participants" && list != "submissions" {
				return fault.New(fault.Invalid, "--approve is %q; give participants or submissions", list)
			}
			payments, err := p.Studies.Payments(ctx, args[0])
			switch {
			case err != nil:
				return err
			case asJSON:
				return codec.WriteLine(stdout(), payments)
			case list == "":
				_, err = fmt.Print(writeup.Payments(payments).Terminal())
				return err
			}
			for _, payment := range payments.Approve {
				ids := map[string]string{"participants": payment.ProlificID, "submissions": payment.Submission}
				if id := ids[list]; id != "" {
					fmt.Println(id)
				}
			}
			return nil
		}),
	}
	command.Flags().StringVar(&list, "approve", "",
		"print only the ids to approve, one a line: of `participants` or of submissions")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("approve", "json")
	return command
}
