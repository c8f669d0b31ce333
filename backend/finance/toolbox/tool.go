package toolbox

import (
	"fmt"
	"reflect"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/pipeline/expr"
)

// tool offers a Go function of one argument to pipelines. The schemas are generated from its Go types.
func tool[A, R any](name, description, first string, call func(A) (R, error)) expr.Tool {
	return expr.Tool{
		Name: name, Description: description,
		Parameters: []expr.Parameter{parameter[A](first)}, Result: valueSchema[R](),
		Call: func(arguments []any) (any, error) {
			a, err := argument[A](first, arguments[0])
			if err != nil {
				return nil, err
			}
			return call(a)
		},
	}
}

// tool2 offers a function of two arguments.
func tool2[A, B, R any](name, description, first, second string, call func(A, B) (R, error)) expr.Tool {
	return expr.Tool{
		Name: name, Description: description,
		Parameters: []expr.Parameter{parameter[A](first), parameter[B](second)}, Result: valueSchema[R](),
		Call: func(arguments []any) (any, error) {
			a, err := argument[A](first, arguments[0])
			if err != nil {
				return nil, err
			}
			b, err := argument[B](second, arguments[1])
			if err != nil {
				return nil, err
			}
			return call(a, b)
		},
	}
}

// parameter describes one argument. It is optional if its type is a pointer.
func parameter[T any](name string) expr.Parameter {
	return expr.Parameter{
		Name: name, Schema: valueSchema[T](), Optional: reflect.TypeFor[T]().Kind() == reflect.Pointer, Encoded: true,
	}
}

func argument[T any](name string, given any) (T, error) {
	value, err := codec.Convert[T](given)
	if err != nil {
		return value, fmt.Errorf("its argument %q: %w", name, err)
	}
	return value, nil
}

// toolOf offers a function of many arguments, which are the fields of a struct. A field tagged omitempty is optional.
func toolOf[A, R any](name, description string, call func(A) (R, error)) expr.Tool {
	var parameters []expr.Parameter
	for field := range reflect.TypeFor[A]().Fields() {
		key, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
		parameters = append(parameters,
			expr.Parameter{Name: key, Schema: schemaWriter{}.write(field.Type), Optional: optional, Encoded: true})
	}
	return expr.Tool{
		Name: name, Description: description, Parameters: parameters, Result: valueSchema[R](),
		Call: func(arguments []any) (any, error) {
			named := map[string]any{}
			for i, parameter := range parameters {
				named[parameter.Name] = arguments[i]
			}
			given, err := codec.Convert[A](named)
			if err != nil {
				return nil, err
			}
			return call(given)
		},
	}
}
