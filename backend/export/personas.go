package export

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"iter"
	"math"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/download"
	"turnout/backend/fault"
	"turnout/backend/persona"
	"turnout/backend/spreadsheet"
)

var personaFormats = []struct {
	name, mediaType string
	write           func(io.Writer, persona.FixedLabels, iter.Seq2[persona.Member, error]) error
}{
	{"jsonl", linesType, writePersonaLines},
	{"csv", spreadsheet.CSVType, writePersonaCSV},
	{"xlsx", spreadsheet.WorkbookType, writePersonaWorkbook},
}

// PersonaFormats names the formats of a personas file, the default first.
func PersonaFormats() (names []string) {
	for _, format := range personaFormats {
		names = append(names, format.name)
	}
	return names
}

// Personas returns a personas file, which persona.ReadMembers reads back unchanged. The name has no extension.
// For a table, the personas are read twice: first to find its columns.
func Personas(
	name, format string, fixed persona.FixedLabels, personas iter.Seq2[persona.Member, error],
) (*download.File, error) {
	names := PersonaFormats()
	at, err := choose("format for personas", cmp.Or(format, names[0]), names)
	if err != nil {
		return nil, err
	}
	chosen := personaFormats[at]
	return &download.File{
		Name:      name + "." + chosen.name,
		MediaType: chosen.mediaType,
		Write:     func(_ context.Context, w io.Writer) error { return chosen.write(w, fixed, personas) },
	}, nil
}

func eachPersona(personas iter.Seq2[persona.Member, error], write func(persona.Member) error) error {
	for p, err := range personas {
		if err != nil {
			return err
		}
		if err := write(p); err != nil {
			return err
		}
	}
	return nil
}

// personaTable lays personas out in columns: the id, the text, the fixed labels, the open ones, and any tags.
type personaTable struct {
	headers     []string
	fixed, open []string
	hasTags     bool
}

func newPersonaTable(fixed persona.FixedLabels, personas iter.Seq2[persona.Member, error]) (personaTable, error) {
	survey, hasTags := persona.Survey{}, false
	err := eachPersona(personas, func(p persona.Member) error {
		survey.Add(p.Persona)
		hasTags = hasTags || len(p.Tags) > 0
		return nil
	})
	table := personaTable{fixed: fixed.Names(), open: slices.DeleteFunc(survey.Names(), fixed.Has), hasTags: hasTags}
	if len(table.open) > 0 && len(table.open) == len(survey) { // the personas are of another subject than the domain's
		table.fixed = nil
	}
	table.headers = append([]string{"id", "text"}, table.fixed...)
	for _, name := range table.open {
		table.headers = append(table.headers, survey.Header(name))
	}
	if hasTags {
		table.headers = append(table.headers, "tags")
	}
	return table, err
}

// row returns a persona's cells. It rounds fixed labels to two decimals, because the reader refuses an amount such
// as 85.125, in which the point could be a thousands separator.
func (t personaTable) row(p persona.Member) []any {
	fixed := labelCells(p.Labels, t.fixed)
	for i, cell := range fixed {
		if number, ok := cell.(float64); ok {
			fixed[i] = math.Round(number*100) / 100
		}
	}
	cells := slices.Concat([]any{p.ID, p.Text}, fixed, labelCells(p.Labels, t.open))
	if t.hasTags {
		cells = append(cells, persona.TagsCell(p.Tags))
	}
	return cells
}

func writePersonaLines(w io.Writer, _ persona.FixedLabels, personas iter.Seq2[persona.Member, error]) error {
	buffered := bufio.NewWriter(w)
	type line struct {
		persona.Persona
		Tags []string `json:"tags,omitempty"`
	}
	err := eachPersona(personas, func(p persona.Member) error { return codec.WriteLine(buffered, line{p.Persona, p.Tags}) })
	if err != nil {
		return err
	}
	return buffered.Flush()
}

func writePersonaCSV(w io.Writer, fixed persona.FixedLabels, personas iter.Seq2[persona.Member, error]) error {
	columns, err := newPersonaTable(fixed, personas)
	if err != nil {
		return err
	}
	file := spreadsheet.NewCSV(w, columns.headers)
	if err := eachPersona(personas, func(p persona.Member) error { return file.Add(columns.row(p)) }); err != nil {
		return err
	}
	return file.Close()
}

func writePersonaWorkbook(w io.Writer, fixed persona.FixedLabels, personas iter.Seq2[persona.Member, error]) error {
	columns, err := newPersonaTable(fixed, personas)
	if err != nil {
		return err
	}
	return spreadsheet.WriteWorkbook(w, func(book *spreadsheet.Workbook) error {
		table, err := book.NewSheet("personas", columns.headers)
		if err != nil {
			return err
		}
		return eachPersona(personas, func(p persona.Member) error {
			row := columns.row(p)
			if slices.ContainsFunc(row, isTooLongForExcel) {
				return fault.New(fault.Invalid,
					"persona %q, or one of its labels, is longer than an Excel cell may be; "+
						"save the personas as CSV or JSON Lines", p.ID)
			}
			return table.Add(row)
		})
	})
}

func isTooLongForExcel(cell any) bool {
	text, _ := cell.(string)
	return !spreadsheet.Fits(text)
}
