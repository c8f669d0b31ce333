package modeltest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// claudeKeywords are those that Claude's structured outputs support.
var claudeKeywords = []string{
	"type", "title", "description", "default", "enum", "const", "anyOf", "$ref", "$defs", "properties", "required",
	"additionalProperties", "items", "minItems", "format", "pattern",
}

// claudeCheck applies Anthropic's published rules for schemas. It shares no code with the translation that it tests.
type claudeCheck struct {
	root             object
	counted          map[string]bool // the references that were checked
	unions, optional int
}

func checkClaudeSchema(schema json.RawMessage) error {
	if schema == nil {
		return nil
	}
	c := claudeCheck{counted: map[string]bool{}}
	_ = json.Unmarshal(schema, &c.root) // a schema that is no object has no type, and is refused for that
	err := c.check(c.root, nil)
	switch {
	case err != nil:
		return fmt.Errorf("output_config.format.schema: %w", err)
	case c.unions > 16:
		return fmt.Errorf("the schema has too many parameters with union types (%d, limit: 16)", c.unions)
	case c.optional > 24:
		return fmt.Errorf("the schema has too many optional parameters (%d, limit: 24)", c.optional)
	}
	return nil
}

// check checks a schema and all within it. following lists the references that led to it.
func (c *claudeCheck) check(node any, following []string) error {
	schema, _ := node.(object)
	if ref, ok := schema["$ref"].(string); ok {
		if slices.Contains(following, ref) {
			return errors.New("recursive schemas are not supported")
		}
		if c.counted[ref] {
			return nil
		}
		c.counted[ref] = true
		return c.check(resolve(c.root, ref), append(following, ref))
	}
	if err := checkClaudeKeywords(schema); err != nil {
		return err
	}
	properties, _ := schema["properties"].(object)
	for name, value := range properties {
		if property, _ := value.(object); property["anyOf"] != nil || list(property["type"]) != nil {
			c.unions++
		}
		if !slices.Contains(list(schema["required"]), any(name)) {
			c.optional++
		}
	}
	inner := slices.AppendSeq(slices.Clone(list(schema["anyOf"])), maps.Values(properties))
	if schema["items"] != nil {
		inner = append(inner, schema["items"])
	}
	for _, part := range inner {
		if err := c.check(part, following); err != nil {
			return err
		}
	}
	return nil
}

func checkClaudeKeywords(schema object) error {
	for keyword := range schema {
		if !slices.Contains(claudeKeywords, keyword) {
			return fmt.Errorf("the property %s is not supported", keyword)
		}
	}
	isObject := schema["type"] == "object" || slices.Contains(list(schema["type"]), "object")
	switch {
	case isObject && schema["additionalProperties"] != false:
		return errors.New("for 'object' type, 'additionalProperties' must be explicitly set to false")
	case bound(schema, "minItems", 0) > 1:
		return errors.New("'minItems' values other than 0 or 1 are not supported")
	case schema["anyOf"] != nil && (schema["type"] != nil || schema["properties"] != nil):
		return errors.New("'anyOf' cannot stand beside 'type' or 'properties'")
	case schema["type"] == nil && schema["anyOf"] == nil && schema["enum"] == nil && schema["const"] == nil:
		return errors.New("a schema must have a type")
	}
	return nil
}
