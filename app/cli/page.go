package cli

import (
	"strings"
	"unicode/utf8"
)

const pageWidth = 88

// page is text that is laid out for a terminal.
type page struct{ strings.Builder }

func (p *page) heading(text string) {
	if p.Len() > 0 {
		p.WriteString("\n")
	}
	p.WriteString(text + "\n")
}

// paragraph wraps text, with its later lines hanging under its first.
func (p *page) paragraph(lead, text string) {
	hanging := utf8.RuneCountInString(lead)
	column := hanging
	for i, word := range strings.Fields(text) {
		length := utf8.RuneCountInString(word)
		switch {
		case i == 0:
			p.WriteString(lead)
		case column+1+length > pageWidth:
			p.WriteString("\n" + strings.Repeat(" ", hanging))
			column = hanging
		default:
			p.WriteString(" ")
			column++
		}
		p.WriteString(word)
		column += length
	}
	if column > hanging {
		p.WriteString("\n")
	}
}

// list prints nothing if it has no items.
func (p *page) list(heading string, items []string) {
	if len(items) > 0 {
		p.heading(heading)
	}
	for _, item := range items {
		p.paragraph("  - ", item)
	}
}
