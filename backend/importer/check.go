package importer

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/experiment"
	"turnout/backend/export"
	"turnout/backend/model"
	"turnout/backend/persona"
	"turnout/backend/run"
)

const importedWhileRunning = "It was still running when it was exported"

// isID reports whether an id is safe to use in a URL and in the name of a file.
func isID(id string) bool {
	return id != "" && len(id) <= 100 && !strings.ContainsFunc(id, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '-' && r != '_'
	})
}

// statusAfterImport returns the status and the error text to store. Nothing here is running an imported run,
// so one that was running becomes interrupted.
func statusAfterImport(status run.Status, reason string) (run.Status, string, error) {
	if status == run.Running {
		return run.Interrupted, importedWhileRunning, nil
	}
	if !status.Unfinished() && !slices.Contains([]run.Status{run.Succeeded, run.Waiting, run.Failed}, status) {
		return "", "", fmt.Errorf("has the unknown status %.40q", status)
	}
	return status, reason, nil
}

func checkPin(pin *run.Pin) error {
	hash, err := pin.Hash()
	if err != nil {
		return err
	}
	if hash != pin.ID || pin.Source.Text == "" {
		return fmt.Errorf("the pipeline, prompts or prices of pin %.40q were changed after the export; export it again",
			pin.ID)
	}
	return nil
}

func checkCall(call *model.Call) error {
	if call == nil || call.Key == "" || call.Request == nil {
		return errors.New("has a call without its key or request")
	}
	return nil
}

// acceptRun checks a run from a file, and marks it as imported. Its error is the end of a sentence
// that begins with the run's name.
func acceptRun(r *export.Run, auditType reflect.Type) (err error) {
	switch {
	case !isID(r.ID) || !isID(r.Thread) || !isID(r.Pin) || r.Experiment != "" && !isID(r.Experiment) ||
		r.Parent != "" && !isID(r.Parent):
		return errors.New("lacks an id, thread or pin, or has one that is not of letters, digits and dashes")
	case r.Experiment != "" && !strings.HasPrefix(r.ID, r.Experiment+"-"):
		return fmt.Errorf("has an id that is not of its experiment, %s", r.Experiment)
	case r.Experiment == "" && len(r.JudgeCalls) > 0:
		return errors.New("has a judge's calls, and no experiment")
	case r.Pipeline == "" || r.Repeat < 1 || r.CreatedAt.IsZero() || r.Persona.ID == "":
		return errors.New("lacks its pipeline, repeat, time or persona's id")
	case r.MadeElsewhere && (len(r.Calls()) > 0 || r.Usage.Calls < 0 || r.Seconds != nil && *r.Seconds < 0):
		return errors.New("was made elsewhere, and has calls of Turnout's or a usage below 0")
	case r.Status == run.Succeeded && len(r.Steps) == 0 && !r.MadeElsewhere:
		return errors.New("lacks its steps")
	}
	if err := persona.Check(r.Persona.Text); err != nil {
		return fmt.Errorf("cannot be read (%w)", err)
	}
	if err := r.Persona.Labels.CheckValues(); err != nil {
		return fmt.Errorf("cannot be read (%w)", err)
	}
	// A span must come after its parent. Otherwise the spans could form a cycle, and following parents would never end.
	isParent := map[string]bool{}
	for _, span := range r.Steps {
		isParent[span.Parent] = true
		if isParent[span.ID] {
			return errors.New("has a step that comes after a step inside it, or has no id")
		}
	}
	for _, call := range append(r.Calls(), r.JudgeCalls...) {
		if err := checkCall(call); err != nil {
			return err
		}
	}
	r.Status, r.Error, err = statusAfterImport(r.Status, r.Error)
	if err != nil {
		return err
	}
	r.Audit, err = reencodeAudit(r.Audit, auditType)
	if err != nil {
		return errors.New("has an audit that is not written as Turnout writes it")
	}
	stated := r.Summary
	r.AuditScore, r.Imported = nil, true
	r.Derive()
	if !nearlyEqual(stated.AuditScore, r.AuditScore) || stated.Usage.Calls != r.Usage.Calls ||
		!nearlyEqual(stated.Usage.Total, r.Usage.Total) || !nearlyEqual(stated.Usage.CostUSD, r.Usage.CostUSD) {
		return errors.New("states a usage or an audit score that its steps do not give")
	}
	return nil
}

// reencodeAudit passes an audit through the domain's own type, so that only JSON of that shape is ever stored.
func reencodeAudit(audit *run.Audit, auditType reflect.Type) (*run.Audit, error) {
	if audit == nil {
		return nil, nil
	}
	decoded := reflect.New(auditType).Interface()
	if err := codec.Unmarshal(audit.JSON, decoded); err != nil {
		return nil, err
	}
	return run.NewAudit(decoded)
}

// nearlyEqual tolerates small differences, because another program may have rounded the file's numbers.
func nearlyEqual[N int64 | float64](a, b *N) bool {
	if a == nil || b == nil {
		return a == b
	}
	return math.Abs(float64(*a-*b)) < 1e-8
}

// acceptExperiment checks an experiment from a file, and marks it as imported.
func acceptExperiment(e *export.Experiment) (err error) {
	switch {
	case !isID(e.ID) || strings.Contains(e.ID, "-"): // with a dash, it could be taken for a run's id
		return errors.New("lacks an id, or has one that is not of letters and digits")
	case len(e.Arms) == 0 || e.Repeats < 1 || e.Repeats > experiment.MaxRepeats || e.Personas < 1 ||
		e.Personas > experiment.MaxRuns/e.Repeats/len(e.Arms):
		return errors.New("has no pipelines, personas or repeats, or too many")
	case e.Elsewhere != nil && (e.Elsewhere.Absent < 0 || e.Elsewhere.Absent >= e.Personas*e.Repeats*len(e.Arms)):
		return errors.New("has an impossible number of absent results")
	case e.Margin != 0 && experiment.CheckMargin(e.Margin) != nil:
		return fmt.Errorf("has the impossible margin %v", e.Margin)
	case e.Later.Margin < 0:
		return fmt.Errorf("has the impossible margin %v", e.Later.Margin)
	}
	if err := e.CheckGrowth(); err != nil {
		return fmt.Errorf("cannot be read (%w)", err)
	}
	for _, m := range e.Measures {
		if err := m.CheckRange(); err != nil {
			return fmt.Errorf("cannot be read (%w)", err)
		}
	}
	for _, placed := range e.NotRun {
		if placed.Position < 0 || placed.Position >= e.Personas || persona.Check(placed.Persona.Text) != nil ||
			placed.Persona.Labels.CheckValues() != nil {
			return errors.New("has a persona without a text or a position")
		}
	}
	for _, other := range e.OtherCalls {
		if !strings.HasPrefix(other.Thread, e.ID+"-") {
			return errors.New("has a call that is not its own")
		}
		if err := checkCall(other.Call); err != nil {
			return err
		}
	}
	e.Imported = true
	e.Status, e.Error, err = statusAfterImport(e.Status, e.Error)
	return err
}
