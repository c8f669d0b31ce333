package persona

import (
	"maps"
	"slices"

	"turnout/backend/codec"
)

// leadingKeys is part of a stored format. Version 0.1.0 wrote these labels in this order, and a generated
// file must stay the same byte for byte for one seed.
var leadingKeys = []string{
	"age", "annual_gross_income", "gig_worker", "fire_goal", "cash_savings", "total_debt", "dependents",
}

// MarshalJSON writes the leading keys first, and then the other labels by name.
func (l Labels) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("null"), nil
	}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(l)), func(name string) bool {
		return slices.Contains(leadingKeys, name)
	})
	var object codec.Object[any]
	for _, name := range slices.Concat(leadingKeys, others) {
		if value, listed := l[name]; listed {
			object = append(object, codec.Field(name, value))
		}
	}
	return codec.Marshal(object)
}
