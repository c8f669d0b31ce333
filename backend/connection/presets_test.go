package connection_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"turnout/backend/connection"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestAVendorsKeyAloneSetsUpItsConnectionAndGoesNowhereElse(t *testing.T) {
	for name, address := range map[string]string{
		"anthropic": "https://api.anthropic.com/v1", "openrouter": "https://openrouter.ai/api/v1",
		"groq": "https://api.groq.com/openai/v1", "deepseek": "https://api.deepseek.com",
		"together": "https://api.together.ai/v1", "mistral": "https://api.mistral.ai/v1",
	} {
		registry, _ := fresh(t)
		variable := strings.ToUpper(name) + "_API_KEY"
		if _, err := registry.Endpoint(t.Context(), name); err == nil || !strings.Contains(err.Error(), variable) ||
			listed(t, registry, name).Chosen {
			t.Errorf("%s without a key: %v", name, err)
		}
		t.Setenv(variable, savedKey)
		_, err := registry.Endpoint(t.Context(), name)
		if c := listed(t, registry, name); err != nil || !c.Chosen || c.Local || c.BaseURL != address {
			t.Errorf("%+v, %v", c, err)
		}

		server := modeltest.New(t, nil)
		save(t, registry, connection.Connection{Name: name, Kind: connection.OpenAI, BaseURL: server.URL + "/v1"}, "")
		if keySent(t, registry, name, server) != "" {
			t.Errorf("%s went to another address", variable)
		}
	}
}

func TestAzuresKeyGoesOnlyToTheEndpointThatCameWithIt(t *testing.T) {
	registry, _ := fresh(t)
	resource, other := modeltest.New(t, nil), modeltest.New(t, nil)
	t.Setenv("AZURE_OPENAI_API_KEY", savedKey)
	if err := registry.Check(t.Context(), "azure/m"); err == nil || !strings.Contains(err.Error(), "AZURE_OPENAI_ENDPOINT") {
		t.Error(err)
	}
	t.Setenv("AZURE_OPENAI_ENDPOINT", resource.URL)
	if keySent(t, registry, "azure", resource) != savedKey {
		t.Error("the key did not reach its endpoint")
	}
	save(t, registry, connection.Connection{Name: "azure", BaseURL: other.URL}, "")
	if keySent(t, registry, "azure", other) != "" {
		t.Error("the key went to a saved address")
	}
}

func TestAServerThatOffersNoListOfModelsIsNotBroken(t *testing.T) {
	registry, _ := fresh(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusMethodNotAllowed)
	}))
	defer server.Close()
	save(t, registry, connection.Connection{Name: "lab", Kind: connection.OpenAI, BaseURL: server.URL}, "")
	if ids, err := registry.Models(t.Context(), "lab"); err != nil || len(ids) > 0 {
		t.Errorf("%v, %v", ids, err)
	}
}

// Elsewhere, a 404 is more likely to come from a wrong address.
func TestOnlyAzureMayAnswerTheListOfModelsWithA404(t *testing.T) {
	registry, _ := fresh(t)
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	for path, fine := range map[string]bool{"/openai/deployments/d?api-version=2024-10-21": true, "": true, "/v2": false} {
		save(t, registry, connection.Connection{Name: "azure", BaseURL: server.URL + path}, "")
		if ids, err := registry.Models(t.Context(), "azure"); (err == nil) != fine || len(ids) > 0 {
			t.Errorf("%s: %v, %v", path, ids, err)
		}
	}
}

func TestALocalPresetIsFreeUnlessTheUserSaysOtherwise(t *testing.T) {
	for name, address := range map[string]string{"lmstudio": "http://localhost:1234/v1", "vllm": "http://localhost:8000/v1"} {
		registry, _ := fresh(t)
		if c := listed(t, registry, name); c.Chosen || c.NeedsKey || c.BaseURL != address {
			t.Errorf("%+v", c)
		}
		for entered, free := range map[string]bool{"": true, address: false, "https://rented.test/v1": false} {
			c := save(t, registry, connection.Connection{Name: name, BaseURL: entered}, "")
			prices, _ := registry.Prices(t.Context(), "2027-01-02")
			if !c.Chosen || c.Local != free || slices.Contains(prices.Local, name) != free {
				t.Errorf("entered %q: %+v", entered, c)
			}
		}
	}
}

