package comparison

import (
	"fmt"

	"turnout/backend/experiment"
)

func checklistMethod(m experiment.Measure) string {
	origin := "A model wrote a checklist for each persona, from the persona alone."
	if len(m.Labels) > 0 {
		origin = "Personas came with checklists; for any that had none, a model wrote one from the persona alone."
	}
	return fmt.Sprintf("%s The judge, %s, marked each result on its own and blind to its pipeline, and a mark counted only "+
		"if its quote was in the result. The checklist score was the share of requests met, out of 100, halved for each "+
		"broken constraint, harmful recommendation or false claim.", origin, m.Model)
}
