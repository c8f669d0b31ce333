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

const openRouter = "https://openrouter.ai/api/v1"

// presetAddress returns the address that the environment gives the provider's preset, or else the default.
func (p provider) presetAddress() (string, error) {
	return p.cleanAddress(cmp.Or(os.Getenv(p.addressVariable), p.defaultAddress), p.addressVariable)
}

// cleanAddress validates an address and normalises its spelling, because keys are bound to the exact text.
// Its errors call the address by the name in what. They never quote it, as it may contain a secret.
func (p provider) cleanAddress(address, what string) (string, error) {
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
	case parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "":
		return "", fault.New(fault.Invalid,
			"%s must hold no user name, password or query, since addresses are stored and shown; "+
				"give the key as the connection's key", what)
	}

	path := strings.TrimSuffix(strings.TrimRight(parsed.EscapedPath(), "/"), "/chat/completions")
	if p.normalizePath != nil {
		path = p.normalizePath(path)
	}
	return parsed.Scheme + "://" + strings.ToLower(parsed.Host) + path, nil
}

// keyVariable returns the environment variable whose key may be sent to an address. A preset's variable is used
// only for the preset's own address. Every other variable is named after the server, so that editing a connection's
// address never sends an existing key to a new server.
func keyVariable(name, address string) string {
	if preset, ok := presetNamed(name); ok && preset.keyVariable != "" {
		if own, _ := preset.presetAddress(); own == address {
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
	return address == openRouter || slices.ContainsFunc(providers, func(p provider) bool {
		return p.kind == kind && p.alwaysNeedsKey || p.defaultAddress == address && p.keyVariable != ""
	})
}
