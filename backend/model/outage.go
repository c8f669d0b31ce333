package model

import (
	"net/http"
	"time"
)

const (
	// outagePatience is how long a call keeps trying while its server is unavailable. Such attempts cost nothing.
	outagePatience = 30 * time.Second
	outageWait     = 4 * time.Second
	// outageCalls is how many calls must fail together to show that the fault is not in their requests.
	outageCalls = 3
)

// outage tracks the calls to a model that get only 5xx errors, or no answer.
type outage struct {
	failingCalls int
	// lastAnswered is when the latest request that got a reply was sent.
	lastAnswered time.Time
	// outlasted is true once a call has waited in vain. Later calls then go to their fallback sooner.
	outlasted bool
}

func (o *outage) endAt(sentAt time.Time) {
	if sentAt.After(o.lastAnswered) {
		o.lastAnswered, o.outlasted = sentAt, false
	}
}

func (f *Failure) mayBeOutage() bool {
	return f != nil && f.Class == Temporary && (f.Status >= http.StatusInternalServerError || f.NoAnswer)
}

func (m *servedModel) countFailing(calls int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.outage.failingCalls += calls
}

// afterRetries decides what a call does once it has used up its retries on errors that began at some time. It
// may keep waiting, or pause the work. If neither, it fails. A 500 never pauses, because some requests cause one.
func (m *servedModel) afterRetries(failure *Failure, since time.Time) (wait, pause bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	o := &m.outage
	many, unavailable := o.failingCalls >= outageCalls, failure.Status != http.StatusInternalServerError
	othersAnswered, waitedEnough := o.lastAnswered.After(since), time.Since(since) >= outagePatience
	switch {
	case !failure.Unbilled: // each further attempt may cost money
		return false, many && unavailable && !othersAnswered
	case othersAnswered: // an overloaded server answers some calls, and turns the rest away
		return unavailable && !waitedEnough, false
	case !many && !unavailable:
		return false, false
	}
	o.outlasted = o.outlasted || waitedEnough
	return !o.outlasted, many && unavailable
}
