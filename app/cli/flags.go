package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/connection"
	"turnout/backend/model"
)

// workFlags are the options of every command that runs pipelines.
type workFlags struct {
	concurrency int
	budget      dollars
	tier        tier
	asJSON      bool
	allLabels   bool
}

func (f *workFlags) addTo(command *cobra.Command, concurrency int) {
	command.Flags().IntVar(&f.concurrency, "concurrency", concurrency, "how many personas to run at once")
	command.Flags().Var(&f.budget, "budget", "pause before spending more than this many US dollars in all")
	command.Flags().Var(&f.tier, "tier",
		"flex, for half the price on openai and gemini, where a call may then take 15 minutes; or standard")
	command.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
}

func addModelFlag(command *cobra.Command, name *string) {
	command.Flags().StringVar(name, "model", "",
		connection.ModelForms("CONNECTION", "ID")+
			"; for cascade, CHEAP+DEAR (default: builtin, until you pick another in Settings)")
}

// dollars is a flag for an amount of money. It is nil unless the flag was given, since 0 is a valid budget.
type dollars struct{ usd *float64 }

func (d *dollars) Type() string   { return "USD" }
func (d *dollars) String() string { return "" }

func (d *dollars) Set(text string) error {
	usd, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
	if err != nil {
		return errors.New("give an amount such as 2.50")
	}
	d.usd = &usd
	return nil
}

// tier is a flag for a provider's class of service. It is empty unless the flag was given.
type tier struct{ name model.Tier }

func (t *tier) Type() string   { return "TIER" }
func (t *tier) String() string { return "" }

func (t *tier) Set(text string) error {
	t.name = model.Tier(text)
	return t.name.Check()
}
