package comparison_test

import (
	"fmt"
	"strings"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/connection"
	"turnout/backend/experiment"
	"turnout/backend/finance/domain"
	"turnout/backend/library"
	"turnout/backend/model/modeltest"
	"turnout/backend/persona"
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

// BenchmarkTenThousandPersonas opens a comparison of two pipelines that ran on a model.
func BenchmarkTenThousandPersonas(b *testing.B) {
	ctx, server := b.Context(), modeltest.New(b, nil)
	server.Forget = true
	server.Setenv(b)
	database := must(store.Open(ctx, b.TempDir(), domain.Finance{}))
	defer database.Close()
	runs := run.NewRunner(database, connection.NewRegistry(database), "test")
	order := experiment.Spec{Repeats: 1, Concurrency: 64, Personas: func(yield func(persona.Persona, error) bool) {
		for i := 0; i < 10_000 && yield(persona.New(fmt.Sprint("Household ", i, strings.Repeat(" saves", i%50)))); {
			i++
		}
	}}
	for _, name := range []string{"sequential", "always-skip"} {
		source := must(library.New(prompts.Files, database, run.CurrentToolbox(domain.Finance{})).Named(ctx, name))
		order.Arms = append(order.Arms, must(runs.Pin(ctx, source, "openai/gpt-6-luna")))
	}
	job := must(experiment.NewRunner(database, runs).Start(ctx, order, nil))
	if err := job.Wait(); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if c := must(comparison.Of(ctx, database, job.ID, comparison.Options{})); c.Contrasts[0].Personas != 10_000 {
			b.Fatal(c.Sentence)
		}
	}
}
