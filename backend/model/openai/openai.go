// Package openai owns the provider for OpenAI and every server that speaks its
// chat completions protocol, such as llama.cpp, vLLM and OpenRouter.
package openai

import (
	"context"
	"regexp"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// BaseURL is OpenAI's own address.
const BaseURL = "https://api.openai.com/v1"

// Provider is the client of one server.
type Provider struct {
	// HidesSchemas says that the server enforces a schema without showing it to the model.
	// New guesses it from the address. If it is false, each call guesses from the model's name.
	HidesSchemas bool

	client *sdk.Client
	key    string
	// official is true for OpenAI's own server, which differs from compatible ones in some details.
	official bool
}

// New returns a provider without contacting its server. The key may be empty.
func New(baseURL, key string) *Provider {
	return &Provider{
		HidesSchemas: localServerPort.MatchString(baseURL),
		client:       newClient(baseURL, key),
		key:          key,
		official:     baseURL == BaseURL,
	}
}

// Open is New in the form that the table of providers takes.
func Open(_ context.Context, baseURL, key string) (model.Provider, error) {
	return New(baseURL, key), nil
}

// Generate implements model.Model.
func (p *Provider) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	reply, err := p.generate(ctx, &request)
	return wire.RedactReply(p.key, reply), wire.RedactError(p.key, err)
}

func (p *Provider) generate(ctx context.Context, request *model.Request) (*model.Reply, error) {
	var added string
	if p.hidesSchema(request) {
		added = wire.DescribeFields(request)
	}
	chat := p.newChat(request)
	ctx, exchange := wire.Begin(ctx)
	sendErr := p.send(ctx, chat)
	if err := exchange.TransportError(ctx, sendErr); err != nil {
		return nil, err
	}
	var response completion
	if !exchange.Decode(&response) || len(response.Choices) == 0 && response.Usage.PromptTokens <= 0 {
		return nil, exchange.Failure()
	}

	reply, err := read(request, &response)
	reply.Text = chat.schema.Unwrap(reply.Text)
	reply.Warnings, reply.AddedToSystem = chat.warnings, added
	if !p.official {
		wire.SuspectCut(request, reply)
	}
	return reply, err
}

// localServerPort matches the usual ports of llama.cpp, vLLM, SGLang, LM Studio and Ollama.
var localServerPort = regexp.MustCompile(`:(8080|8000|30000|1234|11434)(/|$)`)

// openModelName matches the lower-case ids of models with open weights: by family, by file format, or by a size such as 8b.
var openModelName = regexp.MustCompile(
	`llama|qwen|qwq|mi[sx]tral|ministral|gemma|smollm|\bphi|deepseek|gpt-oss|granite|olmo|glm|kimi|gguf|\db\b`)

// hidesSchema guesses whether the server enforces a schema without showing it to the model, as the
// programs that serve open models do. The protocol has no way to ask.
func (p *Provider) hidesSchema(request *model.Request) bool {
	_, id := model.SplitName(request.Model)
	return !p.official && (p.HidesSchemas || openModelName.MatchString(strings.ToLower(id)))
}

// Models implements model.Provider.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	ctx, exchange := wire.Begin(ctx)
	_, sendErr := p.client.ListModels(ctx)
	if err := exchange.TransportError(ctx, sendErr); err != nil {
		return nil, wire.RedactError(p.key, err)
	}
	var list struct{ Data []struct{ ID string } }
	if !exchange.Decode(&list) {
		return nil, wire.RedactError(p.key, exchange.Failure())
	}
	ids := make([]string, len(list.Data))
	for i, listed := range list.Data {
		ids[i] = listed.ID
	}
	return wire.RedactNames(p.key, ids), nil
}
