package orchestrator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"turnout/backend/pipeline"
)

// sequence walks steps in order. Each time that a person sends the work back,
// it walks again from the step that the approval names, up to that approval.
func (w *walker) sequence(steps []*pipeline.Step, at place, sc *scope) error {
	for i, step := range steps {
		at.later = steps[i+1:]
		err := w.step(step, at, sc)
		var comments []string
		for {
			back, ok := errors.AsType[sentBack](err)
			if !ok {
				break
			}
			comments = append(comments, back.comment)
			from := slices.IndexFunc(steps, func(s *pipeline.Step) bool { return s.Name == step.Approval.BackTo })
			again := at.under(at.parent, fmt.Sprintf("~%s.%d", step.Name, len(comments)+1))
			again.sentBack = map[string]string{}
			maps.Copy(again.sentBack, at.sentBack)
			again.sentBack[step.Approval.BackTo] = strings.TrimSpace(again.sentBack[step.Approval.BackTo] + "\n\n" +
				strings.Join(comments, "\n\n"))
			w.announce(steps[from:i+1], again)
			w.trace.postpone(at.parent, i+1-from)
			if err := w.sequence(steps[from:i], again, sc); err != nil {
				return err
			}
			err = w.step(step, again, sc)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
