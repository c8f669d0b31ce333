package connection_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

// settings keeps JSON by name, as the store does.
type settings map[string]string

func (s settings) Setting(_ context.Context, name string, into any) (bool, error) {
	if s[name] == "" {
		return false, nil
	}
	return true, json.Unmarshal([]byte(s[name]), into)
}

func (s settings) SetSetting(_ context.Context, name string, value any) error {
	encoded, err := json.Marshal(value)
	s[name] = string(encoded)
	return err
}

func (s settings) ChangeSetting(ctx context.Context, name string, change func(func(any) error) (any, error)) error {
	value, err := change(func(into any) error {
		_, err := s.Setting(ctx, name, into)
		return err
	})
	return errors.Join(err, s.SetSetting(ctx, name, value))
}

// fresh returns a registry with nothing saved, an empty environment and an empty mock keyring.
func fresh(t *testing.T) (*connection.Registry, settings) {
	for _, name := range []string{
		"GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "OLLAMA_HOST",
		"ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT", "OPENROUTER_API_KEY",
		"GROQ_API_KEY", "DEEPSEEK_API_KEY", "TOGETHER_API_KEY", "MISTRAL_API_KEY", "LM_API_TOKEN", "VLLM_API_KEY",
	} {
		t.Setenv(name, "")
	}
	keyring.MockInit()
	stored := settings{}
	return connection.NewRegistry(stored), stored
}

