package workload

import (
	"encoding/json"
	"net/http"
)

// Client keeps a connection for each call in flight, where Go's default keeps two.
func Client() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}
}

// Parse decodes a reply, as any program that used it would.
func Parse(reply string) error {
	var value any
	return json.Unmarshal([]byte(reply), &value)
}
