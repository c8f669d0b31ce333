package report

import (
	"regexp"
	"strings"
)

var (
	markdownHeading = regexp.MustCompile(`^(?:#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?)$`)
	markdownBullet  = regexp.MustCompile(`^[-*•+]\s+(.*)$`)
	markdownStep    = regexp.MustCompile(`^(\d{1,2})[.)]\s+(.*)$`)
	// markdownRule matches a blank line, a horizontal rule, and the line under a table's header.
	markdownRule = regexp.MustCompile(`^[-*_=|:\s]*$`)
)

// fromMarkdown reads the Markdown that models write: headings, lists and paragraphs.
// Fenced code and the rows of a table are kept as they are written.
func fromMarkdown(text string) []Section {
	sections := []Section{{}}
	inCode := false
	for raw := range strings.Lines(text) {
		raw = strings.TrimRight(raw, "\r\n")
		trimmed := strings.TrimSpace(raw)
		current := &sections[len(sections)-1]
		heading := markdownHeading.FindStringSubmatch(trimmed)
		switch {
		case strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1:
			inCode = !inCode
		case inCode:
			current.Lines = append(current.Lines, Line{Kind: Verbatim, Text: raw})
		case heading != nil:
			sections = append(sections, Section{Heading: heading[1] + heading[2]})
		case !markdownRule.MatchString(trimmed):
			current.Lines = append(current.Lines, markdownLine(raw))
		}
	}
	if sections[0].empty() {
		return sections[1:]
	}
	return sections
}

func markdownLine(raw string) Line {
	text := strings.TrimSpace(raw)
	depth := strings.Index(raw, text) / len(indent)
	if strings.HasPrefix(text, "|") {
		return Line{Kind: Verbatim, Text: text}
	}
	if bullet := markdownBullet.FindStringSubmatch(text); bullet != nil {
		return Line{Kind: Bullet, Text: bullet[1], Depth: depth}
	}
	if step := markdownStep.FindStringSubmatch(text); step != nil {
		return Line{Kind: Step, Mark: step[1] + ".", Text: step[2], Depth: depth}
	}
	return Line{Kind: Paragraph, Text: text, Depth: depth}
}
