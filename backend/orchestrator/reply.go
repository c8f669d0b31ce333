package orchestrator

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
)

// remarks are what a model says beside its output, where the pipeline asks for them.
type remarks struct {
	SelfCheck  string      `json:"self_check"`
	Summary    string      `json:"summary"`
	Challenges []Challenge `json:"challenges"`
}

var (
	selfCheckField = codec.Field(
		"self_check", json.RawMessage(`{"type":"string","description":"In one sentence, which of the task's criteria the output does not meet, if any"}`),
	)
	summaryField = codec.Field(
		"summary", json.RawMessage(`{"type":"string","maxLength":1500,"description":"The output in two to five sentences, with its main figures"}`),
	)

	challengesField = codec.Field("challenges", json.RawMessage(`{"type":"array",`+
		`"description":"Each premise in your input or task that the rest of it does not support; usually none",`+
		`"items":{"type":"object","additionalProperties":false,"required":["premise","reason"],`+
		`"properties":{"premise":{"type":"string"},"reason":{"type":"string"}}}}`))
)

// replySchema is the output's own, unless there are remarks to put beside it.
func (j *job) replySchema() json.RawMessage { return j.withExtras(j.schema.Sent()) }

func (j *job) withExtras(inner json.RawMessage) json.RawMessage {
	if j.extras == nil {
		return inner
	}
	if inner == nil {
		inner = json.RawMessage(`{"type":"string"}`)
	}
	return objectSchema(append(codec.RawObject{codec.Field("output", inner)}, j.extras...), nil)
}

// objectSchema requires each property that is not optional. It moves their
// definitions to its root, and mends their other references.
func objectSchema(properties codec.RawObject, optional []string) json.RawMessage {
	required, definitions := []string{}, map[string]codec.RawObject{}
	properties = slices.Clone(properties)
	for i, property := range properties {
		if !slices.Contains(optional, property.Name) {
			required = append(required, property.Name)
		}
		if !bytes.Contains(property.Value, []byte(`"$`)) {
			continue
		}
		mended := strings.NewReplacer(`"$ref":"#/$defs/`, `"$ref":"#/$defs/`, `"$ref":"#/definitions/`,
			`"$ref":"#/definitions/`,
			`"$ref":"#`, `"$ref":"#/properties/`+property.Name).Replace(string(property.Value))
		keywords, _ := codec.ParseObject([]byte(mended))
		properties[i].Value = codec.Join(slices.DeleteFunc(keywords, func(keyword codec.Member[json.RawMessage]) bool {
			if keyword.Name != "$defs" && keyword.Name != "definitions" {
				return keyword.Name == "$schema" || keyword.Name == "$id"
			}
			named, _ := codec.ParseObject(keyword.Value)
			for _, definition := range named {
				if !definitions[keyword.Name].Has(definition.Name) {
					definitions[keyword.Name] = append(definitions[keyword.Name], definition)
				}
			}
			return true
		}))
	}
	keywords := codec.RawObject{
		codec.Field("type", literal("object")), codec.Field("additionalProperties", literal(false)), codec.Field("required", literal(required)),
		codec.Field("properties", codec.Join(properties)),
	}
	for _, name := range []string{"$defs", "definitions"} {
		if definitions[name] != nil {
			keywords = append(keywords, codec.Field(name, codec.Join(definitions[name])))
		}
	}
	return codec.Join(keywords)
}

// parse reads a model's reply. Its error goes on from "the reply".
func (j *job) parse(text, persona, today string) (answer, error) {
	if j.schema.JSON == nil && j.extras == nil {
		return j.accept(literal(text))
	}
	encoded, err := compact(text)
	if _, after, thought := strings.Cut(text, "</think>"); err != nil && thought { // some servers leave the thinking in
		text = after
		encoded, err = compact(text)
	}
	if inside, fenced := unfence(text); err != nil && fenced {
		encoded, err = compact(inside)
	}
	if err != nil {
		return answer{}, fmt.Errorf("was not JSON: %w; it began %.60q", err, strings.TrimSpace(text))
	}
	if encoded, err = j.fitted(encoded); err != nil {
		return answer{}, err
	}
	var whole struct {
		Output json.RawMessage `json:"output"`
		remarks
	}
	if j.extras == nil {
		whole.Output = encoded
	} else if err := json.Unmarshal(encoded, &whole); err != nil {
		return answer{}, fmt.Errorf("broke its schema: %w", err)
	}
	if j.schema.Read != nil {
		if whole.Output, err = j.schema.Read(whole.Output, persona, today); err != nil {
			return answer{}, fmt.Errorf("broke its schema: %w", err)
		}
	}
	got, err := j.finish(output{expr.Trust(whole.Output)})
	got.remarks = whole.remarks
	return got, err
}

// fitted checks a reply against the schema that was asked for. One in the stored
// shape passes too, since a user's own prompt may describe that shape.
func (j *job) fitted(reply json.RawMessage) (json.RawMessage, error) {
	shapes := []pipeline.Output{{JSON: j.replySchema()}}
	if j.schema.Asked != nil {
		shapes = append(shapes, pipeline.Output{JSON: j.withExtras(j.schema.JSON)})
	}
	var first error
	for _, shape := range shapes {
		_, err := valid(shape, reply)
		if err == nil {
			return reply, nil
		}
		if filled, fits := withMissingAsNull(shape, reply); fits {
			return filled, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// unfence gives what stands between a text's first and last Markdown fence.
func unfence(text string) (string, bool) {
	_, rest, _ := strings.Cut(text, "```")
	end := strings.LastIndex(rest, "```")
	if end < 0 {
		return "", false
	}
	return strings.TrimPrefix(strings.TrimPrefix(strings.Trim(rest[:end], "`"), "json"), "JSON"), true
}

func valid(schema pipeline.Output, encoded json.RawMessage) (output, error) {
	datum, err := schema.Check(encoded)
	if err != nil {
		return output{}, fmt.Errorf("broke its schema: %w", err)
	}
	return output{datum}, nil
}

// accept validates an output, and lets its schema finish it.
func (j *job) accept(encoded json.RawMessage) (answer, error) {
	out, err := valid(j.schema, encoded)
	if err != nil {
		return answer{}, err
	}
	return j.finish(out)
}

func (j *job) finish(unfinished output) (answer, error) {
	out, err := finished(j.schema, unfinished)
	if err != nil {
		return answer{}, fmt.Errorf("broke its schema: %w", err)
	}
	return answer{output: out}, nil
}
