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

// PersonaFormats names the formats of a personas file, the default first.
func PersonaFormats() []string { return []string{"jsonl", "csv", "xlsx"} }

// Personas returns a personas file, which persona.Read gives back as it was. The name is without its ending.
func Personas(name, format string, personas iter.Seq2[persona.Persona, error]) (*download.File, error) {
	names := PersonaFormats()
	at, err := choose("format for personas", cmp.Or(format, names[0]), names)
	if err != nil {
		return nil, err
	}
	write := []func(io.Writer, iter.Seq2[persona.Persona, error]) error{
		writePersonaLines, writePersonaCSV, writePersonaWorkbook,
	}[at]
	return &download.File{Name: name + "." + names[at],
		MediaType: []string{linesType, spreadsheet.CSVType, spreadsheet.WorkbookType}[at],
		Write: func(_ context.Context, w io.Writer) error {
			return write(w, personas)
		}}, nil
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

func personaColumns() []string { return slices.Concat([]string{"id", "text"}, persona.FactNames) }

// personaRow rounds to cents, since a personas file may not hold a number such as 85.125, which could mean thousands.
func personaRow(p persona.Persona) []any {
	row := append([]any{p.ID, p.Text}, p.Known.Values()...)
	for i, cell := range row {
		if number, ok := cell.(*float64); ok && number != nil {
			row[i] = math.Round(*number*100) / 100
		}
	}
	return row
}

func writePersonaLines(w io.Writer, personas iter.Seq2[persona.Persona, error]) error {
	buffered := bufio.NewWriter(w)
	if err := eachPersona(personas, func(p persona.Persona) error { return codec.WriteLine(buffered, p) }); err != nil {
		return err
	}
	return buffered.Flush()
}

func writePersonaCSV(w io.Writer, personas iter.Seq2[persona.Persona, error]) error {
	file := spreadsheet.NewCSV(w, personaColumns())
	if err := eachPersona(personas, func(p persona.Persona) error { return file.Add(personaRow(p)) }); err != nil {
		return err
	}
	return file.Close()
}

func writePersonaWorkbook(w io.Writer, personas iter.Seq2[persona.Persona, error]) error {
	return spreadsheet.WriteWorkbook(w, func(book *spreadsheet.Workbook) error {
		table, err := book.NewSheet("personas", personaColumns())
		if err != nil {
			return err
		}
		return eachPersona(personas, func(p persona.Persona) error {
			if !spreadsheet.Fits(p.Text) {
				return fault.New(fault.Invalid,
					"persona %q is longer than an Excel cell may be; save the personas as CSV or JSON Lines", p.ID)
			}
			return table.Add(personaRow(p))
		})
	})
}
