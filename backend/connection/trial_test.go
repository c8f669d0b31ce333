package connection_test

import (
	"strings"
	"testing"
	"time"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

func TestATrialFindsTheFormAndPaysForOneReply(t *testing.T) {
	registry, _ := fresh(t)
	server := smallServer(t)
	save(t, registry, lab(server), "")
	trial, err := registry.Try(t.Context(), "lab/m")
	if err != nil || trial.Failure != "" || trial.Served != "m" || trial.Form.MaxTokens != 4096 || !trial.FollowsSchema ||
		*trial.Thinks || trial.Usage.CostUSD != nil || server.Delivered().Replies != 1 {
		t.Fatalf("%+v, %v", trial, err)
	}
	search := len(server.Requests())
	if err := registry.SetPrice(t.Context(), "lab/m", &model.Price{Rates: model.Rates{Input: 1e6}}); err != nil {
		t.Fatal(err)
	}
	if trial, _ = registry.Try(t.Context(), "lab/m"); *trial.Usage.CostUSD != float64(*trial.Usage.Input) ||
		len(server.Requests()) != search+1 {
		t.Errorf("%+v, after %d requests", trial.Usage, len(server.Requests())-search)
	}
}

func TestATrialSeesThinkingHoweverItIsCounted(t *testing.T) {
	const reply = `{"choices":[{"finish_reason":"stop","message":{"content":"Paris"}}]`
	for usage, want := range map[string]*bool{
		`,"usage":{"prompt_tokens":9,"completion_tokens":4,"completion_tokens_details":{"reasoning_tokens":2}}}`: new(true),
		`,"usage":{"prompt_tokens":9,"completion_tokens":200}}`:                                                  new(true),
		`,"usage":{"prompt_tokens":9,"completion_tokens":2}}`:                                                    new(false),
		`}`: nil,
	} {
		registry, _ := fresh(t)
		save(t, registry, lab(modeltest.New(t, func(modeltest.Request) modeltest.Response {
			return modeltest.Response{Body: reply + usage}
		})), "")
		trial, err := registry.Try(t.Context(), "lab/m")
		if err != nil || trial.FollowsSchema || (trial.Thinks == nil) != (want == nil) || want != nil && *trial.Thinks != *want {
			t.Errorf("%s: %+v, %v", usage, trial, err)
		}
	}
}

func TestAFailedTrialGivesARemedyAndIsNotRepeated(t *testing.T) {
	for remedy, response := range map[string]modeltest.Response{
		"TURNOUT_KEY_HTTP_127":    {Status: 401, Text: savedKey},
		"Add credit":              {Status: 402},
		"spelling":                {Status: 404},
		"Try again later":         {Status: 503},
		"no reply came within 1s": {Delay: time.Hour},
	} {
		registry, _ := fresh(t)
		server := modeltest.New(t, func(modeltest.Request) modeltest.Response { return response })
		save(t, registry, connection.Connection{Name: "lab", Kind: "openai", BaseURL: server.URL, TimeoutSeconds: 1}, savedKey)
		trial, err := registry.Try(t.Context(), "lab/m")
		mayBeBilled := response.Delay > 0
		if err != nil || !strings.Contains(trial.Failure, remedy) || strings.Contains(trial.Failure, savedKey) ||
			len(server.Requests()) != 1 || (trial.Usage.CostUSD == nil) != mayBeBilled {
			t.Errorf("%s: %+v, %v, after %d requests", remedy, trial, err, len(server.Requests()))
		}
	}
}

func TestATrialNeedsAModelOnAConnection(t *testing.T) {
	registry, _ := fresh(t)
	for _, name := range []string{"", "builtin", "groq", "lab/m"} {
		if _, err := registry.Try(t.Context(), name); fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%q: %v", name, err)
		}
	}
}
