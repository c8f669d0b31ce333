package study

import (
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

// DropoutAfter is how long a participant keeps her slot without an answer. She may still finish after that.
const DropoutAfter = 30 * time.Minute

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

	Study    string      `json:"-"` // the version that she takes part in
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
	Abandoned bool      `json:"-"` // she left the lab unfinished, so her session is tied to no browser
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
	Withheld bool   `json:"withheld,omitempty" doc:"She wrote a text, which only the private exports have"`
}

func (p Enrolment) underWay(now time.Time) bool {
	return p.Status == Active && !p.Abandoned && now.Sub(p.SeenAt) < DropoutAfter
}
