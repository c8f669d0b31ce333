package connection_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/model/modeltest"
)

const savedKey = "saved-key-5b1e77c0"

// keySent makes a call on a connection, and returns the key that the server saw.
func keySent(t *testing.T, registry *connection.Registry, name string, server *modeltest.Server) string {
	t.Helper()
	before := len(server.Requests())
	if _, err := call(t, registry, name); err != nil {
		t.Fatal(err)
	}
	return server.Requests()[before].Key
}

func TestASavedKeyOutlivesTheProcessButStaysOutOfTheSettings(t *testing.T) {
	registry, stored := fresh(t)
	server := modeltest.New(t, nil)
	save(t, registry, lab(server), " "+savedKey+"\n")
	save(t, registry, lab(server), "")

	later := connection.NewRegistry(stored)
	c := listed(t, later, "lab")
	if c.KeySource != connection.FromKeyring || keySent(t, later, "lab", server) != savedKey ||
		strings.Contains(fmt.Sprint(stored, c), savedKey) {
		t.Errorf("%+v in %v", c, stored)
	}
	if err := later.ForgetKey(t.Context(), "lab"); err != nil || keySent(t, later, "lab", server) != "" {
		t.Errorf("the key was not forgotten (%v)", err)
	}
}

func TestNoKeyFollowsAChangeOfServer(t *testing.T) {
	first, second := modeltest.New(t, nil), modeltest.New(t, nil)
	for name, arrange := range map[string]func(*testing.T, *connection.Registry){
		"keyring": func(t *testing.T, r *connection.Registry) { save(t, r, lab(first), savedKey) },
		"memory": func(t *testing.T, r *connection.Registry) {
			keyring.MockInitWithError(errors.New("no keyring"))
			save(t, r, lab(first), savedKey)
		},
		"environment": func(t *testing.T, r *connection.Registry) { t.Setenv(save(t, r, lab(first), "").KeyVariable, savedKey) },
	} {
		t.Run(name, func(t *testing.T) {
			registry, _ := fresh(t)
			arrange(t, registry)
			if source := listed(t, registry, "lab").KeySource; string(source) != name ||
				keySent(t, registry, "lab", first) != savedKey {
				t.Errorf("the key from %s did not reach its own address", source)
			}
			save(t, registry, lab(second), "")
			if keySent(t, registry, "lab", second) != "" {
				t.Error("the key went to the new address")
			}
		})
	}
}

func TestASavedKeyFollowsAMendedPathOrAConsentedMove(t *testing.T) {
	first, second := modeltest.New(t, nil), modeltest.New(t, nil)
	mistyped, moved := lab(first), lab(second)
	mistyped.BaseURL += "/typo"
	moved.MoveKey = true
	for _, noKeyring := range []error{nil, errors.New("no keyring")} {
		registry, _ := fresh(t)
		if noKeyring != nil {
			keyring.MockInitWithError(noKeyring)
		}
		save(t, registry, mistyped, savedKey)
		save(t, registry, lab(first), "")
		if keySent(t, registry, "lab", first) != savedKey {
			t.Errorf("mending the path dropped the key (%v)", noKeyring)
		}
		save(t, registry, moved, "")
		if keySent(t, registry, "lab", second) != savedKey {
			t.Errorf("the key did not move (%v)", noKeyring)
		}
	}
}

func TestNoKeyFollowsToPlainHTTPOrOutOfTheEnvironment(t *testing.T) {
	registry, _ := fresh(t)
	at := func(address string) connection.Connection {
		return connection.Connection{Name: "lab", Kind: connection.OpenAI, BaseURL: address}
	}
	save(t, registry, at("https://llm.example.org:443/v2"), savedKey)
	if save(t, registry, at("https://llm.example.org/v1"), "").KeySource != connection.FromKeyring {
		t.Error("the default port counted as another server")
	}
	plain := save(t, registry, at("http://llm.example.org/v1"), "")
	t.Setenv(plain.KeyVariable, "from-the-environment")
	moved := at("https://other.example.org/v1")
	moved.MoveKey = true
	if other := save(t, registry, moved, ""); plain.KeySource != connection.NoKey || other.KeySource != connection.NoKey {
		t.Errorf("plain HTTP has the key of %s, and another server that of %s", plain.KeySource, other.KeySource)
	}
}

func TestAPresetsKeysAndAddressesAreNeverMixed(t *testing.T) {
	registry, _ := fresh(t)
	server := modeltest.New(t, nil)
	save(t, registry, connection.Connection{Name: "openai"}, savedKey)
	t.Setenv("OPENAI_BASE_URL", server.URL+"/v1")
	if keySent(t, registry, "openai", server) != "" {
		t.Error("the key saved for OpenAI went to the environment's address")
	}

	registry, _ = fresh(t)
	t.Setenv("OPENAI_API_KEY", savedKey)
	t.Setenv("GEMINI_API_KEY", savedKey)
	save(t, registry, connection.Connection{Name: "openai", BaseURL: server.URL + "/v1"}, "")
	save(t, registry, connection.Connection{Name: "gemini", BaseURL: server.URL}, "")
	if _, err := call(t, registry, "gemini"); fault.CodeOf(err) != fault.Stopped ||
		keySent(t, registry, "openai", server) != "" {
		t.Errorf("the environment's key went to a saved address (%v)", err)
	}
}

func TestAMissingOrMangledKeyNamesItsVariable(t *testing.T) {
	for _, key := range []string{"", "two words"} {
		for name, variable := range map[string]string{"gemini": "GEMINI_API_KEY", "openai": "OPENAI_API_KEY"} {
			registry, _ := fresh(t)
			t.Setenv(variable, key)
			if _, err := registry.Endpoint(t.Context(), name); err == nil || !strings.Contains(err.Error(), variable) ||
				listed(t, registry, name).NeedsKey != (key == "") {
				t.Errorf("%s with the key %q: %v", name, key, err)
			}
		}
	}
}

func TestWithoutAKeyringTheUserIsToldHowToKeepTheKey(t *testing.T) {
	registry, stored := fresh(t)
	keyring.MockInitWithError(errors.New("no keyring"))
	c := save(t, registry, connection.Connection{Name: "lab", Kind: connection.OpenAI, BaseURL: "https://my-lab.test/v1"},
		savedKey)
	if !strings.Contains(c.Notice, "TURNOUT_KEY_MY__LAB_TEST") ||
		listed(t, connection.NewRegistry(stored), "lab").KeySource != connection.NoKey {
		t.Errorf("%+v", c)
	}
}

func TestTheKeyringIsOpenedOnlyForAKeyThatIsNeeded(t *testing.T) {
	registry, stored := fresh(t)
	server := modeltest.New(t, nil)
	variable := save(t, registry, lab(server), savedKey).KeyVariable
	keyring.MockInitWithError(errors.New("locked"))

	later := connection.NewRegistry(stored)
	if err := later.Check(t.Context(), "lab/m"); err != nil ||
		listed(t, later, "lab").KeySource != connection.FromKeyring {
		t.Error(err)
	}
	if _, err := call(t, later, "lab"); fault.CodeOf(err) != fault.Stopped || !strings.Contains(err.Error(), variable) {
		t.Error(err)
	}
	t.Setenv(variable, modeltest.Key)
	if keySent(t, later, "lab", server) != modeltest.Key {
		t.Error("the environment's key was not used")
	}
}
