package persona

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Reading says how a file was understood.
type Reading struct {
	Columns []Column      `json:"columns" nullable:"false" doc:"What each column or key becomes"`
	Labels  []LabelColumn `json:"labels" nullable:"false" doc:"How each label was read"`
	// LikelyText is only offered. A wrong guess would send a label, or a person's name, to the agents.
	LikelyText       string `json:"likely_text,omitempty" doc:"If no column is known to hold the text, the likeliest one"`
	WithoutText      int    `json:"without_text" doc:"How many rows were passed over, because they have no text"`
	FirstWithoutText int    `json:"first_without_text,omitempty" doc:"The line of the first such row"`
}

// Column is a column of a file, or a key in JSON.
type Column struct {
	Header  string `json:"header" doc:"A key under labels is written as labels.KEY"`
	Use     string `json:"use" doc:"text, id, tags, label, nothing, or the name of a known fact"`
	Label   string `json:"label,omitempty" doc:"The name of the label or known fact that it becomes"`
	MayBe   string `json:"may_be,omitempty" doc:"A known fact with a similar name, which it was not taken for"`
	Example string `json:"example" doc:"The start of its first value"`
}

// showExample keeps the first value that is not empty.
func (c *Column) showExample(value string) {
	if c.Example == "" {
		c.Example = strings.Clone(shortened(trim(value)))
	}
}

// maxListedColumns leaves room for columns that are no labels.
const maxListedColumns = 2 * maxLabels

// listColumn notes that the file has a column, and returns its entry in the reading.
func (f *fileReader) listColumn(header string, use field) *Column {
	header = trim(header)
	if listed := f.listedByHeader[header]; listed != nil {
		listed.Use = use.String()
		return listed
	}
	listed := &Column{Header: header, Use: use.String()}
	if use.role == fixedRole {
		listed.Label = use.fixed.Name
	}
	if _, isChosen := f.chosen[header]; isChosen || use.role != openRole || len(f.listed) < maxListedColumns {
		f.listed = append(f.listed, listed)
		f.listedByHeader[header] = listed
	}
	return listed
}

// passOver counts a row that has no text.
func (f *fileReader) passOver(line int) {
	if f.reading.WithoutText == 0 {
		f.reading.FirstWithoutText = line
	}
	f.reading.WithoutText++
}

// checkChoicesWereFound refuses a choice that names no column, since a typing error would otherwise go unnoticed.
func (f *fileReader) checkChoicesWereFound() error {
	for _, header := range slices.Sorted(maps.Keys(f.chosen)) {
		if f.listedByHeader[header] == nil {
			return f.errNoColumn(header)
		}
	}
	for _, name := range f.textColumns {
		if !slices.ContainsFunc(f.listed, func(c *Column) bool { return SameName(c.Header, name) }) {
			return f.errNoColumn(name)
		}
	}
	return nil
}

func (f *fileReader) errNoColumn(name string) error {
	const mostNamed = 12
	var headers []string
	for _, c := range f.listed {
		if c.Header != "" {
			headers = append(headers, excerpt(c.Header))
		}
	}
	if len(headers) == 0 {
		return fmt.Errorf("no column is named %s", excerpt(name))
	}
	if len(headers) > mostNamed {
		headers = append(headers[:mostNamed], "and more")
	}
	return fmt.Errorf("no column is named %s (the file has %s)", excerpt(name), strings.Join(headers, ", "))
}

func (f *fileReader) describe() Reading {
	reading := f.reading
	reading.Columns, reading.Labels = []Column{}, []LabelColumn{}
	for _, label := range f.fixed {
		if count, present := f.fixedCounts[label.Name]; present {
			reading.Labels = append(reading.Labels,
				LabelColumn{Name: label.Name, Header: label.Name, Kind: label.Kind, Personas: count})
		}
	}
	for i, c := range f.columns {
		if f.overflowed && i == len(f.columns)-1 {
			c.Note = fmt.Sprintf("the columns after it are left out, because a file may have %d labels", maxLabels)
		}
		if c.Kind != "" { // it has none if no persona was read
			reading.Labels = append(reading.Labels, c.LabelColumn)
		}
	}
	for _, c := range f.listed {
		if label := f.byName[c.Label]; label != nil {
			c.MayBe = f.similarFixed(label.LabelColumn)
		}
		if c.Header != "" || c.Example != "" {
			reading.Columns = append(reading.Columns, *c)
		}
	}
	return reading
}

// similarFixed returns a fixed label that the file lacks, and whose name ends as an open label's does. It is only
// offered, because a column "Income" may well hold a month's income, or that after tax.
func (f *fileReader) similarFixed(open LabelColumn) string {
	lastWord := func(name string) string { return name[strings.LastIndex(name, "_")+1:] }
	for _, fixed := range f.fixed {
		_, present := f.fixedCounts[fixed.Name]
		if !present && !strings.HasPrefix(open.Name, ownPrefix) && lastWord(fixed.Name) == lastWord(open.Name) {
			return fixed.Name
		}
	}
	return ""
}
