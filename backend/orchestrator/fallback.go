package orchestrator

import (
	"errors"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/model"
)

// outageClasses are the failures that are not caused by the request, so that another model may well answer it.
var outageClasses = []model.Class{
	model.OutOfQuota, model.Unreachable, model.RateLimit, model.Temporary, model.TimedOut, model.UnknownModel,
}

func isOutage(err error) bool {
	failure, ok := errors.AsType[*model.Failure](err)
	return ok && slices.Contains(outageClasses, failure.Class)
}

// withFallbacks asks the chosen model. If that has an outage, it asks the agent's fallbacks in turn.
//
// A call that got no reply is not in the journal, so its span is marked as an outage. A resumed run then goes
// straight to the fallback, and finds that reply. But if no fallback answered either, the marks are removed again,
// so that a resumed run starts with the first model.
func (w *walker) withFallbacks(q *query, chosen string, request model.Request, sc *scope) (queryResult, error) {
	fallbacks := slices.DeleteFunc(slices.Clone(q.agent.Fallbacks), func(name string) bool { return name == chosen })
	models := append([]string{chosen}, fallbacks...)
	purpose := forAnswer
	var marked []*spanNode // the calls marked as outages since a model last replied
	for i := 0; ; i++ {
		request.Model = models[i]
		w.trace.update(q.span, func(s *Span) { s.Model, s.Computed = request.Model, request.Model == model.Builtin })
		if request.Model == model.Builtin {
			return w.computed(q, request, sc)
		}
		callsBefore := len(q.span.children)
		result, err := w.converse(q, request, purpose, sc)
		stopped := fault.CodeOf(err) == fault.Stopped
		if len(q.span.children)-callsBefore > 1 || !stopped {
			marked = nil // the journal has a call of this model, so the earlier marks must stay
		}
		if !isOutage(err) || i == len(models)-1 {
			for _, call := range marked {
				w.trace.update(call, func(s *Span) { s.Status, s.Outage = Stopped, false })
			}
			return result, err
		}
		if stopped {
			call := q.span.children[len(q.span.children)-1]
			w.trace.update(call, func(s *Span) { s.Status, s.Outage = Failed, true })
			marked = append(marked, call)
		}
		fallback := Fallback{From: models[i], To: models[i+1], Reason: err.Error()}
		q.span.Fallbacks = append(slices.Clip(q.span.Fallbacks), fallback)
		purpose = forFallback
	}
}

// outage identifies a call that got no reply. It includes the model, since a fork may ask another at the same place.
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
