package run

import (
	"time"

	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/report"
)

// Domain is the subject that pipelines work on, such as household finance. Runs, experiments and studies
// know it through this interface alone. Its methods may be called from many goroutines at once.
//
// What concerns one built-in output, such as how it is edited or shown to a judge, is a hook of its pipeline.Schema.
type Domain interface {
	// DataYear returns the year of the reference data that applies on a date (YYYY-MM-DD). A run pins it.
	DataYear(date string) int
	// Toolbox returns the tools and schemas that pipelines may name. A tool may read the library's documents.
	// If one of them has faults, the error wraps pipeline.Problems.
	Toolbox(documents map[string]string, setting Setting) (pipeline.Toolbox, error)
	// Schemas returns the toolbox's schemas, which depend on no document or setting.
	Schemas() map[string]pipeline.Schema
	// Labels returns the labels whose names and types the domain fixes, because its audit reads them.
	Labels() persona.FixedLabels
	// StarterPersonas returns the personas that come with the app, and a note that says where they are from.
	StarterPersonas() (personas []persona.Persona, note string)

	// Document lays out a run's result for people, with its audit. It returns nil if it has no layout for
	// that kind of result.
	Document(r *Run, setting Setting) (*report.Document, error)
	// Audit checks and scores a run's result. It returns nil if the result is of no kind that it can check.
	// If the run has a reading, it checks that (Run.AsRead).
	Audit(r *Run, setting Setting) (*Audit, error)
	// AuditFormat describes what Audit returns.
	AuditFormat() AuditFormat
	// Measures describes the numbers that ReadAudit gives. They join the built-in measures.
	Measures() []AuditMeasure
	// ReadAudit measures a run that has an audit.
	ReadAudit(r *Run) AuditReading
}

// Setting is what a domain's tools depend on, apart from their arguments. A run pins it, so that they give
// the same results when it is resumed or forked.
type Setting struct {
	Date     string // YYYY-MM-DD
	DataYear int
	Seed     uint64
}

// simulationSeed is the same for every run. So tools that draw random numbers treat two results alike.
const simulationSeed = 1

// Today returns the date that a run would pin if it started now.
func Today() string { return time.Now().Format(time.DateOnly) }

// SettingOn returns the setting of a run that starts on a date.
func SettingOn(domain Domain, date string) Setting {
	return Setting{Date: date, DataYear: domain.DataYear(date), Seed: simulationSeed}
}

// CurrentToolbox returns a function that builds the domain's toolbox as a run would have it at the time of the call.
func CurrentToolbox(domain Domain) func(documents map[string]string) (pipeline.Toolbox, error) {
	return func(documents map[string]string) (pipeline.Toolbox, error) {
		return domain.Toolbox(documents, SettingOn(domain, Today()))
	}
}

// Load checks a pipeline against the domain's tools and schemas.
func Load(domain Domain, source pipeline.Source, setting Setting) (*pipeline.Pipeline, error) {
	toolbox, err := domain.Toolbox(source.Library, setting)
	if err != nil {
		return nil, err
	}
	if source.File == elsewhereFile {
		return loadForeign(source, toolbox)
	}
	return pipeline.Load(source, toolbox)
}
