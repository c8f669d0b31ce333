package persona

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// otherTextNames are taken for the text where no other column could be meant.
var otherTextNames = []string{"persona", "description"}

// sample holds the first values of each column of a file in which no column is known to hold the text.
type sample []*sampledColumn

type sampledColumn struct {
	header               string
	values, prose, bytes int // prose counts the values that read like sentences
	example              string
}

func (s *sample) add(header, value string) {
	header, value = trim(header), trim(value)
	at := slices.IndexFunc(*s, func(c *sampledColumn) bool { return c.header == header })
	if at < 0 && len(*s) == maxListedColumns {
		return
	}
	if at < 0 {
		at = len(*s)
		*s = append(*s, &sampledColumn{header: header})
	}
	if isMissing(value) {
		return
	}
	c := (*s)[at]
	c.values++
	c.bytes += len(value)
	c.example = cmp.Or(c.example, value)
	if isProse(value) {
		c.prose++
	}
}

func isProse(value string) bool {
	hasWords := strings.ContainsFunc(value, func(r rune) bool { return r == ' ' || r > unicode.MaxASCII })
	return hasWords && !isFragment(value) && !strings.ContainsAny(value[:1], "[{")
}

// nameRank scores how much a column's name suggests a persona's text.
func (c *sampledColumn) nameRank() int {
	name := Fold(c.header)
	isPart := func(word string) bool { return strings.Contains(name, word) }
	switch {
	case name == "persona":
		return 3
	case isPart("persona"):
		return 2
	case slices.ContainsFunc([]string{"text", "description", "story", "bio", "profile", "background"}, isPart):
		return 1
	}
	return 0
}

// likelyText returns the header of the column that most likely holds the text, or "" if none holds sentences. It is
// certain if it has one of the otherTextNames, and no other column could be meant.
func (n naming) likelyText(s sample) (header string, isCertain bool) {
	open := slices.DeleteFunc(slices.Clone(s), func(c *sampledColumn) bool { return n.fieldNamed(c.header).role != openRole })
	candidates := slices.DeleteFunc(slices.Clone(open), func(c *sampledColumn) bool { return c.prose < max(c.values/2, 1) })
	if len(open) == 1 && open[0].nameRank() > 0 {
		candidates = open
	}
	if len(candidates) == 0 {
		return "", false
	}
	best := slices.MaxFunc(candidates, func(a, b *sampledColumn) int {
		return cmp.Or(a.nameRank()-b.nameRank(), a.bytes-b.bytes)
	})
	return best.header, len(candidates) == 1 && n.takesForText(best.header)
}

// takesForText reports whether a header is one of the otherTextNames, and the user has not chosen otherwise.
func (n naming) takesForText(header string) bool {
	_, isChosen := n.chosen[trim(header)]
	return !isChosen && len(n.chosenTexts()) == 0 && slices.Contains(otherTextNames, Fold(header))
}

// settleText takes the likeliest column for the text if that is certain. If not, its error offers that column.
func (f *fileReader) settleText(s sample) error {
	likely, isCertain := f.likelyText(s)
	if isCertain {
		f.textColumns = []string{likely}
		return nil
	}
	for _, c := range s {
		f.listColumn(c.header, f.fieldNamed(c.header)).showExample(c.example)
	}
	f.reading.LikelyText = likely
	missing := f.errNoColumn(append(f.chosenTexts(), "text")[0])
	if likely == "" {
		return fmt.Errorf("%w; name the column of the personas' texts with --text-column, or give that flag for "+
			"each of several columns to make a text of them", missing)
	}
	return fmt.Errorf("%w; if the personas' texts are in the likeliest one, add --text-column %q", missing, likely)
}
