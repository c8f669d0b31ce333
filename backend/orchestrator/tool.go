package orchestrator

import "turnout/backend/fault"

func (w *walker) tool(a attempt, sc *scope) (output, error) {
	encoded, err := a.Tool.JSON(sc.values, sc.encoded)
	if err != nil {
		return output{}, err
	}
	if edit, edited := w.in.Edits[a.Name]; edited {
		w.trace.update(a.span, func(s *Span) { s.Edited = true })
		if encoded, err = overlay(encoded, edit); err != nil {
			return output{}, fault.New(fault.Invalid, "the edit: %w", err)
		}
	}
	return decoded(encoded)
}
