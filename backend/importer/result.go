package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
	"turnout/backend/persona"
	"turnout/backend/pipeline"
	"turnout/backend/run"
)

// result is one line of a file of results that were made elsewhere, read and checked.
type result struct {
	Persona      persona.Persona
	Pipeline     string
	Model        string
	Repeat       *int64 // as the file numbers it
	CreatedAt    time.Time
	Error        string
	Result       json.RawMessage `json:",omitempty"`
	ResultSchema string
	Steps        []orchestrator.Span // its decisions, and its outputs other than the result
	Usage        model.Usage
	Seconds      *float64

	ignored []string // the keys that mean nothing here
}

// resultReader reads the lines of a file of results. It may be used from several goroutines at once.
type resultReader struct {
	fixedLabels persona.FixedLabels
	// accepted holds the domain's schemas that take another program's values. Each one's name is a key of a line.
	accepted map[string]pipeline.Schema
	// resultSchema names the one of them that a typed result has, or is empty.
	resultSchema string
}

func newResultReader(domain run.Domain, documents map[string]string) (*resultReader, error) {
	toolbox, err := run.CurrentToolbox(domain)(documents)
	if err != nil {
		return nil, err
	}
	reader := &resultReader{fixedLabels: domain.Labels(), accepted: maps.Clone(toolbox.Schemas)}
	maps.DeleteFunc(reader.accepted, func(_ string, schema pipeline.Schema) bool { return schema.Accept == nil })
	for _, name := range domain.AuditFormat().Schemas {
		if _, accepted := reader.accepted[name]; accepted {
			reader.resultSchema = cmp.Or(reader.resultSchema, name)
		}
	}
	return reader, nil
}

// lineKeys gives the meaning of each key of a line, by its folded name. The keys of usage are in usageKeys.
var lineKeys = map[string]string{
	"persona": "persona", "personatext": "persona", "personaid": "persona_id", "labels": "labels",
	"pipeline": "pipeline", "pipelinename": "pipeline", "model": "model", "modelname": "model",
	"result": "result", "repeat": "repeat", "error": "error", "status": "status",
	"routingdecisions": "routing_decisions", "createdat": "created_at", "date": "created_at",
	"seconds": "seconds", "durationseconds": "seconds", "elapsedseconds": "seconds",
}

// read reads one line, which is well-formed JSON.
func (reader *resultReader) read(line json.RawMessage) (*result, error) {
	whole := field{value: line}
	if whole.kind() != '{' {
		return nil, fmt.Errorf(`%s is no result; write each as {"persona": …, "pipeline": …, "result": …}`, excerpt(string(line)))
	}
	r, given, usage := &result{}, map[string]field{}, []field{}
	for _, f := range whole.fields() {
		meaning := reader.meaningOf(f)
		earlier, repeated := given[meaning]
		switch {
		case f.name == "usage" || usageKeys[f.name] != "":
			usage = append(usage, f)
		case meaning == "":
			r.ignored = append(r.ignored, f.key)
		case repeated:
			return nil, fmt.Errorf("%.100q and %.100q mean the same; keep one of them", earlier.key, f.key)
		default:
			given[meaning] = f
		}
	}
	for _, read := range []func(*result, map[string]field) error{
		readNames, reader.readPersona, readEnding, readTimes, readDecisions, reader.readOutputs, reader.readResult,
	} {
		if err := read(r, given); err != nil {
			return nil, err
		}
	}
	return r, r.readUsage(usage)
}

func (reader *resultReader) meaningOf(f field) string {
	for name := range reader.accepted {
		if f.name == persona.Fold(name) && name == reader.resultSchema {
			return "result"
		}
		if f.name == persona.Fold(name) {
			return name
		}
	}
	return lineKeys[f.name]
}

// readNames reads the pipeline, the model and the repeat.
func readNames(r *result, given map[string]field) (err error) {
	if f, found := given["pipeline"]; found {
		if r.Pipeline, err = f.word(); err != nil {
			return err
		}
	}
	if r.Pipeline == "" {
		return errors.New(`this result has no "pipeline"; give the name of whatever made it, as in "pipeline": "sequential"`)
	}
	if f, found := given["model"]; found {
		if r.Model, err = f.word(); err != nil {
			return err
		}
	}
	if f, found := given["repeat"]; found {
		repeat, err := f.count()
		r.Repeat = &repeat
		return err
	}
	return nil
}

// readPersona reads a text or an object. An id and labels may also stand beside it on the line.
func (reader *resultReader) readPersona(r *result, given map[string]field) error {
	whole, found := given["persona"]
	var parts []field
	switch {
	case !found:
		return errors.New(`this result has no "persona"; give its text, or {"id": …, "text": …, "labels": {…}}`)
	case whole.kind() == '{':
		parts = whole.fields()
	default:
		parts = []field{{whole.key, "text", whole.value}}
	}
	for _, beside := range []string{"persona_id", "labels"} {
		if f, found := given[beside]; found {
			parts = append(parts, f)
		}
	}
	draft := persona.Draft{Labels: persona.Labels{}}
	for _, part := range parts {
		if err := addToPersona(&draft, part, strings.TrimPrefix(part.key, whole.key+".")); err != nil {
			return err
		}
	}
	if strings.TrimSpace(draft.Text) == "" {
		return errors.New(`the persona has no "text"; give it on every line`)
	}
	member, err := draft.Member(reader.fixedLabels)
	if err != nil {
		return fmt.Errorf("the persona: %w", err)
	}
	r.Persona = member.Persona
	return nil
}

