package cli

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/download"
	"turnout/backend/fault"
	"turnout/backend/store"
)

// checkOut runs before every command. It refuses an --out that would destroy something, before any work is paid for.
func (app *App) checkOut(c *cobra.Command, args []string) error {
	out, _ := c.Flags().GetString("out") // empty if the command has no such flag
	if out == "" || out == "-" {
		return nil
	}
	home, err := app.DataFolder()
	if err != nil {
		return err
	}
	if err := store.CheckOutput(home, out); err != nil {
		return err
	}
	if info, err := os.Stat(out); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // a file that is not there cannot be destroyed
	}
	for _, input := range inputFiles(c, args) {
		if download.SameFile(out, input) {
			return fault.New(fault.Invalid, "%s is a file that this command reads; choose another file", out)
		}
	}
	if isDatabase(out) {
		return fault.New(fault.Invalid, "%s is a database or a backup; choose another file, or delete it first", out)
	}
	return nil
}

// inputFiles lists what a command may read. The arguments of a command that takes personas are pipelines.
func inputFiles(c *cobra.Command, args []string) []string {
	personas, err := c.Flags().GetString("personas")
	if err != nil {
		return nil
	}
	if personas == "-" {
		personas = os.Stdin.Name()
	}
	return append([]string{personas}, args...)
}

func isDatabase(path string) bool {
	const signature = "SQLite format 3\x00"
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(signature))))
	return string(start) == signature
}

// writeOut writes a file to the path that --out gave, or else to standard output.
func writeOut(ctx context.Context, file *download.File, out string) error {
	write := func(w io.Writer) error {
		if strings.HasSuffix(file.Name, ".xlsx") && isTerminal(w) {
			return fault.New(fault.Invalid, "an Excel file cannot be shown in a terminal; add --out %s", file.Name)
		}
		return file.Write(ctx, stoppableWriter{ctx, escapedOnTerminal(w)})
	}
	if out == "" || out == "-" {
		return write(os.Stdout)
	}
	return download.Save(out, write)
}

// stoppableWriter fails after Ctrl-C, so that a long file ends at once and its unfinished part is removed.
type stoppableWriter struct {
	ctx context.Context
	to  io.Writer
}

func (w stoppableWriter) Write(p []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, fault.New(fault.Stopped, "stopped before the file was complete")
	}
	return w.to.Write(p)
}
