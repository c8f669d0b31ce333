// Package toolbox offers finance to pipelines, as tools for expressions and
// schemas for agents. Its tools are the built-in planner.
package toolbox

import (
	"io/fs"
	"slices"
	"sync"

	"turnout/backend/finance"
	"turnout/backend/finance/audit"
	"turnout/backend/finance/facts"
	"turnout/backend/finance/market"
	"turnout/backend/finance/outcome"
	"turnout/backend/finance/specialist"
	"turnout/backend/finance/tax"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/prompts"
)

// The built-in schemas that a run looks for among its outputs.
const (
	ProfileSchema  = "profile"
	BaselineSchema = "baseline"
	PlanSchema     = "plan"
)

// showsBaseline names the fields of a plan that tell whether its pipeline made a baseline.
var showsBaseline = []string{"deviations"}

// Schemas returns the built-in schemas of outputs, by name. The caller must not change them.
func Schemas() map[string]pipeline.Schema { return schemas() }

var schemas = sync.OnceValue(func() map[string]pipeline.Schema {
	plan := planSchema[finance.Plan, askedPlanWithDeviations](func(p *finance.Plan) *finance.Plan { return p })
	plan.HiddenFromJudges = showsBaseline
	plan.Accept = acceptPlan
	profile := profileSchema()
	profile.KnownFromLabels = facts.Labels.Names()
	return map[string]pipeline.Schema{
		ProfileSchema:  profile,
		BaselineSchema: baselineSchema(),
		PlanSchema:     plan,
		adviceSchema:   {JSON: replySchema[advice]()},
		analysisSchema: {JSON: replySchema[specialist.Analysis]()},
		joinedSchema: planSchema[specialist.Joined, askedJoinedPlan](func(j *specialist.Joined) *finance.Plan {
			return &j.Plan
		}),
		"review": {JSON: replySchema[Review](), General: true},
	}
})

// financePrompts names the shipped roles that are about finance. The judges' and the lead's suit any subject.
var financePrompts = sync.OnceValue(func() []string {
	files, _ := fs.Glob(prompts.Files, "PROMPT-*.md") // the pattern is valid
	return slices.DeleteFunc(files, func(file string) bool {
		return slices.Contains([]string{"PROMPT-JUDGE.md", "PROMPT-CHECKLIST.md", "PROMPT-MARKER.md", "PROMPT-LEAD.md"}, file)
	})
})

// New returns the tools and schemas. The tools use the rules of thumb in the library's documents, and the setting's
// date, tax year and seed.
func New(documents map[string]string, setting finance.Setting) (pipeline.Toolbox, error) {
	rules, err := loadHeuristics(documents[heuristicsFile])
	if err != nil {
		return pipeline.Toolbox{}, err
	}
	type profile = finance.Profile
	type plan = finance.Plan
	tools := []expr.Tool{
		withResultSchema(ProfileSchema, tool("read_profile", "Reads the facts that a persona's text states.", "persona",
			func(text string) (profile, error) { return ReadPersona(text), nil })),
		tool("corrections", "Gives the fields of a profile that a person corrected.", "profile", correctionsIn),
		rules.tool(),
		tool("figures", "Computes take-home pay, tax, contribution limits, minimum payments and goals' targets.", "profile",
			func(p profile) (finance.Figures, error) { return finance.ComputeFigures(p, setting), nil }),
		withResultSchema(BaselineSchema, tool("baseline", "Makes the plan that the rules of thumb give.", "profile",
			func(p profile) (baselinePlan, error) { return rules.baseline(p, setting) })),
		withResultSchema(PlanSchema, tool2("optimize",
			"Makes the plan for the household's goals, with its deviations from a baseline if there is one.",
			"profile", "baseline",
			func(p profile, baseline *plan) (plan, error) { return finance.Optimize(p, baseline, setting), nil })),
		tool2("outlook", "Simulates a plan: savings, debts and each goal's chance.", "profile", "plan",
			func(p profile, given plan) (finance.Outlook, error) {
				return audit.ComputeOutlook(p, given, setting), nil
			}),
		tool2("outcome", "Plays a plan for ten years, and says how many dollars it gains or loses against the built-in plan.",
			"profile", "plan",
			func(p profile, given plan) (outcome.Outcome, error) { return outcome.Of(p, given, setting), nil }),
		tool("tax", "Computes a household's US federal tax for a year.", "household", tax.Compute),
		tool("backtest", "Gives the share of history in which a withdrawal rate lasted.", "scenario", market.Backtest),
	}
	return pipeline.Toolbox{
		Domain:    "finance",
		Prompts:   financePrompts(),
		Tools:     slices.Concat(tools, auditTools(setting), adviceTools(), teamTools(setting), revisionTools(setting)),
		Schemas:   schemas(),
		Documents: map[string][]string{"heuristics": {heuristicsFile}, "baseline": {heuristicsFile}},
	}, nil
}

// withResultSchema declares that a tool's result has a built-in schema. That is how a run recognises the output of
// a tool step as a profile or a plan.
func withResultSchema(schema string, t expr.Tool) expr.Tool {
	t.Result = schemas()[schema].JSON
	return t
}
