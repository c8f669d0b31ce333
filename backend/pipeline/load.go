package pipeline

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/memo"
	"turnout/backend/pipeline/expr"
)

const (
	agentsFile  = "agents.yaml"
	maxSteps    = 500
	maxAgents   = 1000
	maxLevels   = 10
	maxProblems = 1000
	maxPrompts  = 32 << 20 // of all steps together
)

// loader reads a pipeline in two passes. The first builds the tree and learns
// each step's output; the second compiles the expressions, which may read any of them.
type loader struct {
	source      Source
	toolbox     Toolbox
	pipeline    *Pipeline
	library     *node // agents.yaml
	own         *node // the pipeline's agents
	stack       bool
	challenge   bool
	drafts      map[*Step]*draft
	readBy      map[string]readers
	current     *Step // whose problems these are
	problems    Problems
	reported    int // problems, with those that several steps share counted for each
	agentBytes  int
	promptBytes int
}

// draft is what the loader knows of a step beyond what runs need.
type draft struct {
	node   *node
	agent  *node // the agent's fields, with the pipeline's and the step's changes
	output *expr.Shape
}

// readers says what kinds of expression read a step.
type readers struct{ rules, work bool }

// Load parses and checks a pipeline. Its error is a fault.Invalid that wraps Problems.
func Load(source Source, toolbox Toolbox) (*Pipeline, error) {
	source.File = cmp.Or(source.File, "pipeline.yaml")
	l := newLoader(source, toolbox)
	l.load()
	if l.problems == nil {
		return l.pipeline, nil
	}
	slices.SortStableFunc(l.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return nil, fault.New(fault.Invalid, "%w", l.problems)
}

// giveUp unwinds a load that has found enough, or has passed a limit on its work.
type giveUp struct{}

func (l *loader) load() {
	defer func() {
		if cause := recover(); cause != nil && cause != (giveUp{}) {
			panic(cause)
		}
	}()
	agents := l.source.Library[agentsFile]
	l.library = l.open(memo.Get(&libraries, agents, func(string) document { return parse(agentsFile, agents) }))
	root := l.open(parse(l.source.File, l.source.Text))
	if l.problems != nil {
		return
	}
	if root == nil {
		l.problem(&node{file: l.source.File, line: 1, column: 1}, "the file is empty; a pipeline needs \"steps\"")
		return
	}
	if !l.object(root, "a pipeline", "name", "description", "steps", "result", "agents", "stack", "challenge",
		"max_calls", "summarize_over") {
		return
	}
	p := l.pipeline
	file := path.Base(strings.ReplaceAll(l.source.File, `\`, "/"))
	p.Name = cmp.Or(l.text(root.get("name"), "name"), strings.TrimSuffix(file, path.Ext(file)))
	p.Description = strings.TrimSpace(l.text(root.get("description"), "description"))
	p.MaxCalls = l.whole(root, "max_calls", 500, 1, 10_000)
	p.SummarizeOver = l.whole(root, "summarize_over", 4000, 0, 8<<20)
	l.stack, l.challenge = l.flag(root.get("stack"), "stack", true), l.flag(root.get("challenge"), "challenge", false)
	l.own = root.get("agents")
	for _, agents := range []*node{l.library, l.own} {
		if agents != nil && agents.kind != expr.ObjectKind {
			l.problem(agents, "agents must be a map of names to definitions")
		} else if agents != nil && len(agents.keys) > maxAgents {
			l.problem(agents, "there are more than %d agents", maxAgents)
			return
		}
	}
	p.Steps = l.steps(root, "steps", nil)
	for step := range p.All() {
		l.compileStep(step)
	}
	l.current = nil
	l.checkOwnAgents()
	if p.Result = l.expression(root.get("result"), "result", l.resolver(view{})); p.Result != nil {
		p.ResultSchema = l.schemaName(p.Result.Shape())
	}
	for step := range p.All() {
		step.Routes = l.readBy[step.Name] == readers{rules: true} && !step.Reviews()
	}
}

func (l *loader) open(d document) *node {
	if d.problem != nil {
		l.problems = append(l.problems, *d.problem)
	}
	return d.root
}

func (l *loader) problem(at *node, format string, args ...any) {
	if l.reported++; l.reported > maxProblems {
		panic(giveUp{})
	}
	p := Problem{File: at.file, Line: at.line, Column: at.column, Message: shortened(fmt.Sprintf(format, args...))}
	if slices.ContainsFunc(l.problems, func(known Problem) bool { known.Step = ""; return known == p }) {
		return
	}
	if l.current != nil {
		p.Step = l.current.Name
	}
	l.problems = append(l.problems, p)
}

// grow counts what steps multiply by sharing an agent.
func (l *loader) grow(total *int, bytes, most int, at *node, what string) {
	if *total += bytes; *total > most {
		l.problem(at, "with each step's written out, the %s are larger than %d MB", what, most>>20)
		panic(giveUp{})
	}
}

// compile gives nil for an expression with a fault.
func (l *loader) compile(at *node, key, source string, resolve expr.Resolver) *expr.Expression {
	expression, faults := expr.CompileWith(source, l.toolbox.Tools, resolve)
	for _, message := range faults {
		l.problem(at, "%s %s", key, message)
	}
	if expression != nil && key != "reason" && key != "must" {
		routing := key == "skip_if" || key == "model"
		for _, name := range expression.Variables() {
			l.readBy[name] = readers{l.readBy[name].rules || routing, l.readBy[name].work || !routing}
		}
	}
	return expression
}

func (l *loader) expression(n *node, key string, resolve expr.Resolver) *expr.Expression {
	if n == nil {
		return nil
	}
	if source := l.text(n, key); n.kind != expr.ObjectKind && n.kind != expr.ListKind {
		return l.compile(n, key, source, resolve)
	}
	return nil
}

func (l *loader) condition(n *node, key string, resolve expr.Resolver) *expr.Expression {
	e := l.expression(n, key, resolve)
	if e != nil && !e.Shape().MayBe(expr.BoolKind) {
		l.problem(n, "%s must be true or false, but %s is %s; compare it with something", key, e, e.Shape().Kind)
	}
	return e
}

// rules reads conditions, each alone or as {<key>: condition, reason: sentence}.
func (l *loader) rules(n *node, what, key string, resolve expr.Resolver) []Rule {
	var rules []Rule
	for _, item := range n.list() {
		condition, reason := item, (*node)(nil)
		if item.kind == expr.ObjectKind {
			l.object(item, "a rule of "+what, key, "reason")
			condition, reason = l.need(item, "a rule of "+what, key), item.get("reason")
		}
		rule := Rule{When: l.condition(condition, what, resolve), Reason: l.template(reason, "reason", resolve)}
		if reason == nil && rule.When != nil {
			rule.Reason = Template{source: rule.When.String()}
		}
		rules = append(rules, rule)
	}
	return rules
}
