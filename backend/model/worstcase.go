package model

import "sort"

// worstCase is the most that a request can cost, at each cap on its output.
//
// A cap is many times a usual reply, so a budget that had to cover the whole of it would stop with much left over, and
// would allow few calls at once. Where money is short, a call is therefore sent with a lower cap.
type worstCase struct {
	asked, served Price
	input         int64
	// fullCap is the request's own. roomyCap is the lowest that is used merely to have more calls in flight. Below
	// leastCap the reply would probably be cut off, so the work pauses instead.
	fullCap, roomyCap, leastCap int
}

func worstCaseOf(prices Prices, request *Request, seen Seen) worstCase {
	w := worstCase{input: maxInputTokens(request), fullCap: request.MaxTokens}
	w.asked, _ = prices.listed(request.Model)
	w.served, _ = prices.served(request.Model, seen.Served)
	longest := int(seen.LongestOutput)
	w.roomyCap, w.leastCap = min(w.fullCap, max(8192, 4*longest)), min(w.fullCap, max(1024, longest*5/4))
	if longest == 0 {
		w.leastCap = min(w.fullCap, 2048)
	}
	return w
}

func (w worstCase) at(maxTokens int) float64 {
	return max(w.asked.ceiling(w.input, int64(maxTokens)), w.served.ceiling(w.input, int64(maxTokens)))
}

// capWithin returns a cap on output that freeUSD can pay for. With other calls in flight, it gives the full cap only if
// several such calls would fit, or else a smaller one. It returns 0 if the call should wait for the others to end.
func (w worstCase) capWithin(freeUSD float64, othersInFlight bool) int {
	const spareCalls = 8
	switch {
	case !othersInFlight:
		tooDear := func(above int) bool { return w.at(w.leastCap+above+1) > freeUSD }
		return w.leastCap + sort.Search(w.fullCap-w.leastCap, tooDear)
	case spareCalls*w.at(w.fullCap) <= freeUSD:
		return w.fullCap
	case w.at(w.roomyCap) <= freeUSD:
		return w.roomyCap
	}
	return 0
}

// dearer returns whichever of two names that answered for a model has the higher price. The empty name stands for the
// requested model itself.
func (p Prices) dearer(requested, a, b string) string {
	const tokens = 1000
	priceA, _ := p.served(requested, a)
	priceB, _ := p.served(requested, b)
	if priceB.ceiling(tokens, tokens) > priceA.ceiling(tokens, tokens) {
		return b
	}
	return a
}

// Unaccounted returns the most that a finished call can have cost beyond its recorded usage. It counts each attempt
// of unknown cost at its worst case, as a budget would have reserved it.
func (p Prices) Unaccounted(call *Call) (float64, error) {
	attempts := call.UnknownAttempts()
	if attempts == 0 && call.Usage.CostUSD != nil {
		return 0, nil
	}
	price, known := p.Of(call.Request.Model)
	if !known {
		return 0, errNoPrice(call.Request.Model)
	}
	worst := price.ceiling(maxInputTokens(call.Request), int64(call.SentCap()))
	if call.Usage.CostUSD != nil || call.Reply == nil {
		return float64(attempts) * worst, nil
	}
	served, known := p.served(call.Request.Model, call.Reply.Served)
	if !known {
		return 0, errServedNoPrice(call.Request.Model, call.Reply.Served)
	}
	input, output, counted := call.Reply.Tokens.billed()
	if !counted {
		input, output = maxInputTokens(call.Request), int64(call.SentCap())
	}
	return float64(attempts)*worst + served.ceiling(input, output), nil
}

// maxInputTokens returns an upper bound on a request's input tokens, given that no token is shorter than a byte.
// Schemas count twice, because providers restate them, and each turn adds some tokens of framing.
func maxInputTokens(request *Request) int64 {
	const preamble, framing = 512, 64
	size := preamble + request.PromptBytes() + 2*len(request.Schema)
	for _, tool := range request.Tools {
		size += framing + len(tool.Name) + len(tool.Description) + 2*len(tool.Parameters)
	}
	for _, message := range request.Messages {
		size += framing*(1+len(message.ToolCalls)) + len(message.Native)
		if call := message.Answers; call != nil {
			size += len(call.ID) + len(call.Name)
		}
	}
	return int64(size)
}
