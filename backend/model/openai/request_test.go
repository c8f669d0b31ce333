package openai

import (
	"regexp"
	"strings"
	"testing"

	"turnout/backend/model"
	"turnout/backend/model/modeltest"
)

const azure = "https://lab.openai.azure.com/openai/v1"

func TestOpenAIsModelsAreSentAFormThatTheyTake(t *testing.T) {
	responses := model.Form{Responses: true}
	for _, c := range []struct {
		id, thinking       string
		tools, temperature bool
		want               model.Form
		sent               string
	}{
		{"gpt-4o-mini", "", true, true, model.Form{MaxTokens: 8192}, `"temperature":0`},
		{"gpt-35-turbo", "", false, false, model.Form{MaxTokens: 8192}, `tokens":8192`},
		{"o3", "", true, true, model.Form{NoTemperature: true}, "!temperature"},
		{"gpt-5", "", true, true, model.Form{NoTemperature: true}, "!reasoning"},
		{"gpt-5.2", "high", true, true, model.Form{NoTemperature: true}, `"reasoning_effort":"high"`},
		{"gpt-5.4-mini", "", true, true, model.Form{}, `"temperature":0`},
		{"gpt-5.4-mini", "Low", true, false, responses, `"reasoning":{"effort":"low"}`},
		{"gpt-5.4-pro", "", false, false, responses, `"store":false`},
		{"gpt-5.5", "", true, false, model.Form{}, "!reasoning"},
		{"gpt-5.5", "high", true, false, responses, "!prompt_cache"},
		{"gpt-5.6", "", true, false, responses, `!"reasoning":`},
		{"gpt-5.6", "", false, false, model.Form{}, "!reasoning"},
		{"gpt-5.6", "none", true, true, model.Form{}, `"temperature":0`},
		{"gpt-5.6", "max", false, false, responses, `"effort":"max"`},
		{"gpt-6-luna", "", true, true, model.Form{}, `"reasoning_effort":"none"`},
		{"gpt-6.1-terra", "", true, true, responses, `"temperature":0`},
		{"gpt-6.3-astra", "", true, true, model.Form{Responses: true, NoTemperature: true}, "!none"},
		{"gpt-7", "", false, true, model.Form{NoTemperature: true}, `"max_completion_tokens":32000`},
		{"gpt-oss-20b", "high", true, true, model.Form{}, `"temperature":0`},
	} {
		for _, address := range []string{BaseURL, azure} {
			b, request := newTestbed(t, "/v1", nil).as(address), ask(c.id)
			request.Thinking = c.thinking
			if c.tools {
				request = withTools(request)
			}
			if c.temperature {
				request.Temperature = new(0.0)
			}
			if got := b.call(request).Form; got != c.want || b.Requests()[0].Responses != c.want.Responses {
				t.Errorf("%+v at %s has the form %+v", c, address, got)
			}
			b.wantSent(c.sent)
		}
	}
}

func TestACapThatTheAgentSetIsKept(t *testing.T) {
	b, request := newTestbed(t, "/v1", nil).as(BaseURL), ask("gpt-4.1")
	request.MaxTokens = 20_000
	b.call(request)
	b.wantSent(`"max_completion_tokens":20000`)
}

func TestOnlyServersThatNeedACacheMarkGetOne(t *testing.T) {
	const (
		openRouter = "https://openrouter.ai/api/v1"
		breakpoint = `"content":[{"type":"text","text":"Be brief.","prompt_cache_breakpoint":{"mode":"explicit"}}]`
		control    = `"content":[{"type":"text","text":"Be brief.","cache_control":{"type":"ephemeral"}}]`
	)
	for _, c := range []struct{ address, id, mark string }{
		{BaseURL, "gpt-5.6", breakpoint},
		{BaseURL, "gpt-6.2-sol", `"prompt_cache_options":{"mode":"explicit"}`},
		{BaseURL, "gpt-6-pro", `"text":"Be brief.","prompt_cache_breakpoint":{"mode":"explicit"}`},
		{openRouter, "openai/gpt-6-luna", breakpoint},
		{openRouter, "anthropic/claude-haiku-5-5", control},
		{"https://api.mistral.ai/v1", "mistral-small-latest", `"prompt_cache_key":"`},
		{BaseURL, "gpt-5.5", "!cache"},
		{openRouter, "google/gemini-3.8-flash", "!cache"},
		{"https://notopenrouter.ai/v1", "anthropic/claude-haiku-5-5", "!cache"},
		{"http://localhost/v1", "mistral-small-latest", "!cache"},
	} {
		b := newTestbed(t, "/v1", nil).as(c.address)
		b.call(ask(c.id))
		b.wantSent(c.mark)
		if c.mark != "!cache" {
			refused := refusal(400, `{"error":{"message":"prompt_cache_options is not supported on this model"}}`)
			b = newTestbed(t, "/v1", refusing(refused, has("cache"))).as(c.address)
			if call := b.call(ask(c.id)); !call.Form.NoCacheMarks {
				t.Errorf("%+v has the form %+v", c, call.Form)
			}
		}
	}
}

