package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"turnout/backend/codec"
	"turnout/backend/fault"
)

const maxToolLine = 8 << 20

func (app *App) toolCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tool NAME",
		Short: "Call a finance tool: JSON Lines in, JSON Lines out",
		Long: `Calls a tool once for each line of standard input. A line is the tool's argument or,
for a tool with several, an object of them by name. It stops at the first bad line.

  tax       year, filing_status, age, spouse_age, wages, spouse_wages,
            self_employment_income, pretax_retirement, children
  backtest  stocks_percent, years, withdrawal_percent, first_year, last_year
  audit     profile, plan

Every other tool that pipelines have works too; an unknown NAME lists them.`,
		Example: `  echo '{"year":2026,"filing_status":"single","age":31,"wages":85000}' | turnout tool tax
  echo '{"stocks_percent":50,"years":30,"withdrawal_percent":4,"first_year":1926,"last_year":1995}' | turnout tool backtest`,
		Args: cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			tool, err := app.NewTool(ctx, p.Parts, args[0])
			if err != nil {
				return err
			}
			defer context.AfterFunc(ctx, func() { os.Exit(1) })() // a read of the terminal cannot be cancelled
			return pipeLines(os.Stdin, stdout(), tool)
		}),
	}
}

func pipeLines(in io.Reader, out io.Writer, call func(line []byte) (any, error)) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxToolLine)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		result, err := call(lines.Bytes())
		if err != nil {
			return fault.New(fault.Invalid, "line %d: %w", number, err)
		}
		if err := codec.WriteLine(out, result); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fault.New(fault.Invalid, "line %d is longer than %d MB", number, maxToolLine>>20)
	}
	return lines.Err()
}
