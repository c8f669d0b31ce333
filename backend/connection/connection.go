// Package connection owns the user's connections to model servers: their
// addresses, limits and keys, and the default model and own prices that go with them.
package connection

import (
	"regexp"
	"sync"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// Kind is the protocol that a server speaks.
type Kind string

// The protocols.
const (
	Gemini Kind = "gemini"
	OpenAI Kind = "openai"
	Ollama Kind = "ollama" // which speaks OpenAI's protocol to a server that turns out not to be Ollama
)

// KeySource says where a connection's key comes from.
type KeySource string

// The sources of a key.
const (
	FromEnvironment KeySource = "environment"
	FromKeyring     KeySource = "keyring"
	FromMemory      KeySource = "memory"
	NoKey           KeySource = "none"
)

// Connection is a named server. It never holds a key.
type Connection struct {
	Name              string `json:"name" doc:"What comes before the slash in a model's name"`
	Kind              Kind   `json:"kind" required:"false" enum:"gemini,openai,ollama" doc:"The protocol that the server speaks"`
	BaseURL           string `json:"base_url" required:"false" doc:"The server's address; empty for the usual one of gemini, openai or ollama"`
	Local             bool   `json:"local" required:"false" doc:"Its models cost nothing"`
	Concurrency       int    `json:"concurrency" required:"false" minimum:"0" doc:"The most calls in flight; 0 for no limit, but for one at a time to Ollama"`
	RequestsPerMinute int    `json:"requests_per_minute" required:"false" minimum:"0" doc:"0 for no limit"`

	KeySource   KeySource `json:"key_source" required:"false" readOnly:"true" enum:"environment,keyring,memory,none" doc:"Where the key comes from; memory lasts until Turnout closes"`
	KeyVariable string    `json:"key_variable" required:"false" readOnly:"true" doc:"The environment variable that can hold the key for this address"`
	NeedsKey    bool      `json:"needs_key" required:"false" readOnly:"true" doc:"It cannot be used until it has a key"`
	Preset      bool      `json:"preset" required:"false" readOnly:"true" doc:"It always exists; deleting it restores its defaults"`
	Saved       bool      `json:"saved" required:"false" readOnly:"true" doc:"The user has saved it"`
	Notice      string    `json:"notice,omitempty" readOnly:"true" doc:"What the user should know of its key or address"`
}

// record is what the settings keep of a connection.
type record struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// BaseURL is empty where a preset follows the environment.
	BaseURL           string `json:"base_url,omitempty"`
	Concurrency       int    `json:"concurrency,omitempty"`
	RequestsPerMinute int    `json:"requests_per_minute,omitempty"`
	// LocalAt is the address that was marked as local, and KeyringAt the one
	// whose key is in the keyring. Neither holds for any other address.
	LocalAt   string `json:"local_at,omitempty"`
	KeyringAt string `json:"keyring_at,omitempty"`
}

var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,39}$`) })

// newRecord checks what the user entered, and returns it with the address that it resolves to.
func newRecord(c Connection) (saved record, address string, err error) {
	saved = record{Name: c.Name, Kind: c.Kind, Concurrency: c.Concurrency, RequestsPerMinute: c.RequestsPerMinute}
	preset, isPreset := presetNamed(c.Name)
	// Ollama's kind covers any compatible server, so its preset may be saved as one.
	if isPreset && c.Kind == "" || preset.kind == Ollama && c.Kind == OpenAI {
		saved.Kind = preset.kind
	}
	switch {
	case !validName().MatchString(c.Name) || c.Name == model.Builtin:
		err = fault.New(fault.Invalid,
			"a connection's name is up to 40 lower-case letters, digits, dots, dashes and underscores, and is not %q",
			model.Builtin)
	case isPreset && saved.Kind != preset.kind:
		err = fault.New(fault.Invalid, "the connection %s is always of kind %s; choose another name for this server",
			c.Name, preset.kind)
	case saved.Kind != Gemini && saved.Kind != OpenAI && saved.Kind != Ollama:
		err = fault.New(fault.Invalid,
			"the kind of connection %s must be gemini, ollama, or openai for any compatible server", c.Name)
	case c.Concurrency < 0 || c.RequestsPerMinute < 0:
		err = fault.New(fault.Invalid, "the limits of connection %s cannot be negative; 0 is no limit", c.Name)
	case c.BaseURL != "" || !isPreset:
		saved.BaseURL, err = cleanAddress(saved.Kind, c.BaseURL, "the address of connection "+c.Name)
	}
	if err != nil {
		return record{}, "", err
	}

	if usual, _ := preset.address(); isPreset && saved.BaseURL == usual {
		saved.BaseURL = ""
	}
	address, err = saved.address()
	if c.Local {
		saved.LocalAt = address
	}
	return saved, address, err
}

func (r record) address() (string, error) {
	if preset, ok := presetNamed(r.Name); ok && r.BaseURL == "" {
		return preset.address()
	}
	return r.BaseURL, nil
}

func (r record) local(address string) bool {
	return r.Name == ollamaName || address != "" && r.LocalAt == address
}
