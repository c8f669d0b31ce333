// Package wire owns the HTTP code that all providers share: the pool of connections, the limit on
// a reply's size, the failures that any server can cause, and the removal of keys from responses.
package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"time"

	"turnout/backend/codec"
	"turnout/backend/model"
)

// Exchange is the raw response to one request.
type Exchange struct {
	Status int // 0 unless the whole response was read
	Header http.Header
	Body   []byte

	address *url.URL // nil until the request is sent
	err     error
}

// transport is shared by all connections.
var transport = &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
	TLSHandshakeTimeout: 15 * time.Second,
	ForceAttemptHTTP2:   true,
	MaxIdleConnsPerHost: 1024,
	IdleConnTimeout:     90 * time.Second,
	ReadBufferSize:      1 << 10, // each connection holds one, and only headers pass through it
}

var errTooLarge = errors.New("reply too large")

// Send sends one JSON request for a provider that has no SDK. The body may be nil. The error is that of
// TransportError, so a response with an error status is for the provider to classify.
// Send follows no redirect, because one could carry a key to another server.
func Send(ctx context.Context, method, address string, header http.Header, body any) (*Exchange, error) {
	exchange := new(Exchange)
	request, err := newRequest(ctx, method, address, body)
	if err == nil {
		maps.Copy(request.Header, header)
		exchange.send(request)
	}
	return exchange, exchange.TransportError(ctx, err)
}

func newRequest(ctx context.Context, method, address string, body any) (*http.Request, error) {
	var encoded []byte
	if body != nil {
		var err error
		encoded, err = codec.Marshal(body)
		if err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Accept": {"application/json"}, "Content-Type": {"application/json"}}
	return request, nil
}

func (e *Exchange) send(request *http.Request) {
	e.address = request.URL
	e.err = e.receive(request)
}

func (e *Exchange) receive(request *http.Request) error {
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	var body bytes.Buffer
	body.Grow(int(min(max(response.ContentLength, 0), model.MaxReplyBytes)) + bytes.MinRead)
	if _, err := body.ReadFrom(io.LimitReader(response.Body, model.MaxReplyBytes+1)); err != nil {
		return err
	}
	if body.Len() > model.MaxReplyBytes {
		return errTooLarge
	}
	e.Status, e.Header, e.Body = response.StatusCode, response.Header, body.Bytes()
	return nil
}

func (e *Exchange) server() string { return e.address.Scheme + "://" + e.address.Host }

// Decode reads the JSON of a successful response, and reports whether it could. It ignores any
// text after the JSON, because some gateways append the marker that ends a stream.
func (e *Exchange) Decode(into any) bool {
	return e.Status < http.StatusMultipleChoices && codec.UnmarshalFirst(e.Body, into) == nil
}
