package pipeline_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"turnout/backend/fault"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

var library = map[string]string{
	"AGENTS.md": "Be brief.\n", "PROMPT.md": "Read the sections.\n", "PROMPT-READER.md": "Read the person.",
	"rules.md":           " Word  for word.\n",
	"MISTAKES-READER.md": "- Never guess an age.",
	"agents.yaml": `
reader: {description: Reads, reads: persona, output: person}
helper: {description: Helps, instructions: Help.}
adviser: {description: Advises, instructions: Advise., reads: [helper], may_lack: helper}
checker: {description: Checks, instructions: Check., output: findings}
unfinished: {instructions: x, reads: [nothing], colour: red}
`,
}

func load(text string) (*pipeline.Pipeline, error) {
	return pipeline.Load(pipeline.Source{File: "p.yaml", Text: text, Library: library}, toolbox)
}

func mustLoad(t testing.TB, text string) *pipeline.Pipeline {
	t.Helper()
	p, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryFaultIsReportedWithItsLineAndStep(t *testing.T) {
	_, err := load(`naame: x
result: advisr
steps:
  - agent: reader
    requierd: true
  - agent: helper
    skip_if:
      - when: reader.retierd
        reason: "{{reader.aeg}}"
  - agent: adviser
    max_tokens: lots
`)
	want := `p.yaml:1: a pipeline has no key "naame"; did you mean "name"?
p.yaml:2: result reads "advisr"; did you mean "adviser"?
p.yaml:5: this agent step has no key "requierd"; did you mean "required"?
p.yaml:8: skip_if reads "retierd"; did you mean "retired"?
p.yaml:9: reason reads "aeg"; did you mean "age"?
p.yaml:11: max_tokens must be a whole number from 1 to 1000000`
	problems, ok := errors.AsType[pipeline.Problems](err)
	if fault.CodeOf(err) != fault.Invalid || !ok || err.Error() != want {
		t.Fatalf("got\n%v\nwant\n%s", err, want)
	}
	if p := problems[3]; p.Step != "helper" || p.Column != 15 || problems[1].Step != "" {
		t.Errorf("the places are %+v", problems)
	}
}

var faulty = map[string]string{
	"": "the file is empty",
	"steps:\n  - reader\n  - agent: helper\n   reason: x": "p.yaml:4: this is not YAML",
	"steps:\n\t- helper":                       "has a tab",
	"```yaml\nsteps: [helper]\n```":            "Markdown fence",
	"name:\u00a0a\nsteps: [helper]":            "no-break spaces",
	"steps: [{agent: helper, thinking: hihg}]": `did you mean "high"`,
	"steps: []":                          "needs a list of steps",
	"steps:\n\t- reader":                 "p.yaml:2: this is not YAML",
	"steps: [reader]\n---\nname: b":      "a second document",
	"steps: [reader]\nsteps: [helper]":   `p.yaml:2: the key "steps" is there twice`,
	"steps: &a [*a]":                     "inside its own anchor",
	"steps: [raeder]":                    `did you mean "reader"?`,
	"steps: [{agnet: reader}]":           `did you mean "agent"?`,
	"steps: [reader, reader]":            "is named \"reader\" too",
	"steps: [unfinished]":                `agents.yaml:6: the agent unfinished has no key "colour"`,
	"steps: [{name: task, tool: '1'}]":   "a meaning of its own",
	"steps: [{tool: 1 + 1}]":             "cannot name a step",
	"steps: [{agent: helper, reads: x}]": `reads "x"`,

	"steps:\n- reader\n- agent: helper\n  skip_if: !reader.retired":  "p.yaml:4: YAML takes a leading !",
	"steps:\n- reader\n- agent: helper\n  skip_if: ! reader.retired": "p.yaml:4: YAML takes a leading !",
	"steps:\n- agent: helper\n  reason: {{persona}}":                 "in quotes",
	"steps: [reader, {agent: helper, skip_if: reader.age}]":          "must be true or false",

	"steps: [{agent: reader, required: true, skip_if: 'true'}]":           "which is required",
	"steps: [{optional: true, loop: [{agent: reader, required: true}]}]":  "which is required",
	"steps: [{team: helper, members: [{agent: reader, required: true}]}]": "a member cannot be required",
	"steps: [adviser, helper]":                                                  "which comes later",
	"steps: [{loop: [{parallel: [helper, adviser]}]}]":                          "cannot see each other",
	"steps: [{agent: helper, reads: helper}]":                                   "has not run yet",
	"steps: [{agent: helper, reads: reader}]":                                   "may_lack",
	"steps: [{agent: helper, reads: raeder, may_lack: raeder}]":                 `did you mean "reader"?`,
	"steps: [{agent: helper, reads: round}]":                                    "only inside a loop",
	"steps: [{team: checker, members: [helper]}, adviser]":                      "only its lead",
	"steps: [{team: helper, members: [{tool: broken()}]}]":                      "an agent or a team",
	"steps: [{team: helper, members: [{agent: a, instructions: b}]}]":           "needs a description",
	"steps: [{parallel: [helper], thresholds: {major: 0}}]":                     "no branch gives findings",
	"steps: [{parallel: [checker], thresholds: {majr: 0}}]":                     `did you mean "major"?`,
	"steps: [{loop: [{parallel: [checker]}], until: parallel.verdict == 'ok'}]": "never is",
	"steps: [{approval: ok, back_to: helper}, helper]":                          "no earlier step",

	"steps: [helper]\nagents: {hleper: {model: a/b}}":            `did you mean "helper"?`,
	"steps: [{agent: helper, model: gemini}]":                    "connection/id",
	"steps: [{agent: helper, model: 'http://host/v1'}]":          "connection/id",
	"steps: [{agent: helper, model: [a/b, c/d]}]":                "use fallback",
	"steps: [{agent: helper, fallback: builtin}]":                "no computed",
	"steps: [{agent: helper, tools: tisp}]":                      `did you mean "tips"?`,
	"steps: [{agent: helper, prompt: PROMPT-RAEDER.md}]":         `did you mean "PROMPT-READER.md"?`,
	"steps: [{agent: helper, timeout: soon}]":                    "such as 90s",
	"steps: [{agent: helper, computed: '[1]'}]":                  "the agent's output is a text",
	"steps: [{agent: helper, constraints: {text: a, until: b}}]": "must be a date",

	"steps: [{agent: helper, output: persn}]":                                     `did you mean "person"?`,
	"steps: [{agent: helper, output: {type: objct}}]":                             "not a valid JSON Schema",
	"steps: [{agent: helper, output: {type: object, propertys: {}}}]":             `did you mean "properties"?`,
	"steps: [{agent: helper, output: {properties: {risk: {}}, required: [rsk]}}]": `did you mean "risk"?`,
	"steps: [{agent: helper, output: {type: [string, null]}}]":                    "needs its quotes",
	"steps: [{agent: helper, output: {items: {$ref: 'other.json'}}}]":             "files and URLs are not read",
}

func TestAFaultyPipelineIsRefusedWithItsCause(t *testing.T) {
	for text, want := range faulty {
		if _, err := load(text); fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", text, err, want)
		}
	}
}

func TestASchemaReadsNoFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(file, []byte(`{}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, schema := range []string{"{$ref: %q}", "{$schema: %q}", "{$ref: '#/default', default: {$ref: %q}}"} {
		output := fmt.Sprintf(schema, "file://"+filepath.ToSlash(file))
		if _, err := load("steps: [{agent: helper, output: " + output + "}]"); err == nil {
			t.Errorf("%s was read", schema)
		}
	}
}

// repeat writes a text n times. In each copy, # is its number from 1, and ^ is the number before that.
func repeat(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("#", fmt.Sprint(i+1), "^", fmt.Sprint(i)).Replace(format))
	}
	return out.String()
}

func TestEachLimitHoldsExactly(t *testing.T) {
	nest := func(n int, open string) string {
		return "steps: [" + repeat(n, open) + "helper" + strings.Repeat("]}", n) + "]"
	}
	for want, c := range map[string]struct {
		limit int
		text  func(n int) string
	}{
		"more than 500 steps": {500, func(n int) string { return "steps:\n" + repeat(n, "- {name: s#, agent: helper}\n") }},
		"more than 10 levels": {9, func(n int) string { return nest(n, "{name: s#, sequence: [") }},
		"teams nest":          {3, func(n int) string { return nest(n, "{name: s#, team: checker, members: [") }},
		"larger than 1 MB":    {1<<20 - 17, func(n int) string { return "steps: [helper]\n#" + strings.Repeat("x", n) }},
		"agents are larger": {10, func(n int) string {
			return "agents: {helper: {description: " + strings.Repeat("x", 100_000) + "}}\nsteps:\n" +
				repeat(n, "- {name: s#, agent: helper}\n")
		}},
		"prompts are larger": {33, func(n int) string {
			return "agents: {helper: {instructions: " + strings.Repeat("x", 1_000_000) + "}}\nsteps:\n" +
				repeat(n, "- {name: s#, agent: helper}\n")
		}},
		"aliases expanded": {16, func(n int) string {
			return "steps: [helper]\nagents:\n  unused:\n    instructions: x\n    output:\n    - &a0 xx\n" +
				repeat(n, "    - &a# [*a^, *a^]\n")
		}},
		"references expanded": {9, func(n int) string {
			return "steps:\n- agent: helper\n  output:\n    $defs:\n      d0: {type: string}\n" +
				strings.ReplaceAll(repeat(n, "      d#: {allOf: [{$ref: '%/$defs/d^'}, {$ref: '%/$defs/d^'}]}\n"), "%", "#")
		}},
	} {
		if _, err := load(c.text(c.limit)); err != nil {
			t.Errorf("just under %q: %.300v", want, err)
		}
		for _, n := range []int{c.limit + 2, c.limit * 4} {
			if _, err := load(c.text(n)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("at %d: %.300v; want %q", n, err, want)
			}
		}
	}
}

func TestPromptsStackAndConstraintsExpire(t *testing.T) {
	const steps = `
steps:
  - agent: reader
    documents: rules.md
    constraints: [Be kind., {text: No bonds., until: 2030-06-30}]`
	stacked, alone := mustLoad(t, steps).Steps[0].Agent, mustLoad(t, "stack: false"+steps).Steps[0].Agent
	const own = "Read the person.\n\n Word  for word.\n"
	for _, c := range [][2]string{
		{
			orchestrator.SystemPrompt(stacked, "2030-06-30"),
			"Be brief.\n\nRead the sections.\n\n" + own +
				"\n\n# Mistakes not to repeat\n\n- Never guess an age.\n\n# Constraints\n\n- Be kind.\n- No bonds.",
		},
		{orchestrator.SystemPrompt(alone, "2030-07-01"), own + "\n\n# Constraints\n\n- Be kind."},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %q\nwant %q", c[0], c[1])
		}
	}
}

func TestAPipelineChangesSingleFieldsOfAnAgent(t *testing.T) {
	p := mustLoad(t, `
result: second ?? reader
agents:
  reader: &cheap {model: a/cheap, max_tokens: 100}
  helper: {<<: *cheap, prompt: rules.md,
    output: {type: object, required: [z, a], properties: {z: {type: string}, a: {type: number}}}}
steps: [reader, {agent: reader, name: second, model: a/dear}, helper]`)
	first, second, helper := p.Steps[0].Agent, p.Steps[1].Agent, p.Steps[2].Agent
	if first.Models[0].Use != "a/cheap" || second.Models[0].Use != "a/dear" || second.MaxTokens != 100 ||
		helper.MaxTokens != 100 || second.Output.Name != "person" {
		t.Errorf("the agents are %+v, %+v and %+v", first, second, helper)
	}
	system := orchestrator.SystemPrompt(helper, "")
	if strings.Contains(system, "Help.") || !strings.Contains(system, "Word  for word") {
		t.Errorf("a prompt did not replace the instructions: %q", system)
	}
	const want = `{"type":"object","required":["z","a"],"properties":{"z":{"type":"string"},"a":{"type":"number"}}}`
	if string(helper.Output.JSON) != want {
		t.Errorf("the schema lost its order: %s", helper.Output.JSON)
	}
	if p.Name != "p" || p.ResultSchema != "person" {
		t.Errorf("the name is %q, and the result's schema %q", p.Name, p.ResultSchema)
	}
}

const everyKind = `name: all
steps:
  - reader
  - name: rounds
    until: panel.counts.major == 0 || round > 1
    loop:
      - {agent: helper, reads: [helper, panel.findings, "first(tips)"], model: [{when: reader.age > 60, use: a/b}]}
      - tool: tips(reader)
      - {name: panel, parallel: [checker, {sequence: [adviser]}], thresholds: {major: 0}}
  - name: lead
    team: helper
    goal: Help {{reader.name}}
    computed: string(len(results)) + member
    computed_tasks: "map(members, ({member: .name, goal: task.goal}))"
    members: [{agent: helper, name: member, must: len(member) > 0}]
  - approval: Good?
`

func TestEncodingsAndLineEndsDoNotChangeAPipeline(t *testing.T) {
	tree := func(text string) string {
		encoded, err := json.Marshal(mustLoad(t, text))
		if err != nil {
			t.Fatal(err)
		}
		return string(encoded)
	}
	want := tree(everyKind)
	utf16 := "\xff\xfe" + strings.Join(strings.Split(everyKind, ""), "\x00") + "\x00"
	for _, text := range []string{
		"\ufeff" + everyKind, strings.ReplaceAll(everyKind, "\n", "\r\n"), strings.ReplaceAll(everyKind, "\n", "  \n"),
		everyKind + "\n---\n", utf16,
	} {
		if got := tree(text); got != want {
			t.Errorf("%.30q gives\n%s\nwant\n%s", text, got, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(everyKind)
	for text := range faulty {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := load(text)
		if err == nil {
			if _, err := json.Marshal(p); err != nil || len(p.Steps) == 0 {
				t.Fatalf("an unusable pipeline was loaded: %v", err)
			}
			return
		}
		if problems, _ := errors.AsType[pipeline.Problems](err); len(problems) == 0 || problems[0].Line < 1 ||
			problems[0].File == "" {
			t.Fatalf("an error has no place: %v", err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{4, 200} {
		text := "steps:\n- reader\n" +
			repeat(n-1, "- {name: s#, agent: adviser, reads: [reader], skip_if: [{when: reader.age > #, reason: Old}]}\n")
		b.Run(fmt.Sprint(n, " steps"), func(b *testing.B) {
			for b.Loop() {
				mustLoad(b, text)
			}
		})
	}
}
