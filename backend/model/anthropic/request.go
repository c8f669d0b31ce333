package anthropic

import (
	"encoding/json"
	"fmt"
	"strings"

	"turnout/backend/memo"
	"turnout/backend/model"
	"turnout/backend/model/schema"
)

// body is a request to /messages.
type body struct {
	Model        string       `json:"model"`
	MaxTokens    int          `json:"max_tokens"`
	System       []block      `json:"system,omitempty"`
	Messages     []message    `json:"messages"`
	Tools        []tool       `json:"tools,omitempty"`
	Temperature  *float64     `json:"temperature,omitempty"`
	Thinking     thinking     `json:"thinking,omitzero"`
	OutputConfig outputConfig `json:"output_config,omitzero"`
}

type tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"input_schema"`
}

type thinking struct {
	Type         string `json:"type"`
	BudgetTokens int    `json:"budget_tokens,omitempty"`
}

type outputConfig struct {
	Effort string  `json:"effort,omitempty"`
	Format *format `json:"format,omitempty"`
}

type format struct {
	Type   string          `json:"type"`
	Schema json.RawMessage `json:"schema"`
}

// schemas caches translated schemas, which are the same in every run (schema.BenchmarkTranslate).
var schemas memo.Memo[schema.Claude]

func translated(source json.RawMessage) schema.Claude {
	return memo.Get(&schemas, source, schema.ForClaude)
}

func newBody(request *model.Request) (b *body, warnings []string) {
	_, id := model.SplitName(request.Model)
	b = &body{Model: id, MaxTokens: request.MaxTokens, Messages: messages(request), Temperature: request.Temperature}
	if !isBlank(request.System) {
		b.System = []block{{Type: "text", Text: request.System}}
		if !request.Form.NoCacheMarks {
			// The mark covers the tools and the system prompt, which are the same for every persona.
			b.System[0].CacheControl = json.RawMessage(`{"type":"ephemeral"}`)
		}
	}
	// Tools are not strict, so they may have any schema, and do not count towards the limits on the reply's.
	for _, offered := range request.Tools {
		if len(offered.Parameters) == 0 {
			offered.Parameters = json.RawMessage(`{"type":"object"}`)
		}
		b.Tools = append(b.Tools, tool{offered.Name, offered.Description, offered.Parameters})
	}
	if len(request.Schema) > 0 {
		b.OutputConfig.Format = &format{Type: "json_schema", Schema: translated(request.Schema).Schema}
	}
	if request.Thinking != "" {
		warnings = b.setThinking(modelOf(request), strings.ToLower(request.Thinking))
	}
	return b, warnings
}

func (b *body) setThinking(claude claude, asked string) (warnings []string) {
	level, warnings := model.NearestLevel(asked, claude.levels())
	budget := model.ThinkingBudget(level, b.MaxTokens)
	switch {
	case level == "none":
		b.Thinking.Type = claude.thinkingOff()
	case !claude.takesBudget():
		b.Thinking.Type, b.OutputConfig.Effort = "adaptive", level
	case budget < b.MaxTokens:
		b.Thinking = thinking{Type: "enabled", BudgetTokens: budget}
	default:
		return []string{fmt.Sprintf("Thinking was left off: this model needs a cap of over %d tokens for it.", budget)}
	}
	return warnings
}
