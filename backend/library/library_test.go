package library_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"turnout/backend/fault"
	"turnout/backend/finance/domain"
	"turnout/backend/library"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/prompts"
)

// fixture is a library on a new database, with shortcuts that panic on an error.
type fixture struct {
	testing.TB
	*library.Library
	store *store.Store
}

func open(t testing.TB) fixture {
	s := must(store.Open(t.Context(), t.TempDir(), domain.Finance{}))
	t.Cleanup(func() { _ = s.Close() })
	return fixture{t, library.New(prompts.Files, s, run.CurrentToolbox(domain.Finance{})), s}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// load loads one of the library's pipelines, as a run does.
func (s fixture) load(name string) *pipeline.Pipeline {
	source := must(s.Named(s.Context(), name))
	return must(run.Load(domain.Finance{}, source, run.SettingOn(domain.Finance{}, run.Today())))
}

func (s fixture) text(path string) string { return must(s.File(s.Context(), path)).Text }

func (s fixture) save(path, text string) library.File {
	return must(s.Save(s.Context(), path, library.Edit{Text: text, Base: must(s.File(s.Context(), path)).Version}))
}

// updated returns the same user's library after an update of the app that changed every prompt.
func (s fixture) updated() fixture {
	files := fstest.MapFS{}
	for _, name := range must(fs.Glob(prompts.Files, "*.md")) {
		files[name] = &fstest.MapFile{Data: []byte("updated")}
	}
	return fixture{s.TB, library.New(files, s.store, run.CurrentToolbox(domain.Finance{})), s.store}
}

func TestAnUpdateKeepsEditsAndReachesRestoredFiles(t *testing.T) {
	s := open(t)
	shipped := s.text("AGENTS.md")
	s.save("PROMPT.md", "mine")
	s.save("AGENTS.md", "mine")
	if restored := s.save("AGENTS.md", shipped); restored.Origin != library.Shipped {
		t.Errorf("a restored file is %s", restored.Origin)
	}
	documents := must(s.updated().Documents(t.Context()))
	if documents["PROMPT.md"] != "mine" || documents["AGENTS.md"] != "updated" {
		t.Errorf("after the update: %q and %q", documents["PROMPT.md"], documents["AGENTS.md"])
	}
}

func TestOnlyOneOfSeveralSavesFromTheSameVersionSucceeds(t *testing.T) {
	s := open(t)
	var windows errgroup.Group
	var won atomic.Int64
	for i := range 20 {
		windows.Go(func() error {
			_, err := s.Save(t.Context(), "PROMPT.md", library.Edit{Text: fmt.Sprint(i)})
			if err == nil {
				won.Add(1)
			} else if !errors.Is(err, library.ErrChangedElsewhere) {
				return err
			}
			return nil
		})
	}
	if err := windows.Wait(); err != nil || won.Load() != 1 {
		t.Errorf("%d saves won: %v", won.Load(), err)
	}
}

func TestTypingLeavesOneVersionAndANoteKeepsItsNeighbours(t *testing.T) {
	s := open(t)
	var file library.File
	for i := range 50 {
		file = s.save("PROMPT.md", fmt.Sprint("typed ", i))
	}
	must(s.Save(t.Context(), "PROMPT.md", library.Edit{Text: "restored", Base: file.Version, Note: "Restored"}))
	s.save("PROMPT.md", "more")
	s.save("PROMPT.md", "and more")
	var texts []string
	for _, v := range must(s.Versions(t.Context(), "PROMPT.md")) {
		texts = append(texts, v.Text)
	}
	shipped := string(must(prompts.Files.ReadFile("PROMPT.md")))
	if want := []string{"and more", "restored", "typed 49", shipped}; !slices.Equal(texts, want) {
		t.Errorf("the history is %q", texts)
	}
}

func TestRunsUseTheLastGoodVersionOfABrokenDocument(t *testing.T) {
	for _, c := range []struct{ path, from, to, says string }{
		{"agents.yaml", "reads: [persona]", "reads: [persona", "not YAML"},
		{"agents.yaml", "output: profile", "output: profil", `did you mean "profile"`},
		{"agents.yaml", "read_profile(persona)", "read_profile(person)", `did you mean "persona"`},
		{"agents.yaml", "\nquality_control:", "\nquality:", "breaks the pipeline"},
		{"heuristics.yaml", "when: employee\n", "when: employe\n", `did you mean "employee"`},
		{"heuristics.yaml", "when: employee\n", "wen: employee\n", "wen"},
	} {
		s := open(t)
		sound := "# mine\n" + s.text(c.path)
		broken := strings.Replace(sound, c.from, c.to, 1)
		for range 3 {
			s.save(c.path, sound)
			s.save(c.path, broken)
		}
		problems := must(s.DocumentProblems(t.Context(), c.path, broken))
		if !strings.Contains(problems.Error(), c.says) {
			t.Fatalf("%q: the faults are %v", c.to, problems)
		}
		line := strings.Count(sound[:strings.Index(sound, c.from)], "\n") + 1
		if c.path == "heuristics.yaml" && problems[0].Line != line {
			t.Errorf("%q: the fault is on line %d, not %d: %v", c.to, problems[0].Line, line, problems)
		}
		source := must(s.Named(t.Context(), "hierarchical"))
		s.load("hierarchical")
		listed, history := must(s.BrokenDocuments(t.Context())), must(s.Versions(t.Context(), c.path))
		if source.Library[c.path] != sound || s.text(c.path) != broken ||
			!slices.Equal(listed, []string{c.path}) || len(history) != 3 {
			t.Errorf("%q: broken are %v, %d versions", c.to, listed, len(history))
		}
		s.save(c.path, sound)
		if len(must(s.BrokenDocuments(t.Context()))) != 0 {
			t.Errorf("%q: it is still listed as broken after it was corrected", c.to)
		}
	}
}

func TestAPipelineRunsUnderTheNameThatItIsKeptBy(t *testing.T) {
	s := open(t)
	text := "# hierarchical, copied\nname: 'hierarchical' # kept\nsteps: [persona_profiler]\n"
	file := must(s.AddPipeline(t.Context(), "Hierarchical", text))
	if file.Path != "pipelines/Hierarchical-2.yaml" ||
		file.Text != strings.Replace(text, "'hierarchical'", "'Hierarchical-2'", 1) {
		t.Errorf("%s holds %q", file.Path, file.Text)
	}
	if _, err := s.RenamePipeline(t.Context(), "Hierarchical-2", "sequential"); fault.CodeOf(err) != fault.Conflict {
		t.Errorf("a rename onto a taken name: %v", err)
	}
	file = must(s.RenamePipeline(t.Context(), "Hierarchical-2", "../over 60!"))
	loaded := s.load("over-60")
	if loaded.Name != "over-60" || len(must(s.Versions(t.Context(), file.Path))) != 2 {
		t.Errorf("it runs as %q, or lost its history", loaded.Name)
	}
	s.save(file.Path, text)
	if _, err := s.Named(t.Context(), "over-60"); fault.CodeOf(err) != fault.Invalid {
		t.Errorf("it would run as hierarchical: %v", err)
	}
}

func TestOnlyAnUnusedFileOfTheUsersCanBeDeleted(t *testing.T) {
	s := open(t)
	must(s.AddDocument(t.Context(), "rules", "Save first."))
	must(s.AddPipeline(t.Context(), "mine", "steps: [{agent: persona_profiler, documents: rules.md}]"))
	for _, path := range []string{"rules.md", "PROMPT.md", "pipelines/sequential.yaml"} {
		if err := s.Delete(t.Context(), path); fault.CodeOf(err) != fault.Conflict {
			t.Errorf("%s: %v", path, err)
		}
	}
	if err := errors.Join(s.Delete(t.Context(), "pipelines/mine.yaml"), s.Delete(t.Context(), "rules.md")); err != nil {
		t.Error(err)
	}
}

func TestMistakesAddedAtOnceAllReachThePromptOnce(t *testing.T) {
	s := open(t)
	var people errgroup.Group
	for i := range 16 {
		people.Go(func() error {
			_, err := s.AddMistake(t.Context(), "goal_optimizer", fmt.Sprintf("Mistake %d.", i%8))
			return err
		})
	}
	if err := people.Wait(); err != nil {
		t.Fatal(err)
	}
	agent := s.load("sequential").Step("goal_optimizer").Agent
	system := orchestrator.SystemPrompt(agent, "2030-01-01")
	if n := strings.Count(system, "\n- Mistake "); n != 8 {
		t.Errorf("%d mistakes in %s", n, system)
	}
}

func BenchmarkInspect200Steps(b *testing.B) {
	s, text := open(b), "steps:\n  - persona_profiler\n"
	for i := range 199 {
		text += fmt.Sprintf("  - {agent: heuristic_strategist, name: s%d, skip_if: persona_profiler.age > %d}\n", i, i)
	}
	for b.Loop() {
		if inspection := must(s.Inspect(b.Context(), "long", text)); inspection.Problems != nil {
			b.Fatal(inspection.Problems)
		}
	}
}

// BenchmarkNamed measures what the library adds to the start of a run.
func BenchmarkNamed(b *testing.B) {
	s := open(b)
	for b.Loop() {
		must(s.BrokenDocuments(b.Context()))
		must(s.Named(b.Context(), library.DefaultPipeline))
	}
}

func TestADocumentThatAnUnfinishedPipelineUsesCannotBeDeleted(t *testing.T) {
	s := open(t)
	must(s.AddDocument(t.Context(), "PROMPT-MY-AIDE", "Help."))
	mine := must(s.AddPipeline(t.Context(), "mine", "")).Path
	for _, text := range []string{
		"steps: [{agent: a, prompt: PROMPT-MY-AIDE.md, reads: nothing}]",
		"steps: [{agent: a, prompt: PROMPT-MY-AIDE.md}]\noops: [",
		"steps: [{agent: my_aide, computed: today}]",
		"steps: [{agent: my_aide, computed: today}]\noops: [",
	} {
		s.save(mine, text)
		if err := s.Delete(t.Context(), "PROMPT-MY-AIDE.md"); fault.CodeOf(err) != fault.Conflict {
			t.Fatalf("%s: %v", text, err)
		}
	}
	s.save(mine, "# PROMPT-MY-AIDE.md\nsteps: [{agent: a, prompt: OLD-PROMPT-MY-AIDE.md}]")
	if err := s.Delete(t.Context(), "PROMPT-MY-AIDE.md"); err != nil {
		t.Error(err)
	}
}

func TestATextThatWasSetAsideStaysInTheHistoryAndIsNotUsed(t *testing.T) {
	s := open(t)
	theirs := s.save("PROMPT.md", "theirs")
	must(s.Save(t.Context(), "PROMPT.md", library.Edit{Text: "theirs", Base: theirs.Version, SetAside: "mine"}))
	s.save("PROMPT.md", "theirs, and one more key")
	versions := must(s.Versions(t.Context(), "PROMPT.md"))
	if len(versions) != 3 || versions[1].Text != "mine" || versions[1].Note != library.SetAsideNote {
		t.Errorf("the history is %+v", versions)
	}
	used, broken := must(s.Documents(t.Context()))["PROMPT.md"], must(s.BrokenDocuments(t.Context()))
	if used != "theirs, and one more key" || len(broken) > 0 {
		t.Errorf("runs use %q, and these are broken: %v", used, broken)
	}
}

func TestNoShippedPipelineHasAWarning(t *testing.T) {
	s := open(t)
	for _, name := range must(s.Names(t.Context())) {
		if warnings := s.load(name).Warnings; warnings != nil {
			t.Error(warnings)
		}
	}
}
