package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
)

type exchangeKey struct{}

// Begin prepares one request through Client. Give the returned context to the SDK. The exchange then holds the
// raw response, including the headers and fields that the SDK drops.
func Begin(ctx context.Context) (context.Context, *Exchange) {
	exchange := new(Exchange)
	return context.WithValue(ctx, exchangeKey{}, exchange), exchange
}

// Client returns the HTTP client for a provider's SDK. Like Send, it follows no redirect.
func Client() *http.Client {
	return &http.Client{
		Transport:     recorder{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// recorder sends a request through the exchange in its context, and gives the SDK a copy of the response.
type recorder struct{}

func (recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	exchange, ok := request.Context().Value(exchangeKey{}).(*Exchange)
	if !ok {
		return nil, errors.New("a request to a model must start with wire.Begin")
	}
	exchange.send(request)
	if exchange.err != nil {
		return nil, exchange.err
	}
	return &http.Response{
		StatusCode: exchange.Status, Header: exchange.Header,
		Body: io.NopCloser(bytes.NewReader(exchange.Body)), Request: request,
	}, nil
}
