package persona

import (
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fewestWords is the length under which a line is more likely a title or a detail than a persona.
const fewestWords = 5

// readProse reads a text file. Its personas are separated by lines of ---, or failing those by empty lines,
// or failing those by line ends. Only --- leaves no doubt. So with the other two, a piece is refused
// if it looks like part of a persona, or like several.
func readProse(r io.Reader, emit func(entry) error) error {
	var file strings.Builder
	if _, err := io.Copy(&file, r); err != nil {
		return err
	}
	text := file.String()
	isEmpty := func(line string) bool { return trim(line) == "" }
	pieces, isDoubtful := split(text, isDivider), func(string) bool { return false }
	switch {
	case hasLine(text, isDivider):
	case hasLine(trim(text), isEmpty):
		pieces, isDoubtful = split(text, isEmpty), func(piece string) bool { return isFragment(piece) || isList(piece) }
	case strings.Contains(trim(text), "\n"):
		pieces, isDoubtful = eachLine(text), func(line string) bool { return isFragment(line) || isBullet(line) }
		if isWrapped(text) {
			isDoubtful = func(string) bool { return true }
		}
	}
	for e := range pieces {
		if isDoubtful(e.text) {
			return errorAt(e.line,
				"it is not clear whether %s is one whole persona; put a line of --- after each persona, and delete any title",
				excerpt(e.text))
		}
		if err := emit(e); err != nil {
			return err
		}
	}
	return nil
}

func isDivider(line string) bool {
	line = trim(line)
	return len(line) >= 3 && strings.Trim(line, "-") == ""
}

func hasLine(text string, matches func(string) bool) bool {
	for line := range strings.Lines(text) {
		if matches(line) {
			return true
		}
	}
	return false
}

// split yields the pieces between the separating lines, each with the number of its first line.
func split(text string, separates func(line string) bool) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var number, first, start, end int
		for line := range strings.Lines(text) {
			number++
			if separates(line) {
				if first > 0 && !yield(entry{line: first, text: trim(text[start:end])}) {
					return
				}
				first = 0
			} else if first == 0 && trim(line) != "" {
				first, start = number, end
			}
			end += len(line)
		}
		if first > 0 {
			yield(entry{line: first, text: trim(text[start:])})
		}
	}
}

func eachLine(text string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if trim(line) != "" && !yield(entry{line: number, text: trim(line)}) {
				return
			}
		}
	}
}

func isFragment(piece string) bool {
	return len(strings.Fields(piece[:min(len(piece), 200)])) < fewestWords && len(piece) < 60 ||
		strings.HasPrefix(piece, "#")
}

// isList reports whether a piece has several lines, each of which could be a persona.
func isList(piece string) bool {
	return strings.Contains(piece, "\n") && !isWrapped(piece) && !hasLine(piece, func(line string) bool {
		return isFragment(trim(line)) || !endsSentence(line)
	})
}

// isWrapped reports whether a sentence runs on from one line to the next.
func isWrapped(text string) bool {
	open := false
	for line := range strings.Lines(trim(text)) {
		if open && (startsLowerCase(line) || isBullet(trim(line))) {
			return true
		}
		open = !endsSentence(line)
	}
	return false
}

func isBullet(line string) bool {
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "•")
}

func startsLowerCase(line string) bool {
	first, _ := utf8.DecodeRuneInString(trim(line))
	return unicode.IsLower(first)
}

func endsSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(trim(line))
	return strings.ContainsRune(`.!?"”)。`, last)
}
