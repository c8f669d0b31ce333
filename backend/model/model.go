// Package model owns calls to models. It declares the interface of a provider, and implements what all providers
// share: the journal, retries, rate limits, budgets and prices.
package model

import (
	"context"
	"encoding/json"
	"strings"
)

// Builtin names the built-in planner where a model is expected.
const Builtin = "builtin"

// MaxReplyBytes is the largest reply that is read.
const MaxReplyBytes = 8 << 20

// DefaultMaxTokens caps the output of a request that sets no cap of its own. It leaves room for a model that
// thinks, for which OpenAI advises at least 25,000 tokens.
const DefaultMaxTokens = 32_000

// MostMaxTokens is the largest cap on output that can be set.
const MostMaxTokens = 1_000_000

// SplitName splits "connection/id". The id may contain further slashes.
func SplitName(name string) (connection, id string) {
	connection, id, _ = strings.Cut(name, "/")
	return connection, id
}

// Model generates replies.
type Model interface {
	// Generate sends one request, and never retries. Its error is a *Failure, unless ctx was cancelled. A reply
	// that was billed but is unusable (blocked, cut off or empty) is returned together with its Failure.
	Generate(ctx context.Context, request Request) (*Reply, error)
}

// Provider is the client of one model server.
type Provider interface {
	Model
	// Models lists the ids of the server's models.
	Models(ctx context.Context) ([]string, error)
}

// Serial is implemented by a provider whose server may work on only one call at a time.
// While OneAtATime reports true, an Endpoint without a limit of its own sends one call at a time.
type Serial interface {
	OneAtATime() bool
}

// Request is all that a model is sent.
type Request struct {
	Model string `json:"model" doc:"connection/id"`
	// System is the same for every persona, so providers can cache it and the store keeps one copy.
	System      string          `json:"system"`
	Messages    []Message       `json:"messages" nullable:"false"`
	Schema      json.RawMessage `json:"schema,omitempty" doc:"The JSON Schema of the reply; absent for free text"`
	Tools       []Tool          `json:"tools,omitempty"`
	Temperature *float64        `json:"temperature,omitempty"`
	Thinking    string          `json:"thinking,omitempty" doc:"The thinking level; absent for the model's default"`
	MaxTokens   int             `json:"max_tokens" doc:"The cap on output, thinking included"`
	// Form is set only on the request that a provider is given. The provider acts on OtherCapName, NoCacheMarks,
	// Responses and SchemaJSON. The other changes have been made to the request already.
	Form Form `json:"-"`
	// Tier is set there too. It is Flex or empty, and changes no key, so work may change its tier when it is resumed.
	Tier Tier `json:"-"`
}

// PromptBytes is the size of the request's conversation, without its schemas.
func (r *Request) PromptBytes() int {
	size := len(r.System)
	for _, message := range r.Messages {
		for _, part := range message.Parts {
			size += len(part)
		}
		for _, call := range message.ToolCalls {
			size += len(call.ID) + len(call.Name) + len(call.Arguments)
		}
	}
	return size
}

// Role says who wrote a message.
type Role string

// The roles of a conversation.
const (
	FromUser  Role = "user"
	FromModel Role = "model"
	FromTool  Role = "tool"
)

// Message is one turn of a conversation.
type Message struct {
	Role Role `json:"role" enum:"user,model,tool"`
	// Parts are joined when they are sent. They are kept apart so that a text which several calls read, such as the
	// persona, is stored only once.
	Parts     []string        `json:"parts" nullable:"false"`
	ToolCalls []ToolCall      `json:"tool_calls,omitempty"`
	Answers   *ToolCall       `json:"answers,omitempty" doc:"The tool call whose result this is"`
	Native    json.RawMessage `json:"native,omitempty" doc:"This turn in the provider's own form, which is sent back unchanged"`
}

// Text returns the message's parts, joined.
func (m *Message) Text() string { return strings.Join(m.Parts, "") }

// Tool is a function that a model may ask for.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

// ToolCall is a model's request for a tool.
type ToolCall struct {
	ID        string `json:"id,omitempty"`
	Name      string `json:"name"`
	Arguments string `json:"arguments" doc:"As the model wrote them; not always valid JSON"`
}

// Reply is what a model answered.
type Reply struct {
	Text      string          `json:"text"`
	ToolCalls []ToolCall      `json:"tool_calls,omitempty"`
	Native    json.RawMessage `json:"native,omitempty" doc:"The provider's own form of a turn with tool calls, which carries its signature"`
	RawText   string          `json:"raw_text,omitempty" doc:"The text as it came, if thinking was taken out of it"`
	Served    string          `json:"served_model" doc:"The model version that answered"`
	Tier      Tier            `json:"served_tier,omitempty" enum:"flex,priority" doc:"The tier that the server says it used, by which the call is priced; absent for the standard one"`
	Tokens    Tokens          `json:"-"`

	CacheWrites int64 `json:"cache_write_tokens,omitempty" doc:"Input tokens that the provider wrote to its cache, which may cost more"`
	// The Caller copies these fields to the Call, where they are stored.
	Warnings      []string `json:"-"`
	CutSuspected  bool     `json:"-"`
	AddedToSystem string   `json:"-"`
	// LackedResponses says that the server has no Responses API, so that the request went to Chat Completions after all.
	LackedResponses bool `json:"-"`
}
