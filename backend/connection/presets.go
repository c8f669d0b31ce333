package connection

import (
	"cmp"
	"net/url"
	"os"
	"regexp"
	"slices"

	"turnout/backend/fault"
)

// preset is a connection that exists without being saved. Settings adds one in a click.
type preset struct {
	name, title string
	kind        Kind
	// Its address is the value of addressVariable, or else defaultAddress. Its key is in keyVariable.
	defaultAddress, addressVariable, keyVariable string
	// local is true if its models cost nothing. Its key is then optional.
	local bool
	// company runs the server at defaultAddress, and at any host that matches otherHosts. A local preset has none.
	company    string
	otherHosts *regexp.Regexp
}

const openRouter = "https://openrouter.ai/api/v1"

// presets has one preset for each provider, and then the services that speak OpenAI's protocol.
var presets = append(providersPresets(), []preset{
	{
		name: azure, title: "Azure", kind: OpenAI, company: "Microsoft", otherHosts: azureHost,
		addressVariable: "AZURE_OPENAI_ENDPOINT", keyVariable: "AZURE_OPENAI_API_KEY",
	},
	{
		name: "openrouter", title: "OpenRouter", kind: OpenAI, company: "OpenRouter",
		defaultAddress: openRouter, keyVariable: "OPENROUTER_API_KEY",
	},
	{
		name: "groq", title: "Groq", kind: OpenAI, company: "Groq",
		defaultAddress: "https://api.groq.com/openai/v1", keyVariable: "GROQ_API_KEY",
	},
	{
		name: "deepseek", title: "DeepSeek", kind: OpenAI, company: "DeepSeek",
		defaultAddress: "https://api.deepseek.com", keyVariable: "DEEPSEEK_API_KEY",
	},
	{
		name: "together", title: "Together", kind: OpenAI, company: "Together AI",
		defaultAddress: "https://api.together.ai/v1", keyVariable: "TOGETHER_API_KEY",
	},
	{
		name: "mistral", title: "Mistral", kind: OpenAI, company: "Mistral AI",
		defaultAddress: "https://api.mistral.ai/v1", keyVariable: "MISTRAL_API_KEY",
	},
	{
		name: "lmstudio", title: "LM Studio", kind: OpenAI, local: true,
		defaultAddress: "http://localhost:1234/v1", keyVariable: "LM_API_TOKEN",
	},
	{
		name: "vllm", title: "vLLM", kind: OpenAI, local: true,
		defaultAddress: "http://localhost:8000/v1", keyVariable: "VLLM_API_KEY",
	},
}...)

func providersPresets() (all []preset) {
	for _, p := range providers {
		all = append(all, preset{
			name: string(p.kind), title: p.title, kind: p.kind, local: p.local, company: p.company, otherHosts: p.otherHosts,
			defaultAddress: p.defaultAddress, addressVariable: p.addressVariable, keyVariable: p.keyVariable,
		})
	}
	return all
}

func presetNamed(name string) (preset, bool) {
	i := slices.IndexFunc(presets, func(p preset) bool { return p.name == name })
	if i < 0 {
		return preset{}, false
	}
	return presets[i], true
}

// CompanyAt names the company that runs the servers at a host, or returns "" if no preset knows it. A study's consent
// text has this name, so changing a row's company would change that text under a study's participants.
func CompanyAt(host string) string {
	for _, p := range presets {
		usual, err := url.Parse(p.defaultAddress)
		isUsual := err == nil && host != "" && usual.Hostname() == host
		if isUsual || p.otherHosts != nil && p.otherHosts.MatchString(host) {
			return p.company
		}
	}
	return ""
}

// isReserved reports whether a name has been a preset's since the first version. Under any other preset's name, a user
// may have saved a connection of any kind and address. That connection then takes the preset's place.
func isReserved(name string) bool { return slices.Contains([]Kind{Gemini, OpenAI, Ollama}, Kind(name)) }

// address returns the address that the environment gives the preset, or else the default.
func (p preset) address() (string, error) {
	address := cmp.Or(os.Getenv(p.addressVariable), p.defaultAddress)
	if address == "" {
		return "", fault.InSettings(fault.New(fault.Invalid,
			"the connection %s has no address. Set %s, or enter it in Settings", p.name, p.addressVariable))
	}
	provider, _ := providerOf(p.kind)
	return provider.cleanAddress(p.name, address, p.addressVariable)
}

// isAt reports whether an address is the one that the preset has when nothing is saved.
func (p preset) isAt(address string) bool {
	own, err := p.address()
	return err == nil && own == address
}
