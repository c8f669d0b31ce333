package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"turnout/backend/connection"
	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/report/number"
)

// tryModel makes one tiny call to the model that args names, and prints what it found.
func tryModel(ctx context.Context, p *parts, args []string) error {
	trial, err := p.Connections.Try(ctx, args[0])
	if err != nil {
		return err
	}
	if trial.Usage.Calls > 0 {
		for _, line := range findingsOf(trial) {
			fmt.Printf("%-12s  %s\n", line[0], printable(line[1]))
		}
	}
	if trial.Failure != "" {
		return fault.New(fault.Failed, "%s: %s", trial.Model, trial.Failure)
	}
	return nil
}

func findingsOf(trial connection.Trial) [][2]string {
	const unknown = "unknown"
	tokens, cost, thinks, schema := unknown, unknown, unknown, "not followed; runs will pay for repairs"
	if usage := trial.Usage; usage.Input != nil && usage.Total != nil {
		tokens = fmt.Sprintf("%s in, %s out", number.Count(*usage.Input), number.Count(*usage.Total-*usage.Input))
		cost = unknown + "; enter the model's price in Settings"
	}
	if trial.Usage.CostUSD != nil {
		cost = number.Dollars(*trial.Usage.CostUSD)
	}
	if trial.Thinks != nil {
		thinks = map[bool]string{true: "yes", false: "no"}[*trial.Thinks]
	}
	if trial.FollowsSchema {
		schema = "followed"
	}
	findings := [][2]string{
		{"Served model", cmp.Or(trial.Served, unknown)}, {"Time", number.Seconds(trial.Seconds)}, {"Tokens", tokens},
		{"Cost", cost}, {"Thinks", thinks}, {"Schema", schema}, {"Form", cmp.Or(formWords(trial.Form), "as usual")},
	}
	for _, warning := range trial.Warnings {
		findings = append(findings, [2]string{"Warning", warning})
	}
	return findings
}

// formWords says how a request was changed, in the words of the window's requestForm.ts.
func formWords(form model.Form) string {
	var words []string
	for _, change := range []struct {
		made  bool
		words string
	}{
		{form.Schema == model.SchemaShown, "schema also in the prompt"},
		{form.Schema == model.SchemaJSON, "schema in the prompt, with JSON mode"},
		{form.Schema == model.SchemaPrompt, "schema in the prompt"},
		{form.ToolsAlone, "tools sent without a schema"},
		{form.MaxTokens > 0, "output capped at " + number.Count(form.MaxTokens)},
		{form.OtherCapName, "the cap under its other name"},
		{form.NoTemperature, "no temperature"},
		{form.NoThinking, "no thinking level"},
		{form.NoSystem, "system prompt in the first message"},
		{form.NoCacheMarks, "no cache marks"},
		{form.Responses, "through the Responses API"},
	} {
		if change.made {
			words = append(words, change.words)
		}
	}
	return strings.Join(words, "; ")
}
