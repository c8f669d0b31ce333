package participant_test

import (
	"crypto/rand"
	"fmt"
	"maps"
	random "math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/study"
)

// record is what a database should hold about one person.
type record struct {
	status        study.Status
	version, page int
	pseudonym     string
}

// contents is what a database should hold. A restore goes back to earlier contents.
type contents struct {
	versions []study.Study
	records  map[int]record // by person
}

func (c contents) clone() contents { return contents{slices.Clone(c.versions), maps.Clone(c.records)} }

func (c contents) count(version int, status study.Status) (n int) {
	for _, r := range c.records {
		if r.version == version && r.status == status {
			n++
		}
	}
	return n
}

// walk takes people through a study at random, and keeps its own account of what each should see.
type walk struct {
	*installation
	contents
	random  *random.Rand
	people  []*browser
	served  int
	backups map[string]contents
	known   map[int]string // a pseudonym of each who has ever consented, which the database or a copy still holds
	erased  map[int]bool
	seen    map[string]int // the headings that people have read
}

func prolificIDOf(person int) string { return fmt.Sprintf("prolific%dx", person) }
func wordsOf(person int) string      { return fmt.Sprintf("wombat%dx", person) }

func TestEachPersonIsCountedOnceGetsATrueEndingAndStaysErased(t *testing.T) {
	origin, s := newStudy(t, `{"items": 2, "quota": 3}`)
	file, seen := origin.export(s.ID, "json"), map[string]int{}
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &walk{
				installation: newInstallation(t), contents: contents{[]study.Study{*s}, map[int]record{}},
				random: random.New(random.NewPCG(seed, 18)), backups: map[string]contents{},
				known: map[int]string{}, erased: map[int]bool{}, seen: seen,
			}
			w.merge(file)
			w.serve(s.ID)
			for person := range 8 {
				b := w.visit([]string{prolificIDOf(person), prolificIDOf(person), ""}[person%3])
				b.words = wordsOf(person)
				w.people = append(w.people, b)
			}
			for range 70 {
				w.step()
				w.serve(w.versions[w.served].ID) // a new handler also resets the limits on requests
				w.checkEveryone()
			}
		})
	}
	for _, heading := range []string{"Thank you", "You have withdrawn", "You have not taken part", "This study is full"} {
		if seen[heading] == 0 {
			t.Errorf("no walk reached %q", heading)
		}
	}
}

func (w *walk) step() {
	person := w.random.IntN(len(w.people))
	b, r := w.people[person], w.records[person]
	switch action := w.random.IntN(24); {
	case action < 12:
		w.Log(person, "goes on")
		w.goOn(person)
	case action < 14 && b.query != "":
		w.Log(person, "takes another device")
		b.secret = rand.Text()
	case action < 15:
		w.Log(person, "declines")
		b.do("POST /session/refuse", nil)
		if r.status == "" && !w.erased[person] {
			w.records[person] = record{status: study.Refused, version: w.served}
		}
	case action < 16 && r.pseudonym != "":
		w.Log(person, "withdraws")
		b.do("POST /session/withdraw", nil)
		w.erased[person] = true
	case action < 17:
		w.withdraw(person)
	case action < 19:
		w.revise()
	case action < 21:
		w.Log("a backup")
		path := filepath.Join(w.TempDir(), "backup.db")
		check(w.store.Backup(w.Context(), path))
		w.backups[path] = w.clone()
	case action < 23 && len(w.backups) > 0:
		w.restore()
	default:
		w.served = w.random.IntN(len(w.versions))
		w.Log("a restart, with version", w.served)
		w.stop()
		w.start()
	}
	maps.DeleteFunc(w.records, func(person int, _ record) bool { return w.erased[person] })
}

// goOn lets a person consent if she is asked to, and then answer a few pages.
func (w *walk) goOn(person int) {
	b, r := w.people[person], w.records[person]
	if b.page.Kind == "consent" {
		b.consent()
		all := must(w.studies.ParticipantSummaries(w.Context(), w.versions[w.served].ID))
		at := slices.IndexFunc(all, func(p study.ParticipantSummary) bool { return p.Status == study.Active && !w.has(p.ID) })
		r = record{status: study.Active, version: w.served, pseudonym: all[at].ID}
		w.known[person] = r.pseudonym
	}
	for left := 1 + w.random.IntN(4); left > 0 && r.status == study.Active; left-- {
		pages := b.page.Pages
		b.answer()
		r.page++
		if r.page == pages {
			r.status = study.Done
		}
	}
	if r.status != "" {
		w.records[person] = r
	}
}

