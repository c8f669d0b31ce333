package participant_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
	"turnout/backend/study"
)

const localModel = "ollama/zephyr-7b"

func TestOwnWordsGoToAProviderOnlyOnceItIsNamedAndConfirmed(t *testing.T) {
	modeltest.New(t, advising).Setenv(t)
	m := newMachine(t)
	s := m.create(study.OwnSituation, paidModel, `{"consent": "Short terms."}`)
	if err := m.studies.Ready(t.Context(), s.ID); err == nil || !strings.Contains(err.Error(), "Google") {
		t.Errorf("it is ready: %v", err)
	}
	m.visit("early").consent().sees("This study is not open")

	check(m.studies.ConfirmNoTraining(t.Context(), s.ID))
	b := m.visit("alice")
	if !strings.Contains(b.page.Text, "sent to Google") {
		t.Errorf("the consent text is %q", b.page.Text)
	}
	if b.consent().until("waiting").await(); len(b.page.Plans) != 2 {
		t.Fatalf("she sees %+v", b.page)
	}
	m.visit("alice").consent().sees("You have already begun this study") // her words stay in the browser that wrote them
	b.until().learnedNothingOf(s)

	for _, shared := range []string{m.export(s.ID, "json"), m.export(s.ID, "csv")} {
		if strings.Contains(shared, "alice") || strings.Contains(shared, "You said") ||
			strings.Contains(shared, `"situation"`) {
			t.Errorf("a shared export holds her id or her situation: %s", shared)
		}
	}
	if !strings.Contains(m.export(s.ID, "links"), "alice") ||
		!strings.Contains(m.export(s.ID, "situations"), "You said") {
		t.Error("a private export lacks them")
	}
	if ids := must(m.store.RunIDs(t.Context(), run.Filter{})); len(ids) != 16 {
		t.Errorf("the list of runs has %v", ids)
	}

	colleague := newMachine(t)
	must(colleague.studies.Import(t.Context(), strings.NewReader(m.export(s.ID, "json"))))
	if colleague.studies.Ready(t.Context(), s.ID) == nil {
		t.Error("the confirmation travelled to another machine")
	}
}

func TestTwoPlansThatComeOutTheSameAreShownAsOne(t *testing.T) {
	modeltest.New(t, func(modeltest.Request) modeltest.Response { return modeltest.Response{Text: "Save."} }).Setenv(t)
	m := newMachine(t)
	s := m.create(study.OwnSituation, localModel, `{}`)
	b := m.visit("").consent().until("waiting").await()
	if len(b.page.Plans) != 1 || strings.Contains(b.received.String(), "Plan B") {
		t.Errorf("she sees %+v", b.page)
	}
	b.until()
	if results := must(m.studies.Results(t.Context(), s.ID)); results.Progress.SamePlans != 1 ||
		!strings.Contains(results.Headline, "nothing is compared") {
		t.Errorf("%+v", results)
	}
}

func TestSpendingStaysWithinEachLimit(t *testing.T) {
	var calls atomic.Int64
	modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		calls.Add(1)
		return advising(request)
	}).Setenv(t)
	open := func(spending string) (*machine, *study.Study) {
		m := newMachine(t)
		s := m.create(study.OwnSituation, paidModel, `{"spending": `+spending+`}`)
		check(m.studies.ConfirmNoTraining(t.Context(), s.ID))
		calls.Store(0)
		return m, s
	}

	m, s := open(`{"each_usd": 0.000001}`)
	b := m.visit("alice").finish()
	if b.learnedNothingOf(s); calls.Load() != 0 || b.page.Code != s.Design.Prolific.Done ||
		m.progress(s.ID).Unserved != 1 {
		t.Errorf("past her budget: %d calls, and she sees %+v", calls.Load(), b.page)
	}

	if why := must(m.studies.ParticipantSummaries(t.Context(), s.ID))[0].Problem; !strings.Contains(why, "budget") {
		t.Errorf("the researcher is told %q", why)
	}

	m, s = open(`{"each_usd": 1, "total_usd": 2}`)
	first, second := m.visit("a").consent(), m.visit("b").consent()
	m.visit("c").consent().sees("This study is full")
	first.until()
	second.until().do("POST /session/withdraw", nil)
	if spent := m.progress(s.ID).SpentUSD; spent <= 0 || spent > 0.01 {
		t.Errorf("$%v is spent", spent)
	}

	m, _ = open(`{"sessions_an_hour": 1}`)
	m.visit("a").finish().do("POST /session/withdraw", nil)
	m.visit("b").consent().sees("This study is busy")
	m.studies.Now = func() time.Time { return time.Now().Add(time.Hour) }
	m.visit("b").finish().sees("Thank you")
}

