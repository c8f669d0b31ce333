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
	"turnout/backend/linetool"
	"turnout/backend/run"
)

const maxToolLine = 8 << 20

func (app *App) toolCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tool NAME",
		Short: "Call one of the pipelines' tools, on each line of JSON that you give it",
		Long: `Calls a tool once for each line of standard input. A line holds the tool's argument as
JSON. If the tool has several arguments, give an object with a key for each.
It stops at the first bad line.

` + app.Domain.ToolHelp + `

Every other tool that pipelines have works too; an unknown NAME lists them.`,
		Example: app.Domain.ToolExample,
		Args:    cobra.ExactArgs(1),
		RunE: app.withParts(func(ctx context.Context, p *parts, args []string) error {
			tool, err := p.findTool(ctx, args[0])
			if err != nil {
				return err
			}
			// A read from the terminal cannot be cancelled, so Ctrl-C has to end the process.
			defer context.AfterFunc(ctx, func() { os.Exit(1) })()
			return pipeLines(os.Stdin, stdout(), tool.Call)
		}),
	}
}

func (p *parts) findTool(ctx context.Context, name string) (linetool.Tool, error) {
	documents, err := p.Library.Documents(ctx)
	if err != nil {
		return linetool.Tool{}, err
	}
	toolbox, err := run.CurrentToolbox(p.Domain)(documents)
	if err != nil {
		return linetool.Tool{}, err
	}
	return linetool.Find(toolbox.Tools, name)
}

// pipeLines calls a tool with each line of the input, and writes each result as a line of JSON.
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
