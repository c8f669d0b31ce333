package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/tiktoken-go/tokenizer"
)

// These are OpenAI's prices for billedModel, in dollars for a million tokens. They are written here, and not taken
// from Turnout, so that the server's bill checks Turnout's.
const (
	billedModel                                  = "gpt-6-luna"
	inputRate, cachedRate, writeRate, outputRate = 0.10, 0.01, 0.125, 0.50
	flexShare                                    = 0.5
	shortestCachedPrefix                         = 1024 // tokens, with the schema
)

// bill is what the server has charged.
type bill struct {
	calls, input, cached, written, output int
	usd                                   float64
	uncachedUSD                           float64 // if there were no cache, and no fee for writing to it
}

// biller answers with recorded replies, and bills by OpenAI's rules for GPT-5.6 and later. Its client must work on one
// persona at a time, because not every agent is shown the persona.
type biller struct {
	codec    tokenizer.Codec
	personas []writtenPersona
	replies  []writtenReply

	mu          sync.Mutex
	persona     string
	hadBaseline bool            // the persona's latest plan
	cache       map[string]bool // by prefix
	bill
}

// chatRequest is the part of a request that decides its price.
type chatRequest struct {
	Messages []struct{ Content content }
	Format   struct {
		Schema struct{ Schema json.RawMessage } `json:"json_schema"`
	} `json:"response_format"`
	Tier  string                `json:"service_tier"`
	Cache struct{ Mode string } `json:"prompt_cache_options"`
}

// content is a message's text, which may be sent as parts.
type content struct {
	text          string
	hasBreakpoint bool
}

func (c *content) UnmarshalJSON(encoded []byte) error {
	if encoded[0] != '[' {
		return json.Unmarshal(encoded, &c.text)
	}
	var parts []struct {
		Text       string
		Breakpoint *struct{} `json:"prompt_cache_breakpoint"`
	}
	err := json.Unmarshal(encoded, &parts)
	for _, part := range parts {
		c.text, c.hasBreakpoint = c.text+part.Text, part.Breakpoint != nil
	}
	return err
}

func (b *biller) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var sent chatRequest
	if err := json.NewDecoder(request.Body).Decode(&sent); err != nil || len(sent.Messages) != 2 {
		http.Error(w, "only first requests have a recorded reply, and no repairs", http.StatusBadRequest)
		return
	}
	reply := b.replyTo(roleIn(sent.Messages[0].Content.text), sent.Messages[1].Content.text)
	if reply == "" {
		http.Error(w, "there is no recorded reply", http.StatusBadRequest)
		return
	}
	call, tier := b.charge(&sent, reply), "default"
	if sent.Tier == "flex" {
		tier = sent.Tier
	}
	type object = map[string]any
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(object{ // if the client has gone, it reports that itself
		"model": billedModel, "service_tier": tier,
		"choices": []object{{"finish_reason": "stop", "message": object{"role": "assistant", "content": reply}}},
		"usage": object{
			"prompt_tokens": call.input, "completion_tokens": call.output, "total_tokens": call.input + call.output,
			"prompt_tokens_details": object{"cached_tokens": call.cached, "cache_write_tokens": call.written},
		},
	})
}

// replyTo finds the recorded reply to a request. Where a role has two, the first was written without a baseline.
func (b *biller) replyTo(role, prompt string) string {
	for _, who := range b.personas {
		if strings.Contains(prompt, strings.TrimSpace(who.Text)) {
			b.persona = who.ID
		}
	}
	isPlan := role == "goal optimizer"
	if isPlan {
		b.hadBaseline = !strings.Contains(prompt, "Not available.")
	}
	var found []json.RawMessage
	for _, reply := range b.replies {
		if reply.Persona == b.persona && reply.Role == role {
			found = append(found, reply.Reply)
		}
	}
	if found == nil {
		return ""
	}
	if b.hadBaseline {
		found = found[len(found)-1:]
	}
	var reply bytes.Buffer
	_ = json.Compact(&reply, found[0]) // it was read as JSON
	if isPlan && !b.hadBaseline && len(found) == 1 {
		// A model would write another plan. The same words would let the two pipelines share their review of it.
		return strings.Replace(reply.String(), `"summary":"`, `"summary":"In short: `, 1)
	}
	return reply.String()
}

// charge adds a call to the bill, and returns its counts. A prefix is cached only up to a breakpoint. Unless the request
// asks for explicit breakpoints alone, there is one at its end.
func (b *biller) charge(sent *chatRequest, reply string) (call bill) {
	prefix := string(sent.Format.Schema.Schema)
	call.input, call.output = countIn(b.codec, prefix), countIn(b.codec, reply)
	stored := 0
	for i, message := range sent.Messages {
		prefix += message.Content.text
		call.input += countIn(b.codec, message.Content.text)
		isBreakpoint := message.Content.hasBreakpoint || i == len(sent.Messages)-1 && sent.Cache.Mode != "explicit"
		if !isBreakpoint || call.input < shortestCachedPrefix {
			continue
		}
		if b.cache[prefix] {
			call.cached = call.input
		}
		b.cache[prefix], stored = true, call.input
	}
	call.written = stored - call.cached

	share := 1.0
	if sent.Tier == "flex" {
		share = flexShare
	}
	outputUSD := float64(call.output) * outputRate
	b.usd += share / 1e6 * (float64(call.input-stored)*inputRate + float64(call.cached)*cachedRate +
		float64(call.written)*writeRate + outputUSD)
	b.uncachedUSD += share / 1e6 * (float64(call.input)*inputRate + outputUSD)
	b.calls, b.input, b.output = b.calls+1, b.input+call.input, b.output+call.output
	b.cached, b.written = b.cached+call.cached, b.written+call.written
	return call
}
