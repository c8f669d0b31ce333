//go:build unix

package run_test

import (
	"context"
	"errors"
	"syscall"
	"testing"
	"time"

	"turnout/backend/connection"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/toolbox"
	"turnout/backend/library"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
	"turnout/backend/store"
	"turnout/prompts"
)

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// This measures what the plan page waits for: loading the pipeline, walking it, auditing and storing the run, and
// simulating its plan and baseline. It uses each starter persona in turn.
func BenchmarkBuiltInRunWithItsSimulation(b *testing.B) {
	ctx := b.Context()
	database, err := store.Open(ctx, b.TempDir(), domain.Finance{})
	if err != nil {
		b.Fatal(err)
	}
	defer database.Close()
	runner, personas := run.NewRunner(database, connection.NewRegistry(database), "test"), generate.Starter()
	once := func(who persona.Persona) error {
		source, sourceErr := library.New(prompts.Files, database, run.CurrentToolbox(domain.Finance{})).Named(ctx, "sequential")
		pinned, err := runner.Pin(ctx, source, model.Builtin)
		if err != nil {
			return errors.Join(sourceErr, err)
		}
		job, err := runner.Start(ctx, pinned, who, nil)
		if err != nil {
			return err
		}
		walkErr := job.Wait()
		_, err = planPage(ctx, database, job.ID)
		return errors.Join(walkErr, err)
	}
	began := cpuTime(b)
	for i := 0; b.Loop(); i++ {
		if err := once(personas[i%len(personas)]); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((cpuTime(b)-began).Seconds()*1000/float64(b.N), "cpu-ms/op")
}

func planPage(ctx context.Context, runs run.Store, id string) (*toolbox.Page, error) {
	stored, err := runs.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	return domain.OutputsOf(stored, run.SettingOn(runs.Domain(), run.Today())).Page()
}
