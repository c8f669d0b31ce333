package pipeline

const maxTeamLevels = 3

// Team is what a lead is asked for, and what it may do.
type Team struct {
	Goal        Template `json:"goal"`
	MaxTasks    int      `json:"max_tasks"`
	SendBacks   int      `json:"send_backs" doc:"How often the lead may send one task back"`
	Escalate    bool     `json:"escalate,omitempty" doc:"A person decides on a result that the lead does not accept"`
	Specialists int      `json:"specialists,omitempty" doc:"How many members the lead may define on the spot"`
}

func (l *loader) readTeam(step *Step, d *draft) {
	n := d.node
	l.readAgent(step, d)
	if step.inside(TeamStep) == maxTeamLevels {
		l.problem(n, "teams nest more than %d levels deep", maxTeamLevels)
	}
	step.Steps = l.steps(n, "members", step)
	step.Team = &Team{
		MaxTasks:    l.whole(n, "max_tasks", max(8, len(step.Steps)), 1, maxSteps),
		SendBacks:   l.whole(n, "send_backs", 1, 0, 10),
		Escalate:    l.flag(n.get("escalate"), "escalate", false),
		Specialists: l.whole(n, "specialists", 0, 0, 10),
	}
	for _, member := range step.Steps {
		switch at := l.drafts[member]; {
		case member.Agent == nil:
			l.problem(at.node, "a member is an agent or a team, not a %s step", member.Kind)
		case member.Required:
			l.problem(at.node.get("required"),
				"a member cannot be required, since its lead may leave it out; put the step after the team")
		case member.Agent.Description == "" && at.agent != nil:
			l.problem(at.node, "the member %s needs a description, which its lead chooses by", member.Name)
		}
	}
}

func (l *loader) compileTeam(step *Step, d *draft) {
	step.Team.Goal = l.template(d.node.get("goal"), "goal", l.resolver(view{from: step}))
	v := l.compileAgent(step, d)
	v.moment = leading
	step.Agent.ComputedTasks = l.expression(d.agent.get("computed_tasks"), "computed_tasks", l.resolver(v))
	step.Agent.ComputedCheck = l.expression(d.agent.get("computed_check"), "computed_check", l.resolver(v))
}
