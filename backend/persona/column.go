package persona

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxLabelValues bounds the memory that a file's open labels take while their types are settled.
const maxLabelValues = 10_000_000

// LabelColumn says how one column of a file, or one key in JSON, was read as a label.
type LabelColumn struct {
	Name     string `json:"name" doc:"What a measure calls it, after run.labels."`
	Header   string `json:"header" doc:"What the file calls it"`
	Kind     Kind   `json:"kind" enum:"number,yes_no,text"`
	Personas int    `json:"personas" doc:"How many have a value"`
	Note     string `json:"note,omitempty" doc:"Why it was left out, or is not of the kind that it looks like"`
}

// column collects the cells of one open label. Its type is settled once the whole file has been read, so
// that all personas have one type: a single "007" makes every cell of a column of codes a text.
type column struct {
	LabelColumn
	stated  Kind // the kind that its header asks for, if any
	leftOut bool
	cells   []cell
	values  []any // one for each cell, after settle
}

// cell is one persona's value of an open label, as the file wrote it.
type cell struct {
	row, line int // row counts the personas that are held back
	text      string
	kind      Kind // JSON gives each value a kind, and a table does not
}

// statedKinds are the endings by which a header can choose its column's kind.
var statedKinds = map[string]Kind{"(text)": Text, "(number)": Number, "(yes/no)": YesNo}

// labelsPrefix marks a column as a label whatever its name. Pandas writes it when it flattens JSON.
const labelsPrefix = "labels."

// parseHeader takes the prefix and the stated kind off the header of an open label.
func parseHeader(header string) (bare string, stated Kind) {
	bare = strings.TrimPrefix(trim(header), labelsPrefix)
	if at := strings.LastIndex(bare, "("); at > 0 {
		if kind, found := statedKinds[strings.ToLower(bare[at:])]; found {
			return trim(bare[:at]), kind
		}
	}
	return bare, ""
}

// leaveOut drops a column that cannot be a label. That is no reason to refuse the whole file.
func (c *column) leaveOut(line int, why error) {
	if !c.leftOut {
		c.leftOut, c.cells = true, nil
		c.Note = fmt.Sprintf("left out, because its value on line %d %v", line, why)
	}
}

// cellReader reads the cells of a column as one kind.
type cellReader struct {
	kind Kind
	read func(cell) (value any, ok bool)
}

// settle chooses the column's kind, and reads its values. The separator is that of a CSV file's cells, or 0.
func (c *column) settle(separator rune) error {
	c.Kind = Text
	if c.stated == Text || c.stated == "" && c.isQuoted() {
		c.readAsText(true)
		return nil
	}
	var closest columnReading
	for _, reader := range c.readers(separator) {
		tried := c.try(reader)
		if tried.misfits == 0 && tried.fits > 0 {
			c.Kind, c.values = reader.kind, tried.values
			return c.checkDecimalMark(separator)
		}
		if closest.kind == "" || tried.fits > closest.fits {
			closest = tried
		}
	}
	odd := closest.firstMisfit
	if c.stated != "" && closest.misfits > 0 {
		return errorAt(odd.line, "column %s: %s is no %s; correct it%s",
			excerpt(c.Header), excerpt(odd.text), c.stated, OrLeaveEmpty)
	}
	if closest.fits > 0 && closest.fits >= closest.misfits {
		c.Note = fmt.Sprintf("read as text, because %s on line %d is no plain %s", excerpt(odd.text), odd.line, closest.kind)
	}
	c.readAsText(c.holdsCodes())
	return nil
}

// isQuoted reports whether JSON gave every value as a string, which leaves no doubt about the kind.
func (c *column) isQuoted() bool {
	return !slices.ContainsFunc(c.cells, func(one cell) bool { return one.kind != Text })
}

