package app

import (
	"iter"

	"github.com/spf13/cobra"

	"turnout/app/cli"
	"turnout/backend/finance/domain"
	"turnout/backend/finance/generate"
	"turnout/backend/finance/routes"
	"turnout/backend/persona"
)

// finance is the one domain, with its routes and its part of the commands.
var finance = cli.Domain{
	Domain:    domain.Finance{},
	Routes:    routes.Register,
	Generator: householdGenerator,
	MainTools: []string{"tax", "backtest", "audit"},
	ToolHelp: `  tax       year, filing_status, age, spouse_age, wages, spouse_wages,
            self_employment_income, pretax_retirement, children
  backtest  stocks_percent, years, withdrawal_percent, first_year, last_year
  audit     profile, plan
  outcome   profile, plan`,
	ToolExample: `  echo '{"year":2026,"filing_status":"single","age":31,"wages":85000}' | turnout tool tax
  echo '{"stocks_percent":50,"years":30,"withdrawal_percent":4,"first_year":1926,"last_year":1995}' | turnout tool backtest`,
}

func householdGenerator(command *cobra.Command) iter.Seq2[persona.Persona, error] {
	command.Short = "Write a file of varied households with known facts"
	command.Long = `Writes a personas file of fictional households, each with its known facts.
The same count, seed and shares give the same personas on any machine.`
	command.Example = `  turnout personas generate --count 200 --seed 7 --out personas.csv
  turnout personas generate --fire 0.5 --gig 0 --few-heuristics 0 > personas.jsonl`
	var mix generate.Mix
	command.Flags().IntVar(&mix.Count, "count", 100, "how many personas")
	command.Flags().Int64Var(&mix.Seed, "seed", 1, "the random seed; change it to get other personas")
	command.Flags().Float64Var(&mix.FireShare, "fire", 0.15, "the `share` that aim to retire before 55")
	command.Flags().Float64Var(&mix.GigShare, "gig", 0.15, "the `share` whose main income is freelance or gig work")
	command.Flags().Float64Var(&mix.FewHeuristicsShare, "few-heuristics", 0.1,
		"the `share` to whom fewer than 3 rules of thumb apply")
	return func(yield func(persona.Persona, error) bool) { mix.Personas()(yield) }
}
