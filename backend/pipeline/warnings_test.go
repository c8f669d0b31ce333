package pipeline_test

import (
	"maps"
	"strings"
	"testing"

	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
)

// newSource returns the source of a pipeline that new work starts from. Its library has one file that was emptied.
func newSource(text string) pipeline.Source {
	files := maps.Clone(library)
	files["PROMPT-BLANK.md"] = " \n"
	return pipeline.Source{File: "p.yaml", Text: text, Library: files, Strict: true}
}

// mustSay checks that a list is empty if nothing is wanted, and otherwise has one item with the wanted words.
func mustSay(t *testing.T, text string, got pipeline.Problems, want string) {
	t.Helper()
	if len(got) != min(len(want), 1) || !strings.Contains(got.Error(), want) {
		t.Errorf("%s\ngot  %v\nwant %s", text, got, want)
	}
}

func TestWhatRunsButCannotBeMeantIsAWarning(t *testing.T) {
	const (
		result = "result: adviser\nsteps: "
		both   = "[{name: both, parallel: [reader, {agent: reader, name: second}]}, "
	)
	rule := func(when, reason string) string {
		return result + "[reader, {agent: adviser, skip_if: {when: " + when + ", reason: '" + reason + "'}}]"
	}
	for text, want := range map[string]string{
		result + "[helper, adviser]":                                                       "",
		result + "[{agent: helper, name: aide}, adviser]":                                  "looks for it under the name helper",
		result + "[reader, adviser]":                                                       "nothing reads reader",
		result + "[{agent: reader, must: reader.retired}, adviser]":                        "nothing reads reader",
		result + "[reader, {approval: Right?}, adviser]":                                   "",
		result + "[adviser, checker]":                                                      "",
		result + "[{loop: [adviser, checker]}]":                                            "nothing reads checker",
		result + "[{agent: a, computed: today, model: builtin}, adviser]":                  "",
		result + both + "{agent: adviser, reads: both.reports}]":                           "",
		result + both + "{agent: adviser, reads: both.reports.second}]":                    "nothing reads reader",
		result + "[{agent: reader, challenge: true}, {agent: adviser, reads: challenges}]": "",
		result + "[reader, {agent: adviser, computed: string(reader)}]":                    "nothing reads reader",

		result + "[{name: p, parallel: [{name: q, parallel: [reader]}]}, {agent: adviser, reads: p.reports}]": "",

		"steps: [helper, adviser]": "",
		"steps: [reader, adviser]": "nothing reads reader",

		rule("reader.age < 12", "Fewer than 3 years"):     `the reason says "Fewer than 3"`,
		rule("reader.age < 12", "Under five"):             `the reason says "Under five"`,
		rule("reader.age < 5", "Under five, with 2 pets"): "",
		rule("reader.pets > 60000", "Over $60k"):          "",
		rule("reader.pets > 60000", "Over $60,000"):       "",
		rule("reader.pets > 0.3", "Over 30%"):             "",
		rule("reader.retired", "Over 60"):                 "",

		result + "[{name: p, parallel: [checker]}, {agent: adviser, skip_if: p.verdict == 'pass'}]": "give p thresholds",
		result + "[{agent: adviser, documents: PROMPT-BLANK.md}]":                                   "which is empty",
	} {
		in := pipeline.Inspect(newSource(text), toolbox)
		mustSay(t, text, in.Problems, "")
		mustSay(t, text, in.Pipeline.Warnings, want)
	}
}

func TestNewWorkIsRefusedWhatStoredWorkMayStillHave(t *testing.T) {
	until := func(condition, keys string) string {
		return "steps: [{until: '" + condition + "', loop: [reader, {name: p, parallel: [checker]" + keys + "}]}]"
	}
	const thresholds = ", thresholds: {major: 0}"
	for text, want := range map[string]string{
		until(`p.verdict == "pass"`, ""):                                     "no verdict until you give p thresholds",
		until(`p.verdict != "revise" && reader.retired`, ", thresholds: {}"): "no verdict until",
		until(`p.verdict == "pass" || reader.retired`, ""):                   "",
		until(`p.verdict == "pass" || reader.age > 3`, ""):                   "",
		until(`p.verdict == "pass"`, thresholds):                             "",
		until(`p.verdict == "pass" && p.verdict == "revise"`, thresholds):    "until can never hold",
		until(`round > 3`, ""):                                               "until can never hold",
		until(`round == 3 && reader.home == "owns"`, ""):                     "",
		until(`false`, ""):                                                   "",

		`steps: [{agent: helper, instructions: " "}]`:                                                     "they are empty",
		`steps: [{agent: helper, instructions: "", documents: rules.md}]`:                                 "",
		`steps: [{agent: helper, prompt: PROMPT-BLANK.md}]`:                                               "PROMPT-BLANK.md is empty",
		"agents: {blank: {computed: null, prompt: PROMPT-BLANK.md, documents: rules.md}}\nsteps: [blank]": "is empty",
	} {
		source := newSource(text)
		mustSay(t, text, pipeline.Inspect(source, toolbox).Problems, want)
		source.Strict = false
		mustSay(t, text, pipeline.Inspect(source, toolbox).Problems, "")
	}
}

func TestAnAgentWithAnEmptiedPromptCanBeComputedButNotSent(t *testing.T) {
	p, err := pipeline.Load(newSource("steps: [{agent: blank, computed: today}]"), toolbox)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := orchestrator.Models(p, "builtin"); err != nil {
		t.Error(err)
	}
	if _, err := orchestrator.Models(p, "openai/m"); err == nil || !strings.Contains(err.Error(), "PROMPT-BLANK.md") {
		t.Errorf("on a model: %v", err)
	}
}

func TestAFileInAnotherEncodingIsToldSo(t *testing.T) {
	for text, want := range map[string]string{
		"steps: [helper]\ndescription: caf\xe9 \x96 bar\n": "p.yaml:2: the file is not in UTF-8",
		"steps: [helper]\n\n# \x93quoted\x94\n":            "p.yaml:3: the file is not in UTF-8",
		"s\x00t\x00e\x00p\x00s\x00:\x00":                   "p.yaml:1: the file is not in UTF-8",
	} {
		mustSay(t, text, pipeline.Inspect(newSource(text), toolbox).Problems, want)
	}
}
