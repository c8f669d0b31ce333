package persona

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// fileReader turns the entries of one file into personas, whatever the file's format. It refuses copies, and
// settles the types of open labels. Since the last cell of a column can change its type, personas are held back
// from the first open label to the end of the file. A file without open labels is streamed.
type fileReader struct {
	naming
	options   Options
	yield     func(Member) bool
	separator rune // of a CSV file's cells

	idLines map[string]int       // the line of each id
	texts   map[string]firstCopy // by the hash of the text
	bytes   int

	columns     []*column
	byName      map[string]*column
	overflowed  bool           // the file has more than maxLabels labels
	fixedCounts map[string]int // for each fixed label in the file, how many personas have a value
	values      int
	held        []Member

	reading        Reading
	listed         []*Column
	listedByHeader map[string]*Column
}

// firstCopy is where a text was first seen.
type firstCopy struct {
	line  int
	hasID bool
}

func newFileReader(options Options, names naming, yield func(Member) bool) *fileReader {
	return &fileReader{
		naming: names, options: options, yield: yield, idLines: map[string]int{}, texts: map[string]firstCopy{},
		byName: map[string]*column{}, fixedCounts: map[string]int{}, listedByHeader: map[string]*Column{},
	}
}

// ownPrefix starts the name of an open label whose column has the name of a fixed one.
const ownPrefix = "own_"

// columnsFor returns the column of each open label's header, and nil for those beyond the limit.
func (f *fileReader) columnsFor(headers []string) []*column {
	bare, stated := make([]string, len(headers)), make([]Kind, len(headers))
	for i, header := range headers {
		bare[i], stated[i] = parseHeader(header)
		if f.fixed.find(bare[i]) != nil {
			bare[i] = ownPrefix + labelName(bare[i])
		}
	}
	columns := make([]*column, len(headers))
	for i, name := range distinctNames(bare) {
		switch {
		case f.byName[name] != nil:
		case len(f.columns) == maxLabels:
			f.overflowed = true
		default:
			added := &column{LabelColumn: LabelColumn{Name: name, Header: trim(headers[i])}, stated: stated[i]}
			f.columns = append(f.columns, added)
			f.byName[name] = added
		}
		columns[i] = f.byName[name]
	}
	return columns
}

// add takes the next entry of the file. One without a text is passed over.
func (f *fileReader) add(e entry) error {
	if e.text == "" {
		f.passOver(e.line)
		return nil
	}
	p, err := f.identify(e)
	if err != nil {
		return err
	}
	p.Labels = e.fixed.Known()
	for name := range e.fixed {
		f.fixedCounts[name] += 0 // a column counts as present even if all of its cells are empty
	}
	for name := range p.Labels {
		f.fixedCounts[name]++
	}
	p.Labels = f.fixed.complete(p.Labels)
	member := Member{Persona: p, Tags: append([]string{}, e.tags...)}
	for _, value := range e.open {
		f.addCell(e.line, value)
	}
	// A workbook stores a repeated text only once, so the size of the file does not bound these.
	f.bytes += len(p.Text)
	switch {
	case f.bytes > MaxFileBytes:
		return errFileTooLarge
	case f.values > maxLabelValues:
		return errorAt(e.line, "the rows up to here hold more than %d million labels; delete the columns that "+
			"are not needed", maxLabelValues/1_000_000)
	case f.values > 0:
		f.held = append(f.held, member)
	case !f.yield(member):
		return errEnough
	}
	return nil
}

func (f *fileReader) addCell(line int, value openValue) {
	text := trim(value.text)
	switch {
	case value.column == nil || value.column.leftOut || text == "":
	case isSheetError(text):
		value.column.Note = cmp.Or(value.column.Note,
			fmt.Sprintf("a spreadsheet's error, such as %s on line %d, counts as unknown", text, line))
	case len(text) > MaxTextBytes || !isText(text):
		value.column.leaveOut(line, errLabelText)
	default:
		// The clone lets go of the rest of the row, which the cell would otherwise keep in memory.
		value.column.cells = append(value.column.cells, cell{len(f.held), line, strings.Clone(text), value.kind})
		f.values++
		f.bytes += len(text)
	}
}

// identify gives an entry its id, and checks it against the entries before it.
func (f *fileReader) identify(e entry) (Persona, error) {
	p, err := New(e.text)
	if err != nil {
		return p, &lineError{e.line, err}
	}
	first, repeated := f.texts[p.ID]
	switch {
	case !repeated:
		f.texts[p.ID] = firstCopy{e.line, e.id != ""}
	case first.hasID && e.id != "":
	case f.options.KeepCopies:
		p.ID = fmt.Sprintf("%s-%d", p.ID, len(f.idLines)+1)
	default:
		return p, errorAt(e.line, "the text %s is also on line %d, and a copy is not a second persona; "+
			"delete one and use repeats, or give each its own id to keep both", excerpt(p.Text), first.line)
	}
	p.ID = cmp.Or(e.id, p.ID)
	if line, taken := f.idLines[p.ID]; taken {
		return p, errorAt(e.line, "the id %s is also on line %d; give each persona its own id", excerpt(p.ID), line)
	}
	f.idLines[p.ID] = e.line
	return p, nil
}

// finish gives the held personas their labels, and yields them. It does so after an error too, so that
// a preview can show how far the file was understood. It returns the error that ends the sequence.
func (f *fileReader) finish(readErr error) error {
	if errors.Is(readErr, errEnough) {
		return readErr
	}
	if readErr == nil {
		readErr = f.checkWhole()
	}
	err := f.settleLabels()
	if f.options.OnRead != nil {
		f.options.OnRead(f.describe())
	}
	if err != nil {
		return err
	}
	for _, member := range f.held {
		if !f.yield(member) {
			return errEnough
		}
	}
	return readErr
}

// checkWhole finds what is wrong with a file that was read to its end.
func (f *fileReader) checkWhole() error {
	switch {
	case len(f.idLines) > 0:
		return f.checkChoicesWereFound()
	case f.reading.WithoutText > 0:
		return errorAt(f.reading.FirstWithoutText, "the text is empty here and in every other row; "+
			"if another column holds it, name that with --text-column")
	}
	return errNoPersonas
}

func (f *fileReader) settleLabels() error {
	if len(f.idLines) == 0 {
		return nil
	}
	for _, c := range f.columns {
		if err := c.settle(f.separator); err != nil {
			return err
		}
		f.labelHeld(c)
	}
	return nil
}

func (f *fileReader) labelHeld(c *column) {
	for i, one := range c.cells {
		if c.values[i] == nil || one.row == len(f.held) { // a row at which a limit was reached has cells, but no persona
			continue
		}
		p := &f.held[one.row]
		if p.Labels == nil {
			p.Labels = Labels{}
		}
		p.Labels[c.Name] = c.values[i]
		c.Personas++
	}
	c.cells, c.values = nil, nil
}
