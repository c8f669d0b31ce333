package wire

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"turnout/backend/model"
)

func response(status int, body string) *Exchange {
	return &Exchange{Status: status, Body: []byte(body), address: &url.URL{Scheme: "http", Host: "server"}}
}

func saying(message string) string { return `{"error":{"message":"` + message + `"}}` }

var errorShapes = []string{
	`{"error":{"message":"No good."}}`,
	`[{"error":{"code":400,"message":"No good."}}]`,
	`{"object":"error","message":"No good.","type":"BadRequestError","param":null,"code":400}`,
	`{"error":"No good."}`,
	`{"error":true,"message":"No good."}`,
	`"No good."`,
	`{"detail":"No good."}`,
	`{"detail":[{"loc":["body","x",2],"msg":"No good.","input":"temperature"}]}`,
	`{"object":"error","message":{"detail":[{"msg":"No good.","input":{"message":"temperature"}}]}}`,
	`{"message":"No good.","request":{"temperature":1}}`,
	`{"message":"No good., 'input': 'temperature'"}`,
	`{"errors":[{"code":7000,"message":"No good."}],"success":false}`,
	`{"error":{"message":["No good."],"code":{},"param":7}}`,
	`{"error":{"message":"Provider failed","metadata":{"raw":"{\"error\":{\"message\":\"No good.\"}}"}}}`,
	`{"error":{"message":"Provider failed","metadata":{"raw":{"message":"No good."}}}}`,
	`No good.`,
}

func TestAnErrorOfAnyShapeShowsItsMessageAlone(t *testing.T) {
	for _, body := range errorShapes {
		got := response(400, body).Failure()
		if got.Class != model.Rejected || !got.Unbilled || !strings.HasSuffix(got.Message, "No good.)") ||
			!strings.HasSuffix(got.Cause, "No good.") || strings.ContainsAny(got.Message+got.Cause, `{"`) ||
			strings.Contains(got.Cause, "temperature") {
			t.Errorf("%s gave %+v, with the cause %q", body, *got, got.Cause)
		}
	}
}

func TestACauseNamesTheCodeAndTheField(t *testing.T) {
	for body, want := range map[string]string{
		`{"error":{"message":"No.","code":"unsupported_parameter","param":"max_tokens"}}`: "unsupported_parameter max_tokens No.",
		`{"detail":[{"loc":["body","max_tokens"],"msg":"Not permitted"}]}`:                "body.max_tokens: Not permitted",
	} {
		if got := response(422, body).Failure().Cause; got != want {
			t.Errorf("%s gave %q", body, got)
		}
	}
}

const googleQuota = `[{"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing. ` +
	`Quota exceeded for metric: a/b_requests, limit: 20, model: m","details":[{"violations":[{"quotaId":"RequestsPerMinute"}]},` +
	`{"retryDelay":"44s"}]}}]`

var limits = []struct {
	status int
	body   string
	class  model.Class
	wait   float64
}{
	{429, googleQuota, model.RateLimit, 44},
	{429, strings.Replace(googleQuota, "PerMinute", "PerDay", 1), model.OutOfQuota, 0},
	{429, strings.Replace(googleQuota, "limit: 20", "limit: 0", 1), model.OutOfQuota, 0},
	{429, saying("Limit 6000, Used 5000, Requested 2000. Please try again in 7.5s. Upgrade at /billing"), model.RateLimit, 7.5},
	{429, saying("Limit on tokens per day (TPD). Please try again in 1h2m3s."), model.RateLimit, 3723},
	{429, saying("Please try again in 250ms."), model.RateLimit, 0.25},
	{429, saying("Please retry after 6 seconds."), model.RateLimit, 6},
	{429, saying("Wait 2 minutes before retrying."), model.RateLimit, 120},
	{429, saying("Try again in 3 months."), model.RateLimit, 0},
	{503, `{"error":"Loading.","retry_after":9}`, model.Temporary, 9},
	{429, saying("Rate limit reached: 3 requests per min. Add a payment method under billing."), model.RateLimit, 0},
	{429, saying("Usage limit reached for this minute; buy more credits to raise it."), model.RateLimit, 0},
	{429, saying("Usage limit reached. Try again in 20s."), model.RateLimit, 20},
	{429, saying("Rate limit reached so add credits to raise it."), model.RateLimit, 0},
	{429, saying("Rate limit exceeded: free-models-per-day."), model.OutOfQuota, 0},

	{400, saying("Your credit balance is too low to access the API."), model.OutOfQuota, 0},
	{400, saying("You have reached your specified API usage limits."), model.OutOfQuota, 0},
	{400, saying("Budget has been exceeded! Current cost: 10.2"), model.OutOfQuota, 0},
	{400, `{"error":{"message":"Blocked.","code":"blocked_api_access"}}`, model.OutOfQuota, 0},
	{400, `{"error":{"message":"No.","code":"billing_hard_limit_reached"}}`, model.OutOfQuota, 0},
	{402, saying("This request requires more credits, or fewer max_tokens. You requested 65536"), model.OutOfQuota, 0},
	{403, saying("Key limit exceeded (total limit)."), model.OutOfQuota, 0},
	{403, `{"error":"Your team has used all available credits."}`, model.OutOfQuota, 0},
	{429, saying("Your prepayment credits are depleted."), model.OutOfQuota, 0},
	{429, `{"type":"error","error":{"message":"No.","details":{"error_code":"enforced_spend_limit_reached"}}}`, model.OutOfQuota, 0},
	{400, saying("Your wallet has nothing left. Top up to continue."), model.OutOfQuota, 0},
	{400, saying("Your account is in arrears."), model.OutOfQuota, 0},
	{400, saying("Your free credits have expired."), model.OutOfQuota, 0},
	{200, saying("Insufficient Balance"), model.OutOfQuota, 0},
	{400, saying("The thinking budget exceeded max_tokens."), model.Rejected, 0},
	{400, saying("Invalid schema: properties.balance.enum must not be empty"), model.Rejected, 0},
	{400, saying("Invalid schema for 'credit_limit': required is missing"), model.Rejected, 0},
	{403, saying("This key may not use that model."), model.BadKey, 0},

	{200, `{"error":{"message":"busy","code":"503"}}`, model.Temporary, 0},
	{200, `{"error":"Rate limit hit, retry in 2s"}`, model.RateLimit, 2},
	{200, `{"error":"The model crashed."}`, model.Temporary, 0},
}

