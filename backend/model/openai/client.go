package openai

// This file holds everything that makes up for gaps in go-openai. To send a field
// that the SDK lacks, add it to fullRequest, and say in needsFullRequest when it is set.

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"slices"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/codec"
	"turnout/backend/model/wire"
)

// fullRequest is the SDK's request with the values that the SDK drops. Its own fields replace
// the embedded ones of the same JSON name.
type fullRequest struct {
	sdk.ChatCompletionRequest
	// The SDK omits a temperature of 0, and a server then uses its default.
	Temperature  *float64                        `json:"temperature,omitempty"`
	Messages     []fullMessage                   `json:"messages"`
	CacheOptions *sdk.ResponsePromptCacheOptions `json:"prompt_cache_options,omitempty"`
	CacheKey     string                          `json:"prompt_cache_key,omitempty"`
}

type fullMessage struct {
	Role string `json:"role"`
	// Content is text, or a list of parts. The SDK omits empty content, as of a turn that only calls tools, but some
	// servers require the field.
	Content    any            `json:"content"`
	ToolCalls  []fullToolCall `json:"tool_calls,omitempty"`
	ToolCallID string         `json:"tool_call_id,omitempty"`
	thoughts
}

type fullToolCall struct {
	sdk.ToolCall
	signature
}

type markedText struct {
	Type       sdk.ChatMessagePartType            `json:"type"`
	Text       string                             `json:"text"`
	Breakpoint *sdk.ResponsePromptCacheBreakpoint `json:"prompt_cache_breakpoint,omitempty"`
	Control    *cacheControl                      `json:"cache_control,omitempty"`
}

// needsFullRequest reports whether the SDK could drop, change or refuse one of the chat's values. It refuses by the
// model's name what OpenAI would refuse, but another server may well take it.
func (c *chat) needsFullRequest() bool {
	isEmpty := func(message sdk.ChatCompletionMessage) bool { return message.Content == "" }
	return c.temperature != nil || c.marks != cacheMarks{} || c.echoed != nil || slices.ContainsFunc(c.Messages, isEmpty) ||
		sdk.NewReasoningValidator().Validate(c.ChatCompletionRequest) != nil
}

func (c *chat) full() *fullRequest {
	full := &fullRequest{
		ChatCompletionRequest: c.ChatCompletionRequest, Temperature: c.temperature,
		CacheOptions: c.marks.options, CacheKey: c.marks.key, Messages: make([]fullMessage, len(c.Messages)),
	}
	for i, m := range c.Messages {
		native := c.echoed[i]
		message := fullMessage{Role: m.Role, Content: native.Content, ToolCallID: m.ToolCallID, thoughts: native.thoughts}
		if m.Role == sdk.ChatMessageRoleSystem && (c.marks.breakpoint != nil || c.marks.control != nil) {
			message.Content = []markedText{{sdk.ChatMessagePartTypeText, m.Content, c.marks.breakpoint, c.marks.control}}
		} else if native.Content == nil {
			message.Content = m.Content
		}
		for n, call := range m.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, fullToolCall{ToolCall: call})
			if n < len(native.Calls) {
				message.ToolCalls[n].signature = native.Calls[n]
			}
		}
		full.Messages[i] = message
	}
	return full
}

// send sends a job's chat through the SDK. The response is in the context's wire.Exchange, so the
// returned error matters only if the request was never sent.
func (p *Provider) send(ctx context.Context, j *job) error {
	c := p.newChat(j)
	if c.needsFullRequest() {
		return p.sendFull(ctx, c)
	}
	_, err := p.client.CreateChatCompletion(ctx, c.ChatCompletionRequest)
	if errors.Is(err, sdk.ErrChatCompletionInvalidModel) {
		// The SDK refuses the names of OpenAI's retired models, such as "ada", which another server may well use.
		return p.sendFull(ctx, p.newChat(j)) // made again, so that no chat stays in memory while its reply is awaited
	}
	return err
}

type fullRequestKey struct{}

// sendFull sends a chat as a fullRequest. The SDK cannot be given one, so it is given an
// empty request, and httpClient finds the real one in the context.
func (p *Provider) sendFull(ctx context.Context, c *chat) error {
	body, err := codec.Bytes(c.full())
	if err != nil {
		return err
	}
	_, err = p.client.CreateChatCompletion(context.WithValue(ctx, fullRequestKey{}, body), sdk.ChatCompletionRequest{})
	return err
}

// newClient returns a client for one of the APIs under an address. The SDK's own mode for Azure would add a deployment
// to the path, which the address has already if it needs one.
func newClient(a *address, baseURL, key string) *sdk.Client {
	sender := httpClient{wire: wire.Client(), query: a.query}
	if a.takesAzureKey() {
		sender.azureKey, key = key, ""
	}
	config := sdk.DefaultConfig(key)
	config.BaseURL, config.HTTPClient = baseURL, sender
	return sdk.NewClientWithConfig(config)
}

// httpClient stands between the SDK and wire.Client.
type httpClient struct {
	wire            *http.Client
	query, azureKey string
}

// Do sends the context's fullRequest, if it has one, in place of the SDK's body. It keeps the response's body
// from the SDK, whose reader drops fields that Turnout needs and refuses what some servers send; see completion.
func (c httpClient) Do(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	if body, ok := ctx.Value(fullRequestKey{}).([]byte); ok {
		replaced, err := http.NewRequestWithContext(ctx, request.Method, request.URL.String(), bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		replaced.Header = request.Header
		request = replaced
	}
	request.URL.RawQuery = c.query
	if c.azureKey != "" {
		request.Header.Set(sdk.AzureAPIKeyHeader, c.azureKey)
	}
	response, err := c.wire.Do(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.NoBody // the original is a reader over the exchange's bytes, and needs no closing
	return response, nil
}
