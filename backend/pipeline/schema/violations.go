package schema

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	maxListed          = 8   // violations in one message
	maxViolationLength = 300 // characters
)

// Violations is the error for a value that breaks its schema.
type Violations struct {
	causes []*jsonschema.ValidationError
}

// Error lists the first few violations in sorted order. The text goes into a request to repair a reply, and so into
// that call's key: changing it makes resumed runs pay for their repairs again.
func (v Violations) Error() string { return v.list(describe) }

// ForPeople rewords the error of Check or Validate for someone who typed a value into a form, as in "age must be a
// whole number". It returns nil, and any error that is not a Violations, as it is.
func ForPeople(err error) error {
	if v, ok := errors.AsType[Violations](err); ok {
		return errors.New(v.list(describeForPeople))
	}
	return err
}

func (v Violations) list(describe func(*jsonschema.ValidationError) string) string {
	var texts []string
	for _, cause := range v.causes {
		texts = append(texts, fmt.Sprintf("%.*s", maxViolationLength, describe(cause)))
	}
	slices.Sort(texts)
	texts = slices.Compact(texts)
	if len(texts) > maxListed {
		texts = append(texts[:maxListed], fmt.Sprintf("and %d more", len(texts)-maxListed))
	}
	return strings.Join(texts, "; ")
}

func describe(cause *jsonschema.ValidationError) string {
	printer := message.NewPrinter(language.English)
	return "at /" + strings.Join(cause.InstanceLocation, "/") + ", " + cause.ErrorKind.LocalizedString(printer)
}

var typeWords = map[string]string{"integer": "a whole number", "boolean": "true or false", "number": "a number"}

func describeForPeople(cause *jsonschema.ValidationError) string {
	field := strings.Join(cause.InstanceLocation, "/")
	if field == "" {
		return describe(cause)
	}
	switch broken := cause.ErrorKind.(type) {
	case *kind.Maximum:
		return fmt.Sprintf("%s is %s, but can be at most %s", field, decimal(broken.Got), decimal(broken.Want))
	case *kind.Minimum:
		return fmt.Sprintf("%s is %s, but must be at least %s", field, decimal(broken.Got), decimal(broken.Want))
	case *kind.Type:
		wanted := slices.DeleteFunc(slices.Clone(broken.Want), func(name string) bool { return name == "null" })
		if len(wanted) == 1 && typeWords[wanted[0]] != "" {
			return field + " must be " + typeWords[wanted[0]]
		}
	}
	return describe(cause)
}

func decimal(number *big.Rat) string {
	x, _ := number.Float64()
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// asViolations turns the library's validation error into a Violations, and returns any other error as it is.
func asViolations(err error) error {
	causes := innermostCauses(err)
	if causes == nil {
		return err
	}
	for _, cause := range causes {
		// The library lists these in the random order of a map.
		if extra, ok := cause.ErrorKind.(*kind.AdditionalProperties); ok {
			slices.Sort(extra.Properties)
		}
	}
	return Violations{causes}
}

// innermostCauses returns the leaves of the library's tree of validation errors, and nil for any other error.
func innermostCauses(err error) []*jsonschema.ValidationError {
	root, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return nil
	}
	var leaves []*jsonschema.ValidationError
	queue := []*jsonschema.ValidationError{root}
	for len(queue) > 0 {
		next := queue[0]
		queue = append(queue[1:], next.Causes...)
		if len(next.Causes) == 0 {
			leaves = append(leaves, next)
		}
	}
	return leaves
}
