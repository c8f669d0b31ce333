package study

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sync"
)

const maxFileBytes = 500 << 20

// Merged says what an import did.
type Merged struct {
	Study   string `json:"study"`
	Summary string `json:"summary"`
	Added   int    `json:"added"`
	Updated int    `json:"updated" doc:"Sessions that had come further"`
	Erased  int    `json:"erased" doc:"Participants who had withdrawn there"`
	Known   int    `json:"known"`
}

// Import adds a study from its file, or merges the file's sessions into the
// study here. Sessions of another design are never mixed in: they get a version of their own.
func (r *Runner) Import(ctx context.Context, from io.Reader) (Merged, error) {
	var file File
	limited := &io.LimitedReader{R: from, N: maxFileBytes}
	if err := json.NewDecoder(limited).Decode(&file); limited.N == 0 {
		return Merged{}, invalid("the file is over the limit of %d MB", maxFileBytes>>20)
	} else if err != nil {
		return Merged{}, invalid("the file is not a study's whole export (%w); export it again as json", err)
	}
	if err := file.check(); err != nil {
		return Merged{}, invalid("the study cannot be imported: %w", err)
	}
	into, news, err := r.home(ctx, &file)
	if err != nil {
		return Merged{}, err
	}
	merged, err := r.store.MergeParticipants(ctx, into, file.Participants)
	merged.Study = into.ID
	merged.Summary = fmt.Sprintf("%s Sessions: %d new, %d come further, %d withdrawn and erased, %d already here.",
		news, merged.Added, merged.Updated, merged.Erased, merged.Known)
	return merged, err
}

// home finds the study that has the file's design, or adds it.
func (r *Runner) home(ctx context.Context, file *File) (*Study, string, error) {
	s := &file.Study
	others, err := r.store.Studies(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, other := range others {
		if other.Fingerprint == s.Fingerprint && related(other.ID, s.ID) {
			return &other, fmt.Sprintf("Merged into study %s.", other.ID), nil
		}
	}
	if !slices.ContainsFunc(others, func(other Study) bool { return other.ID == s.ID }) {
		return s, fmt.Sprintf("Added study %s.", s.ID), r.store.AddStudy(ctx, s, &file.Material)
	}
	sibling := s.ID + "-" + s.Fingerprint[:6]
	news := fmt.Sprintf("Study %s has another design here, so the file became a version of its own, %s.", s.ID, sibling)
	return s, news, r.addVersion(ctx, s, sibling, &file.Material)
}

// related reports whether two ids are the same, or one was derived from the other by an import.
func related(a, b string) bool {
	shorter := min(len(a), len(b))
	return a[:shorter] == b[:shorter]
}

var importedID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z0-9][a-z0-9-]{7,59}$`) })

// check refuses whatever a session or the analysis could not read.
func (f *File) check() error {
	s := &f.Study
	if f.Format != Format {
		return fmt.Errorf("its format is %.40q, and this Turnout reads %s", f.Format, Format)
	}
	claimed := s.Fingerprint
	if s.seal(&f.Material); s.Fingerprint != claimed {
		return fmt.Errorf("its design or plans were changed after it was exported; change a study with `turnout study " +
			"edit`, and export it again")
	}
	if !importedID().MatchString(s.ID) || !f.whole() {
		return fmt.Errorf("its plans do not fit its pipelines and personas; export it again")
	}
	if err := s.check(); err != nil {
		return err
	}
	asked := s.Design.asked()
	for _, p := range f.Participants {
		known := slices.Contains([]Status{Active, Done, FailedChecks, Unserved, Refused, Withdrawn}, p.Status)
		if !known || !importedID().MatchString(p.ID) || p.Slot < 0 || p.CostUSD != nil && *p.CostUSD < 0 {
			return fmt.Errorf("participant %.60q has an id, status, slot or cost that Turnout does not give", p.ID)
		}
		for page, answer := range p.Answers {
			if answer.Page != page || !s.fits(answer, asked) {
				return fmt.Errorf("answer %d of participant %s does not fit the study's questions", page+1, p.ID)
			}
		}
	}
	return nil
}

func (f *File) whole() bool {
	s := &f.Study
	if s.Kind == Own {
		return len(s.Pipelines) > 0 && len(f.Material.Recipes) == len(s.Pipelines)
	}
	if s.Kind != Personas || len(s.Pipelines) == 0 ||
		slices.ContainsFunc(f.Material.Cases, func(c Case) bool { return len(c.Plans) != len(s.Pipelines) }) {
		return false
	}
	byPersona := variants(f.Material.Cases, s.Design.Task)
	return len(byPersona) == s.Survey.Shown &&
		!slices.ContainsFunc(byPersona, func(own []variant) bool { return len(own) == 0 })
}

func (s *Study) fits(answer Answer, asked questions) bool {
	var plans []Origin
	if answer.Item != nil {
		plans = answer.Item.Plans
	}
	stranger := func(plan Origin) bool { return !slices.Contains(s.Pipelines, plan.Pipeline) }
	return !slices.ContainsFunc(plans, stranger) && !slices.ContainsFunc(answer.Responses, func(response Response) bool {
		q, known := asked.find(response.Question)
		_, background := questions(s.Design.Background).find(q.ID)
		onItem, options := !background, len(q.options())
		return !known || onItem != (len(plans) > 0) || response.Number < min(options, 1) || response.Number > options ||
			response.Plan < 0 || response.Plan > len(plans) || onItem && q.Kind == Scale && response.Plan == 0 ||
			q.Kind == Preference && len(plans) != 2
	})
}
