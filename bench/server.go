package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// replies holds a scripted reply for each agent, in a file of the agent's name.
//
//go:embed replies/*.json
var replies embed.FS

// server is the fake OpenAI-compatible server. It does as little as it can, since it shares the machine.
type server struct {
	byRole  map[string][]byte
	latency atomic.Int64
	calls   atomic.Int64
}

func newServer() (*server, error) {
	s := &server{byRole: map[string][]byte{}}
	files, err := replies.ReadDir("replies")
	for _, file := range files {
		reply, err := replies.ReadFile("replies/" + file.Name())
		if err != nil {
			return nil, err
		}
		content, _ := json.Marshal(strings.TrimSpace(string(reply))) // a string always encodes
		role := strings.ReplaceAll(strings.TrimSuffix(file.Name(), ".json"), "_", " ")
		s.byRole["# Your role: "+role] = fmt.Appendf(nil,
			`{"id":"bench","object":"chat.completion","created":1,"model":"bench",`+
				`"choices":[{"index":0,"finish_reason":"stop","message":{"role":"assistant","content":%s}}],`+
				`"usage":{"prompt_tokens":1500,"completion_tokens":300,"total_tokens":1800}}`, content)
	}
	return s, err
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request bytes.Buffer
	request.Grow(int(max(r.ContentLength, 0)) + bytes.MinRead)
	if _, err := io.Copy(&request, r.Body); err != nil {
		return
	}
	time.Sleep(time.Duration(s.latency.Load()))
	for role, response := range s.byRole {
		if bytes.Contains(request.Bytes(), []byte(role)) {
			s.calls.Add(1)
			if bytes.Contains(request.Bytes(), []byte("FIRE")) { // so that a comparison has skips
				response = bytes.Replace(response, []byte(`\"kind\":\"goal_other`), []byte(`\"kind\":\"goal_fire`), 1)
			}
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(response) // if the contestant has disconnected, it reports that itself
			return
		}
	}
	http.Error(w, "the request is for no known agent", http.StatusBadRequest)
}
