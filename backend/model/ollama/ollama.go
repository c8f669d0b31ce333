// Package ollama owns the provider for Ollama's own API. Unlike Ollama's imitation
// of OpenAI's, it lets a call choose its context and forbid the cutting of its prompt.
package ollama

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/openai"
	"turnout/backend/model/wire"
)

// Provider is one server, with its key. Where the server turns out not to be
// Ollama, the provider speaks OpenAI's protocol to it.
type Provider struct {
	baseURL, key string
	compatible   *openai.Provider

	identified, otherServer atomic.Bool
	contexts                sync.Map // a loadedContext by the model's id
}

// New contacts nothing. The address may end in /v1, and the key may be empty.
func New(address, key string) *Provider {
	baseURL := strings.TrimSuffix(strings.TrimRight(address, "/"), "/v1")
	compatible := openai.New(baseURL+"/v1", key)
	compatible.HidesSchemas = true
	return &Provider{baseURL: baseURL, key: key, compatible: compatible}
}

// OneAtATime is true unless the server is known not to be Ollama. As installed, Ollama
// works on one call and queues the rest, whose wait would count against their time limits.
func (p *Provider) OneAtATime() bool { return !p.otherServer.Load() }

// Generate implements model.Model.
func (p *Provider) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	reply, err := p.generate(ctx, request)
	if reply == nil {
		p.identified.Store(false) // another server may answer at the address next time
	}
	return wire.RedactReply(p.key, reply), wire.RedactError(p.key, err)
}

func (p *Provider) generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	if !p.identified.Load() {
		if _, err := p.identify(ctx); err != nil {
			return nil, err
		}
	}
	if p.otherServer.Load() {
		return p.compatible.Generate(ctx, request)
	}

	added := wire.DescribeFields(&request)
	chat := newChat(&request)
	exchange, err := p.sendInContext(ctx, chat)
	if err != nil {
		return nil, err
	}
	var answer response
	if !decodes(exchange, &answer) || answer.Message == nil {
		return nil, failure(exchange, chat)
	}
	reply, err := answer.read(&request, chat.Options.Context)
	reply.AddedToSystem = added
	return reply, err
}

// Models lists the ids of the server's models.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	ids, err := p.identify(ctx)
	if err == nil && p.otherServer.Load() {
		return p.compatible.Models(ctx)
	}
	return wire.RedactNames(p.key, ids), wire.RedactError(p.key, err)
}

// identify finds out whether the server is Ollama, by asking for Ollama's list of models.
func (p *Provider) identify(ctx context.Context) (ids []string, err error) {
	exchange, err := p.send(ctx, http.MethodGet, "/api/tags", nil)
	if exchange.Status == 0 {
		return nil, err
	}
	// A busy server, or a proxy whose server is down, has not yet said what it is.
	if exchange.Status == http.StatusTooManyRequests || exchange.Status >= http.StatusBadGateway {
		return nil, exchange.Refused(wire.ClassOf(exchange.Status), "")
	}
	var list struct {
		Models []struct{ Name string }
		// llama.cpp answers here too, with OpenAI's list beside Ollama's, but ignores Ollama's options.
		Data []any
	}
	isOllama := decodes(exchange, &list) && list.Models != nil && list.Data == nil
	p.otherServer.Store(!isOllama)
	p.identified.Store(true)

	ids = make([]string, len(list.Models))
	for i, listed := range list.Models {
		ids[i] = listed.Name
	}
	return ids, nil
}

// send returns an error only where no whole answer came, or a redirect. The body may be nil.
func (p *Provider) send(ctx context.Context, method, path string, body any) (*wire.Exchange, error) {
	exchange := new(wire.Exchange)
	request, requestErr := wire.NewRequest(method, p.baseURL+path, p.key)
	encoded, encodeErr := codec.Marshal(body)
	err := errors.Join(requestErr, encodeErr)
	switch {
	case err == nil && body == nil:
		exchange.Send(request.WithContext(ctx))
	case err == nil:
		exchange.Send(wire.WithBody(ctx, request, encoded))
	}
	return exchange, exchange.Broken(ctx, err)
}

func decodes(exchange *wire.Exchange, into any) bool {
	return exchange.Status < http.StatusMultipleChoices && codec.UnmarshalFirst(exchange.Body, into) == nil
}
