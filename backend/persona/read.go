package persona

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"strings"

	"turnout/backend/fault"
)

// MaxFileBytes is the size of the largest personas file, unpacked.
const MaxFileBytes = 200 << 20

var (
	errFileTooLarge = errors.New("the file is over the limit of 200 MB, unpacked; split it")
	errNoPersonas   = errors.New("the file holds no personas")
	errEnough       = errors.New("the caller needs no more personas")
)

// Options say how to read a personas file.
type Options struct {
	// Fixed are the labels whose types the domain fixes.
	Fixed FixedLabels
	// TextColumns name the column or key that holds the text, if that is not "text". Several make one text.
	TextColumns []string
	// Columns say what some columns become, each as HEADER=USE. A use is a role, or the name of a fixed label.
	Columns []string
	// KeepCopies lets a text come more than once. That suits personas that are only run, and never compared.
	KeepCopies bool
	// OnRead, if it is set, is told how the file was understood, once the reading has ended.
	OnRead func(Reading)
}

// Read yields the personas of a file, whose name gives its format. Their ids are unique.
// An error ends the sequence, and may follow good personas, so a caller that wants all or nothing
// must read to the end before it acts.
func Read(name string, r io.Reader, options Options) iter.Seq2[Persona, error] {
	return OfMembers(readFile(name, r, options, openRole)) // only the library has tags, so here they are a label
}

func readFile(name string, r io.Reader, options Options, tagsColumn role) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		names, err := newNaming(options, tagsColumn)
		file := newFileReader(options, names, func(m Member) bool { return yield(m, nil) })
		if err == nil {
			err = file.read(name, r)
		}
		err = file.finish(err)
		if located, ok := errors.AsType[*lineError](err); ok {
			yield(Member{}, invalid("%s:%d: %w", name, located.line, err))
		} else if err != nil && !errors.Is(err, errEnough) {
			yield(Member{}, invalid("%s: %w", name, err))
		}
	}
}

// read chooses the file's format, and passes each entry to add.
func (f *fileReader) read(name string, r io.Reader) error {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxFileBytes {
			return errFileTooLarge
		}
	}
	extension := strings.ToLower(filepath.Ext(name))
	switch extension {
	case ".xlsx", ".xlsm":
		return f.readWorkbook(r)
	case ".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".rtf", ".pdf", ".zip", ".gz", ".yaml",
		".yml", ".xml", ".html":
		return fmt.Errorf("%s files cannot be read; save the personas as .xlsx, .csv, .tsv, .json, .jsonl or .txt",
			extension)
	}
	text := bufio.NewReaderSize(newSource(r), headBytes)
	head, err := text.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(bytes.TrimSpace(head)) == 0 && len(head) < headBytes {
		return errNoPersonas
	}
	if strings.Contains(extension, "json") || looksLikeJSON(head) {
		return f.readJSON(text)
	}
	// Excel can save a table as .txt, so a clear header counts for more than the file's name.
	layout, found := f.findLayout(string(head))
	isTable := extension == ".csv" || extension == ".tsv" || len(f.textColumns)+len(f.chosen) > 0
	if !isTable && (!found || !layout.isCertain()) {
		return readProse(text, f.add)
	}
	if guessed := guessDelimited(string(head)); !found || f.isOnlyARow(layout.header, guessed) {
		if len(guessed.below) == 0 {
			return errNoPersonas
		}
		if err := f.settleText(guessed.sample()); err != nil {
			return err
		}
		if layout, found = f.findLayout(string(head)); !found {
			return f.errNoColumn(f.textColumns[0])
		}
	}
	return f.readDelimited(text, layout)
}

// lineError is an error at a line of a file, or at a row of a sheet.
type lineError struct {
	line int
	error
}

func (e *lineError) Unwrap() error { return e.error }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

func invalid(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }

// excerpt quotes a value for a message.
func excerpt(value string) string { return fmt.Sprintf("%q", shortened(value)) }

func shortened(value string) string {
	if len(value) > 60 {
		return strings.ToValidUTF8(value[:60], "") + "…"
	}
	return value
}
