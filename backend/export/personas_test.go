package export_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"turnout/backend/export"
	"turnout/backend/finance/facts"
	"turnout/backend/persona"
	_ "turnout/backend/seeded"
)

func TestPersonasComeBackFromEveryFormatAsTheyWere(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{
		"=", "+", "-", "@", "'", `"`, ",", ";", "\t", "\n", " ", "é", "_x000D_", "<b>&amp;", "007", "text",
	}), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		var set []persona.Member
		for i := range rapid.IntRange(1, 3).Draw(t, "count") {
			labels := facts.Facts{
				CashSavings: rapid.Ptr(rapid.Float64Range(0, 1e7), true).Draw(t, "cash"),
				GigWorker:   rapid.Ptr(rapid.Bool(), true).Draw(t, "gig"),
			}.AsLabels()
			labels["code"] = rapid.SampledFrom([]any{nil, "007", "12", "1.5", "yes", "NA", "unknown", "=x"}).Draw(t, "code")
			labels["text"] = strings.Join(pieces.Draw(t, "label"), "")
			labels["tags"] = rapid.SampledFrom([]any{nil, "own"}).Draw(t, "a label named tags")
			labels["Score"] = rapid.SampledFrom([]any{nil, 0.0, 1.0, -3.0, 1.234, 1e-7, 85000.0}).Draw(t, "score")
			labels["is urgent"] = rapid.SampledFrom([]any{nil, true, false}).Draw(t, "urgent")
			member, err := persona.Draft{
				ID:     rapid.SampledFrom([]string{"", "=", "'=", "-", "00"}).Draw(t, "id") + string(rune('1'+i)),
				Text:   strings.Join(pieces.Draw(t, "start"), "") + "I rent." + strings.Join(pieces.Draw(t, "end"), ""),
				Labels: labels,
				Tags: rapid.SliceOfN(rapid.SampledFrom([]string{"pilot", "a, b", "[x]", "na", "=1", "007", "it's"}), 0, 3).
					Draw(t, "tags"),
			}.Member(facts.Labels)
			if err != nil {
				t.Fatal(err)
			}
			set = append(set, member)
		}
		download, err := export.Personas("set", rapid.SampledFrom(export.PersonaFormats()).Draw(t, "format"), facts.Labels,
			func(yield func(persona.Member, error) bool) {
				for _, p := range set {
					yield(p, nil)
				}
			})
		var file bytes.Buffer
		if err != nil || download.Write(t.Context(), &file) != nil {
			t.Fatal("the file cannot be written", err)
		}
		read, _, err := persona.ReadMembers(download.Name, &file, persona.Options{Fixed: facts.Labels})
		if err != nil || len(read) != len(set) {
			t.Fatalf("%d of %d were read: %v", len(read), len(set), err)
		}
		for i := range set {
			if !reflect.DeepEqual(read[i].Persona, set[i].Persona) || !reflect.DeepEqual(read[i].Tags, set[i].Tags) {
				t.Fatalf("%#v came back as %#v", set[i], read[i])
			}
		}
	})
}
