package study

import (
	"testing"

	"turnout/backend/connection"
)

func TestTheConsentNamesTheCompanyUnlessItsAddressWasConfirmedBefore(t *testing.T) {
	const anthropic, gateway = "https://api.anthropic.com/v1", "https://models.example.org/v1"
	for _, c := range []struct {
		kind                     connection.Kind
		address, confirmed, want string
	}{
		{"anthropic", anthropic, "", "Anthropic"},
		{"anthropic", anthropic, "Anthropic", "Anthropic"},
		{"anthropic", anthropic, "the service at api.anthropic.com", "the service at api.anthropic.com"},
		{"anthropic", anthropic, "the service at api.groq.com", "Anthropic"},
		{"anthropic", gateway, "", "the service at models.example.org"},
		{connection.OpenAI, anthropic, "", "Anthropic"},
		{connection.OpenAI, "https://api.openai.com/v1", "OpenAI", "OpenAI"},
		{connection.Gemini, "https://generativelanguage.googleapis.com", "Google", "Google"},
		{connection.Gemini, gateway, "", "Google, by way of models.example.org"},
	} {
		var to Recipients
		to.add(connection.Connection{Name: "mine", Kind: c.kind, BaseURL: c.address}, "mine/model", []string{c.confirmed})
		// Stored participants have agreed to a hash of these words, so the test spells them all out.
		want := "What you write about your situation is stored by the researchers. To turn it into a plan, it is sent to " +
			c.want + ". The researchers have confirmed that it is not used for training there."
		if got := to.notice(Design{}); got != want {
			t.Errorf("at %s, with %q confirmed, she reads %q", c.address, c.confirmed, got)
		}
	}
}
