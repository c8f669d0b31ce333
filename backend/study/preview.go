package study

import (
	"context"
	"strings"

	"turnout/backend/study/blind"
)

// Preview returns the pages that the participant in a slot would see. It stores nothing.
func (r *Runner) Preview(ctx context.Context, id string, slot int) ([]Page, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.preview(ctx, s, slot)
}

// Draft is what a study would be with another design.
type Draft struct {
	Effort Effort `json:"effort"`
	Pages  []Page `json:"pages" nullable:"false"`
}

// Draft is like Preview, for a design that has not been saved.
func (r *Runner) Draft(ctx context.Context, id string, design Design, slot int) (*Draft, error) {
	saved, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	changed := saved.Study
	changed.Design = design
	if err := changed.validate(); err != nil {
		return nil, err
	}
	s := withContent(changed, saved.Content)
	pages, err := r.preview(ctx, s, slot)
	return &Draft{s.effort(), pages}, err
}

// preview returns the pages of someone who comes from Prolific and finishes, so the last one has her code.
func (r *Runner) preview(ctx context.Context, s *loadedStudy, slot int) ([]Page, error) {
	recipients, err := r.recipients(ctx, s)
	if err != nil {
		return nil, err
	}
	p := &Participant{
		ID: "pexample", Enrolment: Enrolment{Slot: slot, Status: Done}, Source: "prolific",
		Prolific: ProlificIDs{Participant: "example"},
	}
	if s.Kind == OwnSituation {
		p.Plans = s.placeholders(slot)
	}
	pages := []Page{s.consent(recipients)}
	for _, page := range s.pagesFor(p) {
		pages = append(pages, page.Page)
	}
	return append(pages, s.finalPage(p)), nil
}

// placeholders returns the texts that a preview shows in place of a participant's own plans.
func (s *Study) placeholders(slot int) *PlanSet {
	c := &PlanSet{Text: "What the participant wrote stands here."}
	first := "A" + strings.TrimPrefix(s.Design.aResult(), "a")
	for place := range s.ownPipelines(slot) {
		text := []string{first, "Another " + s.Design.ResultNoun()}[place] + " for her stands here."
		c.Plans = append(c.Plans, Plan{Sheet: blind.Sheet{{Lines: []blind.Line{{Kind: blind.Paragraph, Text: text}}}}})
	}
	return c
}
