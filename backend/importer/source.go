package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"turnout/backend/export"
	"turnout/backend/persona"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	headBytes      = 64 << 10
	maxValueBytes  = 256 << 20 // one run, pin or experiment
	maxResultBytes = 16 << 20  // one line of results
	bytesInChunk   = 1 << 20
)

var (
	errTooLarge   = errors.New("one run or experiment is over the limit of 256 MB")
	errLongResult = errors.New("one result is over the limit of 16 MB")
	errNotExport  = errors.New("this is no Turnout export; import what 'turnout export' wrote as JSON or JSON " +
		`Lines, what 'turnout run --json' printed, or your own results as JSON Lines, with "persona", "pipeline" and ` +
		`"result" on each line. For a file of personas, use 'turnout personas import'`)
	errStopReading = errors.New("the caller needs no more")
)

// Source is a file to import.
type Source struct {
	*bufio.Reader
	name   string
	format string // the format that the start of the file states or implies
}

// resultsFormat is that of results which were made elsewhere. No file states it.
const resultsFormat = "results"

// Open detects a file's format from its first bytes, without consuming them. Errors call the file by the given name.
func Open(name string, r io.Reader) *Source {
	// Windows PowerShell saves what a command prints as UTF-16.
	s := &Source{
		Reader: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), headBytes), name: name,
	}
	head, _ := s.Peek(headBytes) // a read error is reported later, when the file is read
	members := jsontext.NewDecoder(bytes.NewReader(head))
	_ = eachMember(members, func(name string) error {
		if name == "format" {
			return errors.Join(jsonv2.UnmarshalDecode(members, &s.format), errStopReading)
		}
		if slices.Contains([]string{"runs", "pins", "experiments"}, name) {
			s.format = export.Format // if the keys were sorted, "format" may lie beyond the head
		}
		return members.SkipValue()
	})
	if !strings.HasPrefix(s.format, "turnout.") && holdsResults(head) {
		s.format = resultsFormat
	}
	return s
}

// holdsResults reports whether a file's first object, alone or in a list, is another program's result. That is so if
// it has a result's keys, and none that only Turnout writes. JSON that breaks at once is not Turnout's either.
func holdsResults(head []byte) bool {
	first := jsontext.NewDecoder(bytes.NewReader(head), jsontext.AllowDuplicateNames(true))
	if first.PeekKind() == '[' {
		_, _ = first.ReadToken() // PeekKind has seen it
	}
	if first.PeekKind() != '{' {
		return false
	}
	var isResult, isOwn bool
	err := eachMember(first, func(name string) error {
		isResult = isResult || lineKeys[persona.Fold(name)] != "" && name != "labels"
		isOwn = isOwn || slices.Contains([]string{"pin", "thread", "background"}, name)
		value, err := first.ReadValue()
		isOwn = isOwn || name == "format" && bytes.HasPrefix(value, []byte(`"turnout.`))
		return err
	})
	// An object that does not end within the head may be a result with a long first value.
	return !isOwn && (isResult || err != nil && (len(head) == headBytes || !errors.Is(err, io.ErrUnexpectedEOF)))
}

// IsResults reports whether the file holds results that were made elsewhere, which ImportResults reads.
func (s *Source) IsResults() bool { return s.format == resultsFormat }

// IsStudy reports whether the file holds a study, which Import does not read.
func (s *Source) IsStudy() bool { return strings.HasPrefix(s.format, "turnout.study") }

// entry is one run, pin or experiment, not yet decoded.
type entry struct {
	member string // the member of export.File that it belongs to
	line   int
	json   []byte
}

// splitter reads a file as a stream of JSON tokens, and emits each entry with its line.
type splitter struct {
	*jsontext.Decoder
	source     *Source
	lines      int // line ends read so far
	entryBytes int // bytes read since the last entry ended
	emit       func(entry) error
}

// Read feeds the decoder. It counts lines, and refuses an entry that is too large to hold in memory.
func (s *splitter) Read(p []byte) (int, error) {
	n, err := s.source.Read(p)
	s.lines += bytes.Count(p[:n], []byte("\n"))
	s.entryBytes += n
	if s.source.IsResults() && s.entryBytes > maxResultBytes {
		return 0, errLongResult
	}
	if s.entryBytes > maxValueBytes {
		return 0, errTooLarge
	}
	return n, err
}

func (s *splitter) line() int { return 1 + s.lines - bytes.Count(s.UnreadBuffer(), []byte("\n")) }

