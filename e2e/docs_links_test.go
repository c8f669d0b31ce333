package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// prose returns the page without its fenced examples.
func (p manualPage) prose() string {
	return regexp.MustCompile("(?s)```.*?```").ReplaceAllString(p.text, "")
}

// anchors returns the anchors that GitHub makes of the page's headings.
func (p manualPage) anchors() (anchors []string) {
	for _, found := range heading.FindAllStringSubmatch(p.prose(), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	readme := readPage(t, "../README.md")
	eachPage(t, func(t *testing.T, page manualPage) {
		if page != readme {
			mustContain(t, readme.text, "](docs/"+filepath.Base(page.path)+")")
		}
		for _, found := range link.FindAllStringSubmatch(page.prose(), -1) {
			if strings.Contains(found[1], "://") {
				continue
			}
			target := page.path
			file, anchor, _ := strings.Cut(found[1], "#")
			if file != "" {
				target = filepath.Join(filepath.Dir(page.path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", found[1], err)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s: the page has no such heading", found[1])
			}
		}
	})
}
