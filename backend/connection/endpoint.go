package connection

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// Endpoint implements model.Endpoints. All runs share a connection's endpoint until the connection is changed.
func (r *Registry) Endpoint(ctx context.Context, name string) (*model.Endpoint, error) {
	if endpoint, ok := r.endpoints.Load(name); ok {
		return endpoint.(*model.Endpoint), nil
	}
	r.changing.Lock()
	defer r.changing.Unlock()
	if endpoint, ok := r.endpoints.Load(name); ok {
		return endpoint.(*model.Endpoint), nil
	}
	endpoint, err := r.newEndpoint(ctx, name)
	if err != nil {
		return nil, err
	}
	r.endpoints.Store(name, endpoint)
	return endpoint, nil
}

func (r *Registry) newEndpoint(ctx context.Context, name string) (*model.Endpoint, error) {
	saved, err := r.record(ctx, name)
	if err != nil {
		return nil, err
	}
	provider, err := saved.provider()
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
		failure := &model.Failure{Class: model.BadKey, Message: err.Error(), Unbilled: true}
		return nil, fault.InSettings(fault.New(fault.Invalid, "%w", failure))
	}

	learnt, err := r.learntRecords(ctx)
	if err != nil {
		return nil, err
	}
	server, err := provider.open(ctx, address, key)
	if err != nil {
		return nil, err
	}
	limits := model.Limits{Concurrency: saved.Concurrency, RequestsPerMinute: saved.RequestsPerMinute}
	endpoint := model.NewEndpoint(server, limits)
	endpoint.Local, endpoint.KeyVariable = saved.local(address), variable
	endpoint.Learnt = learnt.of(name, address)
	endpoint.SaveLearnt = func(ctx context.Context, id string, learnt model.Learnt) {
		// If this fails, the next process finds the form again, and refusals cost nothing.
		_ = r.saveLearnt(ctx, learntRecord{Connection: name, Address: address, ID: id, Learnt: learnt})
	}
	return endpoint, nil
}

// Models asks a connection's server for its models' ids, which tests the
// address and the key at no cost. A model's name is name + "/" + id.
func (r *Registry) Models(ctx context.Context, name string) ([]string, error) {
	const timeout = 20 * time.Second
	endpoint, err := r.Endpoint(ctx, name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	ids, err := endpoint.Model.(model.Provider).Models(ctx)
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, fault.New(fault.Failed,
			"connection %s: the server did not list its models within %s; check the address", name, timeout)
	case err != nil:
		return nil, fault.New(fault.Failed, "connection %s: %w; check its address and key, and that the server is running",
			name, err)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
