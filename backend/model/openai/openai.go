// Package openai owns the provider for OpenAI and every server that speaks its
// chat completions protocol, such as Ollama, llama.cpp and OpenRouter.
package openai

import (
	"context"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// BaseURL is OpenAI's own address.
const BaseURL = "https://api.openai.com/v1"

// Provider is one server, with its key.
type Provider struct {
	client *sdk.Client
	key    string
	// official is set for OpenAI's own server, which differs from its imitators in details.
	official bool
}

// New contacts nothing. The key may be empty.
func New(baseURL, key string) *Provider {
	config := sdk.DefaultConfig(key)
	config.BaseURL, config.HTTPClient = baseURL, wire.Client()
	return &Provider{client: sdk.NewClientWithConfig(config), key: key, official: baseURL == BaseURL}
}

// Generate implements model.Model.
func (p *Provider) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	reply, err := p.generate(ctx, &request)
	return wire.RedactReply(p.key, reply), wire.RedactError(p.key, err)
}

func (p *Provider) generate(ctx context.Context, request *model.Request) (*model.Reply, error) {
	out := p.translate(request)
	ctx, exchange := wire.Begin(ctx)
	exchange.Members, exchange.Replaced = out.members, `"messages":null,`
	response, err := p.client.CreateChatCompletion(ctx, out.chat)
	if broken := exchange.Broken(ctx, err); broken != nil {
		return nil, broken
	}
	if err != nil || len(response.Choices) == 0 && response.Usage.PromptTokens <= 0 {
		return nil, failure(exchange)
	}

	reply, err := read(request, &response, exchange.Body)
	reply.Text = out.format.Unwrap(reply.Text)
	reply.Warnings = out.warnings
	if !p.official {
		reply.Warnings = append(reply.Warnings, cutPromptWarnings(request, reply.Tokens.Input)...)
	}
	return reply, err
}

// Models lists the ids of the server's models.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	ctx, exchange := wire.Begin(ctx)
	list, err := p.client.ListModels(ctx)
	if broken := exchange.Broken(ctx, err); broken != nil {
		return nil, wire.RedactError(p.key, broken)
	}
	if err != nil {
		return nil, wire.RedactError(p.key, failure(exchange))
	}
	ids := make([]string, len(list.Models))
	for i, listed := range list.Models {
		ids[i] = listed.ID
	}
	return wire.RedactNames(p.key, ids), nil
}
