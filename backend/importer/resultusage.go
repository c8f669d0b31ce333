package importer

import (
	"cmp"
	"fmt"

	"turnout/backend/model"
)

// usageKeys gives the meaning of each key of a usage, by its folded name. They are Turnout's own names, plain ones,
// and those of OpenAI and Gemini that count the same thing. OpenAI's reasoning_tokens is not among them, because its
// completion_tokens includes it.
var usageKeys = map[string]string{
	"calls": "calls", "modelcalls": "calls", "cost": "cost_usd", "costusd": "cost_usd",
	"tokens": "total", "totaltokens": "total", "totaltokencount": "total",
	"inputtokens": "input", "prompttokens": "input", "prompttokencount": "input",
	"outputtokens": "output", "completiontokens": "output", "candidatestokencount": "output",
	"thinkingtokens": "thinking", "thoughtstokencount": "thinking",
	"cachedtokens": "cached", "cachedcontenttokencount": "cached",
}

// readUsage reads the keys of usage, whether they stand on the line or in an object under "usage" or "tokens".
func (r *result) readUsage(onLine []field) error {
	amounts, keys := map[string]float64{}, map[string]string{}
	for _, f := range r.usageFields(onLine) {
		meaning := usageKeys[f.name]
		amount, err := f.amount()
		if meaning != "cost_usd" && err == nil {
			_, err = f.count()
		}
		if err != nil {
			return err
		}
		if earlier, repeated := amounts[meaning]; repeated && earlier != amount {
			return fmt.Errorf("%.100q and %.100q mean the same, and differ; keep one of them", keys[meaning], f.key)
		}
		amounts[meaning], keys[meaning] = amount, f.key
	}
	count := func(meaning string) *int64 {
		if amount, given := amounts[meaning]; given {
			return new(int64(amount))
		}
		return nil
	}
	usage := model.Usage{Calls: int(amounts["calls"]), Uncounted: count("calls") == nil, Tokens: model.Tokens{
		Input: count("input"), Output: count("output"), Thinking: count("thinking"), Cached: count("cached"),
		Total: count("total"),
	}}
	if cost, given := amounts["cost_usd"]; given {
		usage.CostUSD = &cost
	}
	if usage.Total == nil && usage.Input != nil && usage.Output != nil {
		usage.Total = new(*usage.Input + *usage.Output + *cmp.Or(usage.Thinking, new(int64)))
	}
	if parts := amounts["input"] + amounts["output"]; usage.Total != nil && float64(*usage.Total) < parts {
		return fmt.Errorf("%.100q is %d, but the input and output tokens add up to %.0f; correct it, or leave it out",
			keys["total"], *usage.Total, parts)
	}
	r.Usage = usage
	return nil
}

// usageFields opens the objects among a line's keys of usage. Each field that it returns has a name in usageKeys.
func (r *result) usageFields(onLine []field) (flat []field) {
	for _, f := range onLine {
		if f.name == "usage" {
			f.name = "tokens"
		}
		if f.name != "tokens" || f.kind() != '{' {
			flat = append(flat, f)
			continue
		}
		for _, inner := range f.fields() {
			if usageKeys[inner.name] == "" {
				inner.name += "tokens" // as in "tokens": {"input": 900}
			}
			if usageKeys[inner.name] == "" {
				r.ignored = append(r.ignored, inner.key)
				continue
			}
			flat = append(flat, inner)
		}
	}
	return flat
}
