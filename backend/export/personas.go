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
	write           func(io.Writer, persona.FixedLabels, iter.Seq2[persona.Persona, error]) error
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

// Personas returns a personas file, which persona.Read reads back unchanged. The name has no extension.
// For a table, the personas are read twice: first to find its columns.
func Personas(
	name, format string, fixed persona.FixedLabels, personas iter.Seq2[persona.Persona, error],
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

func eachPersona(personas iter.Seq2[persona.Persona, error], write func(persona.Persona) error) error {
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

// personaTable lays personas out in columns: the id, the text, the fixed labels, and then the open ones.
type personaTable struct {
	headers     []string
	fixed, open []string
}

func newPersonaTable(fixed persona.FixedLabels, personas iter.Seq2[persona.Persona, error]) (personaTable, error) {
	survey := persona.Survey{}
	err := eachPersona(survey.Watch(personas), func(persona.Persona) error { return nil })
	table := personaTable{fixed: fixed.Names(), open: slices.DeleteFunc(survey.Names(), fixed.Has)}
	if len(table.open) > 0 && len(table.open) == len(survey) { // the personas are of another subject than the domain's
		table.fixed = nil
	}
	table.headers = append([]string{"id", "text"}, table.fixed...)
	for _, name := range table.open {
		table.headers = append(table.headers, survey.Header(name))
	}
	return table, err
}

// row returns a persona's cells. It rounds fixed labels to two decimals, because the reader refuses an amount such
// as 85.125, in which the point could be a thousands separator.
func (t personaTable) row(p persona.Persona) []any {
	fixed := labelCells(p.Labels, t.fixed)
	for i, cell := range fixed {
		if number, ok := cell.(float64); ok {
			fixed[i] = math.Round(number*100) / 100
		}
	}
	return slices.Concat([]any{p.ID, p.Text}, fixed, labelCells(p.Labels, t.open))
}

func writePersonaLines(w io.Writer, _ persona.FixedLabels, personas iter.Seq2[persona.Persona, error]) error {
	buffered := bufio.NewWriter(w)
	if err := eachPersona(personas, func(p persona.Persona) error { return codec.WriteLine(buffered, p) }); err != nil {
		return err
	}
	return buffered.Flush()
}

func writePersonaCSV(w io.Writer, fixed persona.FixedLabels, personas iter.Seq2[persona.Persona, error]) error {
	columns, err := newPersonaTable(fixed, personas)
	if err != nil {
		return err
	}
	file := spreadsheet.NewCSV(w, columns.headers)
	if err := eachPersona(personas, func(p persona.Persona) error { return file.Add(columns.row(p)) }); err != nil {
		return err
	}
	return file.Close()
}

func writePersonaWorkbook(w io.Writer, fixed persona.FixedLabels, personas iter.Seq2[persona.Persona, error]) error {
	columns, err := newPersonaTable(fixed, personas)
	if err != nil {
		return err
	}
	return spreadsheet.WriteWorkbook(w, func(book *spreadsheet.Workbook) error {
		table, err := book.NewSheet("personas", columns.headers)
		if err != nil {
			return err
		}
		return eachPersona(personas, func(p persona.Persona) error {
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
