package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"turnout/backend/model"
)

// Failure classifies a response that holds no reply. It reads an error in any server's shape, also with status 200.
func (e *Exchange) Failure() *model.Failure {
	said, found := readError(e.Body)
	switch {
	case !found && e.Status < http.StatusMultipleChoices:
		return e.Garbled()
	case !found:
		said.messages = []string{e.excerpt()}
	}
	return e.failureOf(said)
}

// FailureIn is Failure for an error that stands inside a reply. It returns nil if the JSON holds no error.
func (e *Exchange) FailureIn(part []byte) *model.Failure {
	if len(part) == 0 {
		return nil
	}
	said, found := readError(part)
	if !found {
		return nil
	}
	return e.failureOf(said)
}

func (e *Exchange) failureOf(said *serverError) *model.Failure {
	if said.is("json_validate_failed", "tool_use_failed", "output_parse_failed") || said.generation != "" {
		return e.badGeneration(said)
	}
	failure := e.classify(said)
	if failure.Class == model.Rejected && promptTooLong.MatchString(said.message()) {
		failure = e.TooLong(said.message())
		failure.Cause, failure.Unbilled = "", true // no other form can help, so none is tried
		return failure
	}
	failure.Cause = strings.Join(slices.Concat(said.codes, said.params, []string{said.message()}), " ")
	failure.Cause = cmp.Or(strings.TrimSpace(failure.Cause), failure.Message)
	failure.Status = e.statusOf(said)
	failure.Unbilled = failure.Unbilled || turnedAway(failure)
	if failure.Class == model.RateLimit || failure.Class == model.Temporary {
		failure.WaitSeconds = e.waitFor(said)
	} else {
		failure.WaitSeconds = 0
	}
	return failure
}

// turnedAway reports whether a request never reached the model, even if its error came inside a 200.
func turnedAway(failure *model.Failure) bool {
	const overloaded = 529
	if failure.Class == model.Temporary {
		return failure.Status == http.StatusServiceUnavailable || failure.Status == overloaded
	}
	return failure.Class != model.Blocked // a filter may have read the reply
}

func (e *Exchange) classify(said *serverError) *model.Failure {
	status, message, wait := e.statusOf(said), said.message(), e.waitFor(said)
	class := ClassOf(status)
	if said.is("rate_limit_exceeded", "slow_down") || status == http.StatusPaymentRequired && e.RetryAfter() > 0 {
		class = model.RateLimit
	}
	spentQuota, names := said.spentQuota(), strings.Join(slices.Concat(said.codes, said.types), ". ")
	switch {
	case said.is("invalid_api_key"):
		return e.Refused(model.BadKey, "invalid_api_key") // the server's message quotes parts of the key
	case strings.Contains(names, "api_key_"), said.is("organization_on_hold"):
		class = model.BadKey
	case said.is("content_filter", "content_policy_violation"), status == http.StatusForbidden && said.flagged:
		class = model.Blocked
	case class == model.RateLimit && noQuota.MatchString(message):
		failure := e.Refused(model.OutOfQuota, message)
		failure.NeverResets, failure.Message = true, "this key has no quota for this model, which may have no free tier"
		return failure
	case class == model.RateLimit && spentQuota != "":
		return e.Refused(model.OutOfQuota, spentQuota)
	case status == http.StatusRequestEntityTooLarge, class == model.RateLimit && neverFits(message):
		return e.overLimit(message)
	case SpentCredit(names+". "+message) && (class != model.RateLimit || wait == 0 || SpentCredit(names)),
		class == model.RateLimit && wait == 0 && dailyLimit.MatchString(message) && !shortLimit.MatchString(message):
		class = model.OutOfQuota
	case said.is("context_length_exceeded", "exceed_context_size_error"):
		return e.TooLong(message)
	case said.is("model_not_found"):
		class = model.UnknownModel
	}
	return e.Refused(class, message)
}

var (
	refusesRequest = words(`response_format|json_schema|max_(completion_|output_)?tokens|reasoning_effort|temperature|` +
		`context (length|size|window)|\b(unsupported|not support(ed)?|not permitted)\b`)
	limitsRate = words(`rate.?limit|too many requests`)
	// promptTooLong is how Anthropic and Google refuse a prompt that does not fit whatever the cap on output.
	promptTooLong = words(`prompt is too long: \d+ tokens >|input token count (\(\d+\) )?exceeds`)
)

// statusOf returns the HTTP status that an error has, or should have had if it came with a 200.
func (e *Exchange) statusOf(said *serverError) int {
	switch {
	case e.Status >= http.StatusBadRequest:
		return e.Status
	case said.status != 0:
		return said.status
	case said.is("authentication_error"):
		return http.StatusUnauthorized
	case said.is("rate_limit_error", "resource_exhausted"), limitsRate.MatchString(said.message()):
		return http.StatusTooManyRequests
	case said.is("invalid_request_error", "badrequesterror", "invalid_argument", "invalid_prompt"),
		refusesRequest.MatchString(said.message()):
		return http.StatusBadRequest
	}
	return e.Status
}

func (e *Exchange) waitFor(said *serverError) float64 {
	return min(cmp.Or(max(e.RetryAfter(), said.wait), waitIn(said.message())), longestWait)
}

// overLimit returns the failure for a request that is too large by itself, so that no wait can help.
func (e *Exchange) overLimit(detail string) *model.Failure {
	failure := e.Refused(model.Rejected, detail)
	failure.TooLong = true
	failure.Message = fmt.Sprintf("the request is over the server's limit, which may count the cap on output too; "+
		"lower the agent's max_tokens, or let it read less (HTTP %d: %s)", e.Status, cmp.Or(detail, e.excerpt()))
	return failure
}

// badGeneration returns the failure for a reply that the server found invalid and held back. The model did run, so the
// attempt may be billed, and the same request may succeed next time.
func (e *Exchange) badGeneration(said *serverError) *model.Failure {
	if strings.HasPrefix(said.generation, "max completion tokens reached") {
		return &model.Failure{Class: model.Truncated,
			Message: "the reply was cut off at its cap, which thinking also spends; raise the agent's max_tokens"}
	}
	return &model.Failure{Class: model.Temporary,
		Message: fmt.Sprintf("the server found the model's reply invalid (HTTP %d: %s)", e.Status, said.message())}
}
