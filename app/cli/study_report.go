package cli

import (
	"context"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/study"
	"turnout/backend/writeup"
)

func (p *parts) printStudy(ctx context.Context, id string, asJSON bool) error {
	overview, err := p.Studies.Overview(ctx, id)
	if err != nil {
		return err
	}
	results, err := p.Studies.Results(ctx, id)
	if err != nil {
		return err
	}
	if asJSON {
		return codec.WriteLine(stdout(), struct {
			*study.Overview
			Results *study.Results `json:"results"`
		}{overview, results})
	}
	participants, err := p.Studies.ParticipantSummaries(ctx, id)
	if err != nil {
		return err
	}
	_, err = fmt.Print(writeup.Study(overview, results, participants).Terminal())
	return err
}
