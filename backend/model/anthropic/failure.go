package anthropic

import (
	"net/http"
	"strings"

	"turnout/backend/codec"
	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// classes is for an error that a gateway sends with the status 200. Any other type then counts as temporary.
var classes = map[string]model.Class{
	"invalid_request_error": model.Rejected, "authentication_error": model.BadKey, "permission_error": model.BadKey,
	"billing_error": model.OutOfQuota, "not_found_error": model.UnknownModel, "rate_limit_error": model.RateLimit,
}

// failure classifies a response that holds no reply.
func failure(exchange *wire.Exchange) *model.Failure {
	var body struct {
		Error struct {
			Type    string `json:"type"`
			Message string `json:"message"`
			Details struct {
				Code string `json:"error_code"`
			} `json:"details"`
		} `json:"error"`
	}
	_ = codec.UnmarshalFirst(exchange.Body, &body) // a proxy may answer in any form
	kind, message, code := body.Error.Type, body.Error.Message, body.Error.Details.Code

	class := wire.ClassOf(exchange.Status)
	if exchange.Status < http.StatusMultipleChoices {
		if kind == "" && message == "" {
			return exchange.Garbled()
		}
		if named, known := classes[kind]; known {
			class = named
		}
	}
	switch {
	case strings.HasSuffix(code, "spend_limit_reached"), class == model.Rejected && saysCreditIsSpent(message):
		class = model.OutOfQuota
	case code == "organization_on_hold": // every later call would fail in the same way
		class = model.BadKey
	case class == model.Rejected && strings.HasPrefix(message, "prompt is too long"):
		tooLong := exchange.TooLong(message)
		tooLong.Cause = "" // the prompt is too long by itself, so no other form can help
		return tooLong
	}
	return exchange.Refused(class, message)
}

func saysCreditIsSpent(message string) bool {
	return strings.Contains(message, "credit balance") || strings.Contains(message, "usage limits")
}
