package openai

import (
	"net/url"
	"regexp"
	"strings"
)

// address is a server's address, and what it shows of the server.
type address struct {
	base  string // without the query
	query string
	host  string // in lower case, without a port
	// deployment is the name in an address that ends in /openai/deployments/NAME, as Azure's may.
	deployment string
	// official is true for OpenAI's own server, and azure for Azure's.
	official, azure bool
}

var (
	azureHost = regexp.MustCompile(
		`\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$|\.api\.cognitive\.microsoft\.com$`)
	deploymentPath = regexp.MustCompile(`/openai/deployments/([^/]+)$`)
)

func parseAddress(text string) address {
	var a address
	a.base, a.query, _ = strings.Cut(text, "?")
	a.base = strings.TrimRight(a.base, "/")
	if parsed, err := url.Parse(a.base); err == nil { // a bad address fails when a request is built
		a.host = strings.ToLower(parsed.Hostname())
	}
	if match := deploymentPath.FindStringSubmatch(a.base); match != nil {
		a.deployment = match[1]
	}
	a.official, a.azure = a.isAt("api.openai.com"), azureHost.MatchString(a.host)
	return a
}

// isAt reports whether the host is a domain, or one of its regions.
func (a *address) isAt(domain string) bool {
	region, found := strings.CutSuffix(a.host, domain)
	return found && (region == "" || strings.HasSuffix(region, "."))
}

// runsOpenAI reports whether OpenAI's own software answers, as opposed to a compatible server.
func (a *address) runsOpenAI() bool { return a.official || a.azure }

// takesAzureKey reports whether the key belongs in the api-key header. A gateway in front of Azure has a host of its own.
func (a *address) takesAzureKey() bool {
	return a.azure || strings.Contains(a.query, "api-version=") || strings.Contains(a.base, "/openai/deployments/")
}

// responsesBase returns the address under which the Responses API is. Azure has it beside its deployments, and takes
// a deployment's name as the model.
func (a *address) responsesBase() string { return deploymentPath.ReplaceAllString(a.base, "/openai") }
