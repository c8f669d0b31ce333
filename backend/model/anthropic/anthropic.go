// Package anthropic owns the provider for Anthropic's Messages API. Unlike Anthropic's OpenAI-compatible API, it
// enforces schemas, takes a thinking level and caches prompts.
package anthropic

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// BaseURL is Anthropic's own address.
const BaseURL = "https://api.anthropic.com/v1"

// apiVersion is the last version that takes a temperature, which the models up to Claude 4.6 honour.
const apiVersion = "2023-06-01"

// Provider is the client of one server.
type Provider struct {
	baseURL, key string
}

// Open returns a provider without contacting its server. The address may end in /v1, and the key may be empty.
func Open(_ context.Context, address, key string) (model.Provider, error) {
	return &Provider{baseURL: strings.TrimSuffix(strings.TrimRight(address, "/"), "/v1") + "/v1", key: key}, nil
}

// FirstForm implements model.FormChooser.
func (p *Provider) FirstForm(_ context.Context, request *model.Request) model.Form {
	claude := modelOf(request)
	form := model.Form{NoTemperature: !claude.takesTemperature(strings.ToLower(request.Thinking))}
	if len(request.Schema) > 0 && !claude.enforces(translated(request.Schema)) {
		form.Schema = model.SchemaPrompt
	}
	return form
}

// Generate implements model.Model. It does not stream. Anthropic's SDKs demand that for a large cap, but only as their
// own guard against a wait of over ten minutes, and here the caller sets the time limit.
func (p *Provider) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	reply, err := p.generate(ctx, &request)
	return wire.RedactReply(p.key, reply), wire.RedactError(p.key, err)
}

func (p *Provider) generate(ctx context.Context, request *model.Request) (*model.Reply, error) {
	sent, warnings := newBody(request)
	exchange, err := p.send(ctx, http.MethodPost, "/messages", sent)
	if err != nil {
		return nil, err
	}
	var decoded response
	if !exchange.Decode(&decoded) || decoded.Content == nil && decoded.StopReason == "" {
		return nil, exchange.Failure()
	}
	reply, err := decoded.read(request)
	reply.Warnings = warnings
	if p.baseURL != BaseURL { // Anthropic refuses a prompt that does not fit, and never cuts it
		wire.SuspectCut(request, reply)
	}
	return reply, err
}

// Models implements model.Provider.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	ids, err := p.models(ctx)
	return wire.RedactNames(p.key, ids), wire.RedactError(p.key, err)
}

func (p *Provider) models(ctx context.Context) ([]string, error) {
	const maxPages = 20 // in case a server never says that its list has ended
	ids, query := []string{}, url.Values{"limit": {"1000"}}
	for range maxPages {
		exchange, err := p.send(ctx, http.MethodGet, "/models?"+query.Encode(), nil)
		if err != nil {
			return nil, err
		}
		var page struct {
			Data []struct {
				ID string `json:"id"`
			} `json:"data"`
			HasMore bool   `json:"has_more"`
			LastID  string `json:"last_id"`
		}
		if !exchange.Decode(&page) || page.Data == nil {
			return nil, exchange.Failure()
		}
		for _, listed := range page.Data {
			ids = append(ids, listed.ID)
		}
		if !page.HasMore || page.LastID == query.Get("after_id") {
			break
		}
		query.Set("after_id", page.LastID)
	}
	return ids, nil
}

func (p *Provider) send(ctx context.Context, method, path string, body any) (*wire.Exchange, error) {
	header := http.Header{"Anthropic-Version": {apiVersion}}
	if p.key != "" {
		header.Set("X-Api-Key", p.key)
	}
	return wire.Send(ctx, method, p.baseURL+path, header, body)
}
