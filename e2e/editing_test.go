package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"turnout/backend/library"
)

func TestAnExportHoldsNoFolderOfAPipelinesFile(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	file := u.file("mine.yaml", "result: goal_optimizer\nsteps: [persona_profiler, goal_optimizer]\n")
	u.run(0, "--pipeline", file, "--text", "I earn $50,000 a year.")
	u.exits(0, "compare", "sequential", file, "--personas", u.file("one.jsonl", `{"text": "I earn $60,000 a year."}`))
	exported := u.exits(0, "export", "--format", "json").stdout
	if folder := filepath.Base(filepath.Dir(u.home)); strings.Contains(exported, folder) {
		t.Errorf("the export names the folder %s", folder)
	}
	mustContain(t, exported, `"mine.yaml"`)
	newUser(t).exits(0, "import", u.file("export.json", exported))
}

func TestCommandsWarnOfAStepThatNothingReads(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	file := u.file("renamed.yaml", "result: goal_optimizer\nsteps:\n"+
		"  - persona_profiler\n  - {agent: heuristic_strategist, name: rules}\n  - goal_optimizer\n")
	for _, args := range [][]string{{"validate", file}, {"run", "--pipeline", file, "--text", "I earn $50,000 a year."}} {
		mustContain(t, u.exits(0, args...).stderr, "renamed.yaml:4: warning: nothing reads rules")
	}
}

func TestAPipelineInAWindowsCodePageIsToldSoByEachCommand(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	file := u.file("old.yaml", "steps: [persona_profiler]\r\ndescription: caf\xe9\r\n")
	for _, args := range [][]string{
		{"validate", file}, {"pipelines", "import", file}, {"run", "--text", "I rent.", "--pipeline", file},
	} {
		mustContain(t, u.exits(2, args...).stderr, "old.yaml:2", "not in UTF-8")
	}
}

func TestTheBuiltInBaselineHoldsTheUsersOwnRulesOfThumb(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	baseline := func() string {
		r := u.run(0, "--pipeline", "sequential", "--text", "I'm 31, earn a salary of $85,000 a year, and have $6,000 saved.")
		return string(r.Outputs["heuristic_strategist"])
	}
	const caveat = "only a model can work out amounts"
	if strings.Contains(baseline(), caveat) {
		t.Error("the shipped rules count as the user's own")
	}

	c := u.serve()
	const path = "/api/library/file?path=heuristics.yaml"
	file := parse[library.File](t, c.send(200, "GET "+path, ""))
	text := strings.Replace(file.Text, "Keep three to six months", "Keep twelve months", 1) +
		"\n- {id: tithe, name: Tithe, formula: Give a tenth away., when: working}\n" +
		"- {id: old_age, name: Old age, formula: Spend it all., when: age > 90}\n"
	c.send(200, "PUT "+path, encode(library.Edit{Text: text, Base: file.Version}))
	edited := baseline()
	mustContain(t, edited, "Keep twelve months", "Give a tenth away.", caveat)
	if strings.Contains(edited, "Spend it all.") {
		t.Error("the baseline holds a rule that does not apply")
	}
}
