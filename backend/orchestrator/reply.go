package orchestrator

import (
	"cmp"
	"encoding/json"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/schema"
)

// remarks are what a model says beside its output, if the query asks for them.
type remarks struct {
	SelfCheck  string      `json:"self_check"`
	Summary    string      `json:"summary"`
	Challenges []Challenge `json:"challenges"`
}

// The schema of each remark.
var (
	selfCheckRemark = codec.Field("self_check", textSchema(selfCheckHelp))
	summaryRemark   = codec.Field("summary", codec.Join(codec.RawObject{
		keyword("type", "string"), keyword("maxLength", 1500), keyword("description", summaryHelp),
	}))
	challengesRemark = codec.Field("challenges", listSchema(challengesHelp, 0, objectSchema(codec.RawObject{
		codec.Field("premise", anyTextSchema), codec.Field("reason", anyTextSchema),
	})))
)

// replySchema returns the schema that the model is sent, or nil for free text.
func (q *query) replySchema() json.RawMessage { return q.withRemarks(q.schema.Sent()) }

// withRemarks wraps an output's schema in an object that also has the query's remarks, if it asks for any.
func (q *query) withRemarks(output json.RawMessage) json.RawMessage {
	if q.remarkSchemas == nil {
		return output
	}
	if output == nil {
		output = anyTextSchema
	}
	return objectSchema(append(codec.RawObject{codec.Field("output", output)}, q.remarkSchemas...))
}

// parse reads a model's reply. Its error is one of the flaws in wording.go, and is sent back to the model.
func (q *query) parse(text, persona, today string) (queryResult, error) {
	if q.schema.JSON == nil && q.remarkSchemas == nil {
		return q.accept(literal(text))
	}
	encoded, err := findJSON(text)
	if err != nil {
		return queryResult{}, err
	}
	encoded, err = q.fitToSchema(encoded)
	if err != nil {
		return queryResult{}, err
	}
	var reply struct {
		Output json.RawMessage `json:"output"`
		remarks
	}
	if q.remarkSchemas == nil {
		reply.Output = encoded
	} else if err := json.Unmarshal(encoded, &reply); err != nil {
		return queryResult{}, fmt.Errorf(flawBrokeSchema, err)
	}
	if q.schema.Read != nil {
		reply.Output, err = q.schema.Read(reply.Output, persona, today)
		if err != nil {
			return queryResult{}, fmt.Errorf(flawBrokeSchema, err)
		}
		return queryResult{output: expr.Trust(reply.Output), remarks: reply.remarks}, nil
	}
	result, err := q.finish(expr.Trust(reply.Output))
	result.remarks = reply.remarks
	return result, err
}

// compact checks JSON that a model or a person wrote. It removes the spaces, and writes whole numbers as integers.
func compact[T ~string | ~[]byte](text T) (json.RawMessage, error) {
	encoded, err := codec.Compact(text)
	return schema.WholeNumbers(encoded), err
}

// fitToSchema checks a reply against the schema that was sent, and fills in any missing nulls. A reply in the shape
// that is stored passes too, since a user's own prompt may describe that shape.
func (q *query) fitToSchema(reply json.RawMessage) (json.RawMessage, error) {
	shapes := []pipeline.Output{{JSON: q.replySchema()}}
	if q.schema.Asked != nil {
		shapes = append(shapes, pipeline.Output{JSON: q.withRemarks(q.schema.JSON)})
	}
	var firstErr error
	for _, shape := range shapes {
		_, err := shape.Check(reply)
		if err == nil {
			return reply, nil
		}
		if filled, fits := withMissingAsNull(shape, reply); fits {
			return filled, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, fmt.Errorf(flawBrokeSchema, firstErr)
}

// accept checks an output against its schema, and finishes it.
func (q *query) accept(encoded json.RawMessage) (queryResult, error) {
	output, err := q.schema.Check(encoded)
	if err != nil {
		return queryResult{}, fmt.Errorf(flawBrokeSchema, err)
	}
	return q.finish(output)
}

func (q *query) finish(valid *expr.Datum) (queryResult, error) {
	output, err := finishOutput(q.schema, valid)
	if err != nil {
		return queryResult{}, fmt.Errorf(flawBrokeSchema, err)
	}
	return queryResult{output: output}, nil
}
