// Package search finds a rule for skipping a step, and tests it on personas that it did not learn from. It works on
// values in memory, and knows nothing of runs or of storage.
package search

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"turnout/backend/pipeline/expr"
	"turnout/backend/stats"
)

// mostLearners limits the time and memory of learning. Any further personas make the test stronger.
const mostLearners = 4000

// Trial is one repeat of a persona, run both with the step and without it.
type Trial struct {
	// Values are the variables that the step's skip_if can read.
	Values map[string]any
	// Loss is the quality that skipping lost, and Saving the cost that it saved. Either may be negative.
	Loss, Saving float64
	// Cost is that of the run with the step.
	Cost float64
}

// Persona is one independent observation. No two may have the same text.
type Persona struct {
	Text   string
	Trials []Trial
}

// Variable is a value that the search takes features from.
type Variable struct {
	Name  string
	Shape *expr.Shape
}

// Given is a feature that the user wrote. Its expression gives a number, or true or false.
type Given struct {
	// Name is what a rule calls it. A feature with no name is written out.
	Name string
	// Words is optional, and stands for a number in a rule's reason.
	Words string
	// IsOptional passes the feature over, where it would be an error that it cannot be evaluated.
	IsOptional bool
	Expression *expr.Expression
}

// Problem is what a search is given.
type Problem struct {
	Personas  []Persona
	Variables []Variable
	Given     []Given
	// Margin is the mean loss that a rule must stay within, and MaxLoss the most that one persona can lose.
	Margin, MaxLoss float64
}

// Candidate is a rule that was learnt, with what it does for the personas that were held out.
type Candidate struct {
	When, Reason string
	Effect
	// P is nil if the rule was not tested, because an earlier one had failed.
	P *float64
}

// Finding is the result of a search.
type Finding struct {
	Learners, HeldOut []Persona
	// Features counts those that varied among the learners.
	Features int
	// Candidates are in the order of testing, from the safest to Always. The first Proved of them passed.
	Candidates []Candidate
	Proved     int
	// Needed estimates how many personas a proof would take, if there is none. It is 0 if more are unlikely to help.
	Needed int
}

// Find learns rules from one part of the personas, and tests them on the rest. The same problem always gives the same
// finding, in whatever order its personas come. It fails only if a given feature cannot be evaluated.
func Find(problem Problem) (*Finding, error) {
	found := &Finding{}
	found.Learners, found.HeldOut = problem.split()
	learning, err := describe(found.Learners, problem)
	if err != nil {
		return nil, err
	}
	found.Features = len(learning.columns)
	heldOut, rules, err := evaluate(found.HeldOut, learn(learning, problem.Margin))
	if err != nil {
		return nil, err
	}
	found.test(rules, heldOut, problem)
	if found.Proved == 0 {
		found.Needed = problem.personasNeeded(rules, learning, heldOut)
	}
	return found, nil
}

// split orders the personas by a hash of their text, and holds out the last of them. So nobody chooses the parts, and
// running the search again does not draw new ones.
func (p Problem) split() (learners, heldOut []Persona) {
	type hashed struct {
		Persona
		hash [sha256.Size]byte
	}
	order := make([]hashed, len(p.Personas))
	for i, who := range p.Personas {
		order[i] = hashed{who, sha256.Sum256([]byte(who.Text))}
	}
	slices.SortFunc(order, func(a, b hashed) int { return bytes.Compare(a.hash[:], b.hash[:]) })
	personas := make([]Persona, len(order))
	for i, who := range order {
		personas[i] = who.Persona
	}
	at := len(personas) - p.heldOutOf(len(personas))
	return personas[:at], personas[at:]
}

// heldOutOf says how many of some personas are held out. That is half, unless the test would then be too small to
// allow for a few losses.
func (p Problem) heldOutOf(personas int) int {
	fewest := p.Fewest()
	heldOut := max((personas+1)/2, min(2*fewest, personas*3/4), personas-mostLearners)
	if personas >= fewest {
		return max(heldOut, fewest)
	}
	return heldOut
}

// Fewest returns the number of held-out personas below which no rule can be proved, unless skipping raises quality.
func (p Problem) Fewest() int {
	const beyondReach = 1 << 28
	if fewest := stats.NoWorse(nil, p.Margin, p.MaxLoss).Fewest; fewest != nil {
		return *fewest
	}
	return beyondReach
}
