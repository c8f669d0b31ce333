package connection

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"turnout/backend/fault"
)

// cleanAddress validates a connection's address and normalises its spelling, because keys are bound to the exact text.
// Its errors call the address by the name in what. They never quote it, as it may contain a secret.
func (p provider) cleanAddress(name, address, what string) (string, error) {
	address = strings.TrimSpace(address)
	bareHost := p.defaultPort != "" && !strings.Contains(address, "://")
	if bareHost {
		address = "http://" + address
	}
	parsed, err := url.Parse(address)
	if err == nil && bareHost {
		// A variable such as OLLAMA_HOST also tells the server where to listen, so its host may be empty or 0.0.0.0.
		host := parsed.Hostname()
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "127.0.0.1"
		}
		parsed.Host = net.JoinHostPort(host, cmp.Or(parsed.Port(), p.defaultPort))
	}
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "":
		return "", fault.New(fault.Invalid,
			"%s must be a URL that starts with http:// or https://, such as http://localhost:8080/v1", what)
	case parsed.User != nil || parsed.Fragment != "" ||
		parsed.RawQuery != "" && (p.kind != OpenAI || !apiVersion.MatchString(parsed.RawQuery)):
		return "", fault.New(fault.Invalid,
			"%s must hold no user name, password or query (but for Azure's api-version), since addresses are stored "+
				"and shown; give the key as the connection's key", what)
	}

	path := strings.TrimSuffix(strings.TrimRight(parsed.EscapedPath(), "/"), "/chat/completions")
	if p.normalizePath != nil {
		path = p.normalizePath(path)
	}
	server := parsed.Scheme + "://" + strings.ToLower(parsed.Host)
	switch {
	case p.kind == OpenAI && isAzure(name, server) && namesOnlyResource(path):
		return server + "/openai/v1", nil // which takes no dated api-version
	case parsed.RawQuery != "":
		return server + path + "?" + parsed.RawQuery, nil
	}
	return server + path, nil
}

// serverOf returns the scheme, host and port of a clean address, without a port that is its scheme's default.
func serverOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(parsed.Host, defaultPort)
}

// keyVariable returns the environment variable whose key may be sent to an address. A preset's variable is used
// only for the preset's own address. Every other variable is named after the server, so that editing a connection's
// address never sends an existing key to a new server.
func keyVariable(saved record, address string) string {
	ofServer := serverVariable(address)
	preset, _ := presetNamed(saved.Name)
	if preset.keyVariable == "" || !preset.isAt(address) {
		return ofServer
	}
	// A connection that was saved before its name was a preset's keeps the key that it had.
	hasOwnKey := isSet(ofServer) || saved.BaseURL != "" && saved.KeyringAt == address
	if hasOwnKey && !isReserved(saved.Name) {
		return ofServer
	}
	return preset.keyVariable
}

func serverVariable(address string) string {
	if address == openRouter {
		return "OPENROUTER_API_KEY"
	}
	address, _, _ = strings.Cut(address, "?")
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	if scheme == "http" {
		host = "http." + host
	}
	return "TURNOUT_KEY_" +
		strings.ToUpper(strings.NewReplacer("-", "__", ".", "_", ":", "_", "[", "", "]", "").Replace(host))
}

func isSet(variable string) bool { return strings.TrimSpace(os.Getenv(variable)) != "" }

// requiresKey reports whether a server is known to answer nothing without a key.
func requiresKey(kind Kind, address string) bool {
	provider, _ := providerOf(kind)
	return provider.alwaysNeedsKey || hasAzureHost(address) || slices.ContainsFunc(presets, func(p preset) bool {
		return p.defaultAddress == address && p.keyVariable != "" && !p.local
	})
}