func TestLimitsThatPassAreToldFromThoseThatDoNot(t *testing.T) {
	for _, c := range limits {
		if got := response(c.status, c.body).Failure(); got.Class != c.class || got.WaitSeconds != c.wait {
			t.Errorf("%d %s gave %+v", c.status, c.body, *got)
		}
	}
}

func TestARequestOverAWholeMinutesLimitIsNotWaitedFor(t *testing.T) {
	for body, status := range map[string]int{
		`{"error":{"message":"Make it smaller.","type":"tokens","code":"rate_limit_exceeded"}}`: 413,
		saying("Request too large for m on tokens per min (TPM)."):                              429,
		saying("It needs 9,692 tokens, and the plan allows 8,000 a minute."):                    429,
	} {
		exchange := response(status, body)
		exchange.Header = http.Header{"Retry-After": {"30"}}
		got := exchange.Failure()
		if got.Class != model.Rejected || !got.TooLong || got.WaitSeconds != 0 || !strings.Contains(got.Message, "max_tokens") {
			t.Errorf("%s gave %+v", body, *got)
		}
	}
}

func TestARefusalInsideA200CostsNothing(t *testing.T) {
	for _, body := range []string{
		`{"error":{"message":"No.","code":400}}`, `{"error":{"message":"No.","type":"invalid_request_error"}}`,
		`{"error":"'response_format.type' must be 'text'"}`,
	} {
		if got := response(200, body).Failure(); got.Class != model.Rejected || !got.Unbilled || got.Cause == "" {
			t.Errorf("%s gave %+v", body, *got)
		}
	}
}

func TestAReplyThatTheServerFoundInvalidIsNoRefusal(t *testing.T) {
	for body, class := range map[string]model.Class{
		`{"error":{"message":"Bad JSON.","code":"json_validate_failed","failed_generation":"{"}}`:                         model.Temporary,
		`{"error":{"message":"Failed to call a function.","code":"tool_use_failed"}}`:                                     model.Temporary,
		`{"error":{"failed_generation":"max completion tokens reached before a document","code":"json_validate_failed"}}`: model.Truncated,
	} {
		if got := response(400, body).Failure(); got.Class != class || got.Unbilled || got.Cause != "" {
			t.Errorf("%s gave %+v", body, *got)
		}
	}
}

func FuzzAnyErrorHasAClassAndASaneWait(f *testing.F) {
	for _, body := range errorShapes {
		f.Add(uint16(200), body)
	}
	for _, c := range limits {
		f.Add(uint16(c.status-200), c.body)
	}
	f.Fuzz(func(t *testing.T, above200 uint16, body string) {
		got := response(200+int(above200%400), body).Failure()
		if got.Class == "" || got.Message == "" || !(got.WaitSeconds >= 0 && got.WaitSeconds <= longestWait) {
			t.Errorf("%+v", *got)
		}
	})
}

func TestAnErrorInsideA200HasItsOwnStatusAndIsFreeIfNoModelRan(t *testing.T) {
	for status, free := range map[int]bool{401: true, 402: true, 429: true, 503: true, 529: true, 500: false, 502: false} {
		got := response(200, fmt.Sprintf(`{"error":{"message":"No.","code":%d}}`, status)).Failure()
		if got.Status != status || got.Unbilled != free {
			t.Errorf("%d gave %+v", status, *got)
		}
	}
}
