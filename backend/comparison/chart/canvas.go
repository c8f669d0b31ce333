package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode"
)

// When a chart is printed as wide as a page's text, these sizes give letters of about 8 points.
const (
	width      = 720.0
	margin     = 12.0
	fontSize   = 12.0
	lineHeight = 15.0
)

type palette struct{ paper, ink, muted, grid, accent, loss string }

// The palette for paper has a white background, since a file may be shown on any colour.
// The other two are transparent, and show the app's background.
var palettes = map[string]palette{
	"paper": {"#ffffff", "#1a1f1e", "#5c6462", "#e4e4df", "#0b6e64", "#a85a00"},
	"light": {"none", "#1a1f1e", "#5c6462", "#e4e4df", "#0b6e64", "#a85a00"},
	"dark":  {"none", "#e8ecea", "#9da8a5", "#29302f", "#5ccbb9", "#e8b85f"},
}

// canvas writes plain shapes with attributes and no style sheet, which Word, Inkscape and browsers all draw alike.
type canvas struct {
	palette
	body   bytes.Buffer
	bottom float64 // the lowest edge of what has been drawn so far
}

func (c *canvas) line(x1, y1, x2, y2 float64, stroke string, thickness float64) {
	fmt.Fprintf(&c.body, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%g"/>`,
		x1, y1, x2, y2, stroke, thickness)
}

func (c *canvas) dashes(x1, y1, x2, y2 float64) {
	fmt.Fprintf(&c.body, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-dasharray="4 3"/>`, x1, y1, x2, y2, c.muted)
}

func (c *canvas) box(x1, y1, x2, y2 float64, fill string) {
	fmt.Fprintf(&c.body, `<path d="M%.1f %.1fH%.1fV%.1fH%.1fZ" fill="%s"/>`, x1, y1, x2, y2, x1, fill)
}

func (c *canvas) dot(x, y, radius float64, fill, stroke string) {
	fmt.Fprintf(&c.body, `<circle cx="%.1f" cy="%.1f" r="%g" fill="%s" stroke="%s" stroke-width="1.5"/>`,
		x, y, radius, fill, stroke)
}

func (c *canvas) diamond(x, y float64, fill string) {
	fmt.Fprintf(&c.body, `<path d="M%.1f %.1fl5.5 5.5l-5.5 5.5l-5.5 -5.5Z" fill="%s"/>`, x, y-5.5, fill)
}

// These attributes align a text to its position, or change its type.
const (
	fromLeft  = ``
	centred   = ` text-anchor="middle"`
	fromRight = ` text-anchor="end"`
	bold      = ` font-weight="600"`
	small     = ` font-size="11"`
)

// text puts the middle of a line of text at y.
func (c *canvas) text(x, y float64, words, fill, style string) {
	fmt.Fprintf(&c.body, `<text x="%.1f" y="%.1f" fill="%s"%s>%s</text>`, x, y+fontSize/3, fill, style, escaped(words))
}

// verticalText draws the title of a vertical axis.
func (c *canvas) verticalText(x, y float64, words string) {
	fmt.Fprintf(&c.body, `<text transform="translate(%.1f %.1f) rotate(-90)" fill="%s"%s>%s</text>`,
		x, y, c.ink, centred, escaped(words))
}

func escaped(words string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(words)) // a builder never fails
	return out.String()
}

func (c *canvas) svg(title, description string) []byte {
	height := c.bottom + margin
	return fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%.0f" viewBox="0 0 %[1]g %.0[2]f" role="img" `+
			`font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="%[3]g"><title>%s</title><desc>%s</desc>`+
			`<rect width="100%%" height="100%%" fill="%s"/>%s</svg>`+"\n",
		width, height, fontSize, escaped(title), escaped(description), c.paper, &c.body)
}

// widthOf estimates a text's width. It errs on the wide side, since the reader's font is not known.
func widthOf(words string) (w float64) {
	for _, r := range words {
		switch {
		case r >= '\u2e80':
			w += fontSize
		case unicode.IsUpper(r) || strings.ContainsRune("mw%@", r):
			w += 0.78 * fontSize
		case strings.ContainsRune(" .,:;()ijltf", r):
			w += 0.3 * fontSize
		default:
			w += 0.56 * fontSize
		}
	}
	return w
}

// clipped shortens a text to a width.
func clipped(words string, room float64) string {
	if widthOf(words) <= room {
		return words
	}
	return words[:fitting(words, room-fontSize)] + "…"
}

// fitting returns how many bytes of a text fit in a width.
func fitting(words string, room float64) int {
	for at, r := range words {
		room -= widthOf(string(r))
		if room < 0 {
			return at
		}
	}
	return len(words)
}

// wrapped breaks a text into at most so many lines, after a space or one of @ / . ( where it can.
func wrapped(words string, room float64, most int) (lines []string) {
	words = strings.Join(strings.Fields(words), " ")
	for len(lines) < most-1 && widthOf(words) > room {
		end := fitting(words, room)
		if at := strings.LastIndexAny(words[:end], " @/.("); at > end/3 {
			end = at + 1
		}
		lines = append(lines, words[:end])
		words = words[end:]
	}
	return append(lines, clipped(words, room))
}