// chunks yields the file's entries, about a megabyte at a time.
func (s *Source) chunks() iter.Seq2[[]entry, error] {
	return func(yield func([]entry, error) bool) {
		var chunk []entry
		size := 0
		split := &splitter{source: s, emit: func(next entry) error {
			chunk = append(chunk, next)
			size += len(next.json)
			if size < bytesInChunk {
				return nil
			}
			full := chunk
			chunk, size = nil, 0
			if !yield(full, nil) {
				return errStopReading
			}
			return nil
		}}
		split.Decoder = jsontext.NewDecoder(split, jsontext.AllowDuplicateNames(true))
		err := split.readAll(s.format)
		if errors.Is(err, errStopReading) {
			return
		}
		// The entries before an error come first, so that the earliest fault in the file is the one reported.
		wantsMore := yield(chunk, nil)
		if wantsMore && err != nil {
			yield(nil, split.explain(err))
		}
	}
}

// explain rewords a parser's error for the user, and adds its line.
func (s *splitter) explain(err error) error {
	line := s.line()
	if s.source.IsResults() {
		return s.explainInResults(err)
	}
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		unread := s.UnreadBuffer()
		line += bytes.Count(unread[:min(max(broken.ByteOffset-s.InputOffset(), 0), int64(len(unread)))], []byte("\n"))
		err = fmt.Errorf("the JSON is broken (%w); export it again", broken.Err)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends too early; copy or export it again")
	}
	return s.source.errorAt(line, err)
}

// explainInResults is explain for a file that the user's own program wrote.
func (s *splitter) explainInResults(err error) error {
	unread := s.UnreadBuffer()
	// The line is that on which the value starts, since an unclosed bracket is noticed only on a later one.
	start := len(unread) - len(bytes.TrimLeft(unread, ", \t\r\n"))
	line := s.line() + bytes.Count(unread[:start], []byte("\n"))
	broken, isBroken := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errLongResult):
		err = errLongResult
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the file ends before a quote or a bracket of this result is closed; it may be cut short")
	case isBroken:
		near := string(unread[min(max(broken.ByteOffset-s.InputOffset(), 0), int64(len(unread))):])
		advice := "write each result as JSON in UTF-8, as Python's json.dumps does"
		if strings.HasPrefix(near, "NaN") || strings.HasPrefix(near, "Infinity") {
			advice = "write null for a number that is unknown"
		}
		near, _, _ = strings.Cut(near, "\n")
		err = fmt.Errorf("this result is not valid JSON near %q (%w); %s", excerpt(near), broken.Err, advice)
	}
	return s.source.errorAt(line, err)
}

// readAll reads exports, runs or lists of runs, one after another.
func (s *splitter) readAll(format string) error {
	if kind := s.PeekKind(); kind != '{' && kind != '[' {
		_, err := s.ReadToken()
		if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
			return fmt.Errorf("it cannot be read: %w", unreadable.Err)
		}
		return errNotExport
	}
	for {
		var err error
		switch kind := s.PeekKind(); {
		case kind == '[':
			err = s.readList("runs")
		case kind == '{' && strings.HasPrefix(format, "turnout.export"):
			err = eachMember(s.Decoder, s.readMember)
		default:
			err = s.readEntry("runs")
		}
		if err == io.EOF { //nolint:errorlint // a wrapped one is not the end of the file
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// eachMember calls read for each member of the next object. read must consume the member's value.
func eachMember(d *jsontext.Decoder, read func(name string) error) error {
	if opening, err := d.ReadToken(); err != nil || opening.Kind() != '{' {
		return cmp.Or(err, errNotExport)
	}
	for {
		name, err := d.ReadToken()
		if err != nil || name.Kind() == '}' {
			return err
		}
		if err := read(name.String()); err != nil {
			return err
		}
	}
}

func (s *splitter) readMember(name string) error {
	switch name {
	case "format":
		format, err := s.ReadToken()
		if err != nil {
			return err
		}
		return checkFormat(format.String(), export.Format)
	case "pins":
		return eachMember(s.Decoder, func(string) error { return s.readEntry(name) })
	case "runs", "experiments":
		return s.readList(name)
	}
	return s.SkipValue()
}

func (s *splitter) readList(member string) error {
	if opening, err := s.ReadToken(); err != nil || opening.Kind() != '[' {
		return cmp.Or(err, fmt.Errorf("%q is not a list; export the file again", member))
	}
	for s.PeekKind() != ']' {
		if err := s.readEntry(member); err != nil {
			return err
		}
	}
	_, err := s.ReadToken()
	return err
}

func (s *splitter) readEntry(member string) error {
	value, err := s.ReadValue()
	if err != nil {
		return err
	}
	s.entryBytes = 0
	return s.emit(entry{member, s.line() - bytes.Count(value, []byte("\n")), bytes.Clone(value)})
}

func checkFormat(found, wanted string) error {
	kind, _, _ := strings.Cut(wanted, "/")
	switch {
	case found == wanted:
		return nil
	case strings.HasPrefix(found, kind+"/"):
		return fmt.Errorf("the format is %.40q, and this Turnout reads %q; update Turnout", found, wanted)
	}
	return errNotExport
}
