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

// OldWork is an index of what another version of Turnout finished in one run: its decisions, steps and calls.
//
// That version may have worded its requests differently, so the journal's keys no longer find its calls. The index
// keeps each piece of work under a hash of the inputs from which this version would make it. A walk that arrives at
// the same inputs reuses the piece unchanged. A walk with other inputs, such as a fork, does the work again.
type OldWork struct {
	pieces sync.Map          // by inputHash
	calls  map[string][]Span // the spans of the run's calls, by the id of their parent
}

// inputHash identifies the inputs of a piece of work. It is never stored, so it may change with every version.
type inputHash [sha256.Size]byte

func hashInputs(inputs ...any) inputHash {
	hash := sha256.New()
	for _, input := range inputs {
		if err := codec.WriteForHash(hash, input); err != nil {
			fmt.Fprintf(hash, "%#v", input) // JSON cannot write some numbers, such as infinity
		}
	}
	return inputHash(hash.Sum(nil))
}

// FindUnsavedCall returns a finished call that a crash kept out of the run's stored spans, or nil.
type FindUnsavedCall func(place string) *model.Call

// IndexOldWork builds the index of the run whose spans are in.Earlier. It walks the run again, with no model, and at
// each place pairs what the stored spans have there with the inputs that it has arrived at. Unsaved may be nil.
func IndexOldWork(ctx context.Context, p *pipeline.Pipeline, in Input, unsaved FindUnsavedCall) *OldWork {
	x := &indexer{OldWork: &OldWork{calls: map[string][]Span{}}, spans: map[string]Span{}, unsaved: unsaved}
	for _, span := range in.Earlier {
		x.spans[span.ID] = span
		if span.Kind == CallSpan {
			x.calls[span.Parent] = append(x.calls[span.Parent], span)
		}
	}
	in.Caller, in.Observe, in.indexer = noModel{}, nil, x
	Walk(ctx, p, in)
	return x.OldWork
}

// indexer holds the run that IndexOldWork is reading.
type indexer struct {
	*OldWork
	spans   map[string]Span // by id
	unsaved FindUnsavedCall
}

// noModel stops a branch of the walk at the first call that the old run had not made.
type noModel struct{}

func (noModel) Call(context.Context, string, model.Request, time.Duration) (*model.Call, error) {
	return nil, fault.New(fault.Stopped, "this call is new")
}

func (w *walker) hasOldWork() bool { return w.in.indexer != nil || len(w.in.OldWork) > 0 }

// findOld returns the piece of old work that was made from some inputs, or nil. While a run is being indexed, it
// first calls fromRun, if that is not nil, and adds the piece that it returns to the index.
func findOld[T any](w *walker, inputs inputHash, fromRun func(*indexer) *T) *T {
	if x := w.in.indexer; x != nil && fromRun != nil {
		if piece := fromRun(x); piece != nil {
			x.pieces.Store(inputs, piece)
			return piece
		}
	}
	for _, work := range w.in.OldWork {
		if piece, found := work.pieces.Load(inputs); found {
			return piece.(*T)
		}
	}
	return nil
}

// oldCall is a call of another version, with the request that it really sent.
type oldCall struct {
	model.Call
	repaired bool // that version did not take the reply as final, although this version might
}

func (x *indexer) callAt(place string) *model.Call {
	if call := x.spans[place].Call; call != nil || x.unsaved == nil {
		return call
	}
	return x.unsaved(place)
}

// findOldCall returns the call with this number in a query's attempt, or nil if it has to be made.
func (w *walker) findOldCall(q *query, number int, request model.Request) *oldCall {
	if !w.hasOldWork() {
		return nil
	}
	place := q.placeOf(number)
	return findOld(w, hashInputs("call", place, request), func(x *indexer) *oldCall {
		call, next := x.callAt(place), x.callAt(q.placeOf(number+1))
		if call == nil || call.Request.Model != request.Model {
			return nil
		}
		old := &oldCall{Call: *call, repaired: next != nil && next.Request.Model == request.Model}
		old.Replayed = true
		return old
	})
}
