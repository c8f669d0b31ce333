package connection

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"turnout/backend/fault"
	"turnout/backend/model"
)

const (
	defaultModelSetting = "default_model"
	pricesSetting       = "prices"
	maxModelName        = 300
)

// Check returns a fault.Invalid error for a malformed model name, or an unknown
// connection. It contacts no server, and asks for no key.
func (r *Registry) Check(ctx context.Context, name string) error {
	if name == model.Builtin {
		return nil
	}
	connection, id := model.SplitName(name)
	modelForms := ModelForms("<connection>", "<id>")
	isForbidden := func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
	if connection == "" || id == "" || len(name) > maxModelName || strings.ContainsFunc(name, isForbidden) {
		return fault.New(fault.Invalid, "%.80q is not a model's name; write %s", name, modelForms)
	}
	saved, err := r.record(ctx, connection)
	if fault.CodeOf(err) == fault.NotFound {
		return fault.New(fault.Invalid, "model %s: %w. A model's name is %s", name, err, modelForms)
	}
	if err != nil {
		return err
	}
	_, err = saved.address()
	return err
}

// DefaultModel is the model of a run that names none: builtin, until the user picks another.
func (r *Registry) DefaultModel(ctx context.Context) (string, error) {
	var name string
	_, err := r.settings.Setting(ctx, defaultModelSetting, &name)
	return cmp.Or(name, model.Builtin), err
}

// SetDefaultModel saves the user's choice of default model.
func (r *Registry) SetDefaultModel(ctx context.Context, name string) error {
	if err := r.Check(ctx, name); err != nil {
		return err
	}
	return r.settings.SetSetting(ctx, defaultModelSetting, name)
}

// Prices returns the price table of a date, written YYYY-MM-DD. The user's own prices replace the list prices, and
// local connections are free.
func (r *Registry) Prices(ctx context.Context, date string) (model.Prices, error) {
	own, err := r.ownPrices(ctx)
	if err != nil {
		return model.Prices{}, err
	}
	records, err := r.records(ctx)
	if err != nil {
		return model.Prices{}, err
	}
	prices := model.ListPrices(date).Only(sellers(records))
	for name, price := range own {
		price.ContextTokens = cmp.Or(price.ContextTokens, prices.ContextTokens(name))
		own[name] = price
	}
	maps.Copy(prices.Models, own)
	for _, name := range names(records) {
		saved, _ := find(records, name)
		address, _ := saved.address() // a connection without an address makes no calls
		if saved.local(address) && !slices.Contains(prices.Local, name) {
			prices.Local = append(prices.Local, saved.Name)
		}
	}
	return prices, nil
}

// sellers returns a test of whether a connection exists, and leads to the vendor whose list prices have its name.
func sellers(records []record) func(connection string) bool {
	sells := map[string]bool{}
	for _, name := range names(records) {
		saved, _ := find(records, name)
		address, _ := saved.address() // a connection without an address makes no calls
		// A provider's own variable, such as ANTHROPIC_BASE_URL, leads to that vendor through a proxy.
		preset, isPreset := saved.preset()
		followsVariable := isPreset && preset.name == string(preset.kind) && preset.isAt(address)
		sells[name] = followsVariable || model.ListPricesHold(name, address)
	}
	return func(connection string) bool { return sells[connection] }
}

// SetPrice saves the user's own price for a model; nil removes it. If the price has no rate for cached tokens, they
// cost as much as other input.
func (r *Registry) SetPrice(ctx context.Context, name string, price *model.Price) error {
	if price != nil {
		if err := r.Check(ctx, name); err != nil {
			return err
		}
		if name == model.Builtin || !validRates(&price.Rates) || !validRates(price.Long) ||
			(price.LongAbove > 0) != (price.Long != nil) {
			return fault.New(fault.Invalid,
				"the price of %s must be for a model on a connection, in US dollars for a million tokens, "+
					"0 or more; long rates need the size above which they hold", name)
		}
	}
	return changeSetting(ctx, r.settings, pricesSetting, func(earlier map[string]model.Price) map[string]model.Price {
		own := map[string]model.Price{}
		maps.Copy(own, earlier)
		delete(own, name)
		if price != nil {
			entered := *price
			entered.Own, entered.Cached = true, cmp.Or(price.Cached, &price.Input)
			own[name] = entered
		}
		return own
	})
}

func (r *Registry) ownPrices(ctx context.Context) (map[string]model.Price, error) {
	own := map[string]model.Price{}
	_, err := r.settings.Setting(ctx, pricesSetting, &own)
	return own, err
}

func validRates(rates *model.Rates) bool {
	if rates == nil {
		return true
	}
	const absurd = 1e6
	for _, rate := range []*float64{&rates.Input, &rates.Output, rates.Cached, rates.CacheWrite} {
		if valid := rate == nil || *rate >= 0 && *rate <= absurd; !valid {
			return false
		}
	}
	return true
}
