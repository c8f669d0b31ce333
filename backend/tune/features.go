package tune

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/tune/search"
)

const mostOwnFeatures = 50

// scope is what the rules of one step can read: the persona, and the outputs of earlier steps. No label is in it.
type scope struct {
	pipeline  *pipeline.Pipeline
	variables []search.Variable
}

func scopeOf(p *pipeline.Pipeline, step *pipeline.Step) scope {
	s := scope{pipeline: p}
	for other := range p.All() {
		if other.HasOutput() && step.CanReadBefore(other) {
			s.variables = append(s.variables, search.Variable{Name: other.Name, Shape: other.Shape})
		}
	}
	s.variables = append(s.variables, search.Variable{Name: pipeline.PersonaVariable, Shape: expr.Text})
	return s
}

// compile checks an expression as the pipeline's loader would check a rule. Its messages follow the expression's name.
func (s scope) compile(source string) (*expr.Expression, []string) {
	return expr.CompileWith(source, s.pipeline.Toolbox.Tools, func(name string) (*expr.Shape, string) {
		var names []string
		for _, variable := range s.variables {
			if variable.Name == name {
				return variable.Shape, ""
			}
			names = append(names, variable.Name)
		}
		switch {
		case s.pipeline.Step(name) != nil || name == "result":
			return nil, ", which is not known before the step"
		case name == "run":
			return nil, ", which only a measure can read: a label is never a feature"
		}
		return nil, fault.Hint(name, names)
	})
}

// compileOwn checks the user's features.
func (s scope) compileOwn(features []experiment.Feature) (given []search.Given, err error) {
	if len(features) > mostOwnFeatures {
		return nil, fault.New(fault.Invalid, "there are %d features of your own; the limit is %d", len(features), mostOwnFeatures)
	}
	for _, f := range features {
		if !pipeline.IsFreeName(f.Name) {
			return nil, fault.New(fault.Invalid,
				"%.60q cannot name a feature; use letters, digits and _, as a step's name does", f.Name)
		}
		if !s.isFree(f.Name, given) {
			return nil, fault.New(fault.Invalid,
				"a step, a tool or another feature is named %s; give this feature another name", f.Name)
		}
		compiled, messages := s.compile(f.Expression)
		if messages != nil {
			return nil, fault.New(fault.Invalid, "the feature %s %s", f.Name, strings.Join(messages, "; it "))
		}
		if !isFeature(compiled) {
			return nil, fault.New(fault.Invalid,
				"the feature %s gives %s; it must give a number, or true or false, as len(persona) does",
				f.Name, compiled.Shape().Kind)
		}
		if _, messages := s.compile(fmt.Sprintf("(%s)", compiled)); messages != nil {
			return nil, fault.New(fault.Invalid, "the feature %s cannot stand inside a rule; take out its comment", f.Name)
		}
		given = append(given, search.Given{Name: f.Name, Expression: compiled})
	}
	return given, nil
}

func isFeature(e *expr.Expression) bool {
	return e.Shape().MayBe(expr.NumberKind) || e.Shape().MayBe(expr.BoolKind)
}

func (s scope) isFree(name string, given []search.Given) bool {
	_, isTool := s.pipeline.Toolbox.Tools.Find(name)
	isFeature := slices.ContainsFunc(given, func(g search.Given) bool { return g.Name == name })
	return !isTool && !isFeature && s.pipeline.Step(name) == nil
}

// joinRules returns one condition that holds where any of some rules does, or nil if they read what is not in scope.
func (s scope) joinRules(rules []pipeline.Rule) *expr.Expression {
	var conditions []string
	for _, rule := range rules {
		condition := rule.When.String()
		if len(rules) > 1 && (strings.ContainsAny(condition, "?;") || strings.Contains(condition, " if ")) {
			condition = "(" + condition + ")"
		}
		conditions = append(conditions, condition)
	}
	joined, _ := s.compile(strings.Join(conditions, " || "))
	return joined
}

var plainField = regexp.MustCompile(`^(len\()?[\pL\pN_.]+\)?$`)

// withExpressions adds features that the pipeline's own rules suggest, so that a search can keep those rules or move
// their thresholds. It passes over plain fields, which the search finds itself.
func (s scope) withExpressions(given []search.Given, sources []string) []search.Given {
	for i, source := range sources {
		compiled, _ := s.compile("(" + source + ")")
		if compiled == nil || !isFeature(compiled) || plainField.MatchString(source) || slices.Index(sources, source) < i {
			continue
		}
		compiled, _ = s.compile(source)
		added := search.Given{Expression: compiled, IsOptional: true}
		// Only a name makes a count of partly unknown items simply unknown.
		if compiled.Shape().Kind != expr.BoolKind && (strings.Contains(source, "count(") || strings.Contains(source, "filter(")) {
			added.Name, added.Words = "counted", source
			for n := 2; !s.isFree(added.Name, given); n++ {
				added.Name = fmt.Sprint("counted_", n)
			}
		}
		given = append(given, added)
	}
	return given
}
