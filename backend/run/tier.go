package run

import (
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/model"
	"turnout/backend/orchestrator"
)

// CheckTier refuses the flex tier for work that calls models, none of which has it.
func CheckTier(tier model.Tier, pipelines ...*Pinned) error {
	var models []string
	for _, pinned := range pipelines {
		models = append(models, pinned.Models...)
	}
	if tier != model.Flex || models == nil || slices.ContainsFunc(models, model.OffersFlex) {
		return tier.Check()
	}
	slices.Sort(models)
	return fault.New(fault.Invalid, "there is no flex tier for %s; most models of the connections openai and gemini have one. "+
		"Choose one of those, or the standard tier", strings.Join(slices.Compact(models), ", "))
}

// UsedFlex reports whether any of a run's calls was sent for the flex tier. Its times then show the provider's queue.
func (r *Run) UsedFlex() bool {
	return slices.ContainsFunc(r.Steps, func(span orchestrator.Span) bool { return span.Call != nil && span.Call.Flex })
}
