package comparison

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
	"turnout/backend/stats"
)

// StudyPicks is what the analysed participants of one study chose between an experiment's results.
type StudyPicks struct {
	Study, Name, Question string
	Picks                 []Pick
}

// Pick is one participant's choice between the results of two runs.
type Pick struct {
	Participant   string
	Picked, Other string // the ids of the runs
	Undecided     bool   // she preferred neither
}

// People says how well each measure of quality agrees with the participants of one study.
type People struct {
	Study        string      `json:"study"`
	Name         string      `json:"name"`
	Question     string      `json:"question" doc:"The question whose answers are the picks. On a scale, the pick is the plan that was rated higher"`
	Participants int         `json:"participants" doc:"How many participants in the study's analysis picked a plan"`
	Personas     int         `json:"personas" doc:"How many personas they picked a plan for"`
	Picks        int         `json:"picks"`
	Undecided    int         `json:"undecided" doc:"How many answers preferred neither plan. They are not among the picks"`
	Measures     []Agreement `json:"measures" nullable:"false"`
}

// Agreement counts the picks by what one measure says of the same two plans.
type Agreement struct {
	Measure   string          `json:"measure"`
	Agreed    int             `json:"agreed" doc:"The measure prefers the plan that was picked"`
	Disagreed int             `json:"disagreed" doc:"The measure prefers the other plan"`
	Ties      int             `json:"ties" doc:"The measure has the same value for both"`
	Unknown   int             `json:"unknown" doc:"The measure has no value for one of them"`
	Share     *float64        `json:"share" doc:"agreed, as a share of agreed and disagreed. Chance gives 0.5"`
	CI        *stats.Interval `json:"ci" doc:"Its 95% interval, which allows for several picks by one participant or about one persona"`
}

// people compares each study's picks with the measures of quality.
func (t *table) people(studies []StudyPicks) []People {
	all := []People{}
	if len(studies) == 0 {
		return all
	}
	byID := map[string]*Row{}
	for arm := range t.Arms {
		for _, r := range t.measuredRuns(arm) {
			byID[r.ID] = r
		}
	}
	for _, study := range studies {
		found := People{Study: study.Study, Name: study.Name, Question: study.Question, Measures: []Agreement{}}
		var picks []Pick
		participants, texts := map[string]bool{}, map[int64]bool{}
		for _, pick := range study.Picks {
			switch {
			case byID[pick.Picked] == nil || byID[pick.Other] == nil: // an import may have left the runs out
			case pick.Undecided:
				found.Undecided++
			default:
				picks = append(picks, pick)
				participants[pick.Participant], texts[byID[pick.Picked].Text] = true, true
			}
		}
		found.Picks, found.Participants, found.Personas = len(picks), len(participants), len(texts)
		for _, m := range t.qualities() {
			found.Measures = append(found.Measures, t.agreement(m, picks, byID))
		}
		all = append(all, found)
	}
	return all
}

func (t *table) agreement(m measure.Measure, picks []Pick, byID map[string]*Row) Agreement {
	a, read := Agreement{Measure: m.Name}, t.reader(m.Name)
	var decided []stats.Rating
	for _, pick := range picks {
		picked := byID[pick.Picked]
		lead := gain(m, read(picked), read(byID[pick.Other]))
		switch {
		case math.IsNaN(lead):
			a.Unknown++
		case lead == 0:
			a.Ties++
		default:
			a.Agreed += oneIf(lead > 0)
			a.Disagreed += oneIf(lead < 0)
			decided = append(decided,
				stats.Rating{Participant: pick.Participant, Persona: fmt.Sprint(picked.Text), Y: float64(oneIf(lead > 0))})
		}
	}
	a.Share, a.CI = stats.ClusteredRate(decided)
	return a
}

func peopleMethod(studies []People) string {
	var sentences []string
	for _, p := range slices.DeleteFunc(slices.Clone(studies), func(p People) bool { return p.Picks == 0 }) {
		sentences = append(sentences, fmt.Sprintf("Each measure of quality was compared with %s by %s of the study “%s”, on %s.",
			number.Plural(p.Picks, "pick"), number.Plural(p.Participants, "participant"), p.Name, personas(p.Personas)))
	}
	if sentences == nil {
		return ""
	}
	return strings.Join(sentences, " ") + " Agreement left out ties, and was given Wilson's interval for the effective " +
		"sample size under clustering by participant and by persona."
}