func (w *walk) has(pseudonym string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(w.records)), func(r record) bool { return r.pseudonym == pseudonym })
}

// withdraw is the researcher's, who may name any version.
func (w *walk) withdraw(person int) {
	pseudonym, consented := w.known[person]
	who := pseudonym
	if !consented || w.people[person].query != "" && w.random.IntN(2) == 0 {
		who = prolificIDOf(person)
	}
	w.Log(person, "is withdrawn as", who)
	err := w.studies.Withdraw(w.Context(), w.versions[w.random.IntN(len(w.versions))].ID, who)
	if consented && err != nil || !consented && fault.CodeOf(err) != fault.NotFound {
		w.Fatalf("withdrawing person %d: %v", person, err)
	}
	w.erased[person] = consented
}

func (w *walk) revise() {
	s := w.versions[w.served]
	changes := fmt.Sprintf(`{"quota": %d, "name": "renamed"}`, s.Design.Quota+1)
	if w.random.IntN(2) == 0 {
		changes = fmt.Sprintf(`{"consent": "Terms %d.", "prolific": {"done": "D%[1]d", "no_consent": "N%[1]d"}}`, w.random.Int32())
	}
	w.Log("the design gets", changes)
	revised := must(w.studies.Revise(w.Context(), s.ID, must(s.Design.With([]byte(changes)))))
	if revised.ID != s.ID && revised.Design.Consent == s.Design.Consent {
		w.Fatal("a larger quota made a new version")
	}
	if revised.ID != s.ID {
		w.served = len(w.versions)
		w.versions = append(w.versions, *revised)
	}
	w.versions[w.served] = *revised
}

func (w *walk) restore() {
	path := slices.Sorted(maps.Keys(w.backups))[w.random.IntN(len(w.backups))]
	w.Log("a restore of", path)
	if w.random.IntN(3) == 0 { // after deleting the study by mistake
		must(w.store.Restore(w.Context(), path)) // keeps a copy, so that the people in known stay known
		for _, s := range w.backups[path].versions {
			check(w.studies.Delete(w.Context(), s.ID))
		}
	}
	must(w.store.Restore(w.Context(), path))
	w.contents = w.backups[path].clone()
	w.served = len(w.versions) - 1
}

func (w *walk) checkEveryone() {
	for person, b := range w.people {
		heading, code := w.expectedPage(person)
		page, r := b.do("GET /session", nil).page, w.records[person]
		w.seen[page.Heading]++
		if b.query == "" {
			code = ""
		}
		if !strings.HasPrefix(page.Heading, heading) || page.Code != code || r.status == study.Active && page.Number != r.page {
			w.Fatalf("person %d (%+v) should see %q with the code %q, and sees %+v", person, r, heading, code, page)
		}
		if w.erased[person] && (w.folderContains(wordsOf(person)) || w.folderContains(prolificIDOf(person))) {
			w.Fatalf("person %d is erased, and the data folder holds her", person)
		}
	}
	withdrawn := 0
	for version, s := range w.versions {
		p := w.progress(s.ID)
		withdrawn += p.Withdrawn
		if p.Done != w.count(version, study.Done) || p.UnderWay != w.count(version, study.Active) ||
			p.Refused != w.count(version, study.Refused) || p.Quota != s.Design.Quota {
			w.Fatalf("version %d counts %+v, and should hold %+v", version, p, w.records)
		}
	}
	maps.DeleteFunc(w.erased, func(_ int, erased bool) bool { return !erased })
	if withdrawn > len(w.erased) {
		w.Fatalf("%d are counted as withdrawn, and %d have withdrawn", withdrawn, len(w.erased))
	}
}

// expectedPage returns the start of the heading that a person should see, and her code if she came from Prolific.
func (w *walk) expectedPage(person int) (heading, code string) {
	r := w.records[person]
	codes, holders := w.versions[r.version].Design.Prolific, w.count(w.served, study.Done)
	if w.people[person].query == "" {
		holders += w.count(w.served, study.Active)
	}
	switch {
	case w.erased[person]:
		return "You have withdrawn", ""
	case r.status == study.Done:
		return "Thank you", codes.Done
	case r.status == study.Refused:
		return "You have not taken part", codes.NoConsent
	case r.status == study.Active:
		return []string{"What you will do", "About you", "Household"}[min(r.page, 2)], ""
	case holders >= w.versions[w.served].Design.Quota:
		return "This study is full", ""
	}
	return "Before you begin", ""
}
