package orchestrator

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// Precedent is the finished work of a run that another version of Turnout walked.
// That version worded its requests and did its sums otherwise, so the journal's
// keys do not find the work. A precedent files each piece under its basis: all
// that this version would make it from. A walk that comes to the same basis
// takes the piece as it is, and any other walk does the work anew.
type Precedent struct {
	pieces sync.Map          // by basis
	calls  map[string][]Span // the run's own, by the id of their agent's span
}

// basis is a hash. It is never stored, so it may change with every version.
type basis [sha256.Size]byte

func basisOf(parts ...any) basis {
	hash := sha256.New()
	for _, part := range parts {
		if err := codec.WriteForHash(hash, part); err != nil {
			fmt.Fprintf(hash, "%#v", part) // as for a number that JSON cannot write
		}
	}
	return basis(hash.Sum(nil))
}

// Unsaved finds a finished call that no stored span names, as after a crash. It gives nil for none.
type Unsaved func(place string) *model.Call

// Learn walks a run again with no model, and takes at each place what its stored spans have there.
// Unsaved may be nil.
func Learn(ctx context.Context, p *pipeline.Pipeline, in Input, unsaved Unsaved) *Precedent {
	l := &learner{Precedent: &Precedent{calls: map[string][]Span{}}, spans: map[string]Span{}, unsaved: unsaved}
	for _, span := range in.Earlier {
		l.spans[span.ID] = span
		if span.Kind == CallSpan {
			l.calls[span.Parent] = append(l.calls[span.Parent], span)
		}
	}
	in.Caller, in.Observe, in.learner = noModel{}, nil, l
	Walk(ctx, p, in)
	return l.Precedent
}

// learner fills a precedent from one run's spans.
type learner struct {
	*Precedent
	spans   map[string]Span // by id
	unsaved Unsaved
}

type noModel struct{}

func (noModel) Call(context.Context, string, model.Request, time.Duration) (*model.Call, error) {
	return nil, fault.New(fault.Stopped, "this call is new")
}

func (w *walker) hasPrecedents() bool { return w.in.learner != nil || len(w.in.Precedents) > 0 }

// recall gives the piece of work that was done on a basis, or nil.
// Stored gives the piece at this place in a run that is being learnt, or nil.
func recall[T any](w *walker, on basis, stored func(*learner) *T) *T {
	if l := w.in.learner; l != nil && stored != nil {
		if piece := stored(l); piece != nil {
			l.pieces.Store(on, piece)
			return piece
		}
	}
	for _, precedent := range w.in.Precedents {
		if piece, found := precedent.pieces.Load(on); found {
			return piece.(*T)
		}
	}
	return nil
}

// earlierCall is a call, with the request that was really sent.
type earlierCall struct {
	model.Call
	repaired bool // its reply was refused, though this version might accept it
}

func (l *learner) callAt(place string) *model.Call {
	if call := l.spans[place].Call; call != nil || l.unsaved == nil {
		return call
	}
	return l.unsaved(place)
}

// recallCall gives the call with this number in the job's attempt, or nil if it is new.
func (w *walker) recallCall(j *job, number int, request model.Request) *earlierCall {
	if !w.hasPrecedents() {
		return nil
	}
	place := j.placeOf(number)
	return recall(w, basisOf("call", place, request), func(l *learner) *earlierCall {
		call, next := l.callAt(place), l.callAt(j.placeOf(number+1))
		if call == nil || call.Request.Model != request.Model {
			return nil
		}
		earlier := &earlierCall{Call: *call, repaired: next != nil && next.Request.Model == request.Model}
		earlier.Replayed = true
		return earlier
	})
}
