package study

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"turnout/backend/report/number"
	"turnout/backend/stats"
	"turnout/backend/study/blind"
)

// Overview is a study together with what a researcher should know before opening it.
type Overview struct {
	Study
	Effort       Effort           `json:"effort"`
	Checklist    []ChecklistPoint `json:"checklist" nullable:"false" doc:"What to know before it is opened, the gravest first"`
	Power        Power            `json:"power"`
	Cautions     []string         `json:"cautions" nullable:"false" doc:"What could unblind a participant"`
	Recipients   Recipients       `json:"recipients"`
	Admission    Admission        `json:"admission"`
	MostItems    int              `json:"most_items"`
	CanChoose    bool             `json:"can_choose" doc:"Whether there are two different plans to choose between"`
	Instructions map[Task]string  `json:"instructions" doc:"The default instructions for each task"`
}

// Overview describes a study.
func (r *Runner) Overview(ctx context.Context, id string) (*Overview, error) {
	s, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	to, err := r.recipients(ctx, s)
	if err != nil {
		return nil, err
	}
	admission, err := r.admission(ctx, s, to)
	return &Overview{
		Study: s.Study, Power: s.power(), Cautions: s.cautions(), Recipients: to, Admission: admission,
		Effort: s.effort(), Checklist: s.checklist(),
		MostItems: s.mostItems(), CanChoose: s.canChoose(), Instructions: s.instructionsByTask(),
	}, err
}

// Participants can tell a pipeline by the length of its plans if they are this many times as long as another's.
const tellingLength = 1.25

// cautions lists what could let participants tell the pipelines apart.
func (s *Study) cautions() []string {
	cautions, noun := []string{}, s.Design.ResultNoun()
	if len(s.Inventory.Plans) > 1 {
		first := s.Inventory.Plans[0]
		for _, other := range s.Inventory.Plans[1:] {
			if other.Form != first.Form {
				cautions = append(cautions,
					fmt.Sprintf("The %ss are laid out differently: %s (%s) and %s (%s). "+
						"Raters can tell them apart at a glance.",
						noun, first.Pipeline, first.Form, other.Pipeline, other.Form))
			}
			if max(first.MeanWords, other.MeanWords) > tellingLength*min(first.MeanWords, other.MeanWords) {
				cautions = append(cautions,
					fmt.Sprintf("The %ss of %s average %s words, and those of %s %s. A preference may be one for length.",
						noun, first.Pipeline, number.Fixed(first.MeanWords, 0), other.Pipeline, number.Fixed(other.MeanWords, 0)))
			}
		}
	}
	d := s.Design
	texts := []string{d.Title, d.Consent, d.Instructions, d.Debrief}
	for _, q := range d.allQuestions() {
		texts = append(append(texts, q.Prompt, q.Low, q.High), q.Options...)
	}
	for _, name := range s.Inventory.Names {
		if blind.Mentions(strings.ToLower(strings.Join(texts, "\n")), strings.ToLower(name)) {
			cautions = append(cautions, fmt.Sprintf("Your own wording names “%s”, and participants will read it.", name))
		}
	}
	return cautions
}

// Power is the chance that the study finds a true difference in its primary outcome.
type Power struct {
	Summary string   `json:"summary"`
	Chances []Chance `json:"chances" nullable:"false" doc:"The power to detect a small, a moderate and a large difference; empty if no test is possible"`
	Assumes string   `json:"assumes,omitempty"`
}

// Chance is the study's power to detect a difference of one size.
type Chance struct {
	Difference string  `json:"difference"`
	Power      float64 `json:"power"`
	Needed     *int    `json:"needed" doc:"How many participants give 80% power; null if there are too few personas for any number to do so"`
}

const wantedPower = 0.8

func (s *loadedStudy) power() Power {
	noun := s.Design.ResultNoun()
	if !s.canChoose() {
		return Power{Summary: "No " + noun + "s differ, so there is no difference to find.", Chances: []Chance{}}
	}
	// A preference is coded as 1, 0 and -1. The figures for a scale are for 7 points, and are scaled to its length.
	design := stats.RatingDesign{ParticipantSD: 0.3, PersonaSD: 0.3, RepeatSD: 0.2, NoiseSD: 0.85}
	differences, unit := []float64{0.2, 0.3, 0.4}, "a choice coded 1, 0 or −1"
	name := func(d float64) string { return fmt.Sprintf("a %.0f to %.0f preference", 50+50*d, 50-50*d) }
	if primary := s.Design.primary(); primary.Kind == Scale {
		size := float64(primary.Points-1) / 6
		design = stats.RatingDesign{
			ParticipantSD: 0.3 * size, PersonaSD: 0.5 * size, RepeatSD: 0.3 * size, NoiseSD: 1.6 * size,
		}
		differences, unit = []float64{0.25 * size, 0.5 * size, size}, "points"
		name = func(d float64) string { return fmt.Sprintf("a difference of %.2g on the scale", d) }
	}
	power := Power{Chances: []Chance{}, Assumes: fmt.Sprintf(
		"It assumes that the difference varies with SD %.2g between participants, %.2g between personas and %.2g "+
			"between repeats, with noise of SD %.2g (in %s), and that nobody is excluded.",
		design.ParticipantSD, design.PersonaSD, design.RepeatSD, design.NoiseSD, unit)}
	for _, difference := range differences {
		design.Difference = difference
		chance := s.powerWith(design, s.Design.Quota)
		if chance == nil {
			return Power{
				Summary: "No test is possible: it takes two personas whose " + noun + "s differ, " +
					"and two participants for each comparison.",
				Chances: []Chance{},
			}
		}
		power.Chances = append(power.Chances, Chance{name(design.Difference), *chance, s.needed(design)})
	}
	moderate := power.Chances[1]
	power.Summary = fmt.Sprintf("With %s, the chance of finding %s is about %s.",
		english.Plural(s.Design.Quota, "participant", ""), moderate.Difference, number.Percent(min(moderate.Power, 0.99)))
	if moderate.Needed == nil {
		power.Summary += " More participants cannot raise it to 80%; that takes more personas whose " + noun + "s differ."
	}
	if s.Kind == OwnSituation && s.Design.Task == Choose {
		power.Summary += " That holds if everyone's two " + noun + "s differ."
	}
	return power
}

// powerWith returns the power of one pipeline's comparison with the baseline, or nil if no test is possible.
func (s *loadedStudy) powerWith(design stats.RatingDesign, participants int) *float64 {
	split := len(s.Pipelines) // the number of items that it takes to make each comparison once
	if s.Design.Task == Choose {
		compared, _ := s.splitPipelines()
		split = len(compared)
	}
	design.Participants, design.RatingsEach = participants, s.Design.Items/split
	if design.RatingsEach == 0 {
		design.Participants, design.RatingsEach = participants*s.Design.Items/split, 1
	}
	design.Personas, design.Repeats = s.Inventory.Shown, s.Inventory.Repeats
	if s.Kind == OwnSituation {
		design.Personas = design.Participants
	}
	return stats.RatingPower(design)
}

// needed finds the fewest participants that give the wanted power, by binary search. It returns nil if even the
// largest quota is too small.
func (s *loadedStudy) needed(design stats.RatingDesign) *int {
	low, high := 1, maxQuota+1 // low is always too few, and high is enough or over the limit
	for high-low > 1 {
		middle := (low + high) / 2
		if chance := s.powerWith(design, middle); chance == nil || *chance < wantedPower {
			low = middle
		} else {
			high = middle
		}
	}
	if high > maxQuota {
		return nil
	}
	return &high
}