// readers lists the ways to read the column other than as text, the likeliest first.
func (c *column) readers(separator rune) []cellReader {
	readers := []cellReader{{Number, pointNumber}}
	if separator != 0 && separator != ',' {
		readers = append(readers, cellReader{Number, commaNumber})
	}
	if c.stated == YesNo {
		readers = append(readers, cellReader{YesNo, yesOrNo})
	} else if !c.isOneLetter() {
		readers = append(readers, cellReader{YesNo, yesOrNoWord})
	}
	return slices.DeleteFunc(readers, func(r cellReader) bool { return c.stated != "" && r.kind != c.stated })
}

// isOneLetter reports whether a column holds a single letter throughout. F, F, F may be a grade or a sex as well as
// "false".
func (c *column) isOneLetter() bool {
	letter := ""
	for _, one := range c.cells {
		if isMissing(one.text) {
			continue
		}
		if len(one.text) > 1 || letter != "" && !strings.EqualFold(one.text, letter) {
			return false
		}
		letter = one.text
	}
	return true
}

// columnReading is the result of reading a whole column as one kind.
type columnReading struct {
	kind          Kind
	values        []any
	fits, misfits int
	firstMisfit   cell
}

func (c *column) try(reader cellReader) columnReading {
	tried := columnReading{kind: reader.kind, values: make([]any, len(c.cells))}
	for i, one := range c.cells {
		if isMissing(one.text) {
			continue
		}
		if value, ok := reader.read(one); ok {
			tried.values[i] = value
			tried.fits++
			continue
		}
		if tried.misfits == 0 {
			tried.firstMisfit = one
		}
		tried.misfits++
	}
	return tried
}

// checkDecimalMark falls back to text where a column such as 1.250, 2.500 could hold thousands as well as
// decimals. Only a file with semicolons raises that doubt, since it comes from a country that writes 1,25.
func (c *column) checkDecimalMark(separator rune) error {
	if separator != ';' || c.Kind != Number {
		return nil
	}
	other := c.try(cellReader{Number, commaNumber})
	if other.misfits > 0 {
		return nil
	}
	for i, one := range c.cells {
		if other.values[i] == c.values[i] {
			continue
		}
		if c.stated == Number {
			return errorAt(one.line, "column %s: %s may be thousands or a decimal; write it without a mark of thousands, "+
				"or with another number of decimals", excerpt(c.Header), excerpt(one.text))
		}
		c.Kind = Text
		c.Note = fmt.Sprintf("read as text, because %s on line %d may be thousands or a decimal", excerpt(one.text), one.line)
		c.readAsText(false)
		break
	}
	return nil
}

// holdsCodes reports whether a column holds codes such as EU, NA and APAC, in which NA is a value and does not mean
// "not available".
func (c *column) holdsCodes() bool {
	codes := 0
	for _, one := range c.cells {
		switch {
		case isMissing(one.text):
		case len(one.text) < 2 || len(one.text) > 5 || strings.ContainsFunc(one.text, isNoCapital):
			return false
		default:
			codes++
		}
	}
	return codes > 0
}

func isNoCapital(r rune) bool { return !unicode.IsUpper(r) }

func (c *column) readAsText(naIsAValue bool) {
	c.values = make([]any, len(c.cells))
	for i, one := range c.cells {
		if !isMissingText(one.text) && (naIsAValue || one.text != "NA") {
			c.values[i] = tidy(one.text)
		}
	}
	c.Note = cmp.Or(c.Note, c.doubtAboutTexts())
}

// doubtAboutTexts names a cell that the researcher may have meant otherwise: a category such as "-" that was
// taken as missing, or one that is spelled in two ways. It returns "" if there is none.
func (c *column) doubtAboutTexts() string {
	firstSpelling := map[string]cell{}
	for i, one := range c.cells {
		if c.values[i] == nil {
			return fmt.Sprintf("%s on line %d counts as unknown", excerpt(one.text), one.line)
		}
		lower := strings.ToLower(one.text)
		first, seen := firstSpelling[lower]
		if seen && first.text != one.text {
			return fmt.Sprintf("%s on line %d and %s on line %d are different texts",
				excerpt(first.text), first.line, excerpt(one.text), one.line)
		}
		if !seen && len(firstSpelling) < maxCategories {
			firstSpelling[lower] = one
		}
	}
	return ""
}
