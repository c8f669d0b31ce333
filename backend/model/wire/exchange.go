// Package wire owns the HTTP under both providers' SDKs: pooled connections,
// the limit on a reply's size, the failures that any server can cause, and
// the removal of keys from whatever comes back.
package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"turnout/backend/model"
)

// Exchange is one request's raw answer, which holds much that the SDKs drop.
type Exchange struct {
	// Members, end to end, go into the request's JSON body, each with its comma:
	// those that an SDK cannot send, or would encode anew for every call.
	Members [][]byte
	// Replaced is the SDK's own empty member, if one of Members takes its place.
	Replaced string

	Status int // 0 until a whole answer is read
	Header http.Header
	Body   []byte

	server string // empty until the request is sent
	err    error
}

type exchangeKey struct{}

// Begin returns the context for one request through Client.
func Begin(ctx context.Context) (context.Context, *Exchange) {
	exchange := &Exchange{}
	return context.WithValue(ctx, exchangeKey{}, exchange), exchange
}

// Client is shared by all connections. It follows no redirect, since one could
// carry a key to another server.
var Client = sync.OnceValue(func() *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: recorder{&http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSHandshakeTimeout: 15 * time.Second,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 1024,
			IdleConnTimeout:     90 * time.Second,
			WriteBufferSize:     16 << 10, // most requests leave in one write
		}},
	}
})

var errTooLarge = errors.New("reply too large")

type recorder struct{ next http.RoundTripper }

func (r recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	exchange, ok := request.Context().Value(exchangeKey{}).(*Exchange)
	if !ok {
		return nil, errors.New("a request to a model must start with wire.Begin")
	}
	exchange.server = request.URL.Scheme + "://" + request.URL.Host
	response, err := r.send(request, exchange)
	exchange.err = err
	return response, err
}

func (r recorder) send(request *http.Request, exchange *Exchange) (*http.Response, error) {
	request, err := exchange.withMembers(request)
	if err != nil {
		return nil, err
	}
	response, err := r.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	var body bytes.Buffer
	body.Grow(int(min(max(response.ContentLength, 0), model.MaxReplyBytes)) + bytes.MinRead)
	if _, err := body.ReadFrom(io.LimitReader(response.Body, model.MaxReplyBytes+1)); err != nil {
		return nil, err
	}
	if body.Len() > model.MaxReplyBytes {
		return nil, errTooLarge
	}
	exchange.Status, exchange.Header, exchange.Body = response.StatusCode, response.Header, body.Bytes()
	response.Body = io.NopCloser(&body)
	return response, nil
}

// withMembers puts the members first in a body that is a JSON object with members of its own.
func (e *Exchange) withMembers(request *http.Request) (*http.Request, error) {
	if len(e.Members) == 0 {
		return request, nil
	}
	defer request.Body.Close()
	own := make([]byte, request.ContentLength)
	if _, err := io.ReadFull(request.Body, own); err != nil {
		return nil, err
	}
	before, after, _ := bytes.Cut(bytes.TrimPrefix(own, []byte("{")), []byte(e.Replaced))
	body := bytes.Join(slices.Concat([][]byte{[]byte("{")}, e.Members, [][]byte{before, after}), nil)

	whole := *request
	whole.ContentLength = int64(len(body))
	whole.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	whole.Body, _ = whole.GetBody()
	return &whole, nil
}
