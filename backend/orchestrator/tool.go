package orchestrator

// tool gives an expression's value. One of a built-in schema is finished and edited as an agent's would be.
func (w *walker) tool(a attempt, sc *scope) (output, error) {
	encoded, err := a.Tool.JSON(sc.values, sc.encoded)
	if err != nil {
		return output{}, err
	}
	edit, isEdited := w.in.Edits[a.Name]
	if !isEdited {
		out, err := decoded(encoded)
		if err != nil || out.value == nil {
			return out, err
		}
		return finished(a.Gives, out)
	}
	a.span.Edited = true
	if len(a.Gives.JSON) > 0 {
		return edited(a.Gives, encoded, edit)
	}
	out, err := overlaid(encoded, edit)
	if err != nil {
		return output{}, unfitEdit(err)
	}
	return out, nil
}
