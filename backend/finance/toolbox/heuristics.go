package toolbox

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"turnout/backend/codec"
	"turnout/backend/fault"
	"turnout/backend/finance"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
	"turnout/prompts"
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
	listed    *expr.Datum // its Heuristic
}

type heuristics []heuristicRule

// loadHeuristics compiles the rules of heuristics.yaml. Its error wraps pipeline.Problems.
func loadHeuristics(text string) (heuristics, error) {
	var rules heuristics
	if err := yaml.Load([]byte(text), &rules, yaml.WithKnownFields()); err != nil {
		return nil, fault.New(fault.Invalid, "%w", pipeline.Problems{yamlProblem(err)})
	}
	if len(rules) > maxHeuristics {
		tooMany := heuristicsProblem(1, "it has %d rules; keep at most %d", len(rules), maxHeuristics)
		return nil, fault.New(fault.Invalid, "%w", pipeline.Problems{tooMany})
	}
	situation, err := codec.Convert[struct{ Properties map[string]json.RawMessage }](SituationSchema())
	if err != nil {
		return nil, err
	}
	var problems pipeline.Problems
	for i, rule := range rules {
		listed, _ := codec.Marshal(rule.Heuristic) // strings always encode
		rules[i].listed = expr.Trust(listed)
		rules[i].condition, err = expr.Compile(rule.When, situation.Properties, nil)
		if err != nil {
			line := conditionLine(text, i)
			problems = append(problems, heuristicsProblem(line, "the condition of %q: %v", rule.ID, err))
		}
	}
	if problems != nil {
		return nil, fault.New(fault.Invalid, "%w", problems)
	}
	return rules, nil
}

// conditionLine returns the line of the condition of the rule at an index, or of that rule if it has none.
func conditionLine(text string, index int) int {
	root, _ := yamltree.Parse(heuristicsFile, text)
	rules := root.List()
	if index >= len(rules) {
		return 1
	}
	return cmp.Or(rules[index].Get("when"), rules[index]).Line
}

func heuristicsProblem(line int, format string, args ...any) pipeline.Problem {
	return pipeline.Problem{File: heuristicsFile, Line: line, Column: 1, Message: fmt.Sprintf(format, args...)}
}

// yamlProblem rewords an error of the YAML library, which names Go types that mean nothing to the user.
func yamlProblem(err error) pipeline.Problem {
	located, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return heuristicsProblem(1, "%v", err)
	}
	what, _, _ := strings.Cut(located.Message, " in type ")
	what, _, _ = strings.Cut(what, " into toolbox.")
	return heuristicsProblem(max(1, located.Mark.Line),
		"%s; the file is a list of rules, each with id, name, formula, when, misleads and source", what)
}

// evaluate returns the rules that are known to apply, and the names of those that depend on an unknown fact.
func (rules heuristics) evaluate(profile finance.Profile) (applying []*heuristicRule, undecided []string, err error) {
	facts, err := codec.Convert[map[string]any](profile.Situation())
	if err != nil {
		return nil, nil, err
	}
	undecided = []string{}
	for i, rule := range rules {
		holds, err := rule.condition.Value(facts)
		switch {
		case err != nil:
			return nil, nil, err
		case holds == nil:
			undecided = append(undecided, rule.Name)
		case holds == true:
			applying = append(applying, &rules[i])
		}
	}
	return applying, undecided, nil
}

func (rules heuristics) tool() expr.Tool {
	listing := tool("heuristics", "Lists the rules of thumb that are known to apply to a household.", "profile",
		func(profile finance.Profile) (any, error) {
			applying, undecided, err := rules.evaluate(profile)
			listed := make([]*expr.Datum, len(applying))
			for i, rule := range applying {
				listed[i] = rule.listed
			}
			notes := map[string]any{"undecided_heuristics": undecided}
			return expr.NotedResult{Value: expr.JoinList(listed), Notes: notes}, err
		})
	listing.Result = valueSchema[[]Heuristic]()
	return listing
}

func (rules heuristics) baseline(profile finance.Profile, setting finance.Setting) (baselinePlan, error) {
	applying, _, err := rules.evaluate(profile)
	ids := make([]string, len(applying))
	var own []finance.OwnRule
	for i, rule := range applying {
		ids[i] = rule.ID
		if !slices.Contains(shippedHeuristics(), rule.Heuristic) {
			own = append(own, finance.OwnRule(rule.Heuristic))
		}
	}
	return baselinePlan{Plan: finance.Baseline(profile, ids, setting, own...)}, err
}

// shippedHeuristics returns the rules in the wording that finance.Baseline computes by.
var shippedHeuristics = sync.OnceValue(func() []Heuristic {
	var rules []Heuristic
	text, _ := prompts.Files.ReadFile(heuristicsFile) // it is embedded, and tests load it
	_ = yaml.Load(text, &rules)
	return rules
})

// SituationSchema describes the facts that a heuristic's condition can read.
func SituationSchema() json.RawMessage { return valueSchema[finance.Situation]() }
