package connection

import (
	"net/url"
	"regexp"
	"strings"
)

const azure = "azure"

var (
	azureHost = regexp.MustCompile(`\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$`)
	// apiVersion matches the one query that an address may have. Its value is too short to be a key.
	apiVersion = regexp.MustCompile(`^api-version=[0-9A-Za-z.-]{1,24}$`)
)

func hasAzureHost(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && azureHost.MatchString(parsed.Hostname())
}

// isAzure reports whether a connection is to an Azure resource. One behind a gateway is known only by its name.
func isAzure(name, address string) bool {
	return name == azure || hasAzureHost(address)
}

// isDeployment reports whether an address is that of a single Azure deployment.
func isDeployment(address string) bool { return strings.Contains(address, "/openai/deployments/") }

// mayHaveNoList reports whether an address is Azure's, where a 404 for the list of models is no sign of a mistake.
func mayHaveNoList(name, address string) bool {
	return isDeployment(address) || isAzure(name, address) && strings.HasSuffix(address, "/openai/v1")
}

// namesOnlyResource reports whether a path is one that Azure's portal shows for a whole resource.
func namesOnlyResource(path string) bool {
	return path == "" || path == "/openai" || path == "/openai/responses" || path == "/openai/v1/responses"
}
