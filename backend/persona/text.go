package persona

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"turnout/backend/fault"
)

// MaxTextBytes is the size of the largest persona, in UTF-8.
const MaxTextBytes = 100 << 10

// maxUntidyBytes leaves room for the line ends and spaces that New drops.
const maxUntidyBytes = 2 * MaxTextBytes

const saveAsUTF8 = `save it as UTF-8 (in Excel, as "CSV UTF-8" or .xlsx)`

var (
	errEmpty   = fault.New(fault.Invalid, "the persona is empty; write its text")
	errTooLong = fault.New(fault.Invalid, "the persona is over the limit of 100 KB; shorten it")
	errNotText = fault.New(fault.Invalid, "the persona is not UTF-8 text; %s", saveAsUTF8)
)

// Check says why a text cannot be a persona, if it cannot.
func Check(text string) error {
	switch {
	case len(text) > MaxTextBytes:
		return errTooLong
	case !isText(text):
		return errNotText
	case trim(text) == "":
		return errEmpty
	}
	return nil
}

// New makes a persona whose id is a hash of its text. It first removes differences that no reader
// can see, such as line ends, so that one text has one id on any system.
func New(text string) (Persona, error) {
	if len(text) > maxUntidyBytes {
		return Persona{}, errTooLong
	}
	text = tidy(text)
	if err := Check(text); err != nil {
		return Persona{}, err
	}
	return Persona{ID: IDOf(text), Text: text}, nil
}

// IDOf returns the id of a persona with this text. It starts with a letter, or
// a spreadsheet would read an id such as 12e345 as a number.
func IDOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "p" + hex.EncodeToString(sum[:7])
}

// Decode reads the text of one persona from a file or standard input.
func Decode(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(decoded(r), maxUntidyBytes+1))
	if err != nil {
		return "", fault.New(fault.Invalid, "cannot read the persona: %w", err)
	}
	p, err := New(string(data))
	return p.Text, err
}

// decoded converts a text to UTF-8 if it starts with a byte-order mark. Without one, the bytes pass unchanged, so
// that Check refuses what is not UTF-8 and no character is replaced in silence.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, utf.BOMOverride(transform.Nop))
}

func isText(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// tidy normalizes line ends, spaces before them, no-break spaces and the form of accents.
func tidy(text string) string {
	for _, same := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		text = strings.ReplaceAll(text, same[0], same[1])
	}
	lines := strings.Split(trim(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return norm.NFC.String(strings.Join(lines, "\n"))
}

// trim drops the space around a text, with the invisible kinds that pasting leaves.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}
