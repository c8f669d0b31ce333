package openai

import (
	"encoding/json"
	"net/http"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// failure classifies a response that holds no reply. Some servers send an error with status 200.
func failure(exchange *wire.Exchange) *model.Failure {
	var body sdk.ErrorResponse
	if json.Unmarshal(exchange.Body, &body) != nil || body.Error == nil {
		if exchange.Status < 300 {
			return exchange.Garbled()
		}
		return exchange.Refused(wire.ClassOf(exchange.Status), "")
	}

	// OpenRouter gives the cause in the error's metadata.
	var routed struct {
		Error struct {
			Metadata struct {
				Raw     string
				Reasons []string
			}
		}
	}
	_ = json.Unmarshal(exchange.Body, &routed) // metadata of any other shape is ignored
	metadata := routed.Error.Metadata

	status := exchange.Status
	if inner, ok := body.Error.Code.(int); ok && status < 300 {
		status = inner
	}
	code, _ := body.Error.Code.(string)
	class := wire.ClassOf(status)
	switch {
	case code == "invalid_api_key":
		class = model.BadKey
	case body.Error.Type == "insufficient_quota", code == "insufficient_quota", code == "credit_balance_exhausted",
		strings.HasSuffix(code, "_spend_limit_exceeded"), strings.HasSuffix(code, "_usage_limit_exceeded"):
		class = model.OutOfQuota
	case code == "rate_limit_exceeded", code == "slow_down",
		status == http.StatusPaymentRequired && exchange.RetryAfter() > 0:
		class = model.RateLimit
	case code == "context_length_exceeded", body.Error.Type == "exceed_context_size_error":
		return exchange.TooLong(body.Error.Message)
	case code == "model_not_found":
		class = model.UnknownModel
	case code == "content_filter", code == "content_policy_violation",
		status == http.StatusForbidden && len(metadata.Reasons) > 0:
		class = model.Blocked
	}
	if code == "invalid_api_key" {
		return exchange.Refused(class, code) // the server's message quotes parts of the key
	}
	refusal := exchange.Refused(class, strings.TrimSpace(body.Error.Message+" "+metadata.Raw))
	if param := body.Error.Param; param != nil {
		code += " " + *param
	}
	refusal.Cause = code + " " + refusal.Cause
	return refusal
}
