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
	"sync"
	"time"

	"turnout/backend/model"
)

// Exchange is one request's raw answer, which holds much that the SDKs drop.
type Exchange struct {
	// Members are JSON object members, each ending in a comma, that are added
	// to the request's body: those that an SDK cannot send, or would encode anew.
	Members [][]byte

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
			WriteBufferSize:     32 << 10, // most requests leave in one write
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
	request, err := withMembers(request, exchange.Members)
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

// withMembers puts members first in a body that is a JSON object with members of its own.
func withMembers(request *http.Request, members [][]byte) (*http.Request, error) {
	if len(members) == 0 {
		return request, nil
	}
	defer request.Body.Close()
	size := int(request.ContentLength) + bytes.MinRead
	for _, member := range members {
		size += len(member)
	}
	body := bytes.NewBuffer(make([]byte, 0, size))
	if _, err := io.CopyN(body, request.Body, int64(len("{"))); err != nil {
		return nil, err
	}
	for _, member := range members {
		body.Write(member)
	}
	if _, err := body.ReadFrom(request.Body); err != nil {
		return nil, err
	}

	whole := *request
	whole.ContentLength = int64(body.Len())
	whole.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body.Bytes())), nil }
	whole.Body, _ = whole.GetBody()
	return &whole, nil
}
