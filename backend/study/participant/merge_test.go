package participant_test

import (
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/study"
)

func (m *installation) merge(file string) study.ImportResult {
	return must(m.studies.Import(m.Context(), strings.NewReader(file)))
}

func TestAStudyRunsElsewhereAndItsSessionsMergeBack(t *testing.T) {
	home, s := newStudy(t, `{}`)
	home.visit("here").finish()
	away := newInstallation(t)
	away.merge(home.export(s.ID, "json"))
	away.serve(s.ID)
	leaving, slow := away.visit("leaving"), away.visit("slow").consent().answer()
	leaving.words = "=quokka()"
	leaving.finish()

	early := away.export(s.ID, "transfer")
	if merged := home.merge(early); merged.Added != 2 || merged.Known != 1 ||
		!strings.Contains(home.export(s.ID, "comments"), ",'=quokka()") {
		t.Errorf("%+v", merged)
	}
	slow.answerUntil()
	leaving.do("POST /session/withdraw", nil)
	if merged := home.merge(away.export(s.ID, "json")); merged.Updated != 1 || merged.Erased != 1 {
		t.Errorf("%+v", merged)
	}
	if merged := home.merge(early); merged.Known != 3 || home.folderContains("quokka") ||
		home.export(s.ID, "csv") != away.export(s.ID, "csv") {
		t.Errorf("an old file undid something: %+v", merged)
	}
}

func TestSessionsOfAnotherDesignAreNeverMixedIn(t *testing.T) {
	home, s := newStudy(t, `{}`)
	away := newInstallation(t)
	away.merge(home.export(s.ID, "json"))
	away.serve(s.ID)
	away.visit("there").finish()
	must(home.studies.Revise(t.Context(), s.ID, must(s.Design.With([]byte(`{"items": 2}`)))))

	merged := home.merge(away.export(s.ID, "json"))
	if again := home.merge(away.export(s.ID, "json")); merged.Study == s.ID || again.Study != merged.Study ||
		home.progress(s.ID).Done != 0 || home.progress(merged.Study).Done != 1 {
		t.Errorf("%+v, then %+v", merged, again)
	}
}

func TestADamagedFileIsRefusedWhole(t *testing.T) {
	home, s := newStudy(t, `{}`)
	home.visit("here").finish()
	file, away := home.export(s.ID, "json"), newInstallation(t)
	for cause, damaged := range map[string]string{
		"whole export": file[:len(file)/2],
		"changed":      strings.Replace(file, "Invest now", "Gamble now", 1),
		"does not fit": strings.Replace(file, `"number": 2`, `"number": 99`, 1),
		"format":       strings.Replace(file, "study/1", "study/2", 1),
	} {
		if _, err := away.studies.Import(t.Context(), strings.NewReader(damaged)); fault.CodeOf(err) != fault.Invalid ||
			!strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", cause, err)
		}
	}
	if len(must(away.store.Studies(t.Context()))) != 0 {
		t.Error("part of a file was imported")
	}
}

func TestADesignThatCannotWorkNamesEachFault(t *testing.T) {
	m, s := newStudy(t, `{}`)
	_, err := m.studies.Revise(t.Context(), s.ID,
		must(s.Design.With([]byte(`{"items": 9, "task": "rate", "primary": "comment", "consent": " "}`))))
	for _, cause := range []string{
		"items is 9; give 1 to 8", "needs two plans", "primary outcome", "consent text is empty",
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q is missing from %v", cause, err)
		}
	}
}
