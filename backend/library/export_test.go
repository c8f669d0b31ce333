package library_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"turnout/backend/library"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/editor"
	_ "turnout/backend/seeded"
)

// behaviour returns, as one text, the steps and prompts that decide what a pipeline's runs do.
func (s fixture) behaviour(name string) string {
	loaded := s.load(name)
	all := string(must(json.Marshal(loaded.Steps)))
	for step := range loaded.All() {
		if step.Agent != nil {
			all += orchestrator.SystemPrompt(step.Agent, "2030-01-01")
		}
	}
	return all
}

func TestAnImportBehavesAsItDidForTheSenderWhateverTheReceiverEdited(t *testing.T) {
	sender, receiver := open(t), open(t)
	sender.save("AGENTS.md", "  The sender's rules.\n\n\n")
	sender.save("heuristics.yaml", "[]")
	must(sender.AddMistake(t.Context(), "quality_control", "The sender's mistake."))
	must(sender.AddDocument(t.Context(), "diary", "Private words."))
	receiver.save("PROMPT.md", "The receiver's round.")
	must(receiver.AddMistake(t.Context(), "goal_optimizer", "The receiver's mistake."))
	before := receiver.behaviour("hierarchical")

	for _, name := range must(sender.Names(t.Context())) {
		exported := must(sender.Export(t.Context(), name))
		must(receiver.ImportPipeline(t.Context(), "mail.yaml", "\ufeff"+strings.ReplaceAll(exported, "\n", "\r\n")))
		if sender.behaviour(name) != receiver.behaviour(name+"-2") {
			t.Errorf("%s behaves otherwise once imported", name)
		}
		if _, pinned := must(sender.Named(t.Context(), name)).Library["diary.md"]; pinned ||
			strings.Contains(exported, "Private words") {
			t.Errorf("%s takes along a document that it does not use", name)
		}
	}
	if rules := must(receiver.Named(t.Context(), "hierarchical-2")).Library["heuristics.yaml"]; rules != "[]" {
		t.Errorf("the import has other heuristics: %.40s", rules)
	}
	if receiver.behaviour("hierarchical") != before {
		t.Error("an import changed the receiver's own pipeline")
	}
}

func TestAPackedDocumentComesBackByteForByte(t *testing.T) {
	pieces := rapid.OneOf(rapid.SampledFrom([]string{
		"\n", "\r\n", " ", "\t", "---", "\n---\nlibrary:", "...", "# ", `"`, `\`, "\u2028", "\u0085", "\ufeff", "\u00a0",
	}), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		documents := map[string]string{"a.md": text, "b.md": text}
		packed := must(library.Pack(pipeline.Source{Text: "steps: [{name: a, tool: persona}]", Library: documents}))
		source, err := library.Unpack("p.yaml", packed)
		if err != nil || source.Library["a.md"] != text || source.Library["b.md"] != text {
			t.Fatalf("%q came back as %q: %v", packed, source.Library, err)
		}
	})
}

func FuzzAnyTextCanBeInspected(f *testing.F) {
	s := open(f)
	for _, name := range must(s.Names(f.Context())) {
		f.Add(s.text(library.PipelinePath(name)))
	}
	f.Add("name: a\nsteps: [{loop: [{tool: }, nobody]}, {team: x}]\n---\nlibrary: {a: [}")
	f.Fuzz(func(t *testing.T, text string) {
		inspection := must(s.Inspect(t.Context(), "a", library.WithStatedName(text, "a")))
		for step := range inspection.Pipeline.All() {
			editor.DetailOf(inspection, step.Name)
		}
		editor.Agents(inspection)
	})
}

func TestTheFormatsSchemaTakesEveryShippedPipelineAndNoMisspeltKey(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	written := string(must(json.Marshal(must(editor.FormatSchema()))))
	if strings.Contains(written, `"description":""`) {
		t.Fatal("one of the loader's keys has no help")
	}
	document := must(jsonschema.UnmarshalJSON(strings.NewReader(written)))
	if err := compiler.AddResource("pipeline.json", document); err != nil {
		t.Fatal(err)
	}
	schema := must(compiler.Compile("pipeline.json"))
	fits := func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	s := open(t)
	for _, name := range must(s.Names(t.Context())) {
		if err := fits(s.text(library.PipelinePath(name))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, text := range []string{
		"step: [a]", "steps: [{agent: a, skipif: b}]", "steps: [{agent: a, until: b}]",
		"steps: [{agent: a, skip_if: [{wen: b}]}]",
	} {
		if fits(text) == nil {
			t.Errorf("a misspelt or misplaced key passed: %s", text)
		}
	}
}
