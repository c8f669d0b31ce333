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
func (c RunOutputs) Understood() (understood.Summary, error) {
	profile, err := c.profile()
	if err != nil {
		return understood.Summary{}, err
	}
	profile.Corrected = c.corrected(profile)
	return c.understood(profile), nil
}

func (c RunOutputs) understood(profile finance.Profile) understood.Summary {
	summary := understood.Of(c.Persona.Text, profile)
	summary.FromReader = c.Profile == nil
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

// corrected names the fields in which a person's value is in force. A profile stored by 0.1.0 does not
// name them, and code could overrule a correction then, so there each is held against the profile.
func (c RunOutputs) corrected(profile finance.Profile) []string {
	if profile.Corrected != nil || c.Corrections == nil {
		return profile.Corrected
	}
	// Both were checked when the run was stored, and what cannot be read corrects nothing.
	wanted, _ := codec.Convert[map[string]any](c.Corrections)
	inForce, _ := codec.Convert[map[string]any](c.Profile)
	maps.DeleteFunc(wanted, func(field string, value any) bool {
		return value == nil || slices.Contains(notFacts, field) || !reflect.DeepEqual(value, inForce[field])
	})
	return slices.Sorted(maps.Keys(wanted))
}

// RestsOn says what facts the score rests on, to follow the words "It rests on".
func (a *Audit) RestsOn() string {
	facts := "facts that nobody has confirmed"
	if a.Confirmed {
		facts = "facts that a person confirmed"
	}
	switch a.Against {
	case AgainstKnownFacts:
		return "the persona's known facts, and beyond those on " + facts
	case AgainstReader:
		return "the built-in reader's facts, which nobody has confirmed"
	}
	return facts
}

// Standing is RestsOn in a few words, to stand beside the score.
func (a *Audit) Standing() string {
	switch {
	case a.Confirmed:
		return "facts confirmed"
	case a.Against == AgainstKnownFacts:
		return "some facts known, the rest unconfirmed"
	}
	return "facts unconfirmed"
}