func TestAConnectionThatHadAPresetsNameFirstStaysAsItWas(t *testing.T) {
	for _, c := range []struct{ name, kind, address string }{
		{"anthropic", "openai", "https://api.anthropic.com/v1"},
		{"groq", "openai", "https://api.groq.com/openai/v1"},
		{"mistral", "gemini", "https://lab.test"},
		{"azure", "openai", "https://gateway.test"},
		{"vllm", "openai", "http://localhost:8000/v1"},
	} {
		registry, stored := fresh(t)
		for _, variable := range []string{"ANTHROPIC_API_KEY", "GROQ_API_KEY", "MISTRAL_API_KEY", "VLLM_API_KEY"} {
			t.Setenv(variable, "meant-for-another-program")
		}
		before := fmt.Sprintf(`[{"name":%q,"kind":%q,"base_url":%q,"keyring_at":%[3]q}]`, c.name, c.kind, c.address)
		stored["connections"] = before
		if err := keyring.Set("Turnout", c.name+" at "+c.address, savedKey); err != nil {
			t.Fatal(err)
		}
		shown := listed(t, registry, c.name)
		if string(shown.Kind) != c.kind || shown.BaseURL != c.address || shown.Local ||
			shown.KeySource != connection.FromKeyring {
			t.Errorf("%+v", shown)
		}
		if save(t, registry, shown, ""); stored["connections"] != before {
			t.Errorf("saving changed it to %s", stored["connections"])
		}

		// Left as the default, its model would now be called at the vendor's.
		if err := registry.SetDefaultModel(t.Context(), c.name+"/m"); err != nil {
			t.Fatal(err)
		}
		err := registry.Delete(t.Context(), c.name)
		chosen, _ := registry.DefaultModel(t.Context())
		if err != nil || chosen != model.Builtin || listed(t, registry, c.name).Saved {
			t.Errorf("%s after deleting: %s, %v", c.name, chosen, err)
		}
	}
}

func TestAServersOwnVariableComesBeforeTheVendors(t *testing.T) {
	registry, stored := fresh(t)
	stored["connections"] = `[{"name":"groq","kind":"openai","base_url":"https://api.groq.com/openai/v1"},
		{"name":"router","kind":"openai","base_url":"https://openrouter.ai/api/v1"}]`
	t.Setenv("GROQ_API_KEY", "meant-for-another-program")
	for name, variable := range map[string]string{"groq": "TURNOUT_KEY_API_GROQ_COM", "router": "OPENROUTER_API_KEY"} {
		t.Setenv(variable, savedKey)
		if c := listed(t, registry, name); c.KeyVariable != variable || c.KeySource != connection.FromEnvironment {
			t.Errorf("%+v", c)
		}
	}
}

func TestAHostIsNamedByTheCompanyThatRunsIt(t *testing.T) {
	for host, want := range map[string]string{
		"api.openai.com": "OpenAI", "api.anthropic.com": "Anthropic", "generativelanguage.googleapis.com": "Google",
		"us-central1-aiplatform.googleapis.com": "Google", "lab.openai.azure.com": "Microsoft", "openrouter.ai": "OpenRouter",
		"api.groq.com": "Groq", "api.deepseek.com": "DeepSeek", "api.together.ai": "Together AI", "api.mistral.ai": "Mistral AI",
		"": "", "localhost": "", "127.0.0.1": "", "api.openai.com.example.org": "", "notgoogleapis.com": "",
	} {
		if got := connection.CompanyAt(host); got != want {
			t.Errorf("%q is run by %q, not %q", host, got, want)
		}
	}
}
