package experiment_test

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/library"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/prompts"
)

// estimateRig estimates an experiment and then runs it, on real SQLite and against a fake server.
type estimateRig struct {
	*testing.T
	server      *modeltest.Server
	library     *library.Library
	runs        *run.Runner
	experiments *experiment.Runner
}

func newEstimateRig(t *testing.T, hook modeltest.Hook) estimateRig {
	server := modeltest.New(t, hook)
	server.Setenv(t)
	db, err := store.Open(t.Context(), t.TempDir(), domain.Finance{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	runs := run.NewRunner(db, connection.NewRegistry(db), "test")
	return estimateRig{
		t, server, library.New(prompts.Files, db, run.CurrentToolbox(domain.Finance{})), runs,
		experiment.NewRunner(db, runs),
	}
}

// pin pins a shipped pipeline. If text is not empty, it replaces the pipeline's own.
func (r estimateRig) pin(name, text string) *run.Pinned {
	source, err := r.library.Named(r.Context(), name)
	if err != nil {
		r.Fatal(err)
	}
	if text != "" {
		source = pipeline.Source{File: "own.yaml", Text: text, Library: source.Library}
	}
	pinned, err := r.runs.Pin(r.Context(), source, "openai/gpt-6-luna")
	if err != nil {
		r.Fatal(err)
	}
	return pinned
}

// estimateAndRun checks that the run makes the estimated calls, in each arm and in all.
func (r estimateRig) estimateAndRun(arms []*run.Pinned, personas []persona.Persona) *experiment.Estimate {
	spec := experiment.Spec{Arms: arms, Repeats: 1, Concurrency: 1}
	spec.Personas = func(yield func(persona.Persona, error) bool) {
		for _, who := range personas {
			if !yield(who, nil) {
				return
			}
		}
	}
	estimate, err := r.experiments.Estimate(r.Context(), spec, 0)
	if err != nil || len(r.server.Requests()) > 0 {
		r.Fatalf("the estimate sent %d requests: %v", len(r.server.Requests()), err)
	}

	calls := map[string]int{}
	job, err := r.experiments.Start(r.Context(), spec, func(ended *run.Run) {
		calls[ended.Arm] += ended.Usage.Calls
		if ended.Status == run.Failed {
			r.Errorf("%s: %s", ended.Arm, ended.Error)
		}
	})
	if err == nil {
		err = job.Wait()
	}
	if err != nil {
		r.Fatal(err)
	}
	for _, arm := range estimate.Pipelines {
		if int(arm.Calls) != calls[arm.Name] {
			r.Errorf("%s was estimated at %v calls, and made %d", arm.Name, arm.Calls, calls[arm.Name])
		}
	}
	if sent := len(r.server.Requests()); int(estimate.Calls) != sent {
		r.Errorf("%v calls were estimated, and %d sent", estimate.Calls, sent)
	}
	return estimate
}

// checksum differs with the request, as a real model's reply would.
func checksum(system, user string) string {
	return fmt.Sprint(crc32.ChecksumIEEE([]byte(system + user)))
}

// plannerScript is a caller that answers with the outputs of a run by the built-in planner,
// and keeps each reply for the fake server to give.
type plannerScript struct {
	spans   []orchestrator.Span
	replies *sync.Map // by the request's checksum
}

func (s plannerScript) Call(
	_ context.Context, place string, request model.Request, _ time.Duration,
) (*model.Call, error) {
	id, _, _ := strings.Cut(place, "#")
	at := slices.IndexFunc(s.spans, func(span orchestrator.Span) bool { return span.ID == id })
	if at < 0 {
		return nil, fmt.Errorf("the built-in planner did not come to %s", place)
	}
	sum := checksum(request.System, request.Messages[0].Text())
	var output, reply map[string]any
	computed := s.spans[at].Output
	if computed == nil { // the agent has no computed expression
		computed = []byte(modeltest.Instance(request.Schema))
	}
	if err := json.Unmarshal(computed, &output); err != nil {
		return nil, err
	}
	if summary, has := output["summary"].(string); has {
		output["summary"] = summary + " " + sum
	}
	if err := json.Unmarshal([]byte(modeltest.Instance(request.Schema)), &reply); err != nil {
		return nil, err
	}
	if _, wrapped := reply["output"]; wrapped {
		reply["output"] = output
		if _, has := reply["challenges"]; has {
			reply["challenges"] = append([]orchestrator.Challenge{}, s.spans[at].Challenges...)
		}
	} else {
		reply = output
	}
	text, err := json.Marshal(reply)
	s.replies.Store(sum, string(text))
	return &model.Call{Request: &request, Reply: &model.Reply{Text: string(text)}}, err
}

func TestShippedPipelinesMakeTheEstimatedCallsIfAModelRoutesAsThePlannerDoes(t *testing.T) {
	var replies sync.Map
	r := newEstimateRig(t, func(request modeltest.Request) modeltest.Response {
		reply, _ := replies.LoadOrStore(checksum(request.System, request.User), "")
		return modeltest.Response{Text: reply.(string)}
	})
	files, _ := fs.Glob(prompts.Files, "pipelines/*.yaml")
	personas := generate.Starter()[:3]
	var arms []*run.Pinned
	for _, file := range files {
		arm := r.pin(strings.TrimSuffix(path.Base(file), ".yaml"), "")
		arms = append(arms, arm)
		for _, who := range personas {
			in := orchestrator.Input{Persona: who.Text, Model: arm.Model, Date: arm.Date}
			in.Caller = plannerScript{arm.DryRun(t.Context(), who.Text, 1).Spans, &replies}
			if trace := orchestrator.Walk(t.Context(), arm.Pipeline, in); trace.Err != nil {
				t.Fatalf("%s: %v", file, trace.Err)
			}
		}
	}
	estimate := r.estimateAndRun(arms, personas)

	sentBytes := 0
	for _, request := range r.server.Requests() {
		sentBytes += len(request.System) + len(request.User) + len(request.Schema)
	}
	input, output := float64(sentBytes)/4, float64(r.server.Delivered().OutputTokens)
	if math.Abs(estimate.InputTokens/input-1) > 0.05 || math.Abs(estimate.OutputTokens/output-1) > 0.05 {
		t.Errorf("estimated %v tokens in and %v out; the run took %v and %v",
			estimate.InputTokens, estimate.OutputTokens, input, output)
	}
}

func TestEstimateSharesExactlyTheCallsThatARunShares(t *testing.T) {
	const agents = `stack: false
agents:
  writer: {description: Writes, instructions: Write PROMPT., reads: persona, computed: '"Text"'}
  titler: {description: Titles, instructions: Give a title., reads: persona, computed: '"Title"'}
  poet: {description: Rhymes, instructions: Rhyme PROMPT.}
  lead: {instructions: Lead.}
steps: `
	for name, row := range map[string]struct {
		steps string
		calls float64
	}{
		"a reader of the changed step":  {`[writer, {agent: titler, reads: writer}]`, 4},
		"a step that reads none":        {`[writer, titler]`, 3},
		"a reader by way of a tool":     {`[writer, {name: text, tool: writer + "."}, {agent: titler, reads: text}]`, 4},
		"a reader of a parallel step":   {`[{name: both, parallel: [writer]}, {agent: titler, reads: both}]`, 4},
		"a reader of an unknown output": {`[poet, {agent: titler, reads: poet}]`, 4},
		"a check of an unknown output":  {`[{agent: poet, must: len(poet) > 0, retries: 2}, titler]`, 3},
		// The pick, the titler and its check are shared. The poet, its check and the summing up are not.
		"a team with one changed member": {`[{team: lead, members: [poet, titler]}]`, 3 + 2*3},
	} {
		t.Run(name, func(t *testing.T) {
			r := newEstimateRig(t, func(request modeltest.Request) modeltest.Response {
				text := "Reply " + checksum(request.System, request.User)
				switch {
				case strings.Contains(request.User, "## Now pick"):
					text = `{"left_out": [], "tasks": [{"id": "1", "member": "poet", "goal": "", "criteria": [], "after": []},
						{"id": "2", "member": "titler", "goal": "", "criteria": [], "after": []}]}`
				case strings.Contains(request.User, "## Now check"):
					text = `{"verdict": "accept", "comment": ""}`
				case request.Schema != nil:
					text = `{"output": "` + text + `", "self_check": "", "summary": ""}`
				}
				return modeltest.Response{Text: text}
			})
			arms := []*run.Pinned{
				r.pin("sequential", strings.ReplaceAll(agents, "PROMPT", "well")+row.steps),
				r.pin("sequential", strings.ReplaceAll(agents, "PROMPT", "fast")+row.steps),
			}
			if estimate := r.estimateAndRun(arms, generate.Starter()[:1]); estimate.Calls != row.calls {
				t.Errorf("%v calls were estimated, not %v", estimate.Calls, row.calls)
			}
		})
	}
}

func TestEstimateCountsToolsAndTheRepliesThatAnAgentReads(t *testing.T) {
	r := newEstimateRig(t, nil)
	inputOfLast := func(steps string) int {
		calls := r.pin("sequential", "stack: false\nsteps: "+steps).DryRun(t.Context(), "Ada", 300).Calls
		return calls[len(calls)-1].InputTokens
	}
	plain := inputOfLast(`[{agent: editor, instructions: Edit., reads: persona}]`)
	withTool := inputOfLast(`[{agent: editor, instructions: Edit., reads: persona, tools: [audit]}]`)
	reading := inputOfLast(`[{agent: poet, instructions: Rhyme.}, {agent: editor, instructions: Edit., reads: poet}]`)
	if plain > 20 || withTool < plain+20 || reading < 300 || reading > 320 {
		t.Errorf("input tokens: %d alone, %d with a tool, %d after a reply of 300", plain, withTool, reading)
	}
}
