package connection

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"turnout/backend/model"
	"turnout/backend/model/anthropic"
	"turnout/backend/model/gemini"
	"turnout/backend/model/ollama"
	"turnout/backend/model/openai"
)

// Kind is the protocol that a server speaks. Each row of providers declares one.
type Kind string

// These kinds are named because other code refers to them. A new kind needs no constant.
const (
	Gemini Kind = "gemini"
	OpenAI Kind = "openai"
	Ollama Kind = "ollama"
)

// provider describes one kind of server. Each kind also has a preset:
// a connection of the same name, which exists without being saved.
type provider struct {
	kind  Kind
	title string
	// open returns a client without contacting the server. The key is empty if there is none.
	open func(ctx context.Context, address, key string) (model.Provider, error)

	// The preset's address is the value of addressVariable, or else defaultAddress. Its key is in keyVariable.
	// If there is a keyVariable, the server at defaultAddress is taken to need a key.
	defaultAddress, addressVariable, keyVariable string

	// The fields below are optional.

	// company runs the server at defaultAddress, and at any host that matches otherHosts. See CompanyAt.
	company    string
	otherHosts *regexp.Regexp
	// alwaysNeedsKey is true if a server at any address needs a key.
	alwaysNeedsKey bool
	// local is true if the preset's models cost nothing.
	local bool
	// normalizePath gives one spelling to the paths that mean the same server.
	normalizePath func(path string) string
	// defaultPort, if set, allows an address to be a bare host.
	defaultPort string
	// fallback is another protocol that this client can speak. If the preset was saved with that kind, it is read as
	// having its own kind.
	fallback Kind
}

// providers is the one table of the kinds of server that Turnout can talk to.
var providers = []provider{
	{
		kind: Gemini, title: "Gemini", open: gemini.Open,
		company: "Google", otherHosts: regexp.MustCompile(`\.googleapis\.com$`),
		defaultAddress: gemini.BaseURL, addressVariable: "GOOGLE_GEMINI_BASE_URL", keyVariable: "GEMINI_API_KEY",
		alwaysNeedsKey: true,
		normalizePath:  func(path string) string { return strings.TrimSuffix(path, "/v1beta") },
	},
	{
		kind: OpenAI, title: "OpenAI", open: openai.Open, company: "OpenAI",
		defaultAddress: openai.BaseURL, addressVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY",
	},
	{
		kind: "anthropic", title: "Anthropic", open: anthropic.Open, company: "Anthropic",
		defaultAddress: anthropic.BaseURL, addressVariable: "ANTHROPIC_BASE_URL", keyVariable: "ANTHROPIC_API_KEY",
		normalizePath: func(path string) string { return strings.TrimSuffix(path, "/v1") + "/v1" },
	},
	{
		kind: Ollama, title: "Ollama", open: ollama.Open,
		defaultAddress: "http://127.0.0.1:11434/v1", addressVariable: "OLLAMA_HOST",
		local: true, defaultPort: "11434", fallback: OpenAI,
		normalizePath: func(path string) string { return strings.TrimSuffix(path, "/v1") + "/v1" },
	},
}

func providerOf(kind Kind) (provider, bool) {
	i := slices.IndexFunc(providers, func(p provider) bool { return p.kind == kind })
	if i < 0 {
		return provider{}, false
	}
	return providers[i], true
}

// kindNames lists the kinds, which are also the names of their presets.
func kindNames() []string {
	names := make([]string, len(providers))
	for i, p := range providers {
		names[i] = string(p.kind)
	}
	return names
}

// ModelForms lists the forms of a model's name, for help texts and errors. Its arguments are the placeholders to show.
func ModelForms(connection, id string) string {
	forms := []string{model.Builtin}
	for _, name := range kindNames() {
		forms = append(forms, name+"/"+id)
	}
	return strings.Join(forms, ", ") + " or " + connection + "/" + id
}

// Schema lists the kinds in the OpenAPI document.
func (Kind) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, name := range kindNames() {
		schema.Enum = append(schema.Enum, name)
	}
	return schema
}
