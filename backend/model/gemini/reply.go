package gemini

import (
	"bytes"
	"cmp"
	"fmt"

	"google.golang.org/genai"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// read converts a response. It returns a reply even with an error, because the reply was billed.
func read(request *model.Request, response *genai.GenerateContentResponse) (*model.Reply, error) {
	reply := &model.Reply{Served: response.ModelVersion}
	if usage := response.UsageMetadata; usage != nil {
		input := int64(usage.PromptTokenCount) + int64(usage.ToolUsePromptTokenCount)
		reply.Tokens = wire.Tokens(input, int64(usage.CandidatesTokenCount), int64(usage.ThoughtsTokenCount),
			int64(usage.CachedContentTokenCount))
	}
	if feedback := response.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		return reply, &model.Failure{
			Class: model.Blocked, Message: fmt.Sprintf("Gemini blocked the prompt (%s)", feedback.BlockReason),
		}
	}
	if len(response.Candidates) == 0 || response.Candidates[0] == nil {
		return reply, wire.CheckNotEmpty(reply)
	}

	candidate := response.Candidates[0]
	if candidate.Content != nil {
		readContent(reply, candidate.Content)
	}
	reply.Tokens = wire.Plausible(reply)
	wire.SeparateThinking(request, reply, "")
	switch reason := candidate.FinishReason; reason {
	case genai.FinishReasonStop:
		return reply, wire.CheckNotEmpty(reply)
	case genai.FinishReasonMaxTokens, genai.FinishReasonContinuation:
		return reply, wire.CutOff(request, reply)
	case genai.FinishReasonSafety, genai.FinishReasonRecitation, genai.FinishReasonBlocklist,
		genai.FinishReasonProhibitedContent,
		genai.FinishReasonSPII, genai.FinishReasonEscalation, genai.FinishReasonModelArmor:
		return reply, &model.Failure{Class: model.Blocked, Message: fmt.Sprintf("Gemini blocked the reply (%s)", reason)}
	case genai.FinishReasonPupLimitedDisabled: // every later call would fail in the same way
		return reply, &model.Failure{
			Class: model.BadKey, Message: "Google has limited or disabled the key's account, under its Prohibited Use Policy",
		}
	default:
		return reply, &model.Failure{
			Class:   model.Unfinished,
			Message: fmt.Sprintf("the reply ended early, for the reason %q", cmp.Or(reason, genai.FinishReasonUnspecified)),
		}
	}
}

// servedTier reads the tier that answered, which the SDK drops.
func servedTier(exchange *wire.Exchange) model.Tier {
	var response struct {
		Usage struct {
			Tier string `json:"serviceTier"`
		} `json:"usageMetadata"`
	}
	tier := exchange.Header.Get("X-Gemini-Service-Tier")
	if bytes.Contains(exchange.Body, []byte(`"serviceTier"`)) && exchange.Decode(&response) {
		tier = cmp.Or(response.Usage.Tier, tier)
	}
	return model.ServedTier(tier)
}

func readContent(reply *model.Reply, content *genai.Content) {
	for _, part := range content.Parts {
		switch {
		case part == nil, part.Thought:
		case part.FunctionCall != nil:
			arguments := []byte("{}")
			if part.FunctionCall.Args != nil {
				arguments, _ = codec.MarshalEscaped(part.FunctionCall.Args) // they came from JSON
			}
			reply.ToolCalls = append(reply.ToolCalls,
				model.ToolCall{ID: part.FunctionCall.ID, Name: part.FunctionCall.Name, Arguments: string(arguments)})
		default:
			reply.Text += part.Text
		}
	}
	if len(reply.ToolCalls) > 0 {
		reply.Native, _ = codec.MarshalEscaped(content) // it came from JSON
	}
}
