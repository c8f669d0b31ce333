package participant_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/study"
	"turnout/backend/study/participant"
)

func (m *installation) revise(s *study.Study, changes string) *study.Study {
	return must(m.studies.Revise(m.Context(), s.ID, must(s.Design.With([]byte(changes)))))
}

func (m *installation) admission(id string) study.Admission {
	return must(m.studies.Overview(m.Context(), id)).Admission
}

// wait moves the study's clock on.
func (m *installation) wait(pause time.Duration) {
	now := m.studies.Now().Add(pause)
	m.studies.Now = func() time.Time { return now }
}

func TestAReplacementFromProlificTakesTheLongestSilentSlot(t *testing.T) {
	m, s := newStudy(t, `{"quota": 2}`)
	staying := m.visit("staying").consent()
	m.visit("returning").consent()
	m.wait(time.Minute)
	staying.answer()
	m.visit("").mustSee("This study is full")
	m.visit("replacement").finish().mustSee("Thank you")
	staying.answerUntil()
	if all := must(m.studies.ParticipantSummaries(t.Context(), s.ID)); all[2].Slot != all[1].Slot {
		t.Errorf("%+v", all)
	}
	if page := m.visit("late").mustSee("This study is full").page; !strings.Contains(page.Text, "return your submission") {
		t.Errorf("he reads %q", page.Text)
	}
}

func TestARefusalCountsOnceAndKeepsItsCode(t *testing.T) {
	m, s := newStudy(t, `{}`)
	first := m.visit("alice").do("POST /session/refuse", nil).do("GET /session", nil)
	second := m.visit("alice").do("POST /session/refuse", nil)
	m.visit("%7B%7B%25PROLIFIC_PID%25%7D%7D").do("POST /session/refuse", nil).mustSee("This link is not complete")
	if code := s.Design.Prolific.NoConsent; first.page.Code != code || second.page.Code != code || m.progress(s.ID).Refused != 1 {
		t.Errorf("she sees %+v and %+v", first.page, second.page)
	}
}

func TestDecliningOnAnotherDeviceAfterFinishingGivesHerEnding(t *testing.T) {
	modeltest.New(t, adviseByPipeline).Setenv(t)
	for _, kind := range []study.Kind{study.ExperimentPersonas, study.OwnSituation} {
		m := newInstallation(t)
		s := m.create(kind, localModel, `{}`)
		m.visit("alice").consent().answer()
		m.visit("alice").answerUntil().mustSee("Thank you") // her own plans too are shown where she described herself
		if page := m.visit("alice").do("POST /session/refuse", nil).page; page.Code != s.Design.Prolific.Done {
			t.Errorf("she sees %+v", page)
		}
		other := m.visit("")
		other.query = "?PROLIFIC_PID=alice"
		other.do("POST /session/refuse", nil).mustSee("You have already begun this study")
		if p := m.progress(s.ID); p.Done != 1 || p.Refused != 0 {
			t.Errorf("%+v", p)
		}
	}
}

func TestAFrozenStudysQuotaAndNameChangeInPlaceAndTravel(t *testing.T) {
	m, s := newStudy(t, `{"quota": 1}`)
	m.visit("first").finish()
	away, early := newInstallation(t), m.export(s.ID, "json")
	away.merge(early)
	m.visit("second").mustSee("This study is full")
	larger := m.revise(s, `{"quota": 2, "name": "Pilot", "pay": {"hourly": 15}}`)
	m.visit("second").finish().mustSee("Thank you")
	if larger.ID != s.ID || larger.Fingerprint != s.Fingerprint ||
		!strings.Contains(m.export(s.ID, "preregistration"), "changed from 1 to 2") {
		t.Errorf("%+v", larger)
	}
	away.merge(m.export(s.ID, "json"))
	away.merge(early)
	if p := away.progress(s.ID); p.Quota != 2 || p.Done != 2 {
		t.Errorf("%+v", p)
	}
	if next := m.revise(larger, `{"items": 2}`); next.ID == s.ID || next.Design.Quota != 2 || len(next.Amendments) > 0 {
		t.Errorf("%+v", next)
	}
}

func TestAClosedStudySaysSoAndANewVersionLetsHerFinish(t *testing.T) {
	m, s := newStudy(t, `{}`)
	listeners := participant.NewListeners(m.studies, m.store, pages)
	defer listeners.Close()
	check(listeners.SwitchOn(t.Context(), s.ID, ""))
	url := listeners.URL(s.ID)
	m.url, m.client = strings.TrimSuffix(url, "/"), &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	finished, slow, slower := m.visit("finished").finish(), m.visit("").consent(), m.visit("slower").consent()

	check(listeners.SwitchOff(t.Context(), s.ID))
	slow.answer().mustSee("This study has closed")
	m.visit("new").consent().mustSee("This study has closed")
	finished.do("GET /session", nil).mustSee("Thank you")
	if listeners.URL(s.ID) != "" || m.admission(s.ID).UnderWay != 2 {
		t.Error("the study is still shown as open, or those under way are not")
	}

	second := m.revise(s, `{"consent": "Corrected.", "prolific": {"done": "SECOND"}}`)
	check(listeners.SwitchOn(t.Context(), second.ID, ""))
	slow.do("GET /session", nil).mustSee("What you will do").answerUntil()
	if code := m.visit("new").finish().page.Code; code != "SECOND" {
		t.Errorf("a newcomer gets the code %q", code)
	}

	third := m.revise(second, `{"consent": "Corrected again."}`)
	check(listeners.SwitchOn(t.Context(), third.ID, strings.Trim(strings.TrimPrefix(url, "http:"), "/")))
	if code := slower.answerUntil().page.Code; code != s.Design.Prolific.Done || listeners.URL(second.ID) != "" {
		t.Errorf("she gets the code %q", code)
	}
	check(m.studies.Withdraw(t.Context(), third.ID, "slower"))
	if p := m.progress(s.ID); p.Done != 2 || p.Withdrawn != 1 {
		t.Errorf("%+v", p)
	}

	last := m.visit("last").consent()
	check(listeners.SwitchOff(t.Context(), third.ID))
	check(m.studies.Delete(t.Context(), third.ID))
	last.answer().mustSee("This study has closed")
}

