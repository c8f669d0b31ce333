package orchestrator

import (
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// kindWalker implements pipeline.Walker for one attempt at a step. Its larger methods are in the files of their
// subjects: flow.go, agent.go, team.go and approval.go.
type kindWalker struct {
	walker  *walker
	attempt attempt
	scope   *scope
}

func (k kindWalker) Values() map[string]any { return k.scope.values }

func (k kindWalker) Failed(step *pipeline.Step) bool {
	return k.walker.spanOf(step, k.attempt.inner()).Status == Failed
}

func (k kindWalker) Note(sentence string) {
	k.walker.trace.update(k.attempt.span, func(s *Span) { s.Note = sentence })
}

func (k kindWalker) Finish(value *expr.Datum) (*expr.Datum, error) {
	a := k.attempt
	edit, isEdited := k.walker.in.Edits[a.Name]
	if !isEdited {
		output, err := expr.Decode(value.JSON()) // a loop can nest a value too deeply for JSON to be read back
		if err != nil || !output.Known() {
			return output, err
		}
		return finishOutput(a.OutputType, output)
	}
	a.span.Edited = true
	if len(a.OutputType.JSON) > 0 {
		return applyEdit(a.OutputType, value.JSON(), edit)
	}
	output, err := overlay(value.JSON(), edit)
	if err != nil {
		return nil, unfitEdit(err)
	}
	return output, nil
}
