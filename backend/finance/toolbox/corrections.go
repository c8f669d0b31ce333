package toolbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/finance"
	"turnout/backend/pipeline/schema"
)

// metadataFields are the fields of a profile that describe its facts, and are not facts themselves.
var metadataFields = []string{"quotes", "set_aside", "corrected", "confirmed"}

// correctProfile applies a person's edit to a profile. If a field would not end up with her value, it refuses the edit.
func correctProfile(output, edit json.RawMessage) (json.RawMessage, error) {
	changes, err := codec.Convert[map[string]json.RawMessage](edit)
	if err != nil || changes == nil {
		return nil, errors.New("it must be an object of the fields to change")
	}
	// Only code sets these fields. They are ignored, because a script may send a whole profile back as its edit.
	delete(changes, "set_aside")
	delete(changes, "corrected")
	read, edited, err := withChanges(output, changes)
	if err != nil {
		return nil, err
	}
	for _, field := range slices.Sorted(maps.Keys(changes)) {
		if !slices.Contains(metadataFields, field) && !slices.Contains(edited.Corrected, field) {
			edited.Corrected = append(edited.Corrected, field)
		}
	}
	corrected, err := finance.Correct(read, edited)
	if err != nil {
		return nil, err
	}
	if field := firstOverruled(edited, corrected); field != "" {
		return nil, fmt.Errorf("%s follows from other facts, such as the incomes, costs or debts; correct those", field)
	}
	return codec.Marshal(corrected)
}

// mergeCorrections joins the edit that a profile already holds with a later one. Where the two conflict, the later
// wins, just as it would over a fact that was read from the text. It returns nil if the later edit is refused.
func mergeCorrections(profile, earlier, later json.RawMessage) json.RawMessage {
	merged, earlierErr := codec.Convert[map[string]json.RawMessage](earlier)
	changes, laterErr := codec.Convert[map[string]json.RawMessage](later)
	before, profileErr := codec.Convert[finance.Profile](profile)
	if errors.Join(earlierErr, laterErr, profileErr) != nil || merged == nil {
		return nil
	}
	before.Corrected = nil
	before.DropOutdatedTotals(slices.Collect(maps.Keys(merged)), slices.Collect(maps.Keys(changes)))
	text, _ := codec.MarshalEscaped(before) // it was decoded from JSON
	corrected, err := correctProfile(text, later)
	if err != nil {
		return nil
	}
	after, _ := codec.Convert[map[string]json.RawMessage](corrected)
	maps.Copy(merged, changes)
	for field := range merged {
		if slices.Contains(metadataFields, field) || changes[field] != nil && field != "assumptions" {
			continue
		}
		merged[field] = after[field]
		if after[field] == nil {
			merged[field] = json.RawMessage("null")
		}
	}
	text, _ = codec.MarshalEscaped(merged)
	return text
}

// withChanges returns a profile before and after some of its fields are replaced.
func withChanges(
	output json.RawMessage, changes map[string]json.RawMessage,
) (before, after finance.Profile, err error) {
	fields, err := codec.Convert[map[string]json.RawMessage](output)
	if err != nil {
		return before, after, err
	}
	maps.Copy(fields, changes)
	changed, _ := codec.MarshalEscaped(fields) // valid JSON always encodes
	if err := schema.Check(editSchema[finance.Profile](), changed); err != nil {
		return before, after, schema.ForPeople(err)
	}
	before, beforeErr := codec.Convert[finance.Profile](output)
	after, afterErr := codec.Convert[finance.Profile](changed)
	return before, after, errors.Join(beforeErr, afterErr)
}

// firstOverruled names a corrected fact that does not have the value that a person gave it, or returns "".
func firstOverruled(wanted, got finance.Profile) string {
	for field, value := range reflect.ValueOf(got).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		given := reflect.ValueOf(wanted).FieldByIndex(field.Index)
		bothEmpty := value.Kind() == reflect.Slice && value.Len()+given.Len() == 0
		// An assumption may have given way to a later correction of its facts.
		if slices.Contains(got.Corrected, name) && name != "assumptions" && !bothEmpty &&
			!reflect.DeepEqual(value.Interface(), given.Interface()) {
			return name
		}
	}
	return ""
}

// correctionsIn returns only the fields that a person corrected. An agent that reads the persona's text needs
// no more of the profile than these.
func correctionsIn(profile finance.Profile) (map[string]any, error) {
	corrections := map[string]any{}
	if profile.Corrected == nil {
		return corrections, nil
	}
	fields, err := codec.Convert[map[string]any](profile)
	for _, field := range profile.Corrected {
		corrections[field] = fields[field]
	}
	return corrections, err
}