func save(t *testing.T, registry *connection.Registry, c connection.Connection, key string) connection.Connection {
	t.Helper()
	saved, err := registry.Save(t.Context(), c, key)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func listed(t *testing.T, registry *connection.Registry, name string) connection.Connection {
	t.Helper()
	list, err := registry.List(t.Context())
	i := slices.IndexFunc(list, func(c connection.Connection) bool { return c.Name == name })
	if err != nil || i < 0 {
		t.Fatalf("%s is not in %v (%v)", name, list, err)
	}
	return list[i]
}

func lab(server *modeltest.Server) connection.Connection {
	return connection.Connection{Name: "lab", Kind: connection.OpenAI, BaseURL: server.URL + "/v1"}
}

func call(t *testing.T, registry *connection.Registry, name string) (*model.Call, error) {
	caller := model.Caller{Journal: &modeltest.Journal{}, Endpoints: registry}
	return caller.Call(t.Context(), "step",
		model.Request{Model: name + "/m", Messages: []model.Message{{Role: model.FromUser, Parts: []string{"hi"}}}}, 0)
}

func TestThePresetsWorkFromTheEnvironmentAlone(t *testing.T) {
	registry, _ := fresh(t)
	server := modeltest.New(t, nil)
	server.Setenv(t)
	for i, c := range []struct{ name, protocol, key string }{
		{"gemini", "gemini", modeltest.Key}, {"openai", "openai", modeltest.Key}, {"ollama", "ollama", ""},
	} {
		made, err := call(t, registry, c.name)
		if err != nil {
			t.Fatal(err)
		}
		if got := server.Requests()[i]; got.Protocol != c.protocol || got.Key != c.key ||
			(made.Usage.CostUSD != nil) != (c.name == "ollama") {
			t.Errorf("%s: %+v, %+v", c.name, got, made.Usage)
		}
		if ids, err := registry.Models(t.Context(), c.name); err != nil || !slices.Equal(ids, []string{modeltest.ModelID}) {
			t.Errorf("%s lists %v, %v", c.name, ids, err)
		}
	}
}

func TestAnAddressIsUnderstoodAsPeopleWriteIt(t *testing.T) {
	for _, c := range []struct{ name, variable, value, want string }{
		{"ollama", "OLLAMA_HOST", "", "http://127.0.0.1:11434/v1"},
		{"ollama", "OLLAMA_HOST", "0.0.0.0", "http://127.0.0.1:11434/v1"},
		{"ollama", "OLLAMA_HOST", ":9000", "http://127.0.0.1:9000/v1"},
		{"ollama", "OLLAMA_HOST", "[::1]:9000", "http://[::1]:9000/v1"},
		{"ollama", "OLLAMA_HOST", "https://gpu.test/v1/", "https://gpu.test/v1"},
		{"openai", "OPENAI_BASE_URL", " HTTPS://Lab.test/v1/chat/completions\n", "https://lab.test/v1"},
		{"gemini", "GOOGLE_GEMINI_BASE_URL", "https://lab.test/v1beta/", "https://lab.test"},
		{"azure", "AZURE_OPENAI_ENDPOINT", "https://Lab.openai.azure.com/", "https://lab.openai.azure.com/openai/v1"},
		{"azure", "AZURE_OPENAI_ENDPOINT", "https://gateway.test", "https://gateway.test/openai/v1"},
		{"openai", "OPENAI_BASE_URL", "https://gateway.test", "https://gateway.test"},
		{"openai", "OPENAI_BASE_URL", "https://lab.services.ai.azure.com", "https://lab.services.ai.azure.com/openai/v1"},
		{
			"azure", "AZURE_OPENAI_ENDPOINT", "https://lab.openai.azure.com/openai/responses?api-version=2025-04-01-preview",
			"https://lab.openai.azure.com/openai/v1",
		},
		{
			"openai", "OPENAI_BASE_URL", "https://lab.test/openai/deployments/d/chat/completions?api-version=2024-10-21",
			"https://lab.test/openai/deployments/d?api-version=2024-10-21",
		},
	} {
		registry, _ := fresh(t)
		t.Setenv(c.variable, c.value)
		if got := listed(t, registry, c.name).BaseURL; got != c.want {
			t.Errorf("%s=%q gives %s", c.variable, c.value, got)
		}
	}
}

func TestABadConnectionIsRefusedWithoutRepeatingItsSecret(t *testing.T) {
	registry, stored := fresh(t)
	for _, c := range []connection.Connection{
		{Name: "lab", Kind: "openai", BaseURL: "https://me:secret@lab.test/v1"},
		{Name: "lab", Kind: "openai", BaseURL: "https://lab.test/v1?key=secret"},
		{Name: "lab", Kind: "openai", BaseURL: "file:///secret"},
		{Name: "lab", Kind: "openai"},
		{Name: "lab", Kind: "other", BaseURL: "https://lab.test"},
		{Name: "a/b", Kind: "openai", BaseURL: "https://lab.test"},
		{Name: "builtin", Kind: "openai", BaseURL: "https://lab.test"},
		{Name: "gemini", Kind: "openai"},
		{Name: "openai", Concurrency: -1},
		{Name: "openai", TimeoutSeconds: -1},
		{Name: "openai", TimeoutSeconds: 1e12},
		{Name: "azure"},
		{Name: "groq", Kind: "gemini"},
		{Name: "lab", Kind: "openai", BaseURL: "https://lab.test/v1?api-version=1&key=secret"},
		{Name: "lab", Kind: "openai", BaseURL: "https://lab.test/v1?api-version=1;key=secret"},
		{Name: "lab", Kind: "openai", BaseURL: "https://lab.test/v1?api-version=secret0123456789abcdef0123456789"},
		{Name: "lab", Kind: "openai", BaseURL: "https://lab.test/v1?api-version="},
		{Name: "lab", Kind: "gemini", BaseURL: "https://lab.test?api-version=1"},
	} {
		if _, err := registry.Save(t.Context(), c, ""); fault.CodeOf(err) != fault.Invalid ||
			strings.Contains(err.Error(), "secret") || len(stored) > 0 {
			t.Errorf("%+v: %v", c, err)
		}
	}

	t.Setenv("OPENAI_BASE_URL", "https://me:secret@lab.test/v1")
	err := registry.Check(t.Context(), "openai/m")
	if shown := fmt.Sprint(listed(t, registry, "openai"), err); fault.CodeOf(err) != fault.Invalid ||
		strings.Contains(shown, "secret") {
		t.Error(shown)
	}
}

func TestAStoredConnectionOfAnUnknownKindIsNeverCalled(t *testing.T) {
	registry, stored := fresh(t)
	server := modeltest.New(t, nil)
	stored["connections"] = `[{"name":"lab","kind":"newer","base_url":"` + server.URL + `/v1"}]`
	_, callErr := call(t, registry, "lab")
	_, listErr := registry.Models(t.Context(), "lab")
	notice := errors.New(listed(t, registry, "lab").Notice)
	for _, err := range []error{callErr, listErr, notice, registry.Check(t.Context(), "lab/m")} {
		if err == nil || !strings.Contains(err.Error(), "must be one of gemini, openai, anthropic, ollama") {
			t.Errorf("got %v", err)
		}
	}
	if len(server.Requests()) > 0 {
		t.Error("the server was called")
	}
}

func TestAModelsNameIsCheckedBeforeAnyCall(t *testing.T) {
	registry, _ := fresh(t)
	for _, name := range []string{"builtin", "gemini/gemini-3.8-flash", "ollama/hf.co/a/b:Q4"} {
		if err := registry.Check(t.Context(), name); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"", "gpt-6-luna", "openai/", "/m", "openai/a b", "lab/m", "builtin/m"} {
		if err := registry.SetDefaultModel(t.Context(), name); fault.CodeOf(err) != fault.Invalid ||
			!strings.Contains(err.Error(), "ollama/<id>") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestAnEndpointIsSharedUntilItsConnectionChanges(t *testing.T) {
	registry, _ := fresh(t)
	c := lab(modeltest.New(t, nil))
	save(t, registry, c, "")
	first, _ := registry.Endpoint(t.Context(), "lab")
	second, _ := registry.Endpoint(t.Context(), "lab")
	c.Local = true
	save(t, registry, c, "")
	if third, _ := registry.Endpoint(t.Context(), "lab"); first != second || first.Local || !third.Local {
		t.Errorf("%+v, %+v, %+v", first, second, third)
	}
}

func TestLocalHoldsOnlyForTheAddressThatWasMarked(t *testing.T) {
	registry, _ := fresh(t)
	t.Setenv("OPENAI_BASE_URL", "http://lab.test/v1")
	save(t, registry, connection.Connection{Name: "openai", BaseURL: "http://lab.test/v1", Local: true}, "")
	for address, free := range map[string]bool{"http://lab.test/v1": true, "": false} {
		t.Setenv("OPENAI_BASE_URL", address)
		prices, _ := registry.Prices(t.Context(), "2027-01-02")
		if listed(t, registry, "openai").Local != free || (*prices.Estimate("openai/gpt-6-luna", 1, 1) == 0) != free {
			t.Errorf("at %q, local is not %t", address, free)
		}
	}
}

func TestDeletingAConnectionLeavesNoKeyAndNoDeadDefault(t *testing.T) {
	registry, _ := fresh(t)
	save(t, registry, lab(modeltest.New(t, nil)), savedKey)
	if err := registry.SetDefaultModel(t.Context(), "lab/m"); err != nil {
		t.Fatal(err)
	}
	before, _ := registry.DefaultModel(t.Context())
	err := registry.Delete(t.Context(), "lab")
	after, _ := registry.DefaultModel(t.Context())
	left, _ := keyring.ListUsers("Turnout")
	if err != nil || before != "lab/m" || after != model.Builtin || len(left) > 0 ||
		fault.CodeOf(registry.Delete(t.Context(), "lab")) != fault.NotFound {
		t.Errorf("%v; default %s, then %s; left %v", err, before, after, left)
	}
}

func TestTheUsersPriceReplacesTheListPriceUntilRemoved(t *testing.T) {
	registry, _ := fresh(t)
	const luna = "openai/gpt-6-luna"
	for _, c := range []struct {
		price         *model.Price
		input, cached float64
	}{{&model.Price{Rates: model.Rates{Input: 7, Output: 9}}, 7, 7}, {nil, 0.1, 0.01}} {
		err := registry.SetPrice(t.Context(), luna, c.price)
		prices, _ := registry.Prices(t.Context(), "2027-01-02")
		if got, _ := prices.Of(luna); err != nil || got.Input != c.input || *got.Cached != c.cached ||
			got.ContextTokens == 0 {
			t.Errorf("%+v, %v", got, err)
		}
	}
	negative := &model.Price{Rates: model.Rates{Input: -1}}
	if err := registry.SetPrice(t.Context(), luna, negative); fault.CodeOf(err) != fault.Invalid {
		t.Error(err)
	}
}
