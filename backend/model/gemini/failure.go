package gemini

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"turnout/backend/model"
	"turnout/backend/model/wire"
)

// failure classifies a response that holds no reply. It goes by the error's details and never by its message,
// because the message of a per-minute limit mentions billing too. It parses the body itself, because the SDK loses
// an error that comes with status 200.
func failure(exchange *wire.Exchange) *model.Failure {
	var body struct {
		Error *struct {
			Code    int
			Message string
			Details []struct {
				Reason     string
				RetryDelay string
				Violations []struct{ QuotaID string }
			}
		}
	}
	_ = json.Unmarshal(exchange.Body, &body) // a proxy may answer in any form
	if body.Error == nil {
		if exchange.Status < 300 {
			return exchange.Garbled()
		}
		return exchange.Refused(wire.ClassOf(exchange.Status), "")
	}

	class, message := wire.ClassOf(cmp.Or(body.Error.Code, exchange.Status)), body.Error.Message
	var wait time.Duration
	for _, detail := range body.Error.Details {
		if strings.HasPrefix(detail.Reason, "API_KEY_") {
			class = model.BadKey
		}
		for _, violation := range detail.Violations {
			if strings.Contains(violation.QuotaID, "PerDay") {
				class, message = model.OutOfQuota, "the daily quota "+violation.QuotaID+" resets at midnight Pacific time"
			}
		}
		if delay, err := time.ParseDuration(detail.RetryDelay); err == nil {
			wait = delay
		}
	}
	failure := exchange.Refused(class, message)
	if class != model.OutOfQuota {
		failure.WaitSeconds = max(failure.WaitSeconds, wait.Seconds())
	}
	return failure
}
