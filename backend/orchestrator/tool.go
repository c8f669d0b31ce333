package orchestrator

// tool gives an expression's value. One of a built-in schema is finished and edited as an agent's would be.
func (w *walker) tool(a attempt, sc *scope) (output, error) {
	result, err := a.Tool.Datum(sc.values)
	if err != nil {
		return output{}, err
	}
	edit, isEdited := w.in.Edits[a.Name]
	if !isEdited {
		out, err := decoded(result.JSON()) // a loop could nest a result deeper than JSON can be read
		if err != nil || !out.Known() {
			return out, err
		}
		return finished(a.Gives, out)
	}
	a.span.Edited = true
	if len(a.Gives.JSON) > 0 {
		return edited(a.Gives, result.JSON(), edit)
	}
	out, err := overlaid(result.JSON(), edit)
	if err != nil {
		return output{}, unfitEdit(err)
	}
	return out, nil
}
