// Package openai owns the provider for OpenAI and every server that speaks its
// chat completions protocol, such as llama.cpp, vLLM and OpenRouter.
package openai

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// BaseURL is OpenAI's own address.
const BaseURL = "https://api.openai.com/v1"

// Provider is one server, with its key.
type Provider struct {
	// HidesSchemas says that the server only enforces a schema, whatever its address and its models' names.
	HidesSchemas bool

	baseURL, key string
	// chat is every call's request, but for its body.
	chat func() (*http.Request, error)
	// official is set for OpenAI's own server, which differs from its imitators in details.
	official bool
}

// New contacts nothing. The key may be empty.
func New(baseURL, key string) *Provider {
	p := &Provider{baseURL: strings.TrimRight(baseURL, "/"), key: key, official: baseURL == BaseURL}
	p.chat = sync.OnceValues(func() (*http.Request, error) { return p.request(http.MethodPost, "/chat/completions") })
	return p
}

func (p *Provider) request(method, path string) (*http.Request, error) {
	return wire.NewRequest(method, p.baseURL+path, p.key)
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
	var exchange wire.Exchange
	out, translateErr := p.translate(request)
	chat, err := p.chat()
	if err = errors.Join(translateErr, err); err == nil {
		exchange.Send(wire.WithBody(ctx, chat, out.body))
	}
	if broken := exchange.Broken(ctx, err); broken != nil {
		return nil, broken
	}
	var response completion
	if !decodes(&exchange, &response) || len(response.Choices) == 0 && response.Usage.PromptTokens <= 0 {
		return nil, failure(&exchange)
	}

	reply, err := read(request, &response)
	reply.Text = out.format.Unwrap(reply.Text)
	reply.Warnings, reply.AddedToSystem = out.warnings, added
	if !p.official {
		wire.SuspectCut(request, reply)
	}
	return reply, err
}

var (
	openWeights = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)/.*(llama|qwen|qwq|mi[sx]tral|ministral|gemma|smollm|\bphi|deepseek|gpt-oss|granite|olmo|glm|kimi|gguf|\db\b)`)
	})
	// The usual ports of llama.cpp, vLLM, SGLang, LM Studio and Ollama.
	runnerPort = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:(8080|8000|30000|1234|11434)(/|$)`) })
)

// hidesSchema reports whether the server is likely to enforce a schema without showing it to the
// model, as the programs that serve open models do. No request can ask a server that.
func (p *Provider) hidesSchema(request *model.Request) bool {
	return !p.official && (p.HidesSchemas || runnerPort().MatchString(p.baseURL) ||
		openWeights().MatchString(request.Model))
}

// decodes lets text follow the JSON, as some gateways add the end of a stream.
func decodes(exchange *wire.Exchange, into any) bool {
	return exchange.Status < http.StatusBadRequest && codec.UnmarshalFirst(exchange.Body, into) == nil
}

// Models lists the ids of the server's models.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	var exchange wire.Exchange
	request, err := p.request(http.MethodGet, "/models")
	if err == nil {
		exchange.Send(request.WithContext(ctx))
	}
	if broken := exchange.Broken(ctx, err); broken != nil {
		return nil, wire.RedactError(p.key, broken)
	}
	var list struct{ Data []struct{ ID string } }
	if !decodes(&exchange, &list) {
		return nil, wire.RedactError(p.key, failure(&exchange))
	}
	ids := make([]string, len(list.Data))
	for i, listed := range list.Data {
		ids[i] = listed.ID
	}
	return wire.RedactNames(p.key, ids), nil
}
