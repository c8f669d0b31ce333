package ollama

import (
	"context"
	"math/bits"
	"net/http"
	"slices"
	"time"
	"unicode"

	"turnout/backend/codec"
	"turnout/backend/model/wire"
)

const (
	smallestContext = 8192
	// keepAlive is how long Ollama keeps an idle model loaded, unless it was told otherwise.
	keepAlive = 5 * time.Minute
)

// loadedContext is the size of the context with which Ollama last loaded a model.
type loadedContext struct {
	size int
	// limit is the largest context that the model supports, or 0 if Ollama does not say.
	limit  int
	thinks bool
	usedAt time.Time
}

// sizeFor returns the context to ask for. Each change of size reloads the
// model, so sizes are powers of two, and never shrink while the model is loaded.
func (c loadedContext) sizeFor(tokens int) int {
	size := max(1<<bits.Len(uint(tokens-1)), smallestContext, c.size)
	if c.limit > 0 {
		return min(size, c.limit)
	}
	return size
}

// sendInContext sends a chat with a context that fits its prompt and its cap on output, up to the model's limit. If
// Ollama finds the prompt longer than estimated, it is sent again with room for one token per byte.
func (p *Provider) sendInContext(ctx context.Context, chat *chat) (*wire.Exchange, error) {
	loaded, err := p.contextOf(ctx, chat.Model)
	if err != nil {
		return nil, err
	}
	prompt, _ := codec.MarshalEscaped([]any{chat.Messages, chat.Tools}) // send reports any error
	chat.Options.Context = loaded.sizeFor(estimateTokens(string(prompt)) + chat.Options.MaxTokens)
	exchange, err := p.send(ctx, http.MethodPost, "/api/chat", chat)

	largest := loaded.sizeFor(len(prompt) + chat.Options.MaxTokens)
	if err == nil && largest > chat.Options.Context && overflowed(exchange) {
		chat.Options.Context = largest
		exchange, err = p.send(ctx, http.MethodPost, "/api/chat", chat)
	}
	if exchange.Status == http.StatusOK {
		loaded.size, loaded.usedAt = chat.Options.Context, time.Now()
		p.contexts.Store(chat.Model, loaded)
	}
	return exchange, err
}

// contextOf returns the context of a model that is still loaded, or else asks Ollama for the model's limit. If
// Ollama refuses, the limit is unknown, and the chat that follows reports the cause.
func (p *Provider) contextOf(ctx context.Context, id string) (loadedContext, error) {
	stored, _ := p.contexts.Load(id)
	if loaded, ok := stored.(loadedContext); ok && time.Since(loaded.usedAt) < keepAlive {
		return loaded, nil
	}
	exchange, err := p.send(ctx, http.MethodPost, "/api/show", map[string]string{"model": id})
	var shown struct {
		Info         map[string]any `json:"model_info"`
		Capabilities []string       `json:"capabilities"`
	}
	if err != nil || !exchange.Decode(&shown) {
		return loadedContext{}, err
	}
	architecture, _ := shown.Info["general.architecture"].(string)
	limit, _ := shown.Info[architecture+".context_length"].(float64)
	return loadedContext{limit: int(limit), thinks: slices.Contains(shown.Capabilities, "thinking")}, nil
}

// estimateTokens gives a high estimate. Many models spend a token on each digit and punctuation mark, and one on
// every three or four letters.
func estimateTokens(text string) int {
	letters, others := 0, 0
	for _, r := range text {
		if r == ' ' || r <= unicode.MaxASCII && unicode.IsLetter(r) {
			letters++
		} else {
			others++
		}
	}
	return letters/3 + others
}
