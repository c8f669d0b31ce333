package modeltest

import (
	"net/http/httptest"
	"strings"
	"testing"
)

// Server is a Handler on loopback.
type Server struct {
	*Handler
	// URL is the base address for Gemini, Anthropic and Ollama; OpenAI's is URL + "/v1".
	URL string
}

// New starts a server that ends with the test. The hook may be nil.
func New(t testing.TB, hook Hook) *Server {
	t.Helper()
	handler := &Handler{Hook: hook}
	listener := httptest.NewServer(handler)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	return &Server{Handler: handler, URL: listener.URL}
}

// Key is the made-up API key that Env and Endpoint use.
const Key = "made-up-key-7f3a9c51d2"

// Env returns the NAME=value pairs that point the gemini, openai and ollama connections at the server.
func (s *Server) Env() []string {
	return []string{
		"OPENAI_BASE_URL=" + s.URL + "/v1", "OPENAI_API_KEY=" + Key,
		"GOOGLE_GEMINI_BASE_URL=" + s.URL, "GEMINI_API_KEY=" + Key,
		"OLLAMA_HOST=" + s.URL,
	}
}

// Setenv sets Env in this process until the test ends.
func (s *Server) Setenv(t testing.TB) {
	t.Helper()
	for _, pair := range s.Env() {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
}
