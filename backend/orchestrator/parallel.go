package orchestrator

import (
	"slices"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
)

func (w *walker) parallel(a attempt, sc *scope) (output, error) {
	branches := make([]*scope, len(a.Steps))
	err := together(len(a.Steps), func(i int) error {
		branches[i] = sc.fork()
		return w.step(a.Steps[i], a.inner(), branches[i])
	})
	var reports codec.RawObject
	for i, step := range a.Steps {
		sc.join(branches[i], step)
		if report := sc.get(step.Name).JSON(); report != nil && !step.Reviews() {
			reports = append(reports, codec.Field(step.Name, report))
		}
	}
	if err != nil {
		return output{}, err
	}
	var fields codec.RawObject
	if a.Review != nil {
		silent := slices.ContainsFunc(a.Steps, func(step *pipeline.Step) bool {
			return step.Reviews() && w.spanOf(step, a.inner()).Status == Failed
		})
		fields = mergeReviews(a.Step, sc, silent)
	}
	return decoded(codec.Join(append(fields, codec.Field("reports", codec.Join(reports)))))
}
