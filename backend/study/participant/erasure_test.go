package participant_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/store"
)

func (m *installation) backup() string {
	path := filepath.Join(m.TempDir(), "backup.db")
	check(m.store.Backup(m.Context(), path))
	return path
}

func (m *installation) restore(path string) { must(m.store.Restore(m.Context(), path)) }

// quokkaKeeper finishes the study with words, and a Prolific id, that a search of the data folder can find.
func (m *installation) quokkaKeeper() *browser {
	b := m.visit("quokkaid")
	b.words = "I keep quokkas."
	return b.finish()
}

func TestNothingBringsBackSomeoneWhoWithdrew(t *testing.T) {
	type saved struct{ study, before, after, file string }
	for name, undo := range map[string]func(*installation, saved){
		"an older backup, then a newer": func(m *installation, s saved) {
			m.restore(s.before)
			m.visit("quokkaid").mustSee("You have withdrawn")
			m.restore(s.after)
		},
		"a backup of a deleted study": func(m *installation, s saved) {
			check(m.studies.Delete(m.Context(), s.study))
			m.restore(s.after)
		},
		"an export of a deleted study": func(m *installation, s saved) {
			check(m.studies.Delete(m.Context(), s.study))
			m.merge(s.file)
		},
		"a backup in place of a damaged database": func(m *installation, s saved) {
			m.stop()
			check(os.WriteFile(filepath.Join(m.home, "turnout.db"), []byte(strings.Repeat("notes ", 999)), 0o600))
			must(store.Restore(m.Context(), m.home, s.after))
			m.start()
			m.serve(s.study)
		},
		"backups, if she withdrew before there was a list": func(m *installation, s saved) {
			check(os.Remove(filepath.Join(m.home, "withdrawals.json")))
			m.restore(s.before)
			m.restore(s.after)
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, s := newStudy(t, `{}`)
			m.visit("staying").finish()
			before := m.backup()
			m.quokkaKeeper()
			earlier := saved{s.ID, before, m.backup(), m.export(s.ID, "transfer")}
			check(m.studies.Withdraw(t.Context(), s.ID, "quokkaid"))
			undo(m, earlier)
			m.visit("quokkaid").mustSee("You have withdrawn")
			if p := m.progress(s.ID); m.folderContains("quokka") || p.Done != 1 || p.Withdrawn != 1 {
				t.Errorf("she is back, or the one who stayed is not: %+v", p)
			}
		})
	}
}

func TestSomeoneWhomOnlyACopyHoldsCanBeWithdrawn(t *testing.T) {
	for name, withdraw := range map[string]func(b *browser, id string){
		"by her Prolific id": func(b *browser, id string) { check(b.studies.Withdraw(b.Context(), id, "QUOKKAID")) },
		"by her pseudonym":   func(b *browser, id string) { check(b.studies.Withdraw(b.Context(), id, b.page.Pseudonym)) },
		"from her browser":   func(b *browser, _ string) { b.do("POST /session/withdraw", nil).mustSee("You have withdrawn") },
		"from a deleted study": func(b *browser, id string) {
			check(b.studies.Delete(b.Context(), id))
			check(b.studies.Withdraw(b.Context(), id, "quokkaid"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, s := newStudy(t, `{}`)
			before := m.backup()
			b := m.quokkaKeeper()
			after := m.backup()
			m.restore(before)
			if !m.folderContains("quokkas") {
				t.Fatal("the copy does not hold her")
			}
			withdraw(b, s.ID)
			inCopy := m.folderContains("quokka")
			m.restore(after)
			if inCopy || m.folderContains("quokka") {
				t.Errorf("she remains; in the copy: %t", inCopy)
			}
		})
	}
}

func TestAWithdrawalRemovesWhatAKilledRestoreLeft(t *testing.T) {
	m, s := newStudy(t, `{}`)
	m.quokkaKeeper()
	database := must(os.ReadFile(m.backup()))
	for _, left := range []string{
		".restore-1/turnout.db", ".restore-2/copies/old.db", "copies/.turnout-3", "turnout-unfinished-4/part",
	} {
		path := filepath.Join(m.home, left)
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, database, 0o600))
	}
	check(m.studies.Withdraw(t.Context(), s.ID, "quokkaid"))
	if m.folderContains("quokka") {
		t.Error("she remains")
	}
}

func TestNoBackupIsWrittenOverTheListOfWithdrawals(t *testing.T) {
	m := newInstallation(t)
	if err := m.store.Backup(t.Context(), filepath.Join(m.home, "withdrawals.json")); fault.CodeOf(err) != fault.Invalid {
		t.Errorf("the backup gives %v", err)
	}
}

func TestTypingHerProlificIDErasesNobody(t *testing.T) {
	m, s := newStudy(t, `{}`)
	m.quokkaKeeper()
	for _, other := range []*browser{m.visit(""), m.visit("other").consent()} {
		other.query = "?PROLIFIC_PID=quokkaid"
		other.do("POST /session/withdraw", nil)
	}
	if p := m.progress(s.ID); p.Done != 1 || p.Withdrawn != 1 {
		t.Errorf("%+v", p)
	}
}

func TestOnlyPrivateExportsHoldWhatParticipantsTyped(t *testing.T) {
	m, s := newStudy(t, `{"background": [{"id": "job", "kind": "text", "prompt": "Your work?"}]}`)
	m.quokkaKeeper()
	for format, private := range map[string]bool{
		"json": false, "csv": false, "codebook": false, "preregistration": false,
		"comments": true, "transfer": true, "situations": true,
	} {
		name := must(m.studies.Export(t.Context(), s.ID, format)).FileName
		if strings.Contains(m.export(s.ID, format), "quokkas") != private || strings.Contains(name, "private") != private {
			t.Errorf("%s (%s) should be private: %t", format, name, private)
		}
	}
}

func TestImportingASharedFileLosesNoComment(t *testing.T) {
	away, s := newStudy(t, `{}`)
	home := newInstallation(t)
	b := away.visit("alice").consent().answer().answer().answer()
	home.merge(away.export(s.ID, "transfer"))
	first := strings.Count(home.export(s.ID, "comments"), b.words)
	b.answerUntil()
	merged := home.merge(away.export(s.ID, "json"))
	if kept := strings.Count(home.export(s.ID, "comments"), b.words); first != 1 || kept != 1 || merged.Updated != 1 ||
		!strings.Contains(merged.Summary, "as transfer") {
		t.Errorf("%d of %d comments are kept: %+v", kept, first, merged)
	}
	home.merge(away.export(s.ID, "transfer"))
	if again := home.merge(away.export(s.ID, "json")); again.Known != 1 ||
		home.export(s.ID, "comments") != away.export(s.ID, "comments") {
		t.Errorf("the comments did not follow: %+v", again)
	}
}
