package orchestrator

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"turnout/backend/pipeline"
)

// loopOutput says how a loop ended.
type loopOutput struct {
	Rounds  int    `json:"rounds"`
	Met     bool   `json:"met"`
	Stopped string `json:"stopped"`
}

// announceRound gives the place of a round's steps.
func (w *walker) announceRound(loop *pipeline.Step, r *record, at place, round int) place {
	suffix := fmt.Sprintf("@%d", round)
	span := Span{
		ID: loop.Name + at.suffix + suffix, Kind: RoundSpan, Name: fmt.Sprintf("Round %d", round), Status: NotReached,
	}
	at = at.under(w.trace.add(r, span), suffix)
	at.round = round
	w.announce(loop.Steps, at)
	return at
}

func (w *walker) loop(a attempt, sc *scope) (output, error) {
	outer := sc.values[pipeline.RoundVariable]
	defer func() { sc.values[pipeline.RoundVariable] = outer }()
	var before []json.RawMessage
	for round := 1; ; round++ {
		at := w.announceRound(a.Step, a.span, a.inner(), round)
		sc.values[pipeline.RoundVariable] = float64(round)
		w.trace.begin(at.parent, sc)
		met, err := w.round(a.Step, at, sc)
		w.trace.end(at.parent, sc, err)
		if err != nil {
			return output{}, err
		}
		var after []json.RawMessage
		for _, name := range namesIn(a.Step)[1:] {
			after = append(after, sc.get(name).JSON())
		}
		out, note := loopOutput{Rounds: round, Met: met}, ""
		switch {
		case met:
			out.Stopped, note = "until", fmt.Sprintf("Ended in round %d, when %s held", round, a.Loop.Until)
		case slices.EqualFunc(before, after, func(x, y json.RawMessage) bool { return bytes.Equal(x, y) }):
			out.Stopped, note = "no_progress", fmt.Sprintf("Stopped because round %d changed nothing", round)
		case round == a.Loop.Max:
			out.Stopped, note = "max", fmt.Sprintf("Stopped after round %d, its last", round)
		default:
			before = after
			continue
		}
		w.trace.update(a.span, func(s *Span) { s.Note = note })
		return outputOf(out)
	}
}

// round reports whether the loop's until holds after it.
func (w *walker) round(loop *pipeline.Step, at place, sc *scope) (bool, error) {
	if err := w.sequence(loop.Steps, at, sc); err != nil || loop.Loop.Until == nil {
		return false, err
	}
	until, err := evaluate(loop.Loop.Until, "The loop may end", sc)
	if err != nil {
		return false, fmt.Errorf("until: %w", err)
	}
	checks := w.recallChecks(at.parent, []Rule{until})
	w.trace.update(at.parent, func(s *Span) { s.Checks = checks })
	return checks[0].holds(), nil
}
