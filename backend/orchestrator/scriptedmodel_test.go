package orchestrator

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

const countSchema = `{"type":"object","additionalProperties":false,"required":["n"],` +
	`"properties":{"n":{"type":["number","null"]},"twice":{"type":"number"}}}`

var toolbox = pipeline.Toolbox{
	Schemas: map[string]pipeline.Schema{"tally": {JSON: []byte(countSchema),
		Finish: func(output json.RawMessage) (json.RawMessage, error) {
			var tally struct {
				N     *float64 `json:"n"`
				Twice float64  `json:"twice,omitempty"`
			}
			if err := json.Unmarshal(output, &tally); err != nil || tally.N == nil {
				return output, err
			}
			if *tally.N < 0 {
				return nil, errors.New("n is negative")
			}
			tally.Twice = 2 * *tally.N
			return json.Marshal(tally)
		}}},
	Tools: []expr.Tool{{
		Name: "scale", Description: "Multiplies a tally", Result: []byte(`{"type":"number"}`),
		Parameters: []expr.Parameter{
			{Name: "tally", Schema: []byte(countSchema)}, {Name: "by", Schema: []byte(`{"type":"number"}`)},
		},
		Call: func(a []any) (any, error) { return a[0].(map[string]any)["n"].(float64) * a[1].(float64), nil },
	}},
}

var library = map[string]string{"AGENTS.md": "Be brief.", "agents.yaml": `
counter: {description: Counts, instructions: Count., reads: persona, output: tally, computed: "{n: len(persona)}"}
writer: {description: Writes, instructions: Write.}
lead: {description: Leads, instructions: Lead.}
reviewer: {description: Reviews, instructions: Review., output: findings}
`}

type testFailer interface{ Fatalf(string, ...any) }

func load(t testFailer, text string) *pipeline.Pipeline {
	p, err := pipeline.Load(pipeline.Source{Text: text, Library: library}, toolbox)
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, text)
	}
	return p
}

// scriptedModel is a Caller whose replies a test chooses. Like the real one, it keeps a journal, and does not pay
// twice for the same call. Each call takes one second and ten tokens.
type scriptedModel struct {
	// script returns a reply's text, a *model.Reply, the model.Class of a final failure, or an error.
	script func(place string, request model.Request) any

	mutex    sync.Mutex
	journal  map[string]*model.Call
	requests map[string]model.Request // by place
	paid     int
}

// scripted returns a model that gives the reply whose key is the longest prefix of the call's place, or else "text".
func scripted(replies map[string]any) *scriptedModel {
	return &scriptedModel{script: func(place string, _ model.Request) any {
		for ; place != ""; place = place[:len(place)-1] {
			if reply, ok := replies[place]; ok {
				return reply
			}
		}
		return "text"
	}}
}

func stopError(class model.Class) error {
	return fault.New(fault.Stopped, "%w", &model.Failure{Class: class, Message: string(class)})
}

func (s *scriptedModel) Call(
	_ context.Context, place string, request model.Request, _ time.Duration,
) (*model.Call, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	key := place + string(encoded)
	s.mutex.Lock()
	if s.journal == nil {
		s.journal, s.requests = map[string]*model.Call{}, map[string]model.Request{}
	}
	call := s.journal[key]
	s.requests[place] = request
	s.mutex.Unlock()
	if call == nil {
		call = &model.Call{Key: place, Seconds: 1, Usage: model.NoUsage()}
		call.Usage.Calls, *call.Usage.Total, *call.Usage.Cached = 1, 10, 2
		switch reply := s.script(place, request).(type) {
		case string:
			call.Reply = &model.Reply{Text: reply}
		case *model.Reply:
			call.Reply = reply
		case model.Class:
			call.Failure = &model.Failure{Class: reply, Message: string(reply)}
		case error:
			return nil, reply
		}
		s.mutex.Lock()
		s.journal[key] = call
		s.paid++
		s.mutex.Unlock()
	}
	if call.Failure != nil {
		return call, fault.New(fault.Failed, "%w", call.Failure)
	}
	return call, nil
}

func (s *scriptedModel) input() Input {
	return Input{Persona: "Ada", Model: "fake/one", Date: "2030-01-01", Caller: s}
}

func (s *scriptedModel) walk(t *testing.T, text string) Trace {
	return Walk(t.Context(), load(t, text), s.input())
}

// messagesAt returns the text of all the messages in the request at a place.
func (s *scriptedModel) messagesAt(t *testing.T, place string) string {
	t.Helper()
	request, ok := s.requests[place]
	if !ok {
		t.Fatalf("no call was made at %s", place)
	}
	var text strings.Builder
	for _, message := range request.Messages {
		text.WriteString(strings.Join(message.Parts, ""))
	}
	return text.String()
}

func walkOnBuiltin(t *testing.T, text string) Trace {
	return Walk(t.Context(), load(t, text), Input{Persona: "Ada", Model: model.Builtin})
}

func spanAt(t *testing.T, trace Trace, id string) Span {
	t.Helper()
	for _, s := range trace.Spans {
		if s.ID == id {
			return s
		}
	}
	t.Fatalf("no span is %s in %s", id, route(trace))
	return Span{}
}

// route lists the ids of the spans other than calls, with the status of each that did not succeed.
func route(trace Trace) string {
	var words []string
	for _, s := range trace.Spans {
		if s.Kind != CallSpan {
			words = append(words, strings.TrimSuffix(s.ID+"="+string(s.Status), "=succeeded"))
		}
	}
	return strings.Join(words, " ")
}

func wantRoute(t *testing.T, trace Trace, status Status, want string) {
	t.Helper()
	if got := route(trace); trace.Status != status || got != want {
		t.Fatalf("the walk is %s (%v):\n%s\nwant %s:\n%s", trace.Status, trace.Err, got, status, want)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func has(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func lacks(t *testing.T, text, unwanted string) {
	t.Helper()
	if strings.Contains(text, unwanted) {
		t.Errorf("%q is in\n%s", unwanted, text)
	}
}

func asJSON(value any) string {
	encoded, _ := codec.Marshal(value)
	return string(encoded)
}
