// Package connection owns the user's connections to model servers, with their addresses, limits and keys. It also
// holds the tables of providers and presets, the default model, and the prices that the user has entered.
package connection

import (
	"cmp"
	"regexp"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/model"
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
	Name              string  `json:"name" doc:"What comes before the slash in a model's name"`
	Kind              Kind    `json:"kind" required:"false" doc:"The protocol that the server speaks"`
	BaseURL           string  `json:"base_url" required:"false" doc:"The server's address; empty for a preset's usual one"`
	Local             bool    `json:"local" required:"false" doc:"Its models cost nothing"`
	Concurrency       int     `json:"concurrency" required:"false" minimum:"0" doc:"The most calls in flight. 0 means no limit, except that Ollama then gets one call at a time"`
	RequestsPerMinute int     `json:"requests_per_minute" required:"false" minimum:"0" doc:"0 for no limit"`
	TimeoutSeconds    float64 `json:"timeout_seconds" required:"false" minimum:"0" maximum:"86400" doc:"The time limit of one attempt at a call, unless its agent sets one. 0 for the default"`
	MoveKey           bool    `json:"move_key,omitempty" writeOnly:"true" doc:"Send the saved key to the new address, even if that is on another server"`

	Title       string    `json:"title" required:"false" readOnly:"true" doc:"Its name, as shown to people"`
	KindTitle   string    `json:"kind_title" required:"false" readOnly:"true" doc:"The name of its kind, as shown to people"`
	KeySource   KeySource `json:"key_source" required:"false" readOnly:"true" enum:"environment,keyring,memory,none" doc:"Where the key comes from. A key in memory is lost when Turnout closes"`
	KeyVariable string    `json:"key_variable" required:"false" readOnly:"true" doc:"The environment variable that can hold the key for this address"`
	NeedsKey    bool      `json:"needs_key" required:"false" readOnly:"true" doc:"It cannot be used until it has a key"`
	Preset      bool      `json:"preset" required:"false" readOnly:"true" doc:"It always exists; deleting it restores its defaults"`
	Saved       bool      `json:"saved" required:"false" readOnly:"true" doc:"The user has saved it"`
	Chosen      bool      `json:"chosen" required:"false" readOnly:"true" doc:"The user has set it up, in the app or in the environment. Turnout contacts no other connection unless it is asked to"`
	Deployments bool      `json:"deployments,omitempty" readOnly:"true" doc:"Its models' ids are the names of Azure deployments, which the server does not list"`
	Notice      string    `json:"notice,omitempty" readOnly:"true" doc:"What the user should know of its key or address"`

	Learnt map[string]model.Learnt `json:"learnt,omitempty" readOnly:"true" doc:"By a model's id, how its requests must be changed for the server at this address. It is kept for 7 days"`
}

