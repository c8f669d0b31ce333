package model_test

import (
	"testing"

	"turnout/backend/model"
)

func TestADatedReleaseIsNoOtherModel(t *testing.T) {
	for _, c := range []struct {
		asked, served string
		other         bool
	}{
		{"openai/gpt-4o", "", false},
		{"openai/gpt-4o", "gpt-4o-2024-08-06", false},
		{"openai/gpt-4", "gpt-4-0613", false},
		{"openai/gpt-4o-2024-08-06", "gpt-4o", false},
		{"anthropic/claude-3-5-sonnet-latest", "claude-3-5-sonnet-20241022", false},
		{"gemini/gemini-2.0-flash", "models/gemini-2.0-flash-001", false},
		{"ollama/llama3", "llama3:latest", false},
		{"router/meta-llama/Llama-3-8B", "llama-3-8b", false},
		{"openai/gpt-4o", "gpt-4o-mini", true},
		{"openai/gpt-4o", "gpt-4o-mini-2024-07-18", true},
		{"openai/gpt-4o-2024-05-13", "gpt-4o-2024-08-06", true},
		{"anthropic/claude-sonnet-4", "claude-sonnet-4-5", true},
		{"gemini/gemini-flash-latest", "gemini-2.5-flash", true},
		{"ollama/qwen3:8b", "qwen3:4b", true},
	} {
		if got := model.IsOtherModel(c.asked, c.served); got != c.other {
			t.Errorf("%s answered by %q: %v", c.asked, c.served, got)
		}
	}
}
