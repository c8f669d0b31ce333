// Package ollama owns the provider for Ollama's own API. Unlike Ollama's OpenAI-compatible API, it lets a call
// choose the size of its context and forbid Ollama to cut its prompt.
package ollama

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"turnout/backend/model"
	"turnout/backend/model/openai"
	"turnout/backend/model/wire"
)

// Provider is the client of one server. If the server turns out not to be Ollama, the provider falls back to
// OpenAI's protocol.
type Provider struct {
	baseURL, key string
	compatible   *openai.Provider

	identified, otherServer atomic.Bool
	contexts                sync.Map // a loadedContext by the model's id
}

// New returns a provider without contacting its server. The address may end in /v1, and the key may be empty.
func New(address, key string) *Provider {
	baseURL := strings.TrimSuffix(strings.TrimRight(address, "/"), "/v1")
	compatible := openai.New(baseURL+"/v1", key)
	compatible.HidesSchemas = true
	return &Provider{baseURL: baseURL, key: key, compatible: compatible}
}

// Open is New in the form that the table of providers takes.
func Open(_ context.Context, address, key string) (model.Provider, error) {
	return New(address, key), nil
}

// OneAtATime implements model.Serial. By default, Ollama works on one call and queues the others, and the time in
// its queue would count against their time limits.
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
	var decoded response
	if !exchange.Decode(&decoded) || decoded.Message == nil {
		return nil, failure(exchange, chat)
	}
	reply, err := decoded.read(&request, chat.Options.Context)
	reply.AddedToSystem = added
	return reply, err
}

// Models implements model.Provider.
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
	// An error from a busy server, or from a proxy whose server is down, does not tell which server it is.
	if exchange.Status == http.StatusTooManyRequests || exchange.Status >= http.StatusBadGateway {
		return nil, exchange.Refused(wire.ClassOf(exchange.Status), "")
	}
	var list struct {
		Models []struct{ Name string }
		// llama.cpp also answers this request, but ignores Ollama's options. Only its response has this field.
		Data []any
	}
	isOllama := exchange.Decode(&list) && list.Models != nil && list.Data == nil
	p.otherServer.Store(!isOllama)
	p.identified.Store(true)

	ids = make([]string, len(list.Models))
	for i, listed := range list.Models {
		ids[i] = listed.Name
	}
	return ids, nil
}

func (p *Provider) send(ctx context.Context, method, path string, body any) (*wire.Exchange, error) {
	header := http.Header{}
	if p.key != "" {
		header.Set("Authorization", "Bearer "+p.key)
	}
	return wire.Send(ctx, method, p.baseURL+path, header, body)
}
