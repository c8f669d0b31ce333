package importer_test

import (
	"bytes"
	"context"
	"io"
	"reflect"
	"strings"
	"testing"

	"turnout/backend/codec"
	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/fault"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/importer"
	"turnout/backend/library"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/prompts"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newStore(t testing.TB) *store.Store {
	s := must(store.Open(context.Background(), t.TempDir(), domain.Finance{}))
	t.Cleanup(func() { s.Close() })
	return s
}

const fakeModel = "openai/" + modeltest.ModelID

// withExperiment returns a store that holds two runs for each persona.
func withExperiment(t testing.TB, modelName string, personas int) *store.Store {
	server := modeltest.New(t, nil)
	server.Forget = true
	for _, variable := range server.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	s, ctx := newStore(t), t.Context()
	runs := run.NewRunner(s, connection.NewRegistry(s), "test")
	order := experiment.Spec{
		Personas: generate.Mix{Count: personas, FireShare: 0.3}.Personas(), Repeats: 1, Concurrency: 16,
	}
	for _, name := range []string{"sequential", "hierarchical"} {
		order.Arms = append(order.Arms,
			must(runs.Pin(ctx, must(library.New(prompts.Files, s, run.CurrentToolbox(domain.Finance{})).Named(ctx, name)),
				modelName)))
	}
	if err := must(experiment.NewRunner(s, runs).Start(ctx, order, nil)).Wait(); err != nil {
		t.Fatal(err)
	}
	return s
}

func write(t testing.TB, s *store.Store, format string, w io.Writer) {
	if err := must(export.Select(t.Context(), s, export.Request{Format: format})).Write(t.Context(), w); err != nil {
		t.Fatal(err)
	}
}

func exported(t testing.TB, s *store.Store, format string) []byte {
	var file bytes.Buffer
	write(t, s, format, &file)
	return file.Bytes()
}

func TestOnlyAStudysFileIsTakenForOne(t *testing.T) {
	for text, isStudy := range map[string]bool{
		`{"format":"turnout.study/1","runs":[]}`:                            true,
		"\ufeff" + `{"design":{},"runs":[],"format":"turnout.study/1"}`:     true,
		`{"persona":{"format":"turnout.study/1"},"format":"turnout.run/1"}`: false,
		`{"runs":[]}`: false,
	} {
		source := importer.Open("file", strings.NewReader(text))
		if rest := must(io.ReadAll(source)); source.IsStudy() != isStudy ||
			string(rest) != strings.TrimPrefix(text, "\ufeff") {
			t.Errorf("%s: a study: %v; left to read: %s", text, source.IsStudy(), rest)
		}
	}
}

func TestOneKeyWithTwoRepliesIsRefused(t *testing.T) {
	s := withExperiment(t, fakeModel, 1)
	fork := must(s.ExportRun(t.Context(), must(s.RunIDs(t.Context(), run.Filter{}))[0]))
	fork.ID, fork.Experiment, fork.Calls()[0].Reply.Text = "elsewhere", "", "another reply"
	var file bytes.Buffer
	if err := codec.WriteLine(&file, fork); err != nil {
		t.Fatal(err)
	}
	if _, err := importer.Open("fork.json", &file).Import(t.Context(), s.Receive()); fault.CodeOf(err) != fault.Conflict ||
		!strings.Contains(err.Error(), "another reply") {
		t.Errorf("the import gave %v", err)
	}
}

func TestCallsThatAKillLeftInNoTraceAreStillBilledOnce(t *testing.T) {
	from, to, ctx := withExperiment(t, fakeModel, 1), newStore(t), t.Context()
	r := must(from.ExportRun(ctx, must(from.RunIDs(ctx, run.Filter{}))[0]))
	for _, thread := range []string{r.Thread, r.Experiment + "-2"} { // the second thread has no run
		r.Thread = thread
		lost := *r.Calls()[0]
		lost.Key = "lost"
		if err := must(from.OpenThread(ctx, &r.Run)).Record(ctx, &lost); err != nil {
			t.Fatal(err)
		}
	}
	file := exported(t, from, "jsonl")
	must(importer.Open("file", bytes.NewReader(file)).Import(ctx, to.Receive()))
	billed := must(to.Billed(ctx, r.Experiment))
	if times := bytes.Count(file, []byte(`"key":"lost"`)); times != 2 ||
		!reflect.DeepEqual(billed, must(from.Billed(ctx, r.Experiment))) {
		t.Errorf("the file has %d of the 2 calls, and %d calls are billed", times, billed.Calls)
	}
}

// FuzzImport gives one key of a real export another value, since random bytes would never get past its first line.
func FuzzImport(f *testing.F) {
	file := string(exported(f, withExperiment(f, fakeModel, 1), "json"))
	start := strings.Index(file, `"experiments":`)
	for _, key := range []string{
		"arms", "repeats", "steps", "call", "request", "decision", "rules", "audit", "messages", "persona", "parent",
	} {
		f.Add(key, "null")
	}
	f.Add("margin", "-7")
	f.Fuzz(func(t *testing.T, key, value string) {
		changed := file[:start] + strings.ReplaceAll(file[start:], `"`+key+`":`, `"`+key+`":`+value+`,"was":`)
		s := newStore(t)
		_, err := importer.Open("file", strings.NewReader(changed)).Import(t.Context(), s.Receive())
		if left := must(s.RunIDs(t.Context(), run.Filter{})); fault.CodeOf(err) == fault.Internal ||
			err != nil && len(left) > 0 {
			t.Fatalf("%d runs stay after: %v", len(left), err)
		}
		for _, format := range []string{"json", "csv", "html"} {
			write(t, s, format, io.Discard)
		}
	})
}

func BenchmarkTransfer(b *testing.B) {
	const runs = 1000
	for name, modelName := range map[string]string{"model": fakeModel, "builtin": model.Builtin} {
		b.Run(name, func(b *testing.B) {
			s := withExperiment(b, modelName, runs/2)
			file := exported(b, s, "json")
			measure := func(name string, work func(*testing.B)) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						work(b)
					}
					b.ReportMetric(float64(b.N*runs)/b.Elapsed().Seconds(), "runs/s")
					b.ReportMetric(float64(len(file))/runs, "bytes/run")
				})
			}
			measure("json", func(b *testing.B) { write(b, s, "json", io.Discard) })
			measure("csv", func(b *testing.B) { write(b, s, "csv", io.Discard) })
			measure("import", func(b *testing.B) {
				must(importer.Open("file", bytes.NewReader(file)).Import(b.Context(), newStore(b).Receive()))
			})
		})
	}
}
