package participant_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"turnout/backend/study"
	"turnout/backend/study/participant"
)

// readEachPageFor makes every request come this long after the one before.
func (m *installation) readEachPageFor(pause time.Duration) {
	now := m.studies.Now()
	m.studies.Now = func() time.Time {
		now = now.Add(pause)
		return now
	}
}

func TestTheDefaultExcludesWhoeverCouldNotHaveRead(t *testing.T) {
	m, lenient := newStudy(t, `{}`)
	s := must(m.studies.Create(t.Context(), study.Spec{Experiment: lenient.Experiment}))
	m.serve(s.ID)
	m.readEachPageFor(time.Second)
	m.visit("hasty").finish()
	m.readEachPageFor(time.Minute)
	m.visit("careful").finish()
	p := m.progress(s.ID)
	if p.Done != 2 || p.Analysed != 1 || !slices.Contains(p.Excluded, study.Count{Label: "too fast", N: 1}) {
		t.Errorf("%+v", p)
	}
	payments := must(m.studies.Payments(t.Context(), s.ID))
	if len(payments.Review) != 1 || payments.Review[0].ProlificID != "hasty" || len(payments.Approve) != 1 {
		t.Errorf("%+v", payments)
	}
}

func TestAWrongAnswerOnComprehensionExcludesAndIsPaid(t *testing.T) {
	m, s := newStudy(t, `{"comprehension": [{"prompt": "What will you read?", "options": ["Poems", "Plans"], "pass": ["Plans"]}]}`)
	m.visit("right").finish()
	wrong := m.visit("wrong").consent().mustSee("What you will do").
		do("POST /session/answer", map[string]any{"number": 0, "values": []string{"1"}}).answerUntil()
	people := must(m.studies.ParticipantSummaries(t.Context(), s.ID))
	if wrong.page.Code != s.Design.Prolific.Done || people[0].Exclusion != "" || people[1].Exclusion != "failed comprehension" {
		t.Errorf("she got %q, and the list has %+v", wrong.page.Code, people)
	}
	if approved := must(m.studies.Payments(t.Context(), s.ID)).Approve; len(approved) != 2 {
		t.Errorf("%+v", approved)
	}
	for format, want := range map[string]string{
		"csv": "comprehension-1,choice,,,1,Poems", "codebook": "pass,comprehension-1", "preregistration": "What will you read?",
	} {
		if !strings.Contains(m.export(s.ID, format), want) {
			t.Errorf("the %s lacks %q", format, want)
		}
	}
	merged := must(newInstallation(t).studies.Import(t.Context(), strings.NewReader(m.export(s.ID, "json"))))
	if merged.Added != 2 {
		t.Errorf("%+v", merged)
	}
}

func TestTheTimeAndThePayFollowTheDesign(t *testing.T) {
	m, s := newStudy(t, `{"quota": 10, "pay": {"hourly": 9, "currency": "GBP", "fee_percent": 50}}`)
	effort := must(m.studies.Overview(t.Context(), s.ID)).Effort
	minutes := float64(effort.Minutes)
	if got, want := fmt.Sprintf("%.2f %.2f", effort.Reward, effort.Total),
		fmt.Sprintf("%.2f %.2f", 0.15*minutes, 2.25*minutes); got != want {
		t.Errorf("the reward and the total are %s, not %s", got, want)
	}
	stated := fmt.Sprintf("takes about %d minutes", effort.Minutes)
	consent, preregistration := m.visit("alice").page.Text, m.export(s.ID, "preregistration")
	if !strings.Contains(consent, stated) || !strings.Contains(preregistration, effort.Summary) {
		t.Errorf("the consent or the preregistration does not say that it %s", stated)
	}

	draft := must(m.studies.Draft(t.Context(), s.ID, must(s.Design.With([]byte(`{"items": 1, "title": "Unsaved"}`))), 0))
	last := draft.Pages[len(draft.Pages)-1]
	if draft.Effort.Minutes >= effort.Minutes || last.Title != "Unsaved" || last.Code != s.Design.Prolific.Done {
		t.Errorf("one item takes %d minutes, and ends with %+v", draft.Effort.Minutes, last)
	}
	if must(m.store.Study(t.Context(), s.ID)).Fingerprint != s.Fingerprint {
		t.Error("a draft was saved")
	}
}

func TestTheChecklistNamesACodeThatNobodyCanReach(t *testing.T) {
	const failable, unfailable = `{"prompt": "Pick B.", "options": ["A", "B"], "pass": ["B"]}`,
		`{"prompt": "Pick one.", "options": ["A", "B"], "pass": ["A", "B"]}`
	m, s := newStudy(t, `{}`)
	for checks, want := range map[string]string{
		failable + "," + failable: "[]", failable: "[flaw]", failable + "," + unfailable: "[flaw]", "": "[doubt]",
	} {
		must(m.studies.Revise(t.Context(), s.ID, must(s.Design.With([]byte(`{"checks": [`+checks+`]}`)))))
		var verdicts []study.Verdict
		for _, objection := range must(m.studies.Overview(t.Context(), s.ID)).Objections() {
			verdicts = append(verdicts, objection.Verdict)
		}
		form := must(m.studies.ProlificForm(t.Context(), s.ID, ""))
		offered := strings.Contains(fmt.Sprint(form), s.Design.Prolific.FailedChecks)
		if fmt.Sprint(verdicts) != want || offered != (want == "[]") {
			t.Errorf("with the checks %s: %v; the form has the code: %v", checks, verdicts, offered)
		}
	}
}

func TestAnAddressThatMissesTheStudySaysHow(t *testing.T) {
	m, s := newStudy(t, `{}`)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved/mark" {
			http.Redirect(w, r, m.url+"/mark", http.StatusFound)
		}
	}))
	defer other.Close()
	selfSigned := httptest.NewTLSServer(http.NotFoundHandler())
	defer selfSigned.Close()
	for _, c := range []struct{ study, address, want string }{
		{s.ID, m.url, "without HTTPS"},
		{s.ID, selfSigned.URL, "has a certificate"},
		{"another", m.url, "another study"},
		{s.ID, other.URL, "something else answers"},
		{s.ID, other.URL + "/moved", "loses Prolific's ids"},
	} {
		if got := must(participant.TestAddress(t.Context(), c.study, c.address)); got.Verdict != study.Flaw ||
			!strings.Contains(got.Text, c.want) {
			t.Errorf("%+v, and not %q", got, c.want)
		}
	}
	for _, address := range []string{"", "study.example.org", "file:///study", "https://", "https://a:b@study.example.org"} {
		if _, err := study.PublicAddress(address); err == nil {
			t.Errorf("%q was taken", address)
		}
	}
}
