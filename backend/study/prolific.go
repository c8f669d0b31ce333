package study

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"turnout/backend/report/number"
)

// ProlificQuery is what follows the public address in Prolific's form. Prolific fills in the ids.
const ProlificQuery = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"

// FormField is one field of Prolific's form for a new study.
type FormField struct {
	Name  string `json:"name" doc:"Its name in Prolific's API or, for a completion code, the code's type"`
	Label string `json:"label"`
	Value string `json:"value" doc:"Empty for the link, until the public address is known"`
	Note  string `json:"note,omitempty"`
}

// PublicAddress checks an address at which participants are to reach a study, and returns it with a closing slash.
// It drops a query, so that a whole link can be pasted.
func PublicAddress(text string) (string, error) {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "?")
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Hostname() == "" ||
		address.User != nil || strings.Contains(text, "#") {
		return "", invalid("%.100q is not a public address; give one such as https://study.example.org", text)
	}
	return strings.TrimRight(address.String(), "/") + "/", nil
}

// ProlificForm returns what to enter in Prolific for a study. The public address may be empty.
func (r *Runner) ProlificForm(ctx context.Context, id, address string) ([]FormField, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	link := FormField{"external_study_url", "Study link", "", "Your public address, followed by " + ProlificQuery}
	if address != "" {
		address, err = PublicAddress(address)
		link.Value, link.Note = address+ProlificQuery, ""
	}
	if err != nil {
		return nil, err
	}
	d, effort := s.Design, s.effort()
	minutes := float64(effort.Minutes)
	longest := max(int(math.Ceil(2+2*minutes+2*math.Sqrt(minutes))), 2*effort.MinutesInFull) // the first is Prolific's least
	form := []FormField{
		{"name", "Study name", d.Title, ""},
		{"internal_name", "Internal name", d.Name, ""},
		{"description", "Description", d.Instructions + "\n\n" + s.timeNotice(), ""},
		{"device_compatibility", "Devices", "Desktop, tablet and mobile", ""},
		link,
		{"prolific_id_option", "How to record Prolific IDs", "URL parameters", ""},
		{"total_available_places", "Participants", strconv.Itoa(d.Quota), ""},
		{"estimated_completion_time", "Estimated minutes", strconv.Itoa(effort.Minutes), ""},
		{"maximum_allowed_time", "Most minutes allowed", strconv.Itoa(longest), ""},
		{
			"reward", "Reward", strconv.FormatFloat(effort.Reward, 'f', 2, 64),
			fmt.Sprintf("In %s, at %s an hour", effort.Pay.Currency, effort.Pay.money(effort.Pay.Hourly)),
		},
		{"COMPLETED", "Code for done", d.Prolific.Done, "Choose to review manually"},
		{"NO_CONSENT", "Code for no consent", d.Prolific.NoConsent, "Choose to request a return"},
	}
	if d.failableChecks() >= d.Prolific.FailAt {
		form = append(form, FormField{
			"FAILED_ATTENTION_CHECK", "Code for failed attention checks", d.Prolific.FailedChecks,
			"Choose to review manually. It takes " + number.Plural(d.Prolific.FailAt, "failed check"),
		})
	}
	return form, nil
}
