package finance

// A nil pointer is a fact that is not known. These functions read such facts,
// and combine them as SQL combines NULL.

// ValueOr returns a fact, or the fallback if the fact is not known.
func ValueOr[T any](fact *T, fallback T) T {
	if fact == nil {
		return fallback
	}
	return *fact
}

func isTrue(fact *bool) bool  { return fact != nil && *fact }
func isFalse(fact *bool) bool { return fact != nil && !*fact }

// either is true if any fact is, and false only if all are.
func either(facts ...*bool) *bool {
	result := new(false)
	for _, fact := range facts {
		if isTrue(fact) {
			return new(true)
		}
		if fact == nil {
			result = nil
		}
	}
	return result
}

func positive(amount *float64) *bool {
	if amount == nil {
		return nil
	}
	return new(*amount > 0)
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