// holding makes a fake model keep back its reply to a participant while the flag is set.
func holding(t *testing.T, hold *atomic.Bool, asked chan<- bool) {
	modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		response := advising(request)
		if hold.Load() {
			response.Delay = time.Minute
			asked <- true
		}
		return response
	}).Setenv(t)
}

func TestARestartOrAWithdrawalWhileHerPlansAreWrittenLosesAndLeavesNothing(t *testing.T) {
	var hold atomic.Bool
	asked := make(chan bool, 4)
	holding(t, &hold, asked)
	m := newMachine(t)
	s := m.create(study.OwnSituation, localModel, `{}`)
	hold.Store(true)
	staying, leaving := m.visit("staying").consent().until("waiting"), m.visit("leaving").consent()
	leaving.words = "I keep quokkas."
	leaving.until("waiting")
	<-asked
	<-asked
	if leaving.do("POST /session/withdraw", nil).sees("You have withdrawn"); m.holds("quokka") {
		t.Error("her words remain")
	}
	m.stop()
	hold.Store(false)
	m.start()
	m.serve(s.ID)
	if staying.await().learnedNothingOf(s); len(staying.page.Plans) != 2 || m.holds("quokka") {
		t.Errorf("after a restart she sees %+v", staying.page)
	}
}

func TestWithdrawalLeavesNoByteOfHerInTheDataFolder(t *testing.T) {
	modeltest.New(t, advising).Setenv(t)
	m := newMachine(t)
	const people = 40
	s := m.create(study.OwnSituation, localModel, `{}`)
	word := func(i int) string { return fmt.Sprintf("%c%cwombatkeeper", 'a'+i%26, 'a'+i/26) }
	var everyone sync.WaitGroup
	pseudonyms := make([]string, people)
	for i := range people {
		everyone.Go(func() {
			b := m.visit("id" + word(i))
			b.words = strings.Repeat("I am "+word(i)+". ", 1+2*i)
			pseudonyms[i] = b.finish().page.Pseudonym
		})
	}
	everyone.Wait()
	check(must(m.runs.Fork(t.Context(), study.OwnRunID(pseudonyms[0], 0), run.Change{Model: "ollama/other"})).Wait())

	backup := filepath.Join(t.TempDir(), "backup.db")
	check(m.store.Backup(t.Context(), backup))
	kept := must(m.store.Restore(t.Context(), backup)) // which leaves a copy in the data folder

	for i := 0; i < people; i += 4 {
		// Calls and records are compressed, so they are sought by their thread's name, which is not.
		thread := study.Thread(pseudonyms[i])
		if !m.holds(word(i)) || !m.holds(thread) {
			t.Fatal("the search cannot find a participant who is there")
		}
		if check(m.studies.Withdraw(t.Context(), s.ID, []string{pseudonyms[i], "id" + word(i)}[i/4%2])); m.holds(word(i)) ||
			m.holds(thread) {
			t.Errorf("participant %d remains", i)
		}
	}
	must(m.store.Restore(t.Context(), kept))
	if p := m.progress(s.ID); p.Withdrawn != 10 || p.Analysed != 30 {
		t.Errorf("%+v", p)
	}
	m.visit("id" + word(0)).consent().sees("You have already begun this study")
	for _, kept := range must(m.store.Copies()) {
		check(m.store.DeleteCopy(kept.Name))
	}
	if check(m.studies.Delete(t.Context(), s.ID)); m.holds("wombat") || m.holds(study.ThreadPrefix+"p") {
		t.Error("a deleted study remains")
	}
}
