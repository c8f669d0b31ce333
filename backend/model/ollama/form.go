package ollama

import (
	"context"
	"time"

	"turnout/backend/model"
)

// These replace the default cap on output, because Ollama sets memory aside for the whole of a cap. With a usual
// prompt they need contexts of 16,384 and 32,768 tokens.
const (
	plainCap    = 8192
	thinkingCap = 25_000
)

// FirstForm implements model.FormChooser. It ignores errors, since the call that follows reports them.
func (p *Provider) FirstForm(ctx context.Context, request *model.Request) model.Form {
	if request.MaxTokens != model.DefaultMaxTokens {
		return model.Form{}
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if !p.identified.Load() {
		_, _ = p.identify(ctx)
	}
	if p.otherServer.Load() {
		return model.Form{}
	}
	_, id := model.SplitName(request.Model)
	if loaded, _ := p.contextOf(ctx, id); loaded.thinks && request.Thinking != "none" {
		return model.Form{MaxTokens: thinkingCap}
	}
	return model.Form{MaxTokens: plainCap}
}
