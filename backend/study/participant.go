package study

import (
	"errors"
	"slices"
	"time"
)

// Status is how far a participant has come.
type Status string

// The statuses.
const (
	Active       Status = "active"
	Done         Status = "done"
	FailedChecks Status = "failed_checks" // she finished, and got the code for failed checks
	Unserved     Status = "unserved"      // her own plans could not be made; she got the code for done
	Refused      Status = "refused"
	Withdrawn    Status = "withdrawn"
)

// After this long without an answer, a participant's slot is given to the next visitor. She may still finish.
const dropoutAfter = 30 * time.Minute

// Participant is the record of one person in a study.
type Participant struct {
	ID string `json:"id" doc:"A random pseudonym"`
	Enrolment
	Source  string       `json:"source,omitempty" enum:"prolific,link,lab"`
	Terms   string       `json:"terms,omitempty" doc:"A hash of the consent text that she agreed to"`
	Answers []PageAnswer `json:"answers,omitempty"`
	// Situation is her description of her own finances, and Plans holds the plans that were made for it.
	Situation string   `json:"situation,omitempty"`
	Plans     *PlanSet `json:"plans,omitempty"`

	Page     int         `json:"-"` // the number of pages that she has answered
	Session  string      `json:"-"` // a hash of her browser's secret
	Person   string      `json:"-"` // a hash of her Prolific id
	Prolific ProlificIDs `json:"-"`
}

// Enrolment is the part of a participant's record that decides whether the study has room for another.
type Enrolment struct {
	Status    Status    `json:"status" enum:"active,done,failed_checks,unserved,refused,withdrawn"`
	Slot      int       `json:"slot" doc:"Decides her items, their order and their sides"`
	StartedAt time.Time `json:"started_at"`
	SeenAt    time.Time `json:"seen_at"`
	CostUSD   *float64  `json:"cost_usd,omitempty" doc:"The cost of her own runs. While they are running, it is her whole budget"`
}

// ProlificIDs are the ids that Prolific puts in a participant's link.
type ProlificIDs struct {
	Participant string `json:"PROLIFIC_PID,omitempty"`
	Study       string `json:"STUDY_ID,omitempty"`
	Submission  string `json:"SESSION_ID,omitempty"`
}

// PageAnswer is what a participant submitted on one page.
type PageAnswer struct {
	Page      int        `json:"page"`
	At        time.Time  `json:"at"`
	Seconds   float64    `json:"seconds" doc:"The time from reaching the page to answering it"`
	Item      *Item      `json:"item,omitempty"`
	Responses []Response `json:"responses,omitempty"`
}

// Item records what a page showed.
type Item struct {
	Position int      `json:"position" doc:"The item's position among her items, counted from 1"`
	Persona  string   `json:"persona"`
	Repeat   int      `json:"repeat"`
	Plans    []Origin `json:"plans" doc:"The plans on the page, from left to right"`
	SameAs   []Origin `json:"same_as,omitempty" doc:"Plans that read the same as the only one shown"`
	Control  bool     `json:"control,omitempty"`
}

// Response answers one question.
type Response struct {
	Question string `json:"question"`
	Plan     int    `json:"plan,omitempty" doc:"For a scale on an item, the position of the rated plan, counted from 1"`
	Number   int    `json:"number,omitempty" doc:"The point or the option, from 1"`
	Text     string `json:"text,omitempty"`
}

// The reasons for which admission fails.
var (
	ErrRevised  = errors.New("the study has just been revised")
	ErrTookPart = errors.New("this Prolific id has taken part")
	errFull     = errors.New("the study is full")
	errBusy     = errors.New("the study has had its sessions for this hour")
)

func (p Enrolment) underWay(now time.Time) bool {
	return p.Status == Active && now.Sub(p.SeenAt) < dropoutAfter
}

// freeSlot returns the first slot that nobody holds, so that a dropout's items go to the next visitor. Where runs are
// paid for, it also enforces the spending limits.
func (s *Study) freeSlot(taken []Enrolment, now time.Time, paid bool) (int, error) {
	held, holders, recent := make([]bool, s.Design.Quota), 0, 0
	for _, p := range taken {
		if p.Status == Done || p.underWay(now) {
			holders++
			held[p.Slot%len(held)] = true
		}
		if now.Sub(p.StartedAt) < time.Hour {
			recent++
		}
	}
	switch limits := s.Design.Spending; {
	case holders >= len(held):
		return 0, errFull
	case paid && !limits.coversAnother(taken, func(p Enrolment) bool { return p.underWay(now) }):
		return 0, errFull
	case paid && recent >= limits.SessionsAnHour:
		return 0, errBusy
	}
	return slices.Index(held, false), nil
}

// coversAnother reports whether the study's budget can pay for one more person. It counts what participants have cost
// so far, and a whole budget for each who is expected to cost something.
func (limits *SpendingLimits) coversAnother(taken []Enrolment, expected func(Enrolment) bool) bool {
	total := limits.EachUSD
	for _, p := range taken {
		if p.CostUSD != nil {
			total += *p.CostUSD
		} else if expected(p) {
			total += limits.EachUSD
		}
	}
	return total <= limits.TotalUSD+1e-9
}
