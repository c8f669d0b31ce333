package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"turnout/backend/finance/generate"
)

func TestGeneratedPersonasAreRoutedAsTheirKindSays(t *testing.T) {
	t.Parallel()
	for reason, mix := range map[string]generate.Mix{
		"FIRE goal":         {FireShare: 1},
		"Freelance or gig":  {GigShare: 1},
		"Fewer than 3":      {FewHeuristicsShare: 1},
		"Standard persona ": {},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			mix.Count, mix.Seed = 150, 7
			personas, err := generate.Households(mix)
			if err != nil {
				t.Fatal(err)
			}
			var file strings.Builder
			for p := range personas {
				if err := json.NewEncoder(&file).Encode(p); err != nil {
					t.Fatal(err)
				}
			}
			u := newUser(t)
			runs := parseLines[printedRun](t,
				u.exits(0, "run", "--json", "--personas", u.file("mix.jsonl", file.String())).stdout)
			if len(runs) != mix.Count {
				t.Fatalf("%d runs", len(runs))
			}
			for _, r := range runs {
				if got := r.RoutingDecisions["heuristic_strategist"].Reason; !strings.HasPrefix(got, reason) {
					t.Errorf("%s: %s", got, r.Persona.Text)
				}
			}
		})
	}
}
