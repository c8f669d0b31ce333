package study

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
)

const maxFileBytes = 500 << 20

// ImportResult says what an import did.
type ImportResult struct {
	Study   string `json:"study"`
	Summary string `json:"summary"`
	Added   int    `json:"added"`
	Updated int    `json:"updated" doc:"How many known sessions had more answers in the file"`
	Erased  int    `json:"erased" doc:"How many participants were erased, because the file says that they withdrew"`
	Known   int    `json:"known"`
}

// Import adds a study from its file, or merges the file's sessions into the same study on this machine. If the file
// has another design, it becomes a new version, so that sessions of different designs are never mixed.
func (r *Runner) Import(ctx context.Context, from io.Reader) (ImportResult, error) {
	var file File
	limited := &io.LimitedReader{R: from, N: maxFileBytes}
	err := json.NewDecoder(limited).Decode(&file)
	if limited.N == 0 {
		return ImportResult{}, invalid("the file is over the limit of %d MB", maxFileBytes>>20)
	}
	if err != nil {
		return ImportResult{}, invalid("the file is not a study's whole export (%w); export it again as json", err)
	}
	if err := file.validate(); err != nil {
		return ImportResult{}, invalid("the study cannot be imported: %w", err)
	}
	into, sentence, err := r.findOrAddStudy(ctx, &file)
	if err != nil {
		return ImportResult{}, err
	}
	merged, err := r.store.MergeParticipants(ctx, into, file.Participants)
	merged.Study = into.ID
	merged.Summary = fmt.Sprintf("%s Sessions: %d new, %d come further, %d withdrawn and erased, %d already here.",
		sentence, merged.Added, merged.Updated, merged.Erased, merged.Known)
	if file.lacksComments() {
		merged.Summary += " This file is for sharing, so it lacks participants' comments. To bring them too, export the " +
			"study as transfer, and import that."
	}
	return merged, err
}

func (f *File) lacksComments() bool {
	return slices.ContainsFunc(f.Participants, func(p Participant) bool {
		return slices.ContainsFunc(p.Answers, func(answer PageAnswer) bool { return answer.withheld() > 0 })
	})
}

// findOrAddStudy returns the study that has the file's design, and adds it if there is none. It also returns a
// sentence that says which of these happened.
func (r *Runner) findOrAddStudy(ctx context.Context, file *File) (*Study, string, error) {
	s := &file.Study
	others, err := r.store.Studies(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, other := range others {
		if other.Fingerprint == s.Fingerprint && related(other.ID, s.ID) {
			return &other, fmt.Sprintf("Merged into study %s.", other.ID), r.adoptAmendments(ctx, &other, s)
		}
	}
	if !slices.ContainsFunc(others, func(other Study) bool { return other.ID == s.ID }) {
		return s, fmt.Sprintf("Added study %s.", s.ID), r.store.AddStudy(ctx, s, &file.Content)
	}
	sibling := s.ID + "-" + s.Fingerprint[:6]
	sentence := fmt.Sprintf("Study %s has another design here, so the file became a version of its own, %s.", s.ID, sibling)
	return s, sentence, r.addVersion(ctx, s, sibling, &file.Content)
}

// related reports whether two ids are the same, or one was derived from the other by an import.
func related(a, b string) bool {
	shorter := min(len(a), len(b))
	return a[:shorter] == b[:shorter]
}

var importedID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{7,59}$`)

// validate refuses a file that a session or the analysis could not work with.
func (f *File) validate() error {
	s := &f.Study
	if f.Format != Format {
		return fmt.Errorf("its format is %.40q, and this Turnout reads %s", f.Format, Format)
	}
	claimed := s.Fingerprint
	s.setFingerprint(&f.Content)
	if s.Fingerprint != claimed {
		return fmt.Errorf("its design or %ss were changed after it was exported; change a study with "+
			"`turnout study edit`, and export it again", s.Design.ResultNoun())
	}
	if !importedID.MatchString(s.ID) || !f.isConsistent() {
		return fmt.Errorf("its %ss do not fit its pipelines and personas; export it again", s.Design.ResultNoun())
	}
	if err := s.validate(); err != nil {
		return err
	}
	asked := s.Design.allQuestions()
	for _, p := range f.Participants {
		known := slices.Contains([]Status{Active, Done, FailedChecks, Unserved, Refused, Withdrawn}, p.Status)
		if !known || !importedID.MatchString(p.ID) || p.Slot < 0 || p.CostUSD != nil && *p.CostUSD < 0 {
			return fmt.Errorf("participant %.60q has an id, status, slot or cost that Turnout does not give", p.ID)
		}
		if p.Status == Withdrawn && (len(p.Answers) > 0 || p.Situation != "" || p.Plans != nil) {
			return fmt.Errorf("participant %s has withdrawn, yet the file holds her answers; export it again", p.ID)
		}
		for page, answer := range p.Answers {
			if answer.Page != page || !s.fits(answer, asked) {
				return fmt.Errorf("answer %d of participant %s does not fit the study's questions", page+1, p.ID)
			}
		}
	}
	return nil
}

// isConsistent reports whether the file's content fits the pipelines and personas that its study names.
func (f *File) isConsistent() bool {
	s := &f.Study
	if s.Kind == OwnSituation {
		return len(s.Pipelines) > 0 && len(f.Content.SavedPipelines) == len(s.Pipelines)
	}
	if s.Kind != ExperimentPersonas || len(s.Pipelines) == 0 ||
		slices.ContainsFunc(f.Content.PlanSets, func(c PlanSet) bool { return len(c.Plans) != len(s.Pipelines) }) {
		return false
	}
	byPersona := variants(f.Content.PlanSets, s.Design.Task)
	return len(byPersona) == s.Inventory.Shown &&
		!slices.ContainsFunc(byPersona, func(own []variant) bool { return len(own) == 0 })
}

// fits reports whether an imported answer could have been given in this study.
func (s *Study) fits(answer PageAnswer, asked questions) bool {
	var plans []Origin
	if answer.Item != nil {
		plans = answer.Item.Plans
	}
	for _, plan := range plans {
		if !slices.Contains(s.Pipelines, plan.Pipeline) {
			return false
		}
	}
	for _, response := range answer.Responses {
		q, known := asked.find(response.Question)
		if !known || !s.Design.accepts(q, response, len(plans)) {
			return false
		}
	}
	return true
}

// accepts reports whether a response fits its question, on a page that showed the given number of plans.
func (d Design) accepts(q SurveyQuestion, response Response, plans int) bool {
	background := d.isAskedBeforeItems(q.ID)
	options := len(q.options())
	switch {
	case background != (plans == 0):
		return false
	case response.Number < min(options, 1) || response.Number > options:
		return false
	case response.Plan < 0 || response.Plan > plans:
		return false
	case q.Kind == Scale && !background:
		return response.Plan > 0
	case q.Kind == Preference:
		return plans == 2
	}
	return true
}
