package model

import (
	"regexp"
	"slices"
	"strings"
)

// Rates are US dollars for a million tokens.
type Rates struct {
	Input      float64  `json:"input" minimum:"0" doc:"US dollars for a million input tokens"`
	Cached     *float64 `json:"cached,omitempty" minimum:"0" doc:"For a million input tokens read from the provider's cache"`
	CacheWrite *float64 `json:"cache_write,omitempty" minimum:"0" doc:"For a million input tokens written to the cache; absent where they cost as any input"`
	Output     float64  `json:"output" minimum:"0" doc:"For a million output or thinking tokens"`
}

// Price is what one model costs.
type Price struct {
	Rates
	LongAbove     int64  `json:"long_above,omitempty" doc:"The rates in long apply to a call with more input tokens than this"`
	Long          *Rates `json:"long,omitempty" doc:"The rates of a call with a long input; absent where they are unknown"`
	ContextTokens int    `json:"context_tokens,omitempty" doc:"The context window; absent where unknown"`
	Own           bool   `json:"own,omitempty" doc:"The user entered this price"`
}

// Prices is the price table of one day. Each run stores the part that it needs, as it was when the run started.
type Prices struct {
	Date   string           `json:"date" doc:"The day on which the prices hold, as YYYY-MM-DD"`
	Models map[string]Price `json:"models" doc:"By connection/id"`
	Local  []string         `json:"local,omitempty" doc:"The connections that cost nothing"`
}

// Only returns the table with the prices of some connections, and no others.
func (p Prices) Only(keep func(connection string) bool) Prices {
	kept := map[string]Price{}
	for name, price := range p.Models {
		if connection, _ := SplitName(name); keep(connection) {
			kept[name] = price
		}
	}
	p.Models = kept
	return p
}

// For returns the table with only the prices that calls to some models can need. Those are all the prices of their
// connections, since a server may answer as another of its models.
func (p Prices) For(models []string) Prices {
	return p.Only(func(connection string) bool {
		return slices.ContainsFunc(models, func(name string) bool { return strings.HasPrefix(name, connection+"/") })
	})
}

// Of returns a model's price, which is zero on a local connection.
func (p Prices) Of(model string) (price Price, known bool) {
	if connection, _ := SplitName(model); slices.Contains(p.Local, connection) {
		return Price{}, true
	}
	return p.listed(model)
}

// ContextTokens returns a model's context window, or 0 where that is unknown.
func (p Prices) ContextTokens(model string) int {
	price, _ := p.listed(model)
	return price.ContextTokens
}

// Estimate prices one call before it is made, with nothing cached. Output
// includes thinking. It is nil where the price is unknown.
func (p Prices) Estimate(model string, inputTokens, outputTokens int64) *float64 {
	return p.EstimateOn(Standard, model, inputTokens, outputTokens)
}

// EstimateOn is Estimate for work that asks for a tier.
func (p Prices) EstimateOn(tier Tier, model string, inputTokens, outputTokens int64) *float64 {
	price, known := p.Of(model)
	if !known {
		return nil
	}
	price, _ = price.onTier(tier.TierFor(model), model) // a call is sent only for a tier that has a price
	return price.cost(inputTokens, 0, 0, outputTokens)
}

var versionSuffix = regexp.MustCompile(`-(\d{4}-\d\d-\d\d|20\d{6}|00\d)$`)

// listed returns a model's price. A dated version that is not listed gets the price of its base model.
func (p Prices) listed(model string) (Price, bool) {
	if price, ok := p.Models[model]; ok {
		return price, true
	}
	price, ok := p.Models[versionSuffix.ReplaceAllString(model, "")]
	return price, ok
}

// served returns the price of the model version that answered. Providers route some names to other models, so the
// price of the requested name is used in its place only if the user entered it.
func (p Prices) served(requested, version string) (Price, bool) {
	asked, askedKnown := p.listed(requested)
	name := servedName(requested, version)
	if name == requested {
		return asked, askedKnown
	}
	price, known := p.listed(name)
	if asked.Own && !price.Own {
		return asked, true
	}
	return price, known
}

// servedName returns the full name of the model version that answered.
func servedName(requested, version string) string {
	connection, id := SplitName(requested)
	if version == "" || version == id {
		return requested
	}
	return connection + "/" + strings.TrimPrefix(version, "models/")
}

func (p Prices) replyCost(requested string, reply *Reply) *float64 {
	price, known := p.served(requested, reply.Served)
	price, knownOnTier := price.onTier(reply.Tier, servedName(requested, reply.Served))
	input, output, counted := reply.Tokens.billed()
	if !known || !knownOnTier || !counted || reply.Tokens.Cached == nil {
		return nil
	}
	return price.cost(input, *reply.Tokens.Cached, reply.CacheWrites, output)
}

// billed returns the two counts that a price needs. Output includes thinking.
func (t Tokens) billed() (input, output int64, counted bool) {
	switch {
	case t.Input == nil:
		return 0, 0, false
	case t.Output != nil && t.Thinking != nil:
		return *t.Input, *t.Output + *t.Thinking, true
	case t.Total != nil:
		return *t.Input, *t.Total - *t.Input, true
	}
	return 0, 0, false
}

func (p Price) rates(input int64) *Rates {
	if p.LongAbove > 0 && input > p.LongAbove {
		return p.Long
	}
	return &p.Rates
}

// cost returns a call's cost, or nil if it needs a rate that is unknown.
func (p Price) cost(input, cached, written, output int64) *float64 {
	rates := p.rates(input)
	if rates == nil || cached > 0 && rates.Cached == nil || cached+written > input {
		return nil
	}
	perMillion := float64(input-cached-written)*rates.Input + float64(written)*rates.write() +
		float64(output)*rates.Output
	if cached > 0 {
		perMillion += float64(cached) * *rates.Cached
	}
	return new(perMillion / 1e6)
}

// ceiling returns the most that so many tokens can cost, however the cache is used.
func (p Price) ceiling(input, output int64) float64 {
	in, out := p.highestInput(), p.Output
	if long := p.rates(input); long != nil {
		in, out = max(in, long.highestInput()), max(out, long.Output)
	}
	return (float64(input)*in + float64(output)*out) / 1e6
}

func (r *Rates) write() float64 {
	if r.CacheWrite == nil {
		return r.Input
	}
	return *r.CacheWrite
}

func (r *Rates) highestInput() float64 {
	if r.Cached == nil {
		return max(r.Input, r.write())
	}
	return max(r.Input, r.write(), *r.Cached)
}
