package experiment

import (
	"context"
	"crypto/sha256"
	"iter"
	"slices"

	"turnout/backend/fault"
	"turnout/backend/persona"
)

// eachPersona visits the stored personas of an experiment, in order.
func (x *execution) eachPersona(ctx context.Context, visit func(persona.Persona) error) error {
	const personasInRead = 1000
	for start := 0; start < x.Personas; start += personasInRead {
		positions := make([]int, min(personasInRead, x.Personas-start))
		for i := range positions {
			positions[i] = start + i
		}
		found, err := x.store.ExperimentPersonas(ctx, x.ID, positions)
		if err != nil {
			return err
		}
		for _, position := range positions {
			who, present := found[position]
			if !present { // it was deleted from a batch
				continue
			}
			if err := visit(who); err != nil {
				return err
			}
		}
	}
	return nil
}

// readNewPersonas returns those of some personas whose text the experiment lacks.
func (x *execution) readNewPersonas(ctx context.Context, given iter.Seq2[persona.Persona, error]) ([]persona.Persona, error) {
	texts, ids, oldLabels := map[[sha256.Size]byte]bool{}, map[string]bool{}, persona.Survey{}
	err := x.eachPersona(ctx, func(who persona.Persona) error {
		texts[sha256.Sum256([]byte(who.Text))], ids[who.ID] = true, true
		oldLabels.Add(who)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var added []persona.Persona
	for who, err := range given {
		if err != nil {
			return nil, err
		}
		text := sha256.Sum256([]byte(who.Text))
		if texts[text] {
			continue
		}
		if ids[who.ID] {
			return nil, fault.New(fault.Invalid, "the experiment has a persona %q already, with another text; "+
				"give the new personas ids of their own, or none", who.ID)
		}
		texts[text], ids[who.ID] = true, true
		added = append(added, who)
	}
	return added, x.checkNewLabels(oldLabels, added)
}

// checkNewLabels refuses new personas that the experiment's measures could not score, before their runs are paid for.
func (x *execution) checkNewLabels(old persona.Survey, added []persona.Persona) error {
	labels := persona.Survey{}
	for _, who := range added {
		labels.Add(who)
		if err := x.checkChecklist(who); err != nil {
			return err
		}
	}
	for _, m := range x.Measures {
		for _, name := range m.Labels {
			switch {
			case m.Kind == ChecklistMeasure || added == nil || old[name] == nil:
			case labels[name] == nil:
				return fault.New(fault.Invalid, "the measure %s reads the label %s, which none of the new personas has",
					m.Name, name)
			case !slices.Equal(labels[name].Kinds(), old[name].Kinds()):
				return fault.New(fault.Invalid, "the measure %s reads the label %s, which is a %s in the experiment, and is "+
					"not for every new persona. To choose its type, end its column's header with (text), (number) or (yes/no)",
					m.Name, name, old[name].Kinds()[0])
			}
		}
	}
	return nil
}

// checkChecklist refuses a persona's own checklist that cannot be read, if the experiment marks by checklists.
func (x *execution) checkChecklist(who persona.Persona) error {
	if x.marker == nil {
		return nil
	}
	items, err := broughtChecklist(who)
	if items != nil {
		x.measureNamed(ChecklistMeasure).Labels = []string{persona.ChecklistLabel}
	}
	return err
}
