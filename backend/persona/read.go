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

// Read yields the personas of a file, whose name gives its format. Their ids are
// unique. An error ends the sequence, and may follow good personas: a caller
// that wants all or nothing reads to the end before it acts.
func Read(name string, r io.Reader) iter.Seq2[Persona, error] {
	return read(name, r, refuseCopy)
}

// ReadBatch is Read for personas that are only run, and never compared: a text may come again.
func ReadBatch(name string, r io.Reader) iter.Seq2[Persona, error] {
	return read(name, r, numberCopy)
}

// copyRule gives the id of a text that an earlier line has too, where one of the two has no id.
type copyRule func(p Persona, line, firstLine, place int) (string, error)

func refuseCopy(p Persona, line, firstLine, _ int) (string, error) {
	return "", errorAt(line, "the text %s is also on line %d, and a copy is not a second persona; "+
		"delete one and use repeats, or give each its own id to keep both", excerpt(p.Text), firstLine)
}

func numberCopy(p Persona, _, _, place int) (string, error) {
	return fmt.Sprintf("%s-%d", p.ID, place), nil
}

func read(name string, r io.Reader, onCopy copyRule) iter.Seq2[Persona, error] {
	return func(yield func(Persona, error) bool) {
		seen := register{ids: map[string]int{}, texts: map[string]sighting{}, onCopy: onCopy}
		err := readFormat(name, r, func(e entry) error {
			p, err := seen.admit(e)
			if err == nil && !yield(p, nil) {
				return errEnough
			}
			return err
		})
		if err == nil && len(seen.ids) == 0 {
			err = errNoPersonas
		}
		if located, ok := errors.AsType[*lineError](err); ok {
			yield(Persona{}, fault.New(fault.Invalid, "%s:%d: %w", name, located.line, err))
		} else if err != nil && !errors.Is(err, errEnough) {
			yield(Persona{}, fault.New(fault.Invalid, "%s: %w", name, err))
		}
	}
}

func readFormat(name string, r io.Reader, emit func(entry) error) error {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxFileBytes {
			return errFileTooLarge
		}
	}
	extension := strings.ToLower(filepath.Ext(name))
	switch extension {
	case ".xlsx", ".xlsm":
		return readWorkbook(r, emit)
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
		return readJSON(text, emit)
	}
	// Excel saves a table as .txt too, so a header counts for more than the name.
	layout, found := findLayout(string(head))
	isTable := extension == ".csv" || extension == ".tsv"
	switch {
	case found && (isTable || layout.isCertain()):
		return readDelimited(text, layout, emit)
	case isTable:
		return errNoHeader(string(head))
	}
	return readProse(text, emit)
}

// lineError is a fault at a line of a file, or a row of a sheet.
type lineError struct {
	line int
	error
}

func (e *lineError) Unwrap() error { return e.error }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line, fmt.Errorf(format, args...)}
}

// register keeps the personas of one file apart.
type register struct {
	ids    map[string]int      // the line of each id
	texts  map[string]sighting // the first sighting of each text, by its hash
	bytes  int
	onCopy copyRule
}

type sighting struct {
	line  int
	hasID bool
}

func (r *register) admit(e entry) (Persona, error) {
	p, err := New(e.text)
	if err != nil {
		return p, &lineError{e.line, err}
	}
	// A workbook stores a repeated text once, so its own size is no bound.
	if r.bytes += len(p.Text); r.bytes > MaxFileBytes {
		return p, errFileTooLarge
	}
	first, repeated := r.texts[p.ID]
	if !repeated {
		r.texts[p.ID] = sighting{e.line, e.id != ""}
	} else if !first.hasID || e.id == "" {
		if p.ID, err = r.onCopy(p, e.line, first.line, len(r.ids)+1); err != nil {
			return p, err
		}
	}
	if e.id != "" {
		p.ID = e.id
	}
	if line, taken := r.ids[p.ID]; taken {
		return p, errorAt(e.line, "the id %s is also on line %d; give each persona its own id", excerpt(p.ID), line)
	}
	r.ids[p.ID] = e.line
	if e.facts != (Facts{}) {
		p.Known = new(e.facts)
	}
	return p, nil
}

// excerpt quotes a value for a message.
func excerpt(value string) string {
	if len(value) > 60 {
		value = strings.ToValidUTF8(value[:60], "") + "…"
	}
	return fmt.Sprintf("%q", value)
}
