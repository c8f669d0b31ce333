package e2e

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"turnout/backend/api"
	"turnout/backend/finance/generate"
	"turnout/backend/library/preview"
	"turnout/backend/model/modeltest"
	"turnout/backend/persona"
)

const ownSystem = `stack: false
result: planner
steps:
  - agent: profiler
    prompt: profiler.md
    documents: rules.md
    reads: persona
    output: {type: object, required: [applicable], properties: {applicable: {type: array, items: {type: string}}}}
  - agent: strategist
    instructions: Apply the rules.
    reads: profiler
    skip_if: len(profiler.applicable) < 3
  - agent: planner
    instructions: Write the plan.
    reads: [persona, strategist]
`

func TestPastedPromptsArriveWordForWordHereAndAfterAnExport(t *testing.T) {
	t.Parallel()
	prompt, rules := "  You profile {{people}}: \"all\" of them.\r\n\t# not a comment  \n\n", "---\nRule 1 — "+
		"save 20% <first> & ```always```.\n"
	author, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if request.Schema != nil {
			return modeltest.Response{Text: `{"applicable":["Rule 1"]}`}
		}
		return modeltest.Response{Text: "Save first."}
	})
	c := author.serve()
	c.send(200, "POST /api/library", encode(api.NewFile{Name: "profiler", Text: prompt}))
	c.send(200, "POST /api/library", encode(api.NewFile{Name: "rules", Text: rules}))
	c.send(200, "POST /api/pipelines", encode(api.NewFile{Name: "mine", Text: ownSystem}))
	reader := newUser(t, server.Env()...)
	asPowerShellSavesIt, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		strings.ReplaceAll(c.send(200, "GET /api/pipelines/mine/export", ""), "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	exported := reader.file("mine.yaml", asPowerShellSavesIt)

	for name, u := range map[string]*user{"mine": author, exported: reader} {
		before := len(server.Requests())
		r := u.run(0, "--pipeline", name, "--model", "openai/fake", "--text", "I rent, and worry.")
		sent := server.Requests()[before:]
		if len(sent) != 2 || sent[0].System != prompt+"\n\n"+rules || sent[1].System != "Write the plan." ||
			string(r.Result) != `"Save first."` {
			t.Fatalf("%s gave %s after sending %+v", name, r.Result, sent)
		}
	}

	for i, step := range []string{"profiler", "planner"} {
		shown := parse[preview.Prompt](t, c.send(200, "POST /api/drafts/prompt",
			encode(api.PromptPreviewRequest{
				PipelineText: api.PipelineText{Name: "mine", Text: ownSystem, Step: step}, Persona: "I rent, and worry.",
			})))
		if sent := server.Requests()[i]; shown.System != sent.System || shown.User != sent.User {
			t.Errorf("the preview of %s is %+v, but %q was sent", step, shown, sent.User)
		}
	}

	c.send(200, "POST /api/runs",
		encode(api.NewRun{Text: generate.Starter()[0].Text, Pipeline: "mine", Model: "openai/fake"}))
	eventually(t, "the rule reads the stored profile", func() bool {
		verdicts := parse[preview.Rules](t, c.send(200, "POST /api/drafts/rules",
			encode(api.RulesPreviewRequest{
				PipelineText: api.PipelineText{Name: "mine", Text: ownSystem, Step: "strategist"}, Set: persona.StarterSet,
			}))).Personas
		if verdicts[1].Rules[0].Held != nil {
			t.Fatal("a persona that no model has profiled is decided")
		}
		return verdicts[0].Rules[0].Held != nil && *verdicts[0].Rules[0].Held &&
			slices.Equal(verdicts[0].Bases, []preview.Basis{preview.Stored})
	})
}

func TestRulePreviewFollowsKnownFactsAndLeavesTheUnknownUndecided(t *testing.T) {
	t.Parallel()
	text := "steps:\n  - persona_profiler\n  - agent: heuristic_strategist\n    skip_if: [persona_profiler.agee > " +
		"1, persona_profiler.age > 60]\n"
	verdicts := parse[preview.Rules](t, newUser(t).serve().send(200, "POST /api/drafts/rules",
		encode(api.RulesPreviewRequest{
			PipelineText: api.PipelineText{Name: "new", Text: text, Step: "heuristic_strategist"}, Set: persona.StarterSet,
		}))).Personas
	seen := map[string]bool{}
	for i, who := range generate.Starter() {
		got, want := encode(verdicts[i].Rules[1].Held), "null"
		if age, known := who.Labels["age"].(float64); known {
			want = encode(age > 60)
		}
		seen[got] = true
		if got != want || verdicts[i].Rules[0].Held != nil {
			t.Errorf("%s: %s, not %s", who.ID, got, want)
		}
	}
	if !slices.Equal(verdicts[0].Bases, []preview.Basis{preview.Computed, preview.Known}) {
		t.Errorf("known facts over the built-in reader's are said to be %v", verdicts[0].Bases)
	}
	if len(seen) != 3 {
		t.Errorf("only %v came up", seen)
	}
}

func TestBrokenDraftsBreakNothingElse(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.serve()
	c.send(200, "POST /api/pipelines", encode(api.NewFile{Name: "half", Text: "steps:\n  - agent: nobody\n"}))
	c.send(200, "PUT /api/library/file?path=heuristics.yaml", `{"text": "- id: [", "base": 0}`)
	c.send(409, "PUT /api/library/file?path=heuristics.yaml", `{"text": "[]", "base": 0}`)
	c.send(400, "POST /api/pipelines/import", encode(api.NewFile{Name: "personas.csv", Text: "id,text\n1,hello\n"}))

	if list := c.send(200, "GET /api/pipelines", ""); strings.Count(list, `"problem"`) != 1 ||
		!strings.Contains(list, "half.yaml:2") {
		t.Errorf("the list is %s", list)
	}
	mustContain(t, u.exits(2, "validate", "half").stderr, `half.yaml:2: there is no agent "nobody"`)
	mustContain(t, u.exits(0, "run", "--text", "I am 30 and earn $50,000 a year.").stderr, "heuristics.yaml has a fault")
}

func TestAnOwnSystemOfFreeTextIsComparedByNameAndGoesIntoAStudy(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if request.Schema != nil {
			return modeltest.Response{Text: `{"applicable":[]}`}
		}
		if strings.Contains(request.User, "Not available.") {
			return modeltest.Response{Text: "Pay the card first."}
		}
		return modeltest.Response{Text: "Save first."}
	})
	skipping := strings.NewReplacer("prompt: profiler.md", "instructions: Profile.", "    documents: rules.md\n",
		"").Replace(ownSystem)
	u.exits(0, "pipelines", "import", u.file("skipping.yaml", skipping))
	u.exits(0, "pipelines", "import", u.file("every.yaml", strings.Replace(skipping, "skip_if:", "# skip_if:", 1)))
	personas := u.file("personas.csv", "text\nI rent.\nI own a home.\n")
	compared := parse[struct{ ID string }](t,
		u.exits(0, "compare", "every", "skipping", "--personas", personas, "--model", "openai/fake", "--json").stdout)
	mustContain(t, u.exits(0, "study", "create", "--experiment", compared.ID, "--json").stdout, "every", "skipping")
}
