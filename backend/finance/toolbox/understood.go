package toolbox

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/finance/understood"
)

// Understood sums up the facts that the plan rests on. It needs no setting.
func (o RunOutputs) Understood() (understood.Summary, error) {
	profile, err := o.profile()
	if err != nil {
		return understood.Summary{}, err
	}
	profile.Corrected = o.corrected(profile)
	return o.understood(profile), nil
}

func (o RunOutputs) understood(profile finance.Profile) understood.Summary {
	summary := understood.Of(o.Persona.Text, profile)
	summary.FromReader = o.Profile == nil
	return summary
}

// factsShown lists the facts of a profile in the words of the plan page. A profile that cannot be read has none.
func factsShown(output json.RawMessage, persona string) (texts []string) {
	profile, err := codec.Convert[finance.Profile](output)
	if err != nil {
		return nil
	}
	for _, topic := range understood.Of(persona, profile).Topics {
		for _, fact := range topic.Facts {
			texts = append(texts, fact.Text)
		}
	}
	return texts
}

// corrected names the fields that hold a value from a person. A profile stored by 0.1.0 does not list them, and that
// version could overrule a correction. So for such a profile, a field counts only if it still has the edit's value.
func (o RunOutputs) corrected(profile finance.Profile) []string {
	if profile.Corrected != nil || o.Corrections == nil {
		return profile.Corrected
	}
	// Both were checked when the run was stored. If either cannot be read, no field counts as corrected.
	wanted, _ := codec.Convert[map[string]any](o.Corrections)
	inForce, _ := codec.Convert[map[string]any](o.Profile)
	maps.DeleteFunc(wanted, func(field string, value any) bool {
		return value == nil || slices.Contains(metadataFields, field) || !reflect.DeepEqual(value, inForce[field])
	})
	return slices.Sorted(maps.Keys(wanted))
}
