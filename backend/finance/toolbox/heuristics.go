package toolbox

import (
	"encoding/json"
	"errors"

	"go.yaml.in/yaml/v4"

	"turnout/backend/fault"
	"turnout/backend/finance"
	"turnout/backend/pipeline/expr"
)

const (
	heuristicsFile = "heuristics.yaml"
	maxHeuristics  = 200
)

// Heuristic is a rule of thumb, as agents and decisions see it.
type Heuristic struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Formula string `json:"formula"`
}

type heuristicRule struct {
	Heuristic `yaml:",inline"`
	When      string `yaml:"when"`
	Misleads  string `yaml:"misleads"`
	Source    string `yaml:"source"`

	condition *expr.Expression
}

type heuristics []heuristicRule

func loadHeuristics(text string) (heuristics, error) {
	var rules heuristics
	if err := yaml.Load([]byte(text), &rules, yaml.WithKnownFields()); err != nil {
		return nil, fault.New(fault.Invalid, "%s: %w", heuristicsFile, err)
	}
	if len(rules) > maxHeuristics {
		return nil, fault.New(fault.Invalid, "%s has %d rules; keep at most %d", heuristicsFile, len(rules), maxHeuristics)
	}
	situation, err := decode[struct{ Properties map[string]json.RawMessage }](valueSchema[finance.Situation]())
	for i, rule := range rules {
		var wrong error
		if rules[i].condition, wrong = expr.Compile(rule.When, situation.Properties, nil); wrong != nil {
			err = errors.Join(err, fault.New(fault.Invalid, "%s: the condition of %q: %w", heuristicsFile, rule.ID, wrong))
		}
	}
	return rules, err
}

// sort returns the rules that are known to apply, and the names of those that turn on an unknown fact.
func (rules heuristics) sort(profile finance.Profile) (applying []Heuristic, undecided []string, err error) {
	facts, err := decode[map[string]any](profile.Situation())
	if err != nil {
		return nil, nil, err
	}
	applying, undecided = []Heuristic{}, []string{}
	for _, rule := range rules {
		switch holds, err := rule.condition.Value(facts); {
		case err != nil:
			return nil, nil, err
		case holds == nil:
			undecided = append(undecided, rule.Name)
		case holds == true:
			applying = append(applying, rule.Heuristic)
		}
	}
	return applying, undecided, nil
}

func (rules heuristics) tool() expr.Tool {
	listing := tool("heuristics", "Lists the rules of thumb that are known to apply to a household.", "profile",
		func(profile finance.Profile) (any, error) {
			applying, undecided, err := rules.sort(profile)
			return expr.Noted{Value: applying, Notes: map[string]any{"undecided_heuristics": undecided}}, err
		})
	listing.Result = valueSchema[[]Heuristic]()
	return listing
}

func (rules heuristics) baseline(profile finance.Profile, setting finance.Setting) (baselinePlan, error) {
	applying, _, err := rules.sort(profile)
	ids := make([]string, len(applying))
	for i, heuristic := range applying {
		ids[i] = heuristic.ID
	}
	return baselinePlan{Plan: finance.Baseline(profile, ids, setting)}, err
}
