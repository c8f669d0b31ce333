package connection

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// openEndpoint is an endpoint, with what the settings held of it.
type openEndpoint struct {
	*model.Endpoint
	saved   record
	address string

	mu     sync.Mutex
	learnt map[string]model.Learnt
}

// Endpoint implements model.Endpoints. All runs share a connection's endpoint until the connection is changed.
func (r *Registry) Endpoint(ctx context.Context, name string) (*model.Endpoint, error) {
	open, err := r.open(ctx, name)
	if err != nil {
		return nil, err
	}
	return open.Endpoint, nil
}

func (r *Registry) open(ctx context.Context, name string) (*openEndpoint, error) {
	if open, ok := r.endpoints.Load(name); ok {
		return open.(*openEndpoint), nil
	}
	r.changing.Lock()
	defer r.changing.Unlock()
	if open, ok := r.endpoints.Load(name); ok {
		return open.(*openEndpoint), nil
	}
	open, err := r.newEndpoint(ctx, name)
	if err != nil {
		return nil, err
	}
	r.endpoints.Store(name, open)
	return open, nil
}

// Refresh drops the endpoints whose settings were changed without this registry, by a restore or by another process.
// Call it when work begins, since Endpoint does not read the settings again.
func (r *Registry) Refresh(ctx context.Context) {
	for name, open := range r.endpoints.Range {
		if !r.isCurrent(ctx, open.(*openEndpoint)) {
			r.endpoints.CompareAndDelete(name, open)
		}
	}
}

// isCurrent is false if the settings cannot be read. The next call then reads them again, and reports the error.
func (r *Registry) isCurrent(ctx context.Context, open *openEndpoint) bool {
	open.mu.Lock()
	defer open.mu.Unlock()
	saved, recordErr := r.record(ctx, open.saved.Name)
	all, learntErr := r.learntRecords(ctx)
	stored := all.of(open.saved.Name, open.address)
	for id, used := range open.learnt {
		if stored[id].At.Before(used.At) { // it was forgotten, has expired, or is older after a restore
			return false
		}
	}
	return recordErr == nil && learntErr == nil && saved == open.saved
}

func (r *Registry) newEndpoint(ctx context.Context, name string) (*openEndpoint, error) {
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
	variable := keyVariable(saved, address)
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
	endpoint.Timeout = time.Duration(saved.TimeoutSeconds * float64(time.Second))
	endpoint.Learnt = learnt.of(name, address)
	open := &openEndpoint{Endpoint: endpoint, saved: saved, address: address, learnt: maps.Clone(endpoint.Learnt)}
	endpoint.SaveLearnt = func(ctx context.Context, id string, learnt model.Learnt) {
		open.mu.Lock()
		defer open.mu.Unlock()
		open.learnt[id] = learnt
		// If this fails, later work finds the form again, and refusals cost nothing.
		_ = r.saveLearnt(ctx, learntRecord{Connection: name, Address: address, ID: id, Learnt: learnt})
	}
	return open, nil
}

// Models asks a connection's server for its models' ids, which tests the
// address and the key at no cost. A model's name is name + "/" + id.
func (r *Registry) Models(ctx context.Context, name string) ([]string, error) {
	const timeout = 20 * time.Second
	r.Refresh(ctx)
	open, err := r.open(ctx, name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	ids, err := open.Model.(model.Provider).Models(ctx)
	failure, refused := errors.AsType[*model.Failure](err)
	switch {
	case refused && (failure.Status == http.StatusMethodNotAllowed || failure.Status == http.StatusNotImplemented),
		refused && failure.Status == http.StatusNotFound && mayHaveNoList(name, open.address):
		return []string{}, nil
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
