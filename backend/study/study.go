// Package study owns studies, in which people rate plans blind: their design,
// who sees what, the answers, and the results. A study holds all that it shows,
// so it outlives its experiment and runs on another machine.
package study

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"sync"
	"time"

	"turnout/backend/codec"
	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/run"
)

// Kind says whose situation the plans are for.
type Kind string

// The kinds of study.
const (
	ExperimentPersonas Kind = "personas" // the experiment's
	OwnSituation       Kind = "own"      // the participant's own
)

// Study is one version of a study.
type Study struct {
	ID         string    `json:"id"`
	Family     string    `json:"family" doc:"The id of its first version. A person takes part in one version only"`
	Version    int       `json:"version"`
	CreatedAt  time.Time `json:"created_at"`
	Experiment string    `json:"experiment" doc:"It may have been deleted since"`
	Kind       Kind      `json:"kind" enum:"personas,own"`
	Pipelines  []string  `json:"pipelines" nullable:"false" doc:"The first is the baseline"`
	Seed       uint64    `json:"seed" doc:"Decides items, their order and their sides"`
	Design     Design    `json:"design"`
	Inventory  Inventory `json:"survey"`
	// Fingerprint changes with anything that a participant or the analysis would notice.
	Fingerprint string     `json:"fingerprint"`
	FrozenAt    *time.Time `json:"frozen_at" doc:"When its first participant consented"`
}

func (s *Study) setFingerprint(content *Content) {
	s.Fingerprint = hashOf(s.Kind, s.Pipelines, s.Seed, s.Design, content)
}

func hashOf(values ...any) string {
	hash := sha256.New()
	_ = codec.WriteForHash(hash, values) // plain data always encodes
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Runner makes studies, takes participants through them, and reads their results.
type Runner struct {
	// Now is the clock, which tests replace.
	Now func() time.Time

	store       Store
	runs        *run.Runner
	connections *connection.Registry
	cache       sync.Map // *loaded by id
	locks       sync.Map // *sync.Mutex by participant, around starting and erasing her runs
}

// NewRunner returns a runner that makes participants' own plans with the given one.
func NewRunner(store Store, runs *run.Runner, connections *connection.Registry) *Runner {
	return &Runner{Now: time.Now, store: store, runs: runs, connections: connections}
}

func (r *Runner) now() time.Time { return r.Now().UTC().Truncate(time.Millisecond) }

// Spec asks for a study.
type Spec struct {
	Experiment string `json:"experiment"`
	Kind       Kind   `json:"kind,omitempty" enum:"personas,own" doc:"personas, if absent"`
}

// Create makes a study of an experiment's pipelines, with the default design.
func (r *Runner) Create(ctx context.Context, order Spec) (*Study, error) {
	source, err := r.store.Experiment(ctx, order.Experiment)
	if err != nil {
		return nil, err
	}
	id := run.NewID()
	s := &Study{
		ID: id, Family: id, Version: 1, CreatedAt: r.now(), Experiment: source.ID, Kind: ExperimentPersonas,
		Seed: uint64(rand.Uint32()), // small enough for any JSON reader
	}
	for _, arm := range source.Arms {
		s.Pipelines = append(s.Pipelines, arm.Name)
	}
	gather := r.copyPlans
	if order.Kind == OwnSituation {
		s.Kind, gather = OwnSituation, r.copyPipelines
	}
	content, err := gather(ctx, s, source)
	if err != nil {
		return nil, err
	}
	s.Design = defaultDesign(s, source.Name)
	s.setFingerprint(content)
	return s, r.store.AddStudy(ctx, s, content)
}

// Revise gives a study another design. A frozen study stays as it is, and the
// result is its next version.
func (r *Runner) Revise(ctx context.Context, id string, design Design) (*Study, error) {
	current, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	revised := current.Study
	revised.Design = design
	if err := revised.validate(); err != nil {
		return nil, err
	}
	if revised.setFingerprint(current.Content); revised.Fingerprint == current.Fingerprint {
		return &current.Study, nil
	}
	if saved, err := r.store.ReviseStudy(ctx, &revised); saved || err != nil {
		return &revised, err
	}
	return &revised, r.addVersion(ctx, &revised, run.NewID(), current.Content)
}

func (r *Runner) addVersion(ctx context.Context, s *Study, id string, content *Content) error {
	others, err := r.store.Studies(ctx)
	if err != nil {
		return err
	}
	for _, other := range others {
		if other.Family == s.Family {
			s.Version = max(s.Version, other.Version+1)
		}
	}
	s.ID, s.CreatedAt, s.FrozenAt = id, r.now(), nil
	return r.store.AddStudy(ctx, s, content)
}

// Delete erases a study with its participants, their answers and their runs.
func (r *Runner) Delete(ctx context.Context, id string) error {
	if _, err := r.store.Study(ctx, id); err != nil {
		return err
	}
	defer r.cache.Delete(id)
	return r.store.DeleteStudy(ctx, id)
}

// loadedStudy is a study with its material. Neither is changed once loaded.
type loadedStudy struct {
	Study
	*Content
	byPersona [][]variant
}

// load reads the study anew each time, since another process may revise it, and its material once.
func (r *Runner) load(ctx context.Context, id string) (*loadedStudy, error) {
	fingerprint, frozen, err := r.store.StudyState(ctx, id)
	if err != nil {
		return nil, err
	}
	cached, _ := r.cache.Load(id)
	known, _ := cached.(*loadedStudy)
	if known != nil && known.Fingerprint == fingerprint && frozen == (known.FrozenAt != nil) {
		return known, nil
	}
	s, err := r.store.Study(ctx, id)
	if err != nil {
		return nil, err
	}
	fresh := &loadedStudy{Study: *s}
	if known != nil && known.Fingerprint == s.Fingerprint {
		fresh.Content = known.Content
	} else if fresh.Content, err = r.store.StudyContent(ctx, id); err != nil {
		return nil, err
	}
	fresh.byPersona = variants(fresh.PlanSets, s.Design.Task)
	r.cache.Store(id, fresh)
	return fresh, nil
}

func invalid(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }
