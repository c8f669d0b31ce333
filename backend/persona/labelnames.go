package persona

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// SameName reports whether two names differ only in case, spaces and punctuation.
func SameName(a, b string) bool { return a == b || Fold(a) != "" && Fold(a) == Fold(b) }

// Fold drops what varies in how people write a name: case, spaces and punctuation.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isLetterOrDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// labelName turns a column's header into a name that an expression can use: "Gold Topic" becomes gold_topic.
// A header that is such a name already, like goldTopic, stays as it is.
func labelName(header string) string {
	header = norm.NFC.String(trim(header))
	separates := func(r rune) bool { return !isLetterOrDigit(r) && r != '_' }
	name := header
	if first, _ := utf8.DecodeRuneInString(header); unicode.IsUpper(first) || strings.ContainsFunc(header, separates) {
		name = strings.ToLower(strings.Join(strings.FieldsFunc(header, separates), "_"))
	}
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case name == "":
		name = "unnamed"
	case unicode.IsDigit(first):
		name = "_" + name
	}
	letters := []rune(name)
	return string(letters[:min(len(letters), maxLabelNameLength)])
}

// distinctNames gives each header a label name of its own. Where several would get one name, a header that is
// spelled exactly like the name keeps it, and the others are numbered: notes, notes_2.
func distinctNames(headers []string) []string {
	names := make([]string, len(headers))
	taken := map[string]bool{}
	for i, header := range headers {
		if labelName(header) == header && !taken[header] {
			names[i] = header
			taken[header] = true
		}
	}
	lastNumber := map[string]int{}
	for i, header := range headers {
		if names[i] != "" {
			continue
		}
		plain := labelName(header)
		names[i] = plain
		for taken[names[i]] {
			lastNumber[plain] = max(lastNumber[plain], 1) + 1
			names[i] = plain + "_" + strconv.Itoa(lastNumber[plain])
		}
		taken[names[i]] = true
	}
	return names
}