func TestANewVersionGetsItsStudysAddressUnlessThatIsInUse(t *testing.T) {
	m, s := newStudy(t, `{}`)
	m.visit("alice").consent()
	second, third := m.revise(s, `{"consent": "Second."}`), m.revise(s, `{"consent": "Third."}`)
	before, after := participant.NewListeners(m.studies, m.store, pages), participant.NewListeners(m.studies, m.store, pages)
	defer before.Close()
	defer after.Close()
	url := must(before.Listen(t.Context(), s.ID, ""))
	before.Close()
	if again := must(after.Listen(t.Context(), second.ID, "")); again != url {
		t.Errorf("the study moved from %s to %s", url, again)
	}
	if beside := must(before.Listen(t.Context(), third.ID, "")); beside == url {
		t.Errorf("two versions are at %s", url)
	}
}

func TestFailingPlansStopAdmissionUntilTheResearcherResumesIt(t *testing.T) {
	for name, c := range map[string]struct {
		status, admitted int
	}{"a bad key": {http.StatusUnauthorized, 1}, "refused requests": {http.StatusBadRequest, 3}} {
		t.Run(name, func(t *testing.T) {
			var failing atomic.Bool
			modeltest.New(t, func(request modeltest.Request) modeltest.Response {
				if failing.Load() {
					return modeltest.Response{Status: c.status, Text: "No, says the provider."}
				}
				return adviseByPipeline(request)
			}).Setenv(t)
			m := newInstallation(t)
			s := m.create(study.OwnSituation, paidModel, `{"quota": 2}`)
			check(m.studies.ConfirmNoTraining(t.Context(), s.ID))
			failing.Store(true)
			for range c.admitted {
				m.visit("").mustSee("Before you begin").finish()
			}
			m.visit("next").mustSee("This study is not open")
			if told := m.admission(s.ID); !told.Failing || !strings.Contains(told.Stopped, fmt.Sprint("HTTP ", c.status)) {
				t.Errorf("the researcher is told %+v", told)
			}
			failing.Store(false)
			check(m.studies.ResumeAdmission(t.Context(), s.ID))
			m.visit("next").finish()
			if p := m.progress(s.ID); p.Done != 1 || p.Unserved != c.admitted || m.admission(s.ID).Stopped != "" {
				t.Errorf("%+v", p)
			}
		})
	}
}

// A waiting page asks again and again, so a request may read her record just before her runs end.
func TestARequestThatOverlapsTheEndOfHerRunsCountsNoSecondFailure(t *testing.T) {
	var failing atomic.Bool
	released := make(chan struct{})
	modeltest.New(t, func(request modeltest.Request) modeltest.Response {
		if failing.Load() {
			<-released
			return modeltest.Response{Status: http.StatusBadRequest, Text: "No, says the provider."}
		}
		return adviseByPipeline(request)
	}).Setenv(t)
	m := newInstallation(t)
	s := m.create(study.OwnSituation, localModel, `{}`)
	failing.Store(true)
	b := m.visit("").consent().answerUntil("waiting")
	var requests []*study.Session
	for range 2 {
		requests = append(requests, must(m.studies.Session(t.Context(), s.ID, study.Visitor{Secret: b.secret})))
	}
	close(released)
	m.waitForJobs()
	for _, request := range requests {
		must(request.Page(t.Context()))
		m.waitForJobs()
	}
	m.visit("next").mustSee("Before you begin")
}

func (m *installation) waitForJobs() {
	for _, job := range m.runs.Jobs.InFlight() {
		check(job.Wait())
	}
}

func TestInTheLabTheNextPersonStartsAfresh(t *testing.T) {
	m, s := newStudy(t, `{"quota": 1}`)
	lab := participant.NewLab(m.studies, m.store, pages)
	m.handler.Store(new(lab.Gate(http.NotFoundHandler())))
	check(lab.Start(t.Context(), s.ID, "2468"))
	m.visit("").consent().answer().do("POST /lab/abandon", nil)
	left := m.visit("").mustSee("Before you begin").consent().answer()
	m.wait(time.Hour)
	left.do("POST /session/withdraw", nil).mustSee("Before you begin")
	if p := m.progress(s.ID); p.DroppedOut != 2 || p.Withdrawn != 0 {
		t.Errorf("%+v", p)
	}
}
