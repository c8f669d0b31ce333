package expr

import (
	"fmt"

	"turnout/backend/codec"
)

// These limit the work of an evaluation. It is charged about 1 for each operation, and for each value that it
// builds. The error message calls one such unit a turn.
const (
	maxCost      = 2_000_000
	toolCallCost = 2_000
)

// frame is the state of one evaluation. Once err is set, the values that terms return are meaningless.
type frame struct {
	values  map[string]any
	slots   []any // the values of let variables, and the current items of predicates
	cost    int
	reading *Reading // nil if the caller wants no record
	err     error
}

// fail keeps the first error. It returns unknown, so that a term can return its result.
func (f *frame) fail(format string, args ...any) any {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
	return nil
}

// charge adds to the cost of the evaluation, and reports whether it may go on.
func (f *frame) charge(cost int) bool {
	f.cost += cost
	if f.cost > maxCost {
		f.fail("it takes more than %d turns; simplify it", maxCost)
	}
	return f.err == nil
}

// chargeSize charges for the whole size of a value. Otherwise a short expression could double a value again and again.
func (f *frame) chargeSize(value any) bool {
	switch value := value.(type) {
	case string:
		return f.charge(1 + len(value)/8)
	case []any:
		for _, item := range value {
			if !f.chargeSize(item) {
				return false
			}
		}
	case map[string]any:
		for name, field := range value {
			if !f.charge(len(name)/8) || !f.chargeSize(field) {
				return false
			}
		}
	}
	return f.charge(1)
}

// encode turns a value into a Datum. It returns nil for an unknown value.
func (f *frame) encode(value any) *Datum {
	encoded, err := codec.Marshal(value)
	if err != nil {
		f.fail("%w", err)
		return nil
	}
	if string(encoded) == "null" {
		return nil
	}
	return Trust(encoded)
}
