package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/tiktoken-go/tokenizer"
)

// These are the mean tokens of a sequential run in 0.1.0, on the same five personas.
const releasedInput, releasedOutput = 10_817, 2_168

// roles are the agents of the sequential pipeline, in order.
var roles = []string{"persona profiler", "heuristic strategist", "goal optimizer", "quality control"}

// writtenPersona is a persona that replies were written for.
type writtenPersona struct{ ID, Text string }

// writtenReply is a line of a file of model-written replies.
type writtenReply struct {
	Persona, Role string
	Reply         json.RawMessage
	HadBaseline   *bool `json:"had_baseline"`
}

// tokenCounts counts one agent's tokens over all personas.
type tokenCounts struct{ system, user, schema, reply int }

func (t tokenCounts) input() int { return t.system + t.user + t.schema }

// replayer answers one persona's run with its written replies, and counts the tokens both ways.
type replayer struct {
	codec   tokenizer.Codec
	replies map[string]json.RawMessage // by role; each is given once, so a repair fails the run
	byRole  map[string]*tokenCounts
}

func countIn(codec tokenizer.Codec, text string) int {
	count, _ := codec.Count(text) // any text has tokens
	return count
}

func roleIn(systemPrompt string) string {
	_, role, _ := strings.Cut(systemPrompt, "# Your role: ")
	role, _, _ = strings.Cut(role, "\n")
	return role
}

func (r *replayer) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var sent struct {
		Messages []struct{ Role, Content string }
		Format   struct {
			Schema struct{ Schema json.RawMessage } `json:"json_schema"`
		} `json:"response_format"`
	}
	if err := json.NewDecoder(request.Body).Decode(&sent); err != nil || len(sent.Messages) < 2 {
		http.Error(w, "the request has no prompt", http.StatusBadRequest)
		return
	}
	role := roleIn(sent.Messages[0].Content)
	var reply bytes.Buffer
	if json.Compact(&reply, r.replies[role]) != nil {
		http.Error(w, "there is no further reply for the "+role, http.StatusBadRequest)
		return
	}
	delete(r.replies, role)
	counted := r.byRole[role]
	counted.system += countIn(r.codec, sent.Messages[0].Content)
	for _, message := range sent.Messages[1:] {
		counted.user += countIn(r.codec, message.Content)
	}
	counted.schema += countIn(r.codec, string(sent.Format.Schema.Schema))
	counted.reply += countIn(r.codec, reply.String())
	content, _ := json.Marshal(reply.String()) // a string always encodes
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":%s}}]}`, content)
}

func readLines[T any](path string) (values []T, err error) {
	text, err := os.ReadFile(path)
	for line := range bytes.Lines(text) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		values = append(values, value)
	}
	return values, err
}

// countTokens runs the sequential pipeline on model-written replies, and prints a run's mean tokens by o200k.
func countTokens(turnout, scratch, personasFile, repliesFile string) error {
	personas, err := readLines[writtenPersona](personasFile)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Printf("Tokens are not counted, since there is no %s.\n\n", personasFile)
		return nil
	}
	written, repliesErr := readLines[writtenReply](repliesFile)
	codec, codecErr := tokenizer.Get(tokenizer.O200kBase)
	if err := errors.Join(err, repliesErr, codecErr); err != nil {
		return err
	}
	r := &replayer{codec: codec, byRole: map[string]*tokenCounts{}}
	for _, role := range roles {
		r.byRole[role] = &tokenCounts{}
	}
	server := httptest.NewServer(r)
	defer server.Close()
	a := &testbed{url: server.URL + "/v1", turnout: turnout}
	for _, who := range personas {
		r.replies = map[string]json.RawMessage{}
		for _, reply := range written {
			if reply.Persona == who.ID && (reply.HadBaseline == nil || *reply.HadBaseline) {
				r.replies[reply.Role] = reply.Reply
			}
		}
		if _, err := measure(a.command(scratch, a.turnoutArguments("--text", who.Text)...)); err != nil {
			return fmt.Errorf("the persona %s: %w", who.ID, err)
		}
	}
	printTokens(r.byRole, float64(len(personas)))
	return nil
}

func printTokens(byRole map[string]*tokenCounts, runs float64) {
	mean := func(tokens int) float64 { return float64(tokens) / runs }
	row := func(name string, t tokenCounts) {
		fmt.Printf("| %s | %.0f | %.0f | %.0f | %.0f | %.0f |\n",
			name, mean(t.system), mean(t.user), mean(t.schema), mean(t.input()), mean(t.reply))
	}
	fmt.Println("| Agent | System prompt | What it reads | Schema | In | Out |\n|---|---|---|---|---|---|")
	var all tokenCounts
	for _, role := range roles {
		t := *byRole[role]
		row(role, t)
		all = tokenCounts{all.system + t.system, all.user + t.user, all.schema + t.schema, all.reply + t.reply}
	}
	row("A run", all)
	fmt.Printf("\nOf 0.1.0's tokens: %.1f%% in, %.1f%% out, %.1f%% in all (target 65%%).\n\n",
		100*mean(all.input())/releasedInput, 100*mean(all.reply)/releasedOutput,
		100*mean(all.input()+all.reply)/(releasedInput+releasedOutput))
}
