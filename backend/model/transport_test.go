package model_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestAnEchoedKeyIsNeverPassedOn(t *testing.T) {
	key := modeltest.Key
	onAll(t, func(t *testing.T, protocol string) {
		for _, response := range []modeltest.Response{
			{Text: "your key is " + key, Served: key},
			{ToolCalls: []model.ToolCall{{ID: key, Name: key, Arguments: `{"key":"` + key + `"}`}}},
			{Status: 401, Text: "Incorrect key: " + key[:12] + "****" + key[len(key)-4:]},
			{Status: 500, Body: "<html>Authorization: Bearer " + key + "</html>"},
			{Status: 400, Body: strings.Repeat("x ", 270) + key},
			{Body: `{"garbled": "` + key},
			{Status: 307, Header: http.Header{"Location": {"/?key=" + key}}},
		} {
			provider, _ := answering(t, protocol, response)
			reply, err := provider.Generate(t.Context(), ask("hi"))
			encoded, _ := json.Marshal(reply)
			if seen := fmt.Sprint(string(encoded), err); strings.Contains(seen, key[:10]) ||
				!strings.Contains(seen, "[key]") {
				t.Errorf("%+v gave %s", response, seen)
			}
		}
	})
}

func TestASilentServerTimesOut(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		provider, _ := answering(t, protocol, modeltest.Response{Delay: time.Hour})
		caller := callerOn(provider, model.Limits{})
		caller.Retry.Attempts = 1
		if _, err := caller.Call(t.Context(), "step", ask("hi"), 20*time.Millisecond); classOf(err) != model.TimedOut {
			t.Error(err)
		}
	})
}

func TestNoRedirectIsFollowed(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		var reached atomic.Bool
		elsewhere := serving(t, func(http.ResponseWriter, *http.Request) { reached.Store(true) })
		provider := connect(t, protocol,
			serving(t, http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP))
		_, err := provider.Generate(t.Context(), ask("hi"))
		_, listErr := provider.Models(t.Context())
		if reached.Load() || classOf(err) != model.Unreachable || classOf(listErr) != model.Unreachable {
			t.Errorf("reached: %t; %v; %v", reached.Load(), err, listErr)
		}
	})
}

func TestAnEndlessReplyIsRefused(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		chunk := []byte(strings.Repeat(" ", 1<<16))
		url := serving(t, func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(chunk)
			}
		})
		if _, err := connect(t, protocol, url).Generate(t.Context(), ask("hi")); classOf(err) != model.TooLarge {
			t.Error(err)
		}
	})
}

func TestAServerThatIsGoneOrUntrustedIsUnreachable(t *testing.T) {
	onAll(t, func(t *testing.T, protocol string) {
		gone, untrusted := httptest.NewServer(nil), httptest.NewTLSServer(nil)
		defer untrusted.Close()
		gone.Close()
		for _, url := range []string{gone.URL, untrusted.URL} {
			if _, err := connect(t, protocol, url).Generate(t.Context(), ask("hi")); classOf(err) != model.Unreachable ||
				!strings.Contains(err.Error(), url) {
				t.Error(err)
			}
		}
	})
}
