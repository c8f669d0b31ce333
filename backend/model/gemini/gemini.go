// Package gemini owns the provider for Google's Gemini API.
package gemini

import (
	"context"
	"io"
	"log"
	"slices"
	"strings"
	"sync"

	"google.golang.org/genai"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// BaseURL is Google's own address.
const BaseURL = "https://generativelanguage.googleapis.com"

// Provider is the client of one server.
type Provider struct {
	client *genai.Client
	key    string
	// official is true for Google's own server, which refuses a prompt that does not fit and never cuts it.
	official bool
}

// Open returns a provider without contacting its server. It needs both an address and a key. The SDK would take a
// missing one from the environment, and could then send a key to the wrong server.
func Open(ctx context.Context, baseURL, key string) (model.Provider, error) {
	if baseURL == "" || key == "" {
		return nil, fault.New(fault.Invalid, "a Gemini connection needs an address and an API key")
	}
	client, err := newClient(ctx, &genai.ClientConfig{
		APIKey:      key,
		Backend:     genai.BackendGeminiAPI,
		HTTPClient:  wire.Client(),
		HTTPOptions: genai.HTTPOptions{BaseURL: baseURL, APIVersion: "v1beta"},
	})
	if err != nil {
		// The SDK's error can print the key.
		return nil, fault.New(fault.Invalid, "the Gemini client could not be set up for %s", baseURL)
	}
	return &Provider{client: client, key: key, official: baseURL == BaseURL}, nil
}

var logMu sync.Mutex

// newClient silences the standard logger while the SDK starts. The SDK would log that it uses GOOGLE_API_KEY, which
// is untrue when it is given a key.
func newClient(ctx context.Context, config *genai.ClientConfig) (*genai.Client, error) {
	logMu.Lock()
	defer logMu.Unlock()
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	return genai.NewClient(ctx, config)
}

// FirstForm implements model.FormChooser.
func (p *Provider) FirstForm(_ context.Context, request *model.Request) model.Form {
	_, id := model.SplitName(request.Model)
	return model.Form{NoTemperature: request.Temperature != nil && ignoresTemperature(id)}
}

// Generate implements model.Model.
func (p *Provider) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	reply, err := p.generate(ctx, &request)
	return wire.RedactReply(p.key, reply), wire.RedactError(p.key, err)
}

func (p *Provider) generate(ctx context.Context, request *model.Request) (*model.Reply, error) {
	_, id := model.SplitName(request.Model)
	config, warnings := newConfig(request)
	ctx, exchange := wire.Begin(ctx)
	response, err := recovering(func() (*genai.GenerateContentResponse, error) {
		return p.client.Models.GenerateContent(ctx, id, contents(request), config)
	})
	if err := exchange.TransportError(ctx, err); err != nil {
		return nil, err
	}
	if err != nil || len(response.Candidates) == 0 && response.PromptFeedback == nil && response.UsageMetadata == nil {
		return nil, exchange.Failure()
	}

	reply, err := read(request, response)
	reply.Warnings, reply.Tier = warnings, servedTier(exchange)
	if request.Temperature != nil && ignoresTemperature(reply.Served) { // an alias, or a name that Google has rerouted
		reply.Warnings = append(reply.Warnings, "The temperature had no effect: the model that answered ignores it.")
	}
	if !p.official {
		wire.SuspectCut(request, reply)
	}
	return reply, err
}

// Models implements model.Provider. It leaves out models that do not generate text.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	ctx, exchange := wire.Begin(ctx)
	page, err := recovering(func() (genai.Page[genai.Model], error) {
		return p.client.Models.List(ctx, &genai.ListModelsConfig{PageSize: 1000})
	})
	if err := exchange.TransportError(ctx, err); err != nil {
		return nil, wire.RedactError(p.key, err)
	}
	if err != nil {
		return nil, wire.RedactError(p.key, exchange.Failure())
	}
	ids := []string{}
	for _, listed := range page.Items {
		if listed != nil && (len(listed.SupportedActions) == 0 ||
			slices.Contains(listed.SupportedActions, "generateContent")) {
			ids = append(ids, strings.TrimPrefix(listed.Name, "models/"))
		}
	}
	return wire.RedactNames(p.key, ids), nil
}

// recovering turns a panic into an error. The SDK panics on valid JSON of an unexpected shape.
func recovering[T any](call func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.Internal, "the Gemini client failed: %v", cause)
		}
	}()
	return call()
}
