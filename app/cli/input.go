package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"turnout/backend/fault"
	"turnout/backend/library"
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

// readPipeline reads a pipeline's file, with any documents that it carries.
func readPipeline(path string) (string, error) {
	file, err := openInput(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	// PowerShell writes UTF-16 when output is redirected with >, so an exported pipeline may be in that encoding.
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, library.MaxFileBytes+1))
	if err != nil {
		return "", fault.New(fault.Invalid, "cannot read the pipeline: %w", err)
	}
	if len(text) > library.MaxFileBytes {
		return "", fault.New(fault.Invalid, "%s is too large: a pipeline may have 1 MB, or %d MB with its documents",
			path, library.MaxFileBytes>>20)
	}
	return string(text), nil
}

// source finds a pipeline by its name in the library, or else in a file.
func (p *parts) source(ctx context.Context, nameOrFile string) (pipeline.Source, error) {
	if err := p.warnOfBrokenDocuments(ctx); err != nil {
		return pipeline.Source{}, err
	}
	source, err := p.Library.Named(ctx, nameOrFile)
	if fault.CodeOf(err) != fault.NotFound {
		return source, err
	}
	text, fileErr := readPipeline(nameOrFile)
	if errors.Is(fileErr, fs.ErrNotExist) && !strings.ContainsAny(nameOrFile, `./\`) {
		return source, err
	}
	if fileErr != nil {
		return source, fileErr
	}
	return p.Library.Source(ctx, nameOrFile, text)
}

// warnOfBrokenDocuments names each library document whose latest edit is invalid, since a run will not use that edit.
func (p *parts) warnOfBrokenDocuments(ctx context.Context) error {
	broken, err := p.Library.BrokenDocuments(ctx)
	for _, document := range broken {
		fmt.Fprintf(os.Stderr,
			"turnout: your latest edit of %s has a fault, so its last sound version is used; mend it under Pipelines\n",
			document)
	}
	return err
}

func (p *parts) pin(ctx context.Context, nameOrFile, model string) (*run.Pinned, error) {
	source, err := p.source(ctx, nameOrFile)
	if err != nil {
		return nil, err
	}
	return p.pinSource(ctx, source, model)
}

// pinSource pins a pipeline, and prints its warnings before anything is paid for.
func (p *parts) pinSource(ctx context.Context, source pipeline.Source, model string) (*run.Pinned, error) {
	pinned, err := p.Runs.Pin(ctx, source, model)
	if err == nil {
		printWarnings(pinned.Pipeline)
	}
	return pinned, err
}

func printWarnings(p *pipeline.Pipeline) {
	for _, w := range p.Warnings {
		fmt.Fprint(os.Stderr, printable(fmt.Sprintf("%s:%d: warning: %s\n", w.File, w.Line, w.Message)))
	}
}
