package orchestrator

func (w *walker) tool(a attempt, sc *scope) (output, error) {
	encoded, err := a.Tool.JSON(sc.values, sc.encoded)
	if err != nil {
		return output{}, err
	}
	edit, isEdited := w.in.Edits[a.Name]
	if !isEdited {
		return decoded(encoded)
	}
	out, err := overlaid(encoded, edit)
	if err == nil {
		err = a.Tool.Validate(out.value)
	}
	if err != nil {
		return output{}, unfitEdit(err)
	}
	a.span.Edited = true
	return out, nil
}
