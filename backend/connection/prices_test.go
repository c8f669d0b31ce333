package connection_test

import (
	"fmt"
	"testing"

	"turnout/backend/model"
)

func TestAListPriceHoldsOnlyAtItsVendorsAddress(t *testing.T) {
	for _, c := range []struct {
		name, address string
		priced        bool
	}{
		{"groq/openai/gpt-oss-20b", "https://api.groq.com/openai/v1", true},
		{"groq/openai/gpt-oss-20b", "http://localhost:8000/v1", false},
		{"groq/openai/gpt-oss-20b", "https://api.groq.com.lab.test/openai/v1", false},
		{"groq/openai/gpt-oss-20b", "https://api.together.ai/v1", false},
		{"together/openai/gpt-oss-120b", "https://api.together.xyz/v1", true},
		{"deepseek/deepseek-flash", "https://api.deepseek.com/v1", true},
		{"mistral/mistral-small-latest", "https://api.mistral.ai/v1", true},
		{"openrouter/openai/gpt-6-luna", "https://openrouter.ai/api/v1", true},
		{"azure/gpt-6-luna", "https://lab.openai.azure.com/openai/v1", true},
		{"azure/gpt-6-luna", "https://lab.test/openai.azure.com", false},
		{"anthropic/claude-haiku-5-5", "https://api.anthropic.com/v1", true},
		{"anthropic/claude-haiku-5-5", "https://lab.test/v1", false},
		{"openai/gpt-6-luna", "https://lab.test/v1", true},
	} {
		registry, stored := fresh(t)
		connection, _ := model.SplitName(c.name)
		stored["connections"] = fmt.Sprintf(`[{"name":%q,"kind":"openai","base_url":%q}]`, connection, c.address)
		prices, err := registry.Prices(t.Context(), "2027-01-02")
		if _, priced := prices.Of(c.name); err != nil || priced != c.priced {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestClaudesPricesFollowItsAddressVariable(t *testing.T) {
	for _, address := range []string{"", "https://api.anthropic.com", "https://lab.test"} {
		registry, _ := fresh(t)
		t.Setenv("ANTHROPIC_BASE_URL", address)
		prices, err := registry.Prices(t.Context(), "2027-01-02")
		if _, priced := prices.Of("anthropic/claude-haiku-5-5"); err != nil || !priced {
			t.Errorf("%q: %v", address, err)
		}
	}
}
