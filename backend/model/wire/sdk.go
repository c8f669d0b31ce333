package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
)

// underSDK is an exchange whose request an SDK makes.
type underSDK struct {
	Exchange
	members []byte
}

type exchangeKey struct{}

// Begin returns the context for one request through Client, and the exchange that keeps what the SDK drops.
// Members, each with its comma, go first into the request's JSON body: those that the SDK would encode anew
// for every call.
func Begin(ctx context.Context, members []byte) (context.Context, *Exchange) {
	exchange := &underSDK{members: members}
	return context.WithValue(ctx, exchangeKey{}, exchange), &exchange.Exchange
}

// Client is for an SDK to send through. Like Send, it follows no redirect.
func Client() *http.Client {
	return &http.Client{
		Transport: recorder{}, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

type recorder struct{}

func (recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	exchange, ok := request.Context().Value(exchangeKey{}).(*underSDK)
	if !ok {
		return nil, errors.New("a request to a model must start with wire.Begin")
	}
	if exchange.members != nil {
		own, err := io.ReadAll(request.Body)
		if err = errors.Join(err, request.Body.Close()); err != nil {
			return nil, err
		}
		request = WithBody(request.Context(), request,
			slices.Concat([]byte("{"), exchange.members, bytes.TrimPrefix(own, []byte("{"))))
	}
	if exchange.Send(request); exchange.err != nil {
		return nil, exchange.err
	}
	return &http.Response{
		StatusCode: exchange.Status, Header: exchange.Header,
		Body: io.NopCloser(bytes.NewReader(exchange.Body)), Request: request,
	}, nil
}
