package model_test

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"turnout/backend/model"
)

func TestACallIsPricedByTheVersionThatServedIt(t *testing.T) {
	const unknown = -1
	for _, c := range []struct {
		name, asked, served string
		tokens              model.Tokens
		writes              int64
		perMillion          float64
	}{
		{
			"thinking is output", "gemini/gemini-3.5-flash-lite", "gemini-3.5-flash-lite", counted(1000, 100, 50, 400), 0,
			600*0.3 + 400*0.03 + 150*2.5,
		},
		{"a rerouted name", "gemini/gemini-3.5-flash", "gemini-3.6-flash", counted(1000, 100, 0, 0), 0, 1000*1.5 + 100*7.5},
		{
			"an alias", "gemini/gemini-flash-latest", "models/gemini-3.8-flash", counted(1000, 100, 0, 0),
			0, 1000*1.5 + 100*7.5,
		},
		{"a dated version", "openai/gpt-4o", "gpt-4o-2024-08-06", counted(1000, 100, 0, 0), 0, 1000*2.5 + 100*10},
		{
			"a version with its own price", "openai/gpt-4o", "gpt-4o-2024-05-13",
			counted(1000, 100, 0, 0), 0, 1000*5 + 100*15,
		},
		{"a short date", "anthropic/claude-haiku-4-5", "claude-haiku-4-5-20251001", counted(1000, 100, 0, 0), 0, 1000*1 + 100*5},
		{"a deployment", "azure/my-deployment", "gpt-4o-2024-11-20", counted(1000, 100, 0, 0), 0, 1000*2.5 + 100*10},
		{"a renamed model", "deepseek/deepseek-v4-flash", "deepseek-flash", counted(1000, 100, 0, 0), 0, 1000*0.3 + 100*1.2},
		{"latest", "mistral/mistral-small-latest", "mistral-small-latest", counted(1000, 100, 0, 0), 0, 1000*0.15 + 100*0.6},
		{"a dated slug", "openrouter/openai/gpt-5.2", "openai/gpt-5.2-20251211", counted(1000, 100, 0, 0), 0, 1000*1.75 + 100*14},
		{
			"a slug in another order", "openrouter/anthropic/claude-haiku-4.5", "anthropic/claude-4.5-haiku-20251001",
			counted(1000, 100, 0, 0), 0, 1000*1 + 100*5,
		},
		{"a model with many hosts", "openrouter/openai/gpt-oss-120b", "", counted(1000, 100, 0, 0), 0, unknown},
		{"cache writes", luna, "", counted(1000, 100, 0, 200), 300, 500*0.1 + 200*0.01 + 300*0.125 + 100*0.5},
		{"a long input", luna, "", counted(272001, 100, 0, 0), 0, 272001*0.2 + 100*0.75},
		{
			"uncounted thinking", luna, "", model.Tokens{Input: new(int64(10)), Cached: new(int64), Total: new(int64(30))}, 0,
			10*0.1 + 20*0.5,
		},
		{"the user's price", "lab/big", "/models/big.gguf", counted(1000, 100, 0, 0), 0, 1000*1 + 100*2},
		{"an unlisted version", luna, "gpt-6-luna-fast", counted(1000, 100, 0, 0), 0, unknown},
		{"another connection", "proxy/gpt-6-luna", "gpt-6-luna", counted(1000, 100, 0, 0), 0, unknown},
		{"no cached rate", "openai/gpt-4o-2024-05-13", "", counted(1000, 100, 0, 1), 0, unknown},
		{"no usage", luna, "", model.Tokens{}, 0, unknown},
	} {
		caller := callerOn(always(&model.Reply{Text: "yes", Served: c.served, Tokens: c.tokens, CacheWrites: c.writes},
			nil), model.Limits{})
		caller.Prices.Models["lab/big"] = model.Price{Rates: model.Rates{Input: 1, Output: 2}, Own: true}
		request := ask("hi")
		request.Model = c.asked
		call, _ := caller.Call(t.Context(), "step", request, 0)
		if c.perMillion != unknown {
			wantUSD(t, c.name, call.Usage.CostUSD, c.perMillion/1e6)
		} else if call.Usage.CostUSD != nil {
			t.Errorf("%s costs %g, want unknown", c.name, *call.Usage.CostUSD)
		}
	}
}

func TestAPriceHoldsFromItsDate(t *testing.T) {
	wantUSD(t, "before", model.ListPrices("2026-12-31").Estimate("gemini/gemini-3.8-flash", 1e5, 0), 0.075)
	wantUSD(t, "after", model.ListPrices("2027-01-01").Estimate("gemini/gemini-3.8-flash", 1e5, 0), 0.15)
	wantUSD(t, "local", model.ListPrices(today).Estimate("ollama/qwen3", 1e5, 1e5), 0)
}

func TestPricesSurviveBeingPinned(t *testing.T) {
	prices := model.ListPrices(today)
	encoded, _ := json.Marshal(prices)
	var pinned model.Prices
	if err := json.Unmarshal(encoded, &pinned); err != nil || !reflect.DeepEqual(pinned, prices) {
		t.Fatalf("%v: %s", err, encoded)
	}
	if pinned.ContextTokens("openai/gpt-4o-2024-08-06") != 128000 || pinned.ContextTokens("ollama/qwen3") != 0 {
		t.Error("a context window is wrong")
	}
	for name, price := range pinned.Models {
		if price.Input <= 0 || price.Output < price.Input || (price.LongAbove > 0) != (price.Long != nil) {
			t.Errorf("%s: %+v", name, price)
		}
	}
}

func TestEveryAliasLeadsToAPriceAndEveryVendorHasHosts(t *testing.T) {
	file, err := os.ReadFile("prices.json")
	var list struct {
		SameAs map[string]string `json:"same_as"`
	}
	if err := errors.Join(err, json.Unmarshal(file, &list)); err != nil || len(list.SameAs) == 0 {
		t.Fatal(err)
	}
	prices := model.ListPrices(today)
	for alias := range list.SameAs {
		if _, known := prices.Of(alias); !known && !strings.HasSuffix(alias, "/") {
			t.Errorf("%s has no price", alias)
		}
	}
	for name := range prices.Models {
		connection, _ := model.SplitName(name)
		if model.ListPricesHold(connection, "https://lab.test") != (connection == "gemini" || connection == "openai") {
			t.Errorf("the price of %s holds at the wrong addresses", name)
		}
	}
}
