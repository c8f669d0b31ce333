package pipeline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"turnout/backend/fault"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// AgentsFile is the library's file of the agents that all pipelines share.
const AgentsFile = "agents.yaml"

const (
	maxSteps       = 500
	maxAgents      = 1000
	maxLevels      = 10
	maxProblems    = 1000
	maxPromptBytes = 32 << 20 // of all steps together
)

// Source is the text that a pipeline is loaded from. A run pins it.
type Source struct {
	File string `json:"file" doc:"The file's name, as error messages give it"`
	Text string `json:"text"`
	// Library holds agents.yaml, the prompts and heuristics.yaml, by file name.
	Library map[string]string `json:"library"`
	// Strict is set for a source that new work starts from. It adds the checks that an earlier version did not make.
	// It is not stored, so that a run which began without those checks can still be read and resumed.
	Strict bool `json:"-"`
}

// FileName returns the file's name without its folder.
func (s Source) FileName() string { return s.File[strings.LastIndexAny(s.File, `/\`)+1:] }

// loader reads a pipeline in two passes. The first builds the tree of steps, and learns the shape of each output.
// The second compiles the expressions, which may read any step.
type loader struct {
	Inspection

	kinds     []*Kind // a field, because Go would reject a table whose rows refer back to the table
	stack     bool    // whether agents are sent the shared prompts
	audience  string  // the audience that the stack key names, if any
	challenge bool    // the pipeline's challenge key
	parsed    map[*Step]*parsedStep
	current   *Step // the step that is being read or compiled, if any

	readByRules map[string]bool // the steps that a skip_if or a model rule reads
	readByWork  map[string]bool // the steps that the work of a step, or the result, reads
	callsTools  bool            // whether any expression calls one of the domain's tools

	isRead          map[*Step]bool   // the steps whose output anything else reads
	readsChallenges bool             // whether any expression reads the challenges
	lackedBy        map[string]*Step // for each name under may_lack that no step has: a step that reads it

	reported    int // the number of problems, including repeats
	agentBytes  int
	promptBytes int
}

func newLoader(source Source, toolbox Toolbox) *loader {
	return &loader{
		Inspection:  Inspection{Source: source, Pipeline: &Pipeline{Toolbox: toolbox, byName: map[string]*Step{}}},
		kinds:       kinds,
		parsed:      map[*Step]*parsedStep{},
		readByRules: map[string]bool{},
		readByWork:  map[string]bool{},
		isRead:      map[*Step]bool{},
		lackedBy:    map[string]*Step{},
	}
}

// Load parses and checks a pipeline. Its error is a fault.Invalid that wraps Problems.
func Load(source Source, toolbox Toolbox) (*Pipeline, error) {
	source.File = cmp.Or(source.File, "pipeline.yaml")
	l := newLoader(source, toolbox)
	withinLimits(l.load)
	if l.Problems == nil {
		return l.Pipeline, nil
	}
	slices.SortStableFunc(l.Problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return nil, fault.New(fault.Invalid, "%w", l.Problems)
}

// limitPassed is the panic that abandons a load when it has found too many problems, or has grown too large.
type limitPassed struct{}

// withinLimits runs some of the loader's work, and reports whether that finished without passing a limit.
func withinLimits(work func()) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (limitPassed{}) {
			panic(cause)
		}
	}()
	work()
	return true
}

func (l *loader) load() {
	l.SharedAgents = l.rootOf(yamltree.Parse(AgentsFile, l.Source.Library[AgentsFile]))
	root := l.rootOf(yamltree.Parse(l.Source.File, l.Source.Text))
	if l.Problems != nil {
		return
	}
	if root == nil {
		l.problem(&yamltree.Node{File: l.Source.File, Line: 1, Column: 1}, `the file is empty; a pipeline needs "steps"`)
		return
	}
	if !l.checkKeys(root, "a pipeline", namesOfKeys(FileKeys)...) {
		return
	}
	l.readSettings(root)
	l.OwnAgents = root.Get("agents")
	for _, agents := range []*yamltree.Node{l.SharedAgents, l.OwnAgents} {
		if agents != nil && agents.Kind != expr.ObjectKind {
			l.problem(agents, "agents must be a map of names to definitions")
		} else if agents != nil && len(agents.Keys) > maxAgents {
			l.problem(agents, "there are more than %d agents", maxAgents)
			return
		}
	}

	p := l.Pipeline
	p.Steps = l.steps(root, "steps", nil)
	for step := range p.All() {
		l.compileStep(step)
	}
	l.current = nil
	l.checkOwnAgents()
	p.Result = l.expression(root.Get("result"), "result", viewpoint{})
	if p.Result != nil {
		p.ResultSchema = l.Pipeline.Toolbox.SchemaName(p.Result.Shape())
	}
	for step := range p.All() {
		step.Routes = l.readByRules[step.Name] && !l.readByWork[step.Name] && !step.Reviews()
	}
	l.finishPrompts()
	if l.Problems == nil { // an expression with a fault may be the one that reads a step
		l.warnOfUnreadSteps()
	}
}

// readSettings reads the keys that apply to the whole pipeline.
func (l *loader) readSettings(root *yamltree.Node) {
	p := l.Pipeline
	file := l.Source.FileName()
	p.Name = cmp.Or(l.text(root.Get("name"), "name"), strings.TrimSuffix(file, path.Ext(file)))
	p.Description = strings.TrimSpace(l.text(root.Get("description"), "description"))
	p.MaxCalls = l.integer(root, "max_calls", 500, 1, 10_000)
	p.SummarizeOver = l.integer(root, "summarize_over", 4000, 0, 8<<20)
	l.readStack(root)
	l.challenge = l.boolean(root, "challenge", false)
}

// rootOf returns the root of a parsed file, and records its syntax error if it has one.
func (l *loader) rootOf(root *yamltree.Node, syntax *yamltree.Fault) *yamltree.Node {
	if syntax != nil {
		l.Problems = append(l.Problems, SyntaxProblem(syntax))
	}
	return root
}

// addBytes adds to a running total, and abandons the load if that passes its limit.
// The limit on a file's size is not enough, because many steps can each use one large agent.
func (l *loader) addBytes(total *int, bytes, limit int, at *yamltree.Node, what string) {
	*total += bytes
	if *total > limit {
		l.problem(at, "with each step's written out, the %s are larger than %d MB", what, limit>>20)
		panic(limitPassed{})
	}
}