func TestTheKeyGoesInAzuresHeaderOnlyForAzure(t *testing.T) {
	for text, want := range map[string]bool{
		azure: true, "https://Lab.services.ai.azure.com/models": true, "https://gateway.test/llm?api-version=1": true,
		"https://gateway.test/openai/deployments/a": true, BaseURL: false, "https://openai.azure.com.test/v1": false,
	} {
		if got := parseAddress(text); got.takesAzureKey() != want {
			t.Errorf("%s gave %+v", text, got)
		}
	}
}

func TestAToolTurnSuitsMistral(t *testing.T) {
	calls := []model.ToolCall{{Name: "tax", Arguments: "{oops"}, {ID: "abcdefghi", Name: "tax"}, {ID: "abcdefghi", Name: "tax"}}
	b, request := toolTurn(t, modeltest.Response{ToolCalls: calls}, always(modeltest.Response{}))
	ids := map[string]bool{}
	for _, match := range regexp.MustCompile(`"tool_call_id":"([a-zA-Z0-9]{9})"`).FindAllStringSubmatch(b.last(), -1) {
		ids[match[1]] = true
	}
	if len(ids) != len(calls) {
		t.Errorf("sent %s", b.last())
	}

	request.Messages = append(request.Messages, model.Message{Role: model.FromUser, Parts: []string{"Answer now."}})
	b.call(request)
	b.wantSent(`{"role":"tool","content":"42\n\nAnswer now."`, "!oops")
	b.as(BaseURL).call(request)
	b.wantSent(`{"role":"user","content":"Answer now."}`)
}

func TestOnlyWhatAServerSentGoesBack(t *testing.T) {
	for _, field := range []string{
		`"reasoning":"Hm é."`, `"reasoning_content":""`, `"reasoning_details":[{"data":"x","index":0,"type":"reasoning.encrypted"}]`,
		`"extra_content":{"google":{"thought":true}}`, `"content":"<think>Hm.</think>"`,
		`"content":[{"thinking":[{"text":"Hm.","type":"text"}],"type":"thinking"}]`,
	} {
		b, _ := toolTurn(t, saying(field+`,"annotations":[],"thinking":null,`+taxCall), always(modeltest.Response{}))
		b.wantSent(field, "!annotations", "!null")
		rest := strings.Replace(b.last(), field, "", 1)
		if strings.Contains(rest, "reasoning") || strings.Contains(rest, "extra") {
			t.Errorf("sent %s", b.last())
		}
	}
}

func TestAServerThatRefusesItsOwnFieldStillWorks(t *testing.T) {
	first := saying(`"reasoning":"Hm.",` + taxCall)
	for message, requests := range map[string]int{"messages.2: property 'reasoning' is unsupported": 4, "Bad request": 5} {
		b, request := toolTurn(t, first, refusing(modeltest.Response{Status: 400, Text: message}, has(`"reasoning"`)))
		if call := b.call(request); call.Form != (model.Form{}) {
			t.Errorf("%+v", call.Form)
		}
		b.wantRequests(requests)
	}
}

func TestAFieldThatIsNeededStaysWhileTheLadderMendsSomethingElse(t *testing.T) {
	b, _ := toolTurn(t, saying(`"reasoning_content":"Hm.",`+taxCall), func(request modeltest.Request) modeltest.Response {
		switch {
		case !has("reasoning_content")(request):
			return modeltest.Response{Status: 400, Text: "reasoning_content is missing"}
		case request.MaxTokens > 20_000:
			return modeltest.Response{Status: 400, Text: "max_tokens is too large"}
		}
		return modeltest.Response{}
	})
	b.wantSent("reasoning_content", `"max_tokens":16384`)
}
