package toolbox

import (
	"turnout/backend/finance"
	"turnout/backend/finance/specialist"
	"turnout/backend/pipeline/expr"
)

const (
	analysisSchema = "analysis"
	joinedSchema   = "joined_plan"
)

// member is a member of a team, as its lead sees it.
type member struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// teamTools returns the tools that compute what specialists and their leads would answer.
func teamTools(setting finance.Setting) []expr.Tool {
	type profile = finance.Profile
	type analysis = specialist.Analysis
	return []expr.Tool{
		tool("topics", "Lists the topics that bear on a household, of credit, loan, retirement, goal, tax and safety.",
			"profile",
			func(p profile) ([]string, error) { return specialist.Topics(p, setting), nil }),
		withResultSchema(analysisSchema,
			tool2("analyse", "Says what one topic needs, as if the spare money were all its own.", "profile", "topic",
				func(p profile, topic string) (analysis, error) { return specialist.Analyse(p, topic, setting) })),
		withResultSchema(analysisSchema, tool("pool", "Joins analyses into one.", "analyses",
			func(analyses []*analysis) (analysis, error) { return specialist.Pool(analyses), nil })),
		tool2("assign", "Gives a task to each member whose topics bear on a household, and a reason for each other.",
			"profile", "members",
			func(p profile, members []member) (specialist.Assignment, error) {
				names := make([]string, len(members))
				for i, m := range members {
					names[i] = m.Name
				}
				return specialist.Assign(p, names, setting), nil
			}),
		tool2("check_analysis", "Accepts an analysis, unless it asks for money that is not there.", "profile", "analysis",
			func(p profile, a analysis) (specialist.Verdict, error) { return specialist.Check(p, a, setting), nil }),
		withResultSchema(joinedSchema, tool2("reconcile",
			"Makes one plan, and names the conflicts between the analyses that it settles.", "profile", "analysis",
			func(p profile, a analysis) (specialist.Joined, error) {
				return specialist.Reconcile(p, finance.Optimize(p, nil, setting), a, setting), nil
			})),
		withResultSchema(PlanSchema, tool("with_conflicts",
			"Gives a joined plan as a plan, which says what has to wait.", "joined_plan",
			func(joined specialist.Joined) (finance.Plan, error) { return joined.WithConflicts(), nil })),
		tool2("false_premises", "Lists what a task says of a household that its profile does not.", "profile", "task",
			func(p profile, task string) ([]specialist.Challenge, error) {
				return specialist.FalsePremises(p, task), nil
			}),
	}
}
