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
	Temperature *float64      `json:"temperature,omitempty"`
	Messages    []fullMessage `json:"messages"`
}

type fullMessage struct {
	Role string `json:"role"`
	// The SDK omits empty content, as of a turn that only calls tools, but some servers require the field.
	Content    string         `json:"content"`
	ToolCalls  []sdk.ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string         `json:"tool_call_id,omitempty"`
}

// needsFullRequest reports whether the SDK could drop or change one of the chat's values.
func (c *chat) needsFullRequest() bool {
	isEmpty := func(message sdk.ChatCompletionMessage) bool { return message.Content == "" }
	return c.temperature != nil || slices.ContainsFunc(c.Messages, isEmpty)
}

// send sends a chat through the SDK. The response is in the context's wire.Exchange, so the
// returned error matters only if the request was never sent.
func (p *Provider) send(ctx context.Context, c *chat) error {
	if c.needsFullRequest() {
		return p.sendFull(ctx, c)
	}
	_, err := p.client.CreateChatCompletion(ctx, c.ChatCompletionRequest)
	if errors.Is(err, sdk.ErrChatCompletionInvalidModel) || errors.Is(err, sdk.ErrReasoningModelMaxTokensDeprecated) {
		// The SDK refuses the names of OpenAI's retired models, such as "ada", which another server may well use.
		return p.sendFull(ctx, c)
	}
	return err
}

type fullRequestKey struct{}

// sendFull sends a chat as a fullRequest. The SDK cannot be given one, so it is given an
// empty request, and httpClient finds the real one in the context.
func (p *Provider) sendFull(ctx context.Context, c *chat) error {
	if err := validate(c.ChatCompletionRequest); err != nil && !errors.Is(err, sdk.ErrReasoningModelMaxTokensDeprecated) {
		return err
	}
	full := &fullRequest{ChatCompletionRequest: c.ChatCompletionRequest, Temperature: c.temperature}
	for _, m := range c.Messages {
		full.Messages = append(full.Messages, fullMessage{m.Role, m.Content, m.ToolCalls, m.ToolCallID})
	}
	_, err := p.client.CreateChatCompletion(context.WithValue(ctx, fullRequestKey{}, full), sdk.ChatCompletionRequest{})
	return err
}

func newClient(baseURL, key string) *sdk.Client {
	config := sdk.DefaultConfig(key)
	config.BaseURL, config.HTTPClient = baseURL, httpClient{wire.Client()}
	return sdk.NewClientWithConfig(config)
}

// httpClient stands between the SDK and wire.Client.
type httpClient struct{ wire *http.Client }

// Do sends the context's fullRequest, if it has one, in place of the SDK's body. It keeps the response's body
// from the SDK, whose reader drops fields that Turnout needs and refuses what some servers send; see completion.
func (c httpClient) Do(request *http.Request) (*http.Response, error) {
	if full, ok := request.Context().Value(fullRequestKey{}).(*fullRequest); ok {
		body, err := codec.Bytes(full)
		if err != nil {
			return nil, err
		}
		address := request.URL.String()
		replaced, err := http.NewRequestWithContext(request.Context(), request.Method, address, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		replaced.Header = request.Header
		request = replaced
	}
	response, err := c.wire.Do(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.NoBody // the original is a reader over the exchange's bytes, and needs no closing
	return response, nil
}
