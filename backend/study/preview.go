package study

import (
	"context"

	"turnout/backend/study/blind"
)

// Preview returns the pages that the participant in a slot would see. It stores nothing.
func (r *Runner) Preview(ctx context.Context, id string, slot int) ([]Page, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	recipients, err := r.recipients(ctx, s)
	if err != nil {
		return nil, err
	}
	p := &Participant{Enrolment: Enrolment{Slot: slot}}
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
	for place := range s.ownPipelines(slot) {
		text := []string{"A plan for her stands here.", "Another plan for her stands here."}[place]
		c.Plans = append(c.Plans, Plan{Sheet: blind.Sheet{{Lines: []blind.Line{{Kind: blind.Paragraph, Text: text}}}}})
	}
	return c
}
