// Package openai owns the provider for OpenAI and every server that speaks its
// chat completions protocol, such as Azure, llama.cpp, vLLM and OpenRouter.
package openai

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"sync"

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

	client, responses *sdk.Client
	address           address
	key               string
	// These are sets of models' ids. They save a request that is known to be refused.
	refusesEchoes, lacksResponses sync.Map
}

// New returns a provider without contacting its server. The address may have a query, and the key may be empty.
func New(baseURL, key string) *Provider {
	a := parseAddress(baseURL)
	return &Provider{
		HidesSchemas: localServerPort.MatchString(a.base),
		client:       newClient(&a, a.base, key),
		responses:    newClient(&a, a.responsesBase(), key),
		address:      a,
		key:          key,
	}
}

// Open is New in the form that the table of providers takes.
func Open(_ context.Context, baseURL, key string) (model.Provider, error) {
	return New(baseURL, key), nil
}

// Generate implements model.Model. It sends a second request only if the server refused, free of charge, something
// that this provider chose and that no form of the request can take back.
func (p *Provider) Generate(ctx context.Context, request model.Request) (*model.Reply, error) {
	var added string
	if p.hidesSchema(&request) {
		added = wire.DescribeFields(&request)
	}
	j := p.newJob(&request)
	reply, err := p.ask(ctx, *j)
	if j.echoes {
		reply, err = p.retryWithoutEchoes(ctx, *j, reply, err)
	}
	if reply != nil {
		reply.Text, reply.AddedToSystem = j.schema.Unwrap(reply.Text), added
		reply.Warnings = append(j.warnings, reply.Warnings...)
		if !p.address.official {
			wire.SuspectCut(&request, reply)
		}
	}
	return wire.RedactReply(p.key, reply), wire.RedactError(p.key, err)
}

// retryWithoutEchoes is for servers that refuse the very fields that they sent. Any other outcome is passed on.
func (p *Provider) retryWithoutEchoes(ctx context.Context, j job, reply *model.Reply, err error) (*model.Reply, error) {
	refusal := refusalIn(err)
	if refusal == nil {
		return reply, err
	}
	j.echoes = false
	reply, err = p.ask(ctx, j)
	named := namesEcho.MatchString(refusal.Cause)
	switch {
	case reply != nil && named:
		p.refusesEchoes.Store(j.id, true)
	case refusalIn(err) != nil && !named:
		err = refusal // the second refusal may only ask for the fields
	}
	return reply, err
}

func refusalIn(err error) *model.Failure {
	if failure, ok := errors.AsType[*model.Failure](err); ok && failure.Class == model.Rejected && failure.Unbilled {
		return failure
	}
	return nil
}

// ask sends a request to the API that its form names. A gateway may pass on OpenAI's advice to use the Responses API,
// and not have that API. What is left then is the advice's other half: tools without thinking.
func (p *Provider) ask(ctx context.Context, j job) (*model.Reply, error) {
	if !j.Form.Responses {
		return p.askChat(ctx, &j)
	}
	if _, lacks := p.lacksResponses.Load(j.id); !lacks {
		if reply, found, err := p.askResponses(ctx, &j); found || j.gpt.responsesOnly {
			return reply, err
		}
	}
	stopsThinking := len(j.Tools) > 0 && j.level != sdk.ReasoningEffortNone && (j.gpt.canStop || j.gpt == gpt{})
	if stopsThinking {
		j.level = sdk.ReasoningEffortNone
	}
	reply, err := p.askChat(ctx, &j)
	if reply != nil {
		p.lacksResponses.Store(j.id, true)
		reply.LackedResponses = true
		if stopsThinking {
			reply.Warnings = append(reply.Warnings,
				"Thinking was turned off: this model thinks beside tools only through the Responses API, which the server lacks.")
		}
	}
	return reply, err
}

func (p *Provider) askChat(ctx context.Context, j *job) (*model.Reply, error) {
	ctx, exchange := wire.Begin(ctx)
	sendErr := p.send(ctx, j)
	if err := exchange.TransportError(ctx, sendErr); err != nil {
		return nil, err
	}
	if exchange.Status == http.StatusNotFound && p.address.deployment != "" && p.address.query == "" {
		failure := exchange.Failure()
		failure.Message += "; a deployment's address must end in ?api-version=…, or use the address that ends in /openai/v1"
		return nil, failure
	}
	return readCompletion(j.Request, exchange)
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
	return !p.address.official && (p.HidesSchemas || openModelName.MatchString(strings.ToLower(id)))
}
