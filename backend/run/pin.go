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

// Pin is a copy of everything that a run depends on, apart from its persona and the models' replies. A run reads
// only its pin, so editing a pipeline, a prompt or a price changes no earlier run.
type Pin struct {
	ID         string                       `json:"id" doc:"A hash of the pin's other fields"`
	Source     pipeline.Source              `json:"source"`
	Model      string                       `json:"model"`
	Overrides  map[string]pipeline.Override `json:"overrides,omitempty" doc:"By step: the prompt or model that a fork gave it"`
	Date       string                       `json:"date"`
	DataYear   int                          `json:"tax_year"`
	Seed       uint64                       `json:"seed"`
	Prices     model.Prices                 `json:"prices"`
	AppVersion string                       `json:"app_version"`

	Format       int               `json:"format,omitempty" doc:"The number of the format in which the pin is hashed; absent for format 1"`
	AuditVersion int               `json:"audit_version,omitempty" doc:"The version of the audit; absent for version 1"`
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
	Models   []string // the models that a walk may call
	// Prices is the pin's. After Reopen, it also has those that the pin lacks and the user has entered since.
	Prices model.Prices
}

// Pin pins a pipeline and a model as of today. An empty model name means the user's default model.
func (r *Runner) Pin(ctx context.Context, source pipeline.Source, modelName string) (*Pinned, error) {
	var err error
	if modelName == "" {
		modelName, err = r.connections.DefaultModel(ctx)
		if err != nil {
			return nil, err
		}
	}
	today := SettingOn(r.Domain(), Today())
	prices, err := r.connections.Prices(ctx, today.Date)
	if err != nil {
		return nil, err
	}
	return r.completePin(ctx, Pin{
		Source: source, Model: modelName, Prices: prices,
		Date: today.Date, DataYear: today.DataYear, Seed: today.Seed,
	})
}

// PinBeside pins a pipeline and a model with the date, the seed and the prices of another pin. So the two send the same
// request for the same work, and can share it.
func (r *Runner) PinBeside(ctx context.Context, other *Pinned, source pipeline.Source, modelName string) (*Pinned, error) {
	prices, err := r.connections.Prices(ctx, other.Date)
	if err != nil {
		return nil, err
	}
	prices.Models = mergeMaps(prices.Models, other.Prices.Models)
	return r.completePin(ctx, Pin{
		Source: source, Model: modelName, Prices: prices, Date: other.Date, DataYear: other.DataYear, Seed: other.Seed,
	})
}

// DefaultModel returns the name of the user's default model.
func (r *Runner) DefaultModel(ctx context.Context) (string, error) {
	return r.connections.DefaultModel(ctx)
}

// Reopen loads a stored pin in order to go on with its work. It fails if any of its models cannot be called.
func (r *Runner) Reopen(ctx context.Context, pinID string) (*Pinned, error) {
	pin, err := r.store.Pin(ctx, pinID)
	if err != nil {
		return nil, err
	}
	pinned, err := r.loadCallable(ctx, pin)
	if err != nil {
		return nil, err
	}
	since, err := r.connections.Prices(ctx, pin.Date)
	maps.DeleteFunc(since.Models, func(_ string, price model.Price) bool { return !price.Own })
	pinned.Prices.Models = mergeMaps(since.Models, pin.Prices.Models)
	return pinned, err
}

// LoadPin loads a stored pin in order to read it, whether or not its models can still be called.
func (r *Runner) LoadPin(ctx context.Context, pinID string) (*Pinned, error) {
	pin, err := r.store.Pin(ctx, pinID)
	if err != nil {
		return nil, err
	}
	loaded, err := pin.load(r.Domain())
	return &Pinned{Pin: pin, Pipeline: loaded, Prices: pin.Prices}, err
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

// completePin records this version of Turnout in a pin, loads its pipeline, and gives it its id. If the pin has
// schemas already, it keeps them.
func (r *Runner) completePin(ctx context.Context, pin Pin) (*Pinned, error) {
	pin.AppVersion, pin.Format, pin.AuditVersion = r.version, pinFormat, r.Domain().AuditFormat().Version
	pinned, err := r.loadCallable(ctx, &pin)
	if err != nil {
		return nil, err
	}
	if !pinned.Pipeline.TakesDearModel() {
		pin.Model, _ = model.SplitPair(pin.Model)
	}
	pin.Source.File = pin.Source.FileName() // exports hold the pin, and a folder may show the user's name
	pin.Schemas, pin.Prices = pinned.Pipeline.SentSchemas(), pin.Prices.For(pinned.Models)
	pinned.Prices = pin.Prices
	pin.ID, err = pin.Hash()
	return pinned, err
}

// loadCallable loads a pin's pipeline, and checks that each of its models can be called.
func (r *Runner) loadCallable(ctx context.Context, pin *Pin) (*Pinned, error) {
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
	return &Pinned{Pin: pin, Pipeline: loaded, Models: models, Prices: pin.Prices}, nil
}

// NewRun returns the record of a run that has not begun.
func (p *Pinned) NewRun(summary Summary, thread string) *Run {
	summary.Pipeline, summary.Model = p.Pipeline.Name, p.Model
	summary.Status, summary.CreatedAt = Running, time.Now().UTC().Truncate(time.Millisecond)
	run := &Run{Summary: summary, Pin: p.ID, Thread: thread}
	run.Derive()
	return run
}
