package generate

import (
	_ "embed"
	"strings"

	"turnout/backend/finance/facts"
	"turnout/backend/persona"
)

// StarterCredit says where the starter set comes from. Show it with the set.
const StarterCredit = "45 fictional US households, model-written and model-labelled; no person has checked the labels."

//go:embed starter.jsonl
var starterFile string

// Starter returns the set that comes with the app. The caller may change it.
func Starter() []persona.Persona {
	var set []persona.Persona
	for p, err := range persona.Read("starter.jsonl", strings.NewReader(starterFile), persona.Options{
		Fixed: facts.Labels,
	}) {
		if err != nil {
			panic(err) // the file is part of the program, and a test reads it
		}
		set = append(set, p)
	}
	return set
}