// record is a connection as the settings store it.
type record struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// BaseURL is empty for a preset that takes its address from the environment, or uses the default.
	BaseURL           string  `json:"base_url,omitempty"`
	Concurrency       int     `json:"concurrency,omitempty"`
	RequestsPerMinute int     `json:"requests_per_minute,omitempty"`
	TimeoutSeconds    float64 `json:"timeout_seconds,omitempty"`
	// LocalAt is the address that was marked as local, and KeyringAt is the address whose key is in the keyring. If
	// the connection's address changes, neither applies to the new one.
	LocalAt   string `json:"local_at,omitempty"`
	KeyringAt string `json:"keyring_at,omitempty"`
	// KeySaved is when that key was saved, in Unix nanoseconds, so that other processes notice a new one.
	KeySaved int64 `json:"key_saved,omitempty"`
}

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,39}$`)

const maxTimeoutSeconds = 24 * 60 * 60

// newRecord validates what the user entered, and returns it with the address that it resolves to. earlier is what is
// saved under its name, or else the zero record.
func newRecord(c Connection, earlier record) (saved record, address string, err error) {
	saved = record{
		Name: c.Name, Kind: cmp.Or(c.Kind, earlier.Kind), KeyringAt: earlier.KeyringAt, KeySaved: earlier.KeySaved,
		Concurrency: c.Concurrency, RequestsPerMinute: c.RequestsPerMinute, TimeoutSeconds: c.TimeoutSeconds,
	}
	saved.defaultKind()
	preset, isPreset := saved.preset()
	provider, kindErr := saved.provider()
	switch {
	case !validName.MatchString(c.Name) || c.Name == model.Builtin:
		err = fault.New(fault.Invalid,
			"a connection's name is up to 40 lower-case letters, digits, dots, dashes and underscores, and is not %q",
			model.Builtin)
	case isReserved(c.Name) && !isPreset:
		err = fault.New(fault.Invalid,
			"the connection %[1]s is always of kind %[1]s; choose another name for this server", c.Name)
	case kindErr != nil:
		err = kindErr
	case c.Concurrency < 0 || c.RequestsPerMinute < 0:
		err = fault.New(fault.Invalid, "the limits of connection %s cannot be negative; 0 is no limit", c.Name)
	case c.TimeoutSeconds < 0 || c.TimeoutSeconds > maxTimeoutSeconds:
		err = fault.New(fault.Invalid,
			"the time limit of connection %s is from 0 to %d seconds; 0 is the default", c.Name, maxTimeoutSeconds)
	case c.BaseURL != "" && c.BaseURL == earlier.BaseURL && saved.Kind == earlier.Kind:
		saved.BaseURL = earlier.BaseURL // today's rules might spell it otherwise, and its key is bound to the spelling
	case c.BaseURL != "" || !isPreset:
		saved.BaseURL, err = provider.cleanAddress(c.Name, c.BaseURL, "the address of connection "+c.Name)
		// Without an address of its own, it follows the preset's. It must keep one to be paid where the preset is local.
		if isPreset && preset.isAt(saved.BaseURL) && (c.Local || !preset.local || isReserved(c.Name)) {
			saved.BaseURL = ""
		}
	}
	if err != nil {
		return record{}, "", err
	}
	address, err = saved.address()
	if c.Local {
		saved.LocalAt = address
	}
	return saved, address, err
}

// defaultKind gives a record its preset's kind, if the saved kind is empty or is the provider's fallback.
// Version 0.1.0 stored the ollama preset with the kind openai.
func (r *record) defaultKind() {
	preset, found := presetNamed(r.Name)
	provider, _ := providerOf(preset.kind)
	if found && (r.Kind == "" || isReserved(r.Name) && r.Kind == provider.fallback) {
		r.Kind = preset.kind
	}
}

// preset returns the preset that has the record's name and kind.
func (r *record) preset() (preset, bool) {
	if found, ok := presetNamed(r.Name); ok && found.kind == r.Kind {
		return found, true
	}
	return preset{}, false
}

// provider returns an error for an unknown kind, such as one that a newer version saved.
func (r *record) provider() (provider, error) {
	found, ok := providerOf(r.Kind)
	if !ok {
		return provider{}, fault.New(fault.Invalid,
			"the kind of connection %s must be one of %s; choose %s for any server that is compatible with OpenAI",
			r.Name, strings.Join(kindNames(), ", "), OpenAI)
	}
	return found, nil
}

// address returns the server's address, or an error if the connection is unusable.
func (r *record) address() (string, error) {
	if _, err := r.provider(); err != nil {
		return "", err
	}
	if r.BaseURL != "" {
		return r.BaseURL, nil
	}
	if preset, ok := r.preset(); ok {
		return preset.address()
	}
	return "", fault.InSettings(fault.New(fault.Invalid, "the connection %s has no address; enter it in Settings", r.Name))
}

// local reports whether the connection's models cost nothing at an address.
func (r *record) local(address string) bool {
	preset, _ := r.preset()
	return preset.local && (r.BaseURL == "" || isReserved(r.Name)) || address != "" && r.LocalAt == address
}
