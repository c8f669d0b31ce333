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
	modeltest.New(t, adviseByPipeline).Setenv(t)
	m := newInstallation(t)
	s := m.create(study.OwnSituation, paidModel, `{"consent": "Short terms."}`)
	if err := m.studies.Ready(t.Context(), s.ID); err == nil || !strings.Contains(err.Error(), "Google") {
		t.Errorf("it is ready: %v", err)
	}
	m.visit("early").consent().mustSee("This study is not open")

	check(m.studies.ConfirmNoTraining(t.Context(), s.ID))
	b := m.visit("alice")
	if !strings.Contains(b.page.Text, "sent to Google") {
		t.Errorf("the consent text is %q", b.page.Text)
	}
	b.consent().answerUntil("waiting").waitForPlans()
	if len(b.page.Plans) != 2 {
		t.Fatalf("she sees %+v", b.page)
	}
	m.visit("alice").consent().mustSee("You have already begun this study") // her words stay in the browser that wrote them
	b.answerUntil().mustNotHaveBeenSentSecretsOf(s)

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

	colleague := newInstallation(t)
	must(colleague.studies.Import(t.Context(), strings.NewReader(m.export(s.ID, "json"))))
	if colleague.studies.Ready(t.Context(), s.ID) == nil {
		t.Error("the confirmation travelled to another machine")
	}
}

func TestTwoPlansThatComeOutTheSameAreShownAsOne(t *testing.T) {
	modeltest.New(t, func(modeltest.Request) modeltest.Response { return modeltest.Response{Text: "Save."} }).Setenv(t)
	m := newInstallation(t)
	s := m.create(study.OwnSituation, localModel, `{}`)
	b := m.visit("").consent().answerUntil("waiting").waitForPlans()
	if len(b.page.Plans) != 1 || strings.Contains(b.received.String(), "Plan B") {
		t.Errorf("she sees %+v", b.page)
	}
	b.answerUntil()
	if results := must(m.studies.Results(t.Context(), s.ID)); results.Progress.SamePlans != 1 ||
		!strings.Contains(results.Headline, "nothing is compared") {
		t.Errorf("%+v", results)
	}
}

func TestSpendingStaysWithinEachLimit(t *testing.T) {
	var calls atomic.Int64
	modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		calls.Add(1)
		return adviseByPipeline(request)
	}).Setenv(t)
	open := func(spending string) (*installation, *study.Study) {
		m := newInstallation(t)
		s := m.create(study.OwnSituation, paidModel, `{"spending": `+spending+`}`)
		check(m.studies.ConfirmNoTraining(t.Context(), s.ID))
		calls.Store(0)
		return m, s
	}

	m, s := open(`{"each_usd": 0.000001}`)
	b := m.visit("alice").finish()
	b.mustNotHaveBeenSentSecretsOf(s)
	if calls.Load() != 0 || b.page.Code != s.Design.Prolific.Done ||
		m.progress(s.ID).Unserved != 1 {
		t.Errorf("past her budget: %d calls, and she sees %+v", calls.Load(), b.page)
	}

	if why := must(m.studies.ParticipantSummaries(t.Context(), s.ID))[0].Problem; !strings.Contains(why, "budget") {
		t.Errorf("the researcher is told %q", why)
	}

	m, s = open(`{"each_usd": 1, "total_usd": 2}`)
	first, second := m.visit("a").consent(), m.visit("b").consent()
	m.visit("c").consent().mustSee("This study is full")
	first.answerUntil()
	second.answerUntil().do("POST /session/withdraw", nil)
	if spent := m.progress(s.ID).SpentUSD; spent <= 0 || spent > 0.01 {
		t.Errorf("$%v is spent", spent)
	}

	m, _ = open(`{"sessions_an_hour": 1}`)
	m.visit("a").finish().do("POST /session/withdraw", nil)
	m.visit("b").consent().mustSee("This study is busy")
	m.studies.Now = func() time.Time { return time.Now().Add(time.Hour) }
	m.visit("b").finish().mustSee("Thank you")
}

// newHoldingModel starts a fake model that does not reply while hold is set. It reports each held call on asked.
func newHoldingModel(t *testing.T, hold *atomic.Bool, asked chan<- bool) {
	modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		response := adviseByPipeline(request)
		if hold.Load() {
			response.Delay = time.Hour // the call ends only when it is aborted
			asked <- true
		}
		return response
	}).Setenv(t)
}

func TestARestartOrAWithdrawalWhileHerPlansAreWrittenLosesAndLeavesNothing(t *testing.T) {
	var hold atomic.Bool
	asked := make(chan bool, 4)
	newHoldingModel(t, &hold, asked)
	m := newInstallation(t)
	s := m.create(study.OwnSituation, paidModel, `{}`) // Ollama would get only one of the two held calls at a time
	check(m.studies.ConfirmNoTraining(t.Context(), s.ID))
	hold.Store(true)
	staying, leaving := m.visit("staying").consent().answerUntil("waiting"), m.visit("leaving").consent()
	leaving.words = "I keep quokkas."
	leaving.answerUntil("waiting")
	<-asked
	<-asked
	leaving.do("POST /session/withdraw", nil).mustSee("You have withdrawn")
	if m.folderContains("quokka") {
		t.Error("her words remain")
	}
	m.stop()
	hold.Store(false)
	m.start()
	m.serve(s.ID)
	staying.waitForPlans().mustNotHaveBeenSentSecretsOf(s)
	if len(staying.page.Plans) != 2 || m.folderContains("quokka") {
		t.Errorf("after a restart she sees %+v", staying.page)
	}
}

func TestWithdrawalLeavesNoByteOfHerInTheDataFolder(t *testing.T) {
	modeltest.New(t, adviseByPipeline).Setenv(t)
	m := newInstallation(t)
	people := 40
	if testing.Short() {
		people = 8
	}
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
	kept := must(m.store.Restore(t.Context(), backup)) // a restore leaves a copy in the data folder

	for i := 0; i < people; i += 4 {
		// Calls and records are compressed, so search for the id of their thread, which is not.
		thread := study.Thread(pseudonyms[i])
		if !m.folderContains(word(i)) || !m.folderContains(thread) {
			t.Fatal("the search cannot find a participant who is there")
		}
		check(m.studies.Withdraw(t.Context(), s.ID, []string{pseudonyms[i], "id" + word(i)}[i/4%2]))
		if m.folderContains(word(i)) ||
			m.folderContains(thread) {
			t.Errorf("participant %d remains", i)
		}
	}
	must(m.store.Restore(t.Context(), kept))
	if p := m.progress(s.ID); p.Withdrawn != people/4 || p.Analysed != people-people/4 {
		t.Errorf("%+v", p)
	}
	m.visit("id" + word(0)).consent().mustSee("You have withdrawn")
	for _, kept := range must(m.store.Copies()) {
		check(m.store.DeleteCopy(kept.Name))
	}
	check(m.studies.Delete(t.Context(), s.ID))
	if m.folderContains("wombat") || m.folderContains(study.ThreadPrefix+"p") {
		t.Error("a deleted study remains")
	}
}
