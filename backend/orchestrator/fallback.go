package orchestrator

import (
	"errors"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// outageClasses are the failures that say nothing of the request, so another model may take it.
var outageClasses = []model.Class{
	model.OutOfQuota, model.Unreachable, model.RateLimit, model.Passing, model.TimedOut, model.UnknownModel,
}

// withFallbacks asks the chosen model, and then each fallback for as long as they are out.
func (w *walker) withFallbacks(j *job, chosen string, request model.Request, sc *scope) (answer, error) {
	models := append([]string{chosen},
		slices.DeleteFunc(slices.Clone(j.agent.Fallbacks), func(name string) bool { return name == chosen })...)
	purpose := "answer"
	var unanswered []*record // calls that were stopped, and so are in no journal
	for i := 0; ; i++ {
		request.Model = models[i]
		w.trace.update(j.span, func(s *Span) { s.Model, s.Computed = request.Model, request.Model == model.Builtin })
		if request.Model == model.Builtin {
			return w.computed(j, request, sc)
		}
		before := len(j.span.children)
		got, err := w.converse(j, request, purpose, sc)
		stopped := fault.CodeOf(err) == fault.Stopped
		if len(j.span.children)-before > 1 || !stopped {
			unanswered = nil // this model was paid, so those outages have to stand
		}
		failure, ofProvider := errors.AsType[*model.Failure](err)
		if !ofProvider || !slices.Contains(outageClasses, failure.Class) || i == len(models)-1 {
			for _, call := range unanswered { // nothing came of them: a resume starts with the first model again
				w.trace.update(call, func(s *Span) { s.Status, s.Outage = Stopped, false })
			}
			return got, err
		}
		if stopped {
			call := j.span.children[len(j.span.children)-1]
			w.trace.update(call, func(s *Span) { s.Status, s.Outage = Failed, true })
			unanswered = append(unanswered, call)
		}
		j.span.Fallbacks = append(slices.Clip(j.span.Fallbacks),
			Fallback{From: models[i], To: models[i+1], Reason: err.Error()})
		purpose = "fallback"
	}
}

// outage is a call's place and model: a fork may ask another model at the same place.
type outage struct{ place, model string }

func outagesOf(earlier []Span) map[outage]string {
	outages := map[outage]string{}
	for _, span := range earlier {
		if span.Outage {
			outages[outage{span.ID, span.Model}] = span.Error
		}
	}
	return outages
}
