package run

import (
	"context"
	"maps"
	"slices"
	"time"

	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// Pin is all that a run depends on, apart from its persona and the models'
// replies. Editing a pipeline, a prompt or a price changes no past run.
type Pin struct {
	ID         string                       `json:"id" doc:"A hash of the rest"`
	Source     pipeline.Source              `json:"source"`
	Model      string                       `json:"model"`
	Overrides  map[string]pipeline.Override `json:"overrides,omitempty" doc:"By step: the prompt or model that a fork gave it"`
	Date       string                       `json:"date"`
	DataYear   int                          `json:"tax_year"`
	Seed       uint64                       `json:"seed"`
	Prices     model.Prices                 `json:"prices"`
	AppVersion string                       `json:"app_version"`

	Format       int               `json:"format,omitempty" doc:"The form that its id is a hash of; absent for 1"`
	AuditVersion int               `json:"audit_version,omitempty" doc:"Absent for 1"`
	Schemas      map[string]string `json:"schemas,omitempty" doc:"The built-in schemas that its models are asked for, by name"`
}

// Setting returns what the domain needs of the pin.
func (p *Pin) Setting() Setting {
	return Setting{Date: p.Date, DataYear: p.DataYear, Seed: p.Seed}
}

// Pinned is a pin with its pipeline loaded and ready to walk.
type Pinned struct {
	*Pin
	Pipeline *pipeline.Pipeline
	Models   []string // that a walk may call
}

// Pin fixes a pipeline and a model as of today. An empty model is the user's default.
func (r *Runner) Pin(ctx context.Context, source pipeline.Source, modelName string) (*Pinned, error) {
	var err error
	if modelName == "" {
		if modelName, err = r.connections.DefaultModel(ctx); err != nil {
			return nil, err
		}
	}
	today := SettingOn(r.Domain(), Today())
	prices, err := r.connections.Prices(ctx, today.Date)
	if err != nil {
		return nil, err
	}
	return r.seal(ctx, Pin{
		Source: source, Model: modelName, Prices: prices,
		Date: today.Date, DataYear: today.DataYear, Seed: today.Seed,
	})
}

// Reopen loads what a run or an experiment pinned.
func (r *Runner) Reopen(ctx context.Context, pinID string) (*Pinned, error) {
	pin, err := r.store.Pin(ctx, pinID)
	if err != nil {
		return nil, err
	}
	return r.open(ctx, pin)
}

// Pinned loads a pin to be read, whether or not its models can still be called.
func (r *Runner) Pinned(ctx context.Context, pinID string) (*Pinned, error) {
	pin, err := r.store.Pin(ctx, pinID)
	if err != nil {
		return nil, err
	}
	loaded, err := pin.load(r.Domain())
	return &Pinned{Pin: pin, Pipeline: loaded}, err
}

func (p *Pin) load(domain Domain) (*pipeline.Pipeline, error) {
	loaded, err := Load(domain, p.Source, p.Setting())
	if err != nil {
		return nil, err
	}
	loaded.UseSchemas(p.schemas())
	for _, step := range slices.Sorted(maps.Keys(p.Overrides)) {
		if err := loaded.Override(step, p.Overrides[step]); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

// Prompts returns each agent's stacked prompt, by step.
func (p *Pinned) Prompts() map[string]string {
	prompts := map[string]string{}
	for step := range p.Pipeline.All() {
		if step.Agent != nil {
			prompts[step.Name] = orchestrator.StackedPrompt(step.Agent)
		}
	}
	return prompts
}

// seal completes a pin with this version's part, and gives it its id. Schemas that it has already stay.
func (r *Runner) seal(ctx context.Context, pin Pin) (*Pinned, error) {
	pin.AppVersion, pin.Format, pin.AuditVersion = r.version, pinFormat, r.Domain().AuditFormat().Version
	pinned, err := r.open(ctx, &pin)
	if err != nil {
		return nil, err
	}
	pin.Schemas = pinned.Pipeline.SentSchemas()
	pin.ID, err = pin.Hash()
	return pinned, err
}

func (r *Runner) open(ctx context.Context, pin *Pin) (*Pinned, error) {
	loaded, err := pin.load(r.Domain())
	if err != nil {
		return nil, err
	}
	models, err := orchestrator.Models(loaded, pin.Model)
	if err != nil {
		return nil, err
	}
	for _, name := range models {
		if err := r.connections.Check(ctx, name); err != nil {
			return nil, err
		}
	}
	return &Pinned{Pin: pin, Pipeline: loaded, Models: models}, nil
}

// NewRun returns the record of a run that has not begun.
func (p *Pinned) NewRun(summary Summary, thread string) *Run {
	summary.Pipeline, summary.Model = p.Pipeline.Name, p.Model
	summary.Status, summary.CreatedAt = Running, time.Now().UTC().Truncate(time.Millisecond)
	run := &Run{Summary: summary, Pin: p.ID, Thread: thread}
	run.Derive()
	return run
}
