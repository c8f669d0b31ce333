package connection

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/gemini"
	"turnout/backend/model/ollama"
	"turnout/backend/model/openai"
)

// provider is a model server that can also list its models.
type provider interface {
	model.Model
	Models(ctx context.Context) ([]string, error)
}

// Line implements model.Endpoints. A line lasts until its connection is changed.
func (r *Registry) Endpoint(ctx context.Context, name string) (*model.Endpoint, error) {
	if line, ok := r.lines.Load(name); ok {
		return line.(*model.Endpoint), nil
	}
	r.changing.Lock()
	defer r.changing.Unlock()
	if line, ok := r.lines.Load(name); ok {
		return line.(*model.Endpoint), nil
	}
	line, err := r.newEndpoint(ctx, name)
	if err != nil {
		return nil, err
	}
	r.lines.Store(name, line)
	return line, nil
}

func (r *Registry) newEndpoint(ctx context.Context, name string) (*model.Endpoint, error) {
	saved, err := r.record(ctx, name)
	if err != nil {
		return nil, err
	}
	address, err := saved.address()
	if err != nil {
		return nil, err
	}
	variable := keyVariable(name, address)
	key, err := r.key(ctx, saved, address)
	if err == nil && key == "" && requiresKey(saved.Kind, address) {
		err = fmt.Errorf("the connection %s has no API key. Set %s, or add a key in Settings", name, variable)
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "%w",
			&model.Failure{Class: model.BadKey, Message: err.Error(), Unbilled: true})
	}

	server, err := newProvider(ctx, saved.Kind, address, key)
	if err != nil {
		return nil, err
	}
	line := model.NewEndpoint(server,
		model.Limits{Concurrency: saved.Concurrency, RequestsPerMinute: saved.RequestsPerMinute})
	if local, ok := server.(*ollama.Provider); ok && saved.Concurrency == 0 {
		line.OneAtATime = local.OneAtATime
	}
	line.Local, line.KeyVariable = saved.local(address), variable
	return line, nil
}

func newProvider(ctx context.Context, kind Kind, address, key string) (provider, error) {
	switch kind {
	case Gemini:
		return gemini.New(ctx, address, key)
	case Ollama:
		return ollama.New(address, key), nil
	default:
		return openai.New(address, key), nil
	}
}

// Models asks a connection's server for its models' ids, which tests the
// address and the key at no cost. A model's name is name + "/" + id.
func (r *Registry) Models(ctx context.Context, name string) ([]string, error) {
	const patience = 20 * time.Second
	line, err := r.Endpoint(ctx, name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	ids, err := line.Model.(provider).Models(ctx)
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fault.New(fault.Failed,
			"connection %s: the server did not list its models within %s; check the address", name, patience)
	case err != nil:
		return nil, fault.New(fault.Failed, "connection %s: %w; check its address and key, and that the server is running",
			name, err)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
