package importer

import (
	"fmt"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/report/number"
)

const mostIgnoredNamed = 12

// resultNotes counts what the user should hear about how her file of results was read.
type resultNotes struct {
	resultSchema           string
	results, typed, failed int
	ignored                []string // the first few keys that meant nothing
}

func (n *resultNotes) add(r *result) {
	n.results++
	if r.ResultSchema != "" {
		n.typed++
	}
	if r.Error != "" {
		n.failed++
	}
	for _, key := range r.ignored {
		if key = excerpt(key); len(n.ignored) <= mostIgnoredNamed && !slices.Contains(n.ignored, key) {
			n.ignored = append(n.ignored, key)
		}
	}
}

func (n *resultNotes) sentence(design experiment.Design) string {
	sentences := []string{fmt.Sprintf("Imported %s made elsewhere, as experiment %s: %s, %s and %s, with %s as the baseline.",
		number.Plural(n.results, "result"), design.ID, number.Plural(design.Personas, "persona"),
		number.Plural(len(design.Arms), "pipeline"), number.Plural(design.Repeats, "repeat"), design.Arms[0].Name)}
	var counts []string
	for _, count := range []struct {
		what    string
		results int
	}{
		{"Audited as a typed " + n.resultSchema, n.typed},
		{"Kept as free text or other JSON, with no audit", n.results - n.typed - n.failed},
		{"Failed", n.failed},
		{"Missing, where a pipeline lacks a persona or a repeat", design.Elsewhere.Absent},
	} {
		if count.results > 0 {
			counts = append(counts, count.what+": "+number.Count(count.results)+".")
		}
	}
	sentences = append(sentences, counts...)
	if len(n.ignored) > mostIgnoredNamed {
		n.ignored[mostIgnoredNamed] = "and more"
	}
	if n.ignored != nil {
		sentences = append(sentences, "Keys that were not read: "+strings.Join(n.ignored, ", ")+".")
	}
	return strings.Join(sentences, "\n")
}