// addToPersona reads one key of a persona. As in a personas file, any key but the id and the text is a label.
func addToPersona(draft *persona.Draft, part field, key string) error {
	switch strings.TrimPrefix(part.name, "persona") {
	case "id":
		id, err := part.word()
		if err == nil && draft.ID != "" && id != draft.ID {
			return fmt.Errorf("the persona has two ids, %q and %q; keep one of them", draft.ID, id)
		}
		draft.ID = id
		return err
	case "text":
		if part.kind() != '"' || draft.Text != "" {
			return part.wrong("the persona's text once, as a string")
		}
		draft.Text = part.text()
		return nil
	case "labels":
		if part.kind() != '{' {
			return part.wrong(`an object, such as {"age": 31}`)
		}
		for _, label := range members(part.value) {
			if err := addLabel(draft.Labels, label, label.key); err != nil {
				return err
			}
		}
		return nil
	}
	return addLabel(draft.Labels, part, key)
}

func addLabel(labels persona.Labels, f field, name string) (err error) {
	if _, repeated := labels[name]; repeated {
		return fmt.Errorf("the persona's label %.100q is given twice; keep one", name)
	}
	labels[name], err = codec.Decode[any](f.value)
	if err != nil {
		return f.wrong("a text, a number, true or false")
	}
	return nil
}

const maxErrorBytes = 4000

// readEnding reads whether the run failed, and why.
func readEnding(r *result, given map[string]field) error {
	const noReason = "It failed, and its file does not say why"
	if f, found := given["error"]; found {
		r.Error = strings.TrimSpace(f.text())
		if failed, isYesOrNo := f.yesOrNo(); isYesOrNo && failed {
			r.Error = noReason
		} else if isYesOrNo || slices.Contains([]string{"None", "{}", "[]"}, r.Error) {
			r.Error = ""
		}
		r.Error = strings.ToValidUTF8(r.Error[:min(len(r.Error), maxErrorBytes)], "")
	}
	if f, found := given["status"]; found {
		switch persona.Fold(f.text()) {
		case "failed", "failure", "error", "timeout":
			r.Error = cmp.Or(r.Error, noReason)
		case "succeeded", "success", "ok", "done", "completed":
		default:
			r.ignored = append(r.ignored, f.key)
		}
	}
	return nil
}

var timeLayouts = []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly}

// readTimes reads how long the run took, and when it was made.
func readTimes(r *result, given map[string]field) error {
	if f, found := given["seconds"]; found {
		seconds, err := f.amount()
		if err != nil {
			return err
		}
		r.Seconds = &seconds
	}
	f, found := given["created_at"]
	if !found {
		return nil
	}
	for _, layout := range timeLayouts {
		when, err := time.ParseInLocation(layout, strings.Replace(f.text(), " ", "T", 1), time.Local)
		if err == nil && when.Year() >= 2000 && when.Before(time.Now().AddDate(0, 0, 2)) {
			r.CreatedAt = when
			return nil
		}
	}
	return f.wrong(`the day or time at which the result was made, such as "2026-03-31" or "2026-03-31T14:05:00Z"`)
}

// readOutputs reads the outputs of built-in schemas that come beside the result.
func (reader *resultReader) readOutputs(r *result, given map[string]field) error {
	for _, name := range slices.Sorted(maps.Keys(reader.accepted)) {
		f, found := given[name]
		if !found {
			continue
		}
		output, err := reader.accepted[name].Accept(f.value)
		if err != nil || output == nil {
			return fmt.Errorf("%.100q is not a %s as Turnout writes it (%w); correct it, or leave it out",
				f.key, name, cmp.Or(err, errors.New("it is of another kind")))
		}
		at := slices.IndexFunc(r.Steps, func(step orchestrator.Span) bool { return step.Name == name })
		if at < 0 {
			r.Steps = slices.Insert(r.Steps, 0, reportedStep(name, nil))
			at = 0
		}
		if r.Steps[at].Status == orchestrator.Skipped {
			return fmt.Errorf("the step %q was skipped, and yet the line has its output; leave one of them out", name)
		}
		r.Steps[at].Schema, r.Steps[at].Output = name, output
	}
	return nil
}

// readResult reads the result. One that is not of the domain's type is kept as it is.
func (reader *resultReader) readResult(r *result, given map[string]field) error {
	f, found := given["result"]
	if !found || strings.TrimSpace(f.text()) == "" {
		if r.Error == "" {
			return errors.New(`this line has no "result", or an empty one; give it, or say why there is none under "error"`)
		}
		return nil
	}
	var err error
	r.Result, err = codec.Compact(f.value)
	if err != nil || r.Error != "" || reader.resultSchema == "" {
		return err
	}
	value := r.Result
	if f.kind() == '"' { // a script may have kept a model's reply as text, though it is JSON
		value, _ = codec.Compact(unfenced(f.text()))
	}
	if len(value) == 0 {
		return nil
	}
	typed, err := reader.accepted[reader.resultSchema].Accept(value)
	switch {
	case err != nil && f.kind() != '"':
		return fmt.Errorf("%.100q is not a %s as Turnout writes it (%w); correct it, or give it as a string, to be kept as "+
			"free text", f.key, reader.resultSchema, err)
	case typed != nil:
		r.Result, r.ResultSchema = typed, reader.resultSchema
	}
	return nil
}

// unfenced takes a text out of the Markdown code fence that models put around JSON.
func unfenced(text string) string {
	return strings.TrimPrefix(strings.Trim(strings.TrimSpace(text), "`"), "json")
}
