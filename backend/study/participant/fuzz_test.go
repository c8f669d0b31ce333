package participant_test

import (
	"io"
	"strings"
	"testing"

	"turnout/backend/fault"
)

// The fuzzer changes only the file's sessions, because the fingerprint would catch any change to its design.
func FuzzAnImportedStudyCanBeAnalysedOrIsRefused(f *testing.F) {
	home, s := newStudy(f, `{}`)
	home.visit("here").finish()
	file := home.export(s.ID, "json")
	start := strings.LastIndex(file, `"participants":`)
	for _, key := range []string{`"participants":`, `"answers":`, `"values":`, `"status":`, `"number":`} {
		f.Add(uint(strings.Index(file[start:], key)+len(key)), uint8(0), `null,"was":`)
	}
	f.Fuzz(func(t *testing.T, at uint, cut uint8, put string) {
		from, away := start+int(at%uint(len(file)-start)), newInstallation(t)
		merged, err := away.studies.Import(t.Context(),
			strings.NewReader(file[:from]+put+file[min(from+int(cut), len(file)):]))
		if fault.CodeOf(err) == fault.Invalid {
			return
		}
		check(err)
		away.progress(merged.Study)
		check(must(away.studies.Export(t.Context(), merged.Study, "csv")).Write(io.Discard))
	})
}
