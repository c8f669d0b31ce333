package model

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"
)

// Call is one request and its outcome, as the journal stores it. It holds at most one reply: asking for a repair
// makes a new call, while retries belong to the same one.
type Call struct {
	Key      string    `json:"key" doc:"A hash of the thread, the place and the whole request"`
	Request  *Request  `json:"request,omitempty"`
	Form     Form      `json:"form,omitzero" required:"false" doc:"How the request was changed for its server; absent if it was not"`
	Reply    *Reply    `json:"reply,omitempty"`
	Failure  *Failure  `json:"failure,omitempty" doc:"Why the call failed"`
	Retries  []Failure `json:"retries,omitempty" doc:"The earlier attempts, which failed and were retried"`
	Warnings []string  `json:"warnings,omitempty"`
	Usage    Usage     `json:"usage"`
	Seconds  float64   `json:"seconds" doc:"The last attempt's time, without waits"`
	SentAt   time.Time `json:"sent_at"`

	Flex            bool    `json:"flex,omitempty" doc:"It was sent for the flex tier, so its time includes the provider's queue"`
	FlexSavedUSD    float64 `json:"flex_saved_usd,omitempty" doc:"How much more it would have cost on the standard tier"`
	CutSuspected    bool    `json:"cut_suspected,omitempty" doc:"The server's count of tokens suggests that it cut the prompt"`
	FieldsDescribed bool    `json:"fields_described,omitempty" doc:"A description of the schema was added to the system prompt. The key does not cover it"`
	AddedBytes      int     `json:"added_bytes,omitempty" doc:"The size of that description, in bytes"`
	Unused          bool    `json:"unused,omitempty" doc:"No run uses it: the work stopped during its attempts, a budget's cap cut it off, or the server failed during it. It is kept for the bill"`
	// Replayed is true if the call was found in the journal, so that nothing was sent.
	Replayed bool `json:"-"`
}

// SentCap returns the cap on output that the call's last attempt had.
func (c *Call) SentCap() int { return cmp.Or(c.Form.MaxTokens, c.Request.MaxTokens) }

// UnknownAttempts counts the attempts that got no reply but may have been billed, such as those that timed out.
func (c *Call) UnknownAttempts() (attempts int) {
	for _, retried := range c.Retries {
		if !retried.Unbilled {
			attempts++
		}
	}
	if c.Reply == nil && c.Failure != nil && !c.Failure.Unbilled {
		attempts++
	}
	return attempts
}

// Journal holds the finished calls of one thread, that is, of the runs that may share calls.
// It is safe for concurrent use.
type Journal interface {
	Find(key string) (*Call, bool)
	// Record returns once the call is committed.
	Record(ctx context.Context, call *Call) error
}

// MadeAt reports whether the call was made at a given place in a pipeline. A key may have a suffix after its hash.
func (c *Call) MadeAt(thread, place string) bool {
	return strings.HasPrefix(c.Key, callKey(thread, place, c.Asked()))
}

// Asked returns the request as it was hashed for the key, without what the provider added to the system prompt.
func (c *Call) Asked() *Request {
	asked := *c.Request
	asked.System = asked.System[:len(asked.System)-min(max(c.AddedBytes, 0), len(asked.System))]
	return &asked
}

// KeyLength is the number of hexadecimal digits in the hash of a call.
const KeyLength = 32

// callKey hashes a request with its thread and place. Each field is preceded by its length, so that
// different requests never give the same bytes. The key is a stored format: every request that a release
// could make must keep its key, so hash a new field only when it is set.
func callKey(thread, place string, request *Request) string {
	hash := sha256.New()
	buffered := bufio.NewWriterSize(hash, 512) // lets the hash read strings without a copy of each
	write := func(kind byte, fields ...string) {
		_ = buffered.WriteByte(kind)
		for _, field := range fields {
			_, _ = buffered.WriteString(strconv.Itoa(len(field)))
			_ = buffered.WriteByte(':')
			_, _ = buffered.WriteString(field)
		}
	}

	temperature := ""
	if request.Temperature != nil {
		temperature = strconv.FormatFloat(*request.Temperature, 'g', -1, 64)
	}
	write('r', thread, place, request.Model, request.System, temperature, request.Thinking, strconv.Itoa(request.MaxTokens))
	_, _ = buffered.WriteString("s" + strconv.Itoa(len(request.Schema)) + ":")
	_, _ = buffered.Write(request.Schema)
	for _, tool := range request.Tools {
		write('t', tool.Name, tool.Description, string(tool.Parameters))
	}
	for _, message := range request.Messages {
		write('m', string(message.Role), string(message.Native))
		write('p', message.Parts...)
		for _, call := range message.ToolCalls {
			write('c', call.ID, call.Name, call.Arguments)
		}
		if call := message.Answers; call != nil {
			write('a', call.ID, call.Name, call.Arguments)
		}
	}
	_ = buffered.Flush() // writing to a hash never fails
	return hex.EncodeToString(hash.Sum(nil)[:KeyLength/2])
}
