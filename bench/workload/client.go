package workload

import (
	"encoding/json"
	"net/http"
)

// Client returns an HTTP client that keeps a connection open for each call in flight. Go's default keeps only two.
func Client() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}
}

// Parse decodes a reply, as any program that used it would.
func Parse(reply string) error {
	var value any
	return json.Unmarshal([]byte(reply), &value)
}
