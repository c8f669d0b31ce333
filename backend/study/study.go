// Package study owns studies, in which people rate plans without knowing which pipeline made them. It covers a study's
// design, which participant sees what, the answers and the results.
//
// A study stores a copy of everything that it shows, so it outlives its experiment and can run on another machine.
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
	ExperimentPersonas Kind = "personas" // the plans are for the experiment's personas
	OwnSituation       Kind = "own"      // the plans are made for each participant
)

// Study is one version of a study.
type Study struct {
	ID         string    `json:"id"`
	Family     string    `json:"family" doc:"The id of its first version. A person takes part in one version only"`
	Version    int       `json:"version"`
	CreatedAt  time.Time `json:"created_at"`
	Experiment string    `json:"experiment" doc:"The id of the experiment that the study was made from, which may have been deleted since"`
	Kind       Kind      `json:"kind" enum:"personas,own"`
	Pipelines  []string  `json:"pipelines" nullable:"false" doc:"The first is the baseline"`
	Seed       uint64    `json:"seed" doc:"Decides items, their order and their sides"`
	Design     Design    `json:"design"`
	Inventory  Inventory `json:"survey"`
	// Fingerprint is a hash of everything that a participant or the analysis would notice.
	Fingerprint string      `json:"fingerprint"`
	FrozenAt    *time.Time  `json:"frozen_at" doc:"When its first participant consented"`
	Amendments  []Amendment `json:"amendments,omitempty" doc:"The changes to its name, quota, pay or spending limits since then"`
}

func (s *Study) setFingerprint(content *Content) {
	s.Fingerprint = hashOf(s.Kind, s.Pipelines, s.Seed, s.frozenDesign(), content)
}

// hashOf hashes the JSON of some values. Its results are stored, so its encoding must not change.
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
	cache       sync.Map // *loadedStudy by id, since every page needs it (participant.BenchmarkFiveHundredParticipants)
	locks       sync.Map // *sync.Mutex by participant; see lockParticipant
}

// NewRunner returns a runner of studies. It uses runs to make plans for participants' own situations.
func NewRunner(store Store, runs *run.Runner, connections *connection.Registry) *Runner {
	return &Runner{Now: time.Now, store: store, runs: runs, connections: connections}
}

func (r *Runner) now() time.Time { return r.Now().UTC().Truncate(time.Millisecond) }

// Spec says which study to create.
type Spec struct {
	Experiment string `json:"experiment"`
	Kind       Kind   `json:"kind,omitempty" enum:"personas,own" doc:"Whose situation the plans are for. The default is personas"`
}

// Create makes a study of an experiment's pipelines, with the default design.
func (r *Runner) Create(ctx context.Context, spec Spec) (*Study, error) {
	source, err := r.store.Experiment(ctx, spec.Experiment)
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
	copyContent := r.copyPlans
	if spec.Kind == OwnSituation {
		s.Kind, copyContent = OwnSituation, r.copyPipelines
	}
	content, err := copyContent(ctx, s, source)
	if err != nil {
		return nil, err
	}
	general, err := r.isGeneral(ctx, source)
	if err != nil {
		return nil, err
	}
	s.Design = defaultDesign(s, source.Name)
	if general {
		s.Design = inGeneralWords(s.Design, s.Kind)
	}
	s.Inventory.Summary = s.inventorySummary()
	s.fitToContent(content)
	s.setFingerprint(content)
	return s, r.store.AddStudy(ctx, s, content)
}

// Revise gives a study another design. Once it is frozen, only what is Adjustable changes in place; for any other change,
// Revise leaves it as it is and returns a new version.
func (r *Runner) Revise(ctx context.Context, id string, design Design) (*Study, error) {
	current, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	revised := current.Study
	revised.Design, revised.Amendments = design, nil
	if err := revised.validate(); err != nil {
		return nil, err
	}
	revised.setFingerprint(current.Content)
	if hashOf(design) == hashOf(current.Design) {
		return &current.Study, nil
	}
	if saved, err := r.store.ReviseStudy(ctx, &revised); saved || err != nil {
		return &revised, err
	}
	if amended := current.amended(design, r.now()); amended.Fingerprint == current.Fingerprint {
		return amended, r.store.AmendStudy(ctx, amended)
	}
	return &revised, r.addVersion(ctx, &revised, run.NewID(), current.Content)
}

// addVersion stores s under a new id, as the latest version in its family.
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

// loadedStudy is a study with its content. It is never changed, so requests can share it.
type loadedStudy struct {
	Study
	*Content
	byPersona [][]variant
	state     string         // see Store.StudyState
	reading   func() reading // measured when it is first needed
}

func withContent(s Study, content *Content) *loadedStudy {
	loaded := &loadedStudy{Study: s, Content: content, byPersona: variants(content.PlanSets, s.Design.Task)}
	loaded.reading = sync.OnceValue(loaded.measureReading)
	return loaded
}

// load returns a study from the cache if it is still current. It checks the database each time, because another
// process may have revised or frozen the study.
func (r *Runner) load(ctx context.Context, id string) (*loadedStudy, error) {
	state, err := r.store.StudyState(ctx, id)
	if err != nil {
		return nil, err
	}
	cached, _ := r.cache.Load(id)
	known, _ := cached.(*loadedStudy)
	if known != nil && known.state == state {
		return known, nil
	}
	s, err := r.store.Study(ctx, id)
	if err != nil {
		return nil, err
	}
	var content *Content
	if known != nil && known.Fingerprint == s.Fingerprint {
		content = known.Content
	} else {
		content, err = r.store.StudyContent(ctx, id)
		if err != nil {
			return nil, err
		}
	}
	fresh := withContent(*s, content)
	fresh.state = state
	r.cache.Store(id, fresh)
	return fresh, nil
}

func invalid(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }
