package connection

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/model/gemini"
	"turnout/backend/model/openai"
)

const (
	ollamaName = "ollama"
	openRouter = "https://openrouter.ai/api/v1"
)

// preset is a connection that exists without being saved.
type preset struct {
	name                         string
	kind                         Kind
	usual                        string
	addressVariable, keyVariable string
}

var presets = []preset{
	{"gemini", Gemini, gemini.BaseURL, "GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY"},
	{"openai", OpenAI, openai.BaseURL, "OPENAI_BASE_URL", "OPENAI_API_KEY"},
	{ollamaName, Ollama, "http://127.0.0.1:11434/v1", "OLLAMA_HOST", ""},
}

func presetNamed(name string) (preset, bool) {
	if i := slices.IndexFunc(presets, func(p preset) bool { return p.name == name }); i >= 0 {
		return presets[i], true
	}
	return preset{}, false
}

// address is the environment's address for the preset, or else the usual one.
func (p preset) address() (string, error) {
	return cleanAddress(p.kind, cmp.Or(os.Getenv(p.addressVariable), p.usual), p.addressVariable)
}

// cleanAddress gives an address its one spelling, since keys are bound to it.
// Its errors never repeat the address, which may hold a secret.
func cleanAddress(kind Kind, address, what string) (string, error) {
	address = strings.TrimSpace(address)
	bareHost := kind == Ollama && !strings.Contains(address, "://")
	if bareHost {
		address = "http://" + address
	}
	parsed, err := url.Parse(address)
	if err == nil && bareHost {
		// OLLAMA_HOST is also where the server listens, so it may name no host, or all.
		host := parsed.Hostname()
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "127.0.0.1"
		}
		parsed.Host = net.JoinHostPort(host, cmp.Or(parsed.Port(), "11434"))
	}
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "":
		return "", fault.New(fault.Invalid,
			"%s must be a URL that starts with http:// or https://, such as http://localhost:8080/v1", what)
	case parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "":
		return "", fault.New(fault.Invalid,
			"%s must hold no user name, password or query, since addresses are stored and shown; give the key as the "+
				"connection's key", what)
	}

	path := strings.TrimSuffix(strings.TrimRight(parsed.EscapedPath(), "/"), "/chat/completions")
	if kind == Gemini {
		path = strings.TrimSuffix(path, "/v1beta")
	}
	if kind == Ollama {
		path = strings.TrimSuffix(path, "/v1") + "/v1"
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host) + path, nil
}

// keyVariable names the environment variable whose key may go to an address.
// A preset's variable belongs to the environment's address alone. Any other
// is named after the server, so that editing an address redirects no key.
func keyVariable(name, address string) string {
	if preset, ok := presetNamed(name); ok && preset.keyVariable != "" {
		if own, _ := preset.address(); own == address {
			return preset.keyVariable
		}
	}
	if address == openRouter {
		return "OPENROUTER_API_KEY"
	}
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	if scheme == "http" {
		host = "http." + host
	}
	return "TURNOUT_KEY_" +
		strings.ToUpper(strings.NewReplacer("-", "__", ".", "_", ":", "_", "[", "", "]", "").Replace(host))
}

// requiresKey reports whether a server is known to answer nothing without a key.
func requiresKey(kind Kind, address string) bool {
	return kind == Gemini || address == openai.BaseURL || address == openRouter
}
