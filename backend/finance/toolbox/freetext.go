package toolbox

import (
	"encoding/json"
	"sync"

	"turnout/backend/codec"
	"turnout/backend/finance/freetext"
	"turnout/backend/run"
)

// PlanReader returns the way in which a model reads a plan in free text into the plan schema.
var PlanReader = sync.OnceValue(func() *run.Reader {
	return &run.Reader{Prompt: "PROMPT-PLAN-READER.md", Asked: replySchema[freetext.Reply](), Read: readFreeText}
})

func readFreeText(reply json.RawMessage, text, today string) (*run.Reading, error) {
	given, err := codec.Convert[freetext.Reply](reply)
	if err != nil {
		return nil, err
	}
	plan, statements := freetext.Read(given, text, today)
	result, err := codec.Marshal(plan)
	return &run.Reading{Result: result, Schema: PlanSchema, Statements: statements}, err
}
