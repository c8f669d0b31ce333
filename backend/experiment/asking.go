package experiment

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// Every model that measures, whether it judges, writes a checklist or reads a result, is a pipeline of one step. It
// is pinned, journalled and budgeted as any other, and billed to JudgePayer.
const rolePipeline = `name: %[1]s
stack: false
result: %[1]s
agents:
  %[1]s:
    prompt: %[2]s
    reads: {label: %[3]s, value: persona}
    output: %[4]s
steps: [%[1]s]
`

// role is one task of a model that measures.
type role struct {
	name, prompt string
	reads        string // the heading of the text that it is given
	schema       string
	// check takes a reply that fits the schema, and the text that was given. If it fails, a repair is asked for.
	check func(reply json.RawMessage, given string) error
}

// pinRole reopens a role's pin, or pins it anew if the id is empty.
func (x *execution) pinRole(ctx context.Context, r role, pinID string, m Measure) (pinned *run.Pinned, err error) {
	if pinID != "" {
		pinned, err = x.runs.Reopen(ctx, pinID)
	} else {
		text := fmt.Sprintf(rolePipeline, r.name, r.prompt, r.reads, r.schema)
		pinned, err = x.pinNew(ctx, pipeline.Source{File: r.name + ".yaml", Text: text}, r.prompt, m)
	}
	if err != nil {
		return nil, err
	}
	for step := range pinned.Pipeline.All() {
		if step.Agent != nil {
			step.Agent.Output.Read = func(reply json.RawMessage, given, _ string) (json.RawMessage, error) {
				return reply, r.check(reply, given)
			}
		}
	}
	return pinned, nil
}

// pinNew pins a measuring pipeline with today's prompts, besides the files that its source has already. Its prompt
// keeps the domain's sections if the experiment is about the domain.
func (x *execution) pinNew(ctx context.Context, source pipeline.Source, prompt string, m Measure) (*run.Pinned, error) {
	library, err := x.documents(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(library, source.Library)
	if x.Reads() || slices.ContainsFunc(x.pipelines(), func(p *pipeline.Pipeline) bool { return !p.General }) {
		library[prompt] = x.arms[0].Pipeline.Toolbox.TextForDomain(library[prompt])
	}
	source.Library, source.Strict = library, true
	name := m.Model
	if _, baselines := model.SplitPair(x.arms[0].Model); name == "" && !x.Imported && baselines != model.Builtin {
		name = baselines
	}
	if name == "" {
		name, err = x.runs.DefaultModel(ctx)
		if err != nil {
			return nil, err
		}
	}
	if name == model.Builtin {
		return nil, fault.New(fault.Invalid, "%s needs a model, and builtin is none; name one for it (%s)",
			m.title(), m.modelFlag())
	}
	return x.runs.Pin(ctx, source, name)
}

// documents returns a copy of the library's files.
func (x *execution) documents(ctx context.Context) (map[string]string, error) {
	if x.Documents == nil {
		return maps.Clone(x.arms[0].Source.Library), nil
	}
	documents, err := x.Documents(ctx)
	return maps.Clone(documents), err
}

// question is one text for a model that measures.
type question struct {
	pinned  *run.Pinned
	asker   string // how messages name the model's task
	about   *run.Run
	journal string // the id of the run that the call is stored and exported with
	text    string
	grounds *Grounds // takes note of other models and of warnings
}

// ask returns the model's reply. If there is none, it returns why the model failed, or nothing if the work stopped.
func (x *execution) ask(ctx context.Context, q question) (reply json.RawMessage, failure string, err error) {
	turn := x.streaks.begin(q.asker)
	trace, err := x.runs.RunJudge(ctx, x.job, x.budget, run.JudgeRequest{
		Pinned: q.pinned, Payer: JudgePayer(x.ID), Thread: JudgeThread(x.ID, q.journal),
		Text: q.text, Retried: x.Retried, MaxTokens: x.MaxTokens, Tier: x.Tier,
	})
	if call := run.FailedCall(trace.Spans); call == nil || !call.Call.Replayed { // a replayed failure costs nothing
		x.endTurn(turn, trace.Spans, trace.Status == orchestrator.Failed)
	}
	switch trace.Status {
	case orchestrator.Succeeded:
		q.grounds.noteCalls(trace.Spans)
		return trace.Result, "", nil
	case orchestrator.Failed:
		x.judgeFailure.Store(new(fmt.Sprintf("%s failed, as for persona %s: %v", q.asker, q.about.Persona.ID, trace.Err)))
		return nil, trace.Err.Error(), nil
	}
	return nil, "", err
}

// personasJournal returns the first run of a run's persona. Calls that are stored with it are shared by all of the
// persona's pipelines and repeats, so that nothing is asked twice.
func (x *execution) personasJournal(r *run.Run) string {
	block := x.Place(r.ID) / len(x.arms)
	return x.runID(block-block%x.Repeats, 0)
}
