package openai

import (
	"cmp"
	"context"

	"turnout/backend/model/wire"
)

// Models implements model.Provider.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	ctx, exchange := wire.Begin(ctx)
	_, sendErr := p.client.ListModels(ctx)
	if err := exchange.TransportError(ctx, sendErr); err != nil {
		return nil, wire.RedactError(p.key, err)
	}
	var body any
	decoded := exchange.Decode(&body)
	listed, found := listIn(body)
	if !decoded || !found {
		return nil, wire.RedactError(p.key, exchange.Failure())
	}
	ids := make([]string, 0, len(listed))
	for _, entry := range listed {
		id, _ := entry.(string)
		fields, _ := entry.(map[string]any)
		if id = cmp.Or(id, textIn(fields["id"]), textIn(fields["model"]), textIn(fields["name"])); id != "" {
			ids = append(ids, id)
		}
	}
	return wire.RedactNames(p.key, ids), nil
}

// listIn finds the list of models in a body. It may be the body itself, and null stands for an empty one.
func listIn(body any) (listed []any, found bool) {
	fields, isObject := body.(map[string]any)
	if !isObject {
		listed, found = body.([]any)
		return listed, found
	}
	for _, name := range []string{"data", "models", "result"} {
		if value, has := fields[name]; has {
			listed, found = listIn(value)
			return listed, found || value == nil && fields["error"] == nil
		}
	}
	return nil, false
}
