package app

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// openInput opens a file, or standard input for "-".
func openInput(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.New(fault.Invalid, "cannot read %s: %w", path, errors.Unwrap(err))
	}
	return file, nil
}

// Load refuses a pipeline over one megabyte, so there is no need to read on for ever.
const megabyte = 1 << 20

// source finds a pipeline by its name in the library, or else in a file.
func (p *parts) source(ctx context.Context, nameOrFile string) (pipeline.Source, error) {
	source, err := p.Library.Named(ctx, nameOrFile)
	if fault.CodeOf(err) != fault.NotFound {
		return source, err
	}
	file, fileErr := openInput(nameOrFile)
	if fileErr != nil && !strings.ContainsAny(nameOrFile, `./\`) {
		return source, err
	}
	if fileErr != nil {
		return source, fileErr
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, 2*megabyte))
	if err != nil {
		return source, fault.New(fault.Invalid, "cannot read the pipeline: %w", err)
	}
	return p.Library.Source(ctx, nameOrFile, string(text))
}

func (p *parts) pin(ctx context.Context, nameOrFile, model string) (*run.Pinned, error) {
	source, err := p.source(ctx, nameOrFile)
	if err != nil {
		return nil, err
	}
	return p.Runs.Pin(ctx, source, model)
}
