package study

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Task is what a participant does on each item.
type Task string

// The tasks.
const (
	Choose Task = "choose" // between two plans
	Rate   Task = "rate"   // one plan
)

// Design is all that a researcher decides about a study. A field that is added must be left out of the JSON when it is
// empty, and must then change nothing, so that stored studies keep their fingerprints and their rules.
type Design struct {
	Name    string `json:"name" doc:"Participants never see it"`
	Title   string `json:"title" doc:"What participants see"`
	General bool   `json:"general,omitempty" doc:"The pages speak of cases and answers, and not of households and plans"`

	Consent       string           `json:"consent"`
	StatesTime    bool             `json:"states_time,omitempty" doc:"The consent page adds how long the study takes"`
	Instructions  string           `json:"instructions"`
	Comprehension []AttentionCheck `json:"comprehension,omitempty" doc:"Questions under the instructions. A wrong answer excludes from the analysis, and does not affect payment"`
	Debrief       string           `json:"debrief"`
	Background    []SurveyQuestion `json:"background" nullable:"false"`

	Task       Task             `json:"task" enum:"choose,rate"`
	Questions  []SurveyQuestion `json:"questions" nullable:"false" doc:"The questions that are asked on each item. If an item shows two plans, a scale is asked about each"`
	SetAside   []SurveyQuestion `json:"set_aside,omitempty" doc:"Questions that are not asked, but kept for a change of task"`
	ShortForms bool             `json:"short_forms,omitempty" doc:"Two plans are shown in short, and each can be opened in full"`
	Checks     []AttentionCheck `json:"checks" nullable:"false" doc:"Attention checks, spread over the items"`
	Items      int              `json:"items" doc:"How many items each participant gets. Each is about a different persona"`
	Control    bool             `json:"control" doc:"Adds a choice between two identical plans, marked as a control in the data"`
	Quota      int              `json:"quota"`

	Primary    string          `json:"primary" doc:"The id of the question that is the primary outcome"`
	Exclusions Exclusions      `json:"exclusions"`
	Prolific   Prolific        `json:"prolific"`
	Pay        *Pay            `json:"pay,omitempty"`
	Spending   *SpendingLimits `json:"spending,omitempty" doc:"Only in a study of participants' own situations"`
}

// The kinds of question.
const (
	Preference = "preference"
	Scale      = "scale"
	Choice     = "choice"
	Text       = "text"
)

// SurveyQuestion is one question that participants are asked.
type SurveyQuestion struct {
	ID       string   `json:"id" doc:"Its name in exports"`
	Kind     string   `json:"kind" enum:"preference,scale,choice,text"`
	Prompt   string   `json:"prompt"`
	Points   int      `json:"points,omitempty" doc:"The number of points of a scale"`
	Low      string   `json:"low,omitempty" doc:"The label of a scale's lowest point"`
	High     string   `json:"high,omitempty"`
	Options  []string `json:"options,omitempty" doc:"The options of a choice"`
	Optional bool     `json:"optional,omitempty"`
}

// AttentionCheck is a question with known right answers, which shows whether a participant is reading.
type AttentionCheck struct {
	Prompt  string   `json:"prompt"`
	Options []string `json:"options" nullable:"false"`
	Pass    []string `json:"pass" nullable:"false" doc:"The options that pass"`
}

// Exclusions say which of the participants who finish are left out of the analysis. They do not affect payment.
type Exclusions struct {
	FailedChecks  int `json:"failed_checks" doc:"Leave out a participant who fails this many attention checks; 0 turns the rule off"`
	MedianSeconds int `json:"median_seconds" doc:"Leave out a participant whose median time on an item is shorter than this; 0 turns the rule off"`
}

// Prolific holds a study's settings for recruiting through Prolific.
type Prolific struct {
	Required     bool   `json:"required" doc:"Turn away whoever comes without a Prolific id, except in the lab"`
	Done         string `json:"done" doc:"The completion code for a participant who finishes"`
	NoConsent    string `json:"no_consent"`
	FailedChecks string `json:"failed_checks"`
	FailAt       int    `json:"fail_at" doc:"How many failed attention checks give a participant the code failed_checks. Prolific allows 1 only in a study of under 5 minutes"`
	// Replacements is left out when it is false, so that earlier studies keep their fingerprints and their rule.
	Replacements bool `json:"replacements,omitempty" doc:"Admit whoever Prolific sends until the quota has finished, although others seem to be under way"`
}

// SpendingLimits bound the cost of the runs for participants' own situations.
type SpendingLimits struct {
	EachUSD        float64 `json:"each_usd"`
	TotalUSD       float64 `json:"total_usd"`
	SessionsAnHour int     `json:"sessions_an_hour" doc:"The most sessions that may start in an hour. It applies only if a model is paid for"`
}

// With returns a copy of the design in which the fields of a JSON object replace its own. A list is replaced whole.
func (d Design) With(changes []byte) (Design, error) {
	var named map[string]json.RawMessage
	if err := json.Unmarshal(changes, &named); err != nil {
		return d, invalid(`the changes are not a JSON object such as {"quota": 60}: %w`, err)
	}
	// Clear each list that is replaced, because decoding would merge its new entries with the old ones.
	if named["background"] != nil {
		d.Background = nil
	}
	if named["questions"] != nil {
		d.Questions = nil
	}
	if named["checks"] != nil {
		d.Checks = nil
	}
	if named["comprehension"] != nil {
		d.Comprehension = nil
	}
	if named["set_aside"] != nil {
		d.SetAside = nil
	}
	if named["pay"] != nil {
		d.Pay = new(d.pay())
	}
	if d.Spending != nil {
		d.Spending = new(*d.Spending) // decoding would change the original's
	}
	decoder := json.NewDecoder(bytes.NewReader(changes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&d); err != nil {
		return d, invalid("the changes do not fit a design: %w", err)
	}
	d.Background, d.Checks = append([]SurveyQuestion{}, d.Background...), append([]AttentionCheck{}, d.Checks...)
	return d, nil
}

func (d Design) primary() SurveyQuestion {
	q, _ := questions(d.Questions).find(d.Primary)
	return q
}

type questions []SurveyQuestion

func (qs questions) find(id string) (SurveyQuestion, bool) {
	if at := slices.IndexFunc(qs, func(q SurveyQuestion) bool { return q.ID == id }); at >= 0 {
		return qs[at], true
	}
	return SurveyQuestion{}, false
}

// allQuestions returns the background questions, the items' questions, the attention checks and the
// comprehension questions.
func (d Design) allQuestions() questions {
	all := slices.Concat(d.Background, d.Questions)
	for _, check := range slices.Concat(d.attentionChecks(), d.comprehensionChecks()) {
		all = append(all, check.SurveyQuestion)
	}
	return all
}

// comparesPipelines reports whether the analysis uses the question's answers to compare pipelines.
func (q SurveyQuestion) comparesPipelines() bool { return q.Kind == Preference || q.Kind == Scale }
