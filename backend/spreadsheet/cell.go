package spreadsheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

const (
	maxCellLength = 32767 // Excel's limit, in UTF-16 code units
	cutMark       = "… [cut to fit a cell; CSV and JSON hold it whole]"
)

// Fits reports whether Excel lets a cell hold the whole text.
func Fits(text string) bool {
	return len(text) <= maxCellLength || len(utf16.Encode([]rune(text))) <= maxCellLength
}

// openCell appends the start of a cell's tag, and leaves it open for more attributes. Columns count from 0, and rows
// from 1.
func openCell(xml []byte, column, row int) []byte {
	return append(strconv.AppendInt(appendLetters(append(xml, `<c r="`...), column), int64(row), 10), '"')
}

func appendLetters(xml []byte, column int) []byte {
	if column >= 26 {
		xml = appendLetters(xml, column/26-1)
	}
	return append(xml, byte('A'+column%26))
}

func appendValue(xml []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return appendText(xml, value)
	case bool:
		if value {
			return append(xml, ` t="b"><v>1</v></c>`...)
		}
		return append(xml, ` t="b"><v>0</v></c>`...)
	case int, int64:
		return fmt.Appendf(xml, `><v>%d</v></c>`, value)
	case float64:
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			return fmt.Appendf(xml, `><v>%v</v></c>`, value)
		}
	}
	return appendText(xml, fmt.Sprint(value))
}

var (
	// Excel reads _x0041_ as an escape for the letter A. To keep such a text, its first underscore must be escaped
	// too.
	likeAnEscape = regexp.MustCompile(`(_x[0-9A-Fa-f]{4})+_`)
	markup       = markupEscaper()
)

// markupEscaper escapes XML's markup. It also replaces the control characters, which XML cannot hold.
func markupEscaper() *strings.Replacer {
	pairs := []string{"&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;"}
	for control := range ' ' {
		if !strings.ContainsRune("\t\n\r", control) {
			pairs = append(pairs, string(control), "\ufffd")
		}
	}
	return strings.NewReplacer(pairs...)
}

func appendText(xml []byte, text string) []byte {
	text = strings.ToValidUTF8(text, "\ufffd")
	if !Fits(text) {
		text = strings.ToValidUTF8(text[:maxCellLength-len(cutMark)], "") + cutMark
	}
	if strings.Contains(text, "_x") {
		text = likeAnEscape.ReplaceAllStringFunc(text, func(found string) string {
			return strings.ReplaceAll(found, "_x", "_x005F_x")
		})
	}
	text = strings.ReplaceAll(strings.ReplaceAll(markup.Replace(text), "\ufffe", "\ufffd"), "\uffff", "\ufffd")
	return append(append(append(xml, ` t="inlineStr"><is><t xml:space="preserve">`...), text...), "</t></is></c>"...)
}
