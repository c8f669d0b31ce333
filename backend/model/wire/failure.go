package wire

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"turnout/backend/model"
)

// TransportError returns the failure of a request that got no complete response, or got a redirect. Otherwise it
// returns nil, whatever the status. sendErr is the error from building or sending the request.
func (e *Exchange) TransportError(ctx context.Context, sendErr error) error {
	switch {
	case e.Status >= 300 && e.Status < 400:
		return &model.Failure{Class: model.Unreachable, Unbilled: true,
			Message: fmt.Sprintf("%s redirects to %q, and redirects are not followed, as they would carry the key along",
				e.server(), e.Header.Get("Location"))}
	case e.Status != 0:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case e.address == nil:
		return &model.Failure{
			Class: model.Rejected, Unbilled: true, Message: fmt.Sprintf("the request could not be sent: %v", sendErr),
		}
	case errors.Is(e.err, errTooLarge):
		return &model.Failure{
			Class:   model.TooLarge,
			Message: fmt.Sprintf("the reply from %s is over the limit of %d MB", e.server(), model.MaxReplyBytes>>20),
		}
	case neverConnected(e.err):
		return &model.Failure{
			Class: model.Unreachable, Unbilled: true,
			Message: fmt.Sprintf("cannot reach the server at %s (%v)", e.server(), e.err),
		}
	default:
		return &model.Failure{
			Class: model.Temporary, NoAnswer: true,
			Message: fmt.Sprintf("the connection to %s was cut (%v)", e.server(), e.err),
		}
	}
}

func neverConnected(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return true
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	return untrusted || notTLS
}

// Garbled returns the failure for a successful response whose body is not in the provider's format.
func (e *Exchange) Garbled() *model.Failure {
	return &model.Failure{
		Class: model.Temporary, NoAnswer: true,
		Message: fmt.Sprintf("%s answered with a body that is not the JSON of a reply: %s", e.server(), e.excerpt()),
	}
}

// ClassOf classifies an error by its HTTP status alone.
func ClassOf(status int) model.Class {
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return model.BadKey
	case status == http.StatusPaymentRequired:
		return model.OutOfQuota
	case status == http.StatusNotFound:
		return model.UnknownModel
	case status == http.StatusTooManyRequests:
		return model.RateLimit
	case status < 400, status == http.StatusRequestTimeout, status == http.StatusConflict, status >= 500:
		return model.Temporary
	default:
		return model.Rejected
	}
}

// Refused returns the failure for a response that holds an error. The detail is the server's own message; if it is
// empty, the start of the body is quoted instead.
func (e *Exchange) Refused(class model.Class, detail string) *model.Failure {
	summary := "the server refused the request"
	switch class {
	case model.BadKey:
		summary = "the server refused the API key"
	case model.OutOfQuota:
		summary = "the quota or credit is spent"
	case model.RateLimit:
		summary = "the rate limit was reached"
	case model.UnknownModel:
		summary = "the server has no such model, or the connection's address is wrong"
	case model.Temporary:
		summary = "the server failed"
	}
	return &model.Failure{
		Class:       class,
		Message:     fmt.Sprintf("%s (HTTP %d: %s)", summary, e.Status, cmp.Or(detail, e.excerpt())),
		WaitSeconds: e.RetryAfter(),
		Unbilled:    e.Status >= 400,
		Status:      e.Status,
		Cause:       cmp.Or(detail, e.excerpt()),
		TooLong:     e.Status == http.StatusRequestEntityTooLarge,
	}
}

// longestWait is a year, in seconds.
const longestWait = 365 * 24 * 3600

// RetryAfter returns the seconds that the response's headers ask a client to wait, or 0.
func (e *Exchange) RetryAfter() float64 {
	if ms, err := strconv.ParseFloat(e.Header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return min(ms/1000, longestWait)
	}
	value := e.Header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return min(seconds, longestWait)
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(time.Until(at).Seconds(), 0)
	}
	return 0
}

func (e *Exchange) excerpt() string {
	return cmp.Or(string(e.Body[:min(len(e.Body), 2*maxMessage)]), "an empty body")
}

// CheckNotEmpty returns a failure for a reply that has neither text nor a tool call.
func CheckNotEmpty(reply *model.Reply) error {
	if len(reply.ToolCalls) > 0 || strings.TrimSpace(reply.Text) != "" {
		return nil
	}
	return &model.Failure{Class: model.Empty, Message: "the reply is empty"}
}
