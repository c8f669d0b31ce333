package study

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"turnout/backend/codec"
	"turnout/backend/spreadsheet"
)

// Format names the shape of a study's file.
const Format = "turnout.study/1"

// File is the JSON export of a study. It holds what the study needs to run elsewhere, and its sessions so far.
type File struct {
	Format       string        `json:"format"`
	Study        Study         `json:"study"`
	Results      *Results      `json:"results,omitempty"`
	Participants []Participant `json:"participants"`
	Content      Content       `json:"material"`
}

// Export is a snapshot of a study, ready to be written in one format.
type Export struct {
	FileName, MediaType string

	study        *loadedStudy
	participants []Participant
	now          time.Time
	write        func(*Export, io.Writer) error
}

// privacy says how much of what participants typed a format holds.
type privacy int

const (
	noWords privacy = iota
	withComments
	withSituations // also the plans for them, which may quote them
)

type format struct {
	ending, mediaType string
	holds             privacy
	write             func(*Export, io.Writer) error
}

var formats = map[string]format{
	"json":            {".json", "application/json", noWords, (*Export).writeFile},
	"csv":             {"-answers.csv", spreadsheet.CSVType, noWords, (*Export).writeAnswers},
	"codebook":        {"-codebook.csv", spreadsheet.CSVType, noWords, (*Export).writeCodebook},
	"preregistration": {"-preregistration.md", "text/markdown; charset=utf-8", noWords, (*Export).writePreregistration},
	"links":           {"-private-links.csv", spreadsheet.CSVType, noWords, (*Export).writeLinks},
	"comments":        {"-private-answers.csv", spreadsheet.CSVType, withComments, (*Export).writeAnswers},
	"transfer":        {"-private-transfer.json", "application/json", withComments, (*Export).writeFile},
	"situations":      {"-private-situations.json", "application/json", withSituations, (*Export).writeFile},
}

// Export reads a study for an export. An unknown id or format fails here, before anything is written.
func (r *Runner) Export(ctx context.Context, id, formatName string) (*Export, error) {
	chosen, known := formats[formatName]
	if !known {
		return nil, invalid("a study has no format %q; choose from %s",
			formatName, strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	}
	s, participants, err := r.loadWithParticipants(ctx, id)
	if err != nil {
		return nil, err
	}
	for i := range participants {
		participants[i].keepOnly(chosen.holds)
	}
	return &Export{
		FileName: "turnout-study-" + s.ID + chosen.ending, MediaType: chosen.mediaType,
		study: s, participants: participants, now: r.now(), write: chosen.write,
	}, nil
}

// Write writes the export.
func (e *Export) Write(w io.Writer) error { return e.write(e, w) }

// keepOnly removes from a participant's record the words that a format must not hold.
func (p *Participant) keepOnly(holds privacy) {
	if holds < withSituations {
		p.Situation, p.Plans = "", nil
	}
	if holds >= withComments {
		return
	}
	for _, answer := range p.Answers {
		for i := range answer.Responses {
			if response := &answer.Responses[i]; response.Text != "" {
				response.Text, response.Withheld = "", true
			}
		}
	}
}

func (e *Export) writeFile(w io.Writer) error {
	return codec.WriteIndented(w, File{
		Format, e.study.Study, e.study.results(e.participants, e.now), e.participants, *e.study.Content,
	}, " ")
}
