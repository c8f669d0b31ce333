package persona

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"turnout/backend/fault"
)

// MaxTextBytes is the size of the largest persona, in UTF-8.
const MaxTextBytes = 100 << 10

const saveAsUTF8 = `save it as UTF-8 (in Excel, as "CSV UTF-8" or .xlsx)`

var (
	errEmpty   = fault.New(fault.Invalid, "the persona is empty; describe a household in plain words")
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

// New makes a persona whose id is a hash of its text. Space around the text and
// the kind of line end are not kept, so one text is one persona on any system.
func New(text string) (Persona, error) {
	text = trim(text)
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if err := Check(text); err != nil {
		return Persona{}, err
	}
	return Persona{ID: idOf(text), Text: text}, nil
}

// idOf starts with a letter, or a spreadsheet would read an id such as 12e345 as a number.
func idOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "p" + hex.EncodeToString(sum[:7])
}

// Decode reads the text of one persona from a file or standard input.
func Decode(r io.Reader) (string, error) {
	const room = 2 * MaxTextBytes // for the line ends and space that New drops
	data, err := io.ReadAll(io.LimitReader(decoded(r), room+1))
	if err != nil {
		return "", fault.New(fault.Invalid, "cannot read the persona: %w", err)
	}
	if len(data) > room {
		return "", errTooLong
	}
	p, err := New(string(data))
	return p.Text, err
}

// decoded follows a byte-order mark. Without one, the bytes pass unchanged, so
// that Check refuses what is not UTF-8 and no character is replaced in silence.
func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func isText(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// trim drops the space around a text, with the invisible kinds that pasting leaves.
func trim(text string) string {
	return strings.Trim(text, " \t\n\v\f\r\u0085\u00a0\u2003\u2009\u200b\u2028\u2029\u202f\u3000\ufeff")
}
