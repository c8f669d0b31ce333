package pipeline

import "turnout/backend/pipeline/expr"

// TeamStep is the kind of step in which a lead gives tasks to members.
const TeamStep = "team"

const maxTeamLevels = 3

var teamKind = Kind{
	Name: TeamStep,
	Keys: append([]Key{
		{TeamStep, textValue, "The lead, who gives tasks to members and sums up"},
		{"members", stepsValue, "The agents or teams that the lead chooses from"},
		{"goal", textValue, "What the lead is asked for"},
		{"max_tasks", integerValue, "The most tasks that the lead may set"},
		{"send_backs", integerValue, "How often one task may be sent back"},
		{"escalate", booleanValue, "A person decides on a result that the lead does not accept"},
		{"specialists", integerValue, "How many members the lead may define on the spot"},
	}, AgentKeys...),
	Flow:         AsMembers,
	namedByValue: true,
	ifNested:     `"team" names the lead, as in "team: master"; put members and goal beside it, not under it`,
	read:         readTeam,
}

// Team says what a lead is asked for, and what it may do.
type Team struct {
	Goal        Template `json:"goal"`
	MaxTasks    int      `json:"max_tasks"`
	SendBacks   int      `json:"send_backs" doc:"How often the lead may send one task back"`
	Escalate    bool     `json:"escalate,omitempty" doc:"A person decides on a result that the lead does not accept"`
	Specialists int      `json:"specialists,omitempty" doc:"How many extra members the lead may define during the run"`
}

func readTeam(l *loader, s *parsedStep) behavior {
	l.readAgent(s)
	if s.countAncestors(AsMembers) == maxTeamLevels {
		l.problem(s.node, "teams nest more than %d levels deep", maxTeamLevels)
	}
	s.Steps = l.steps(s.node, "members", s.Step)
	s.Team = &Team{
		MaxTasks:    l.integer(s.node, "max_tasks", max(8, len(s.Steps)), 1, maxSteps),
		SendBacks:   l.integer(s.node, "send_backs", 1, 0, 10),
		Escalate:    l.boolean(s.node, "escalate", false),
		Specialists: l.integer(s.node, "specialists", 0, 0, 10),
	}
	for _, member := range s.Steps {
		l.checkMember(l.parsed[member])
	}
	return s.Team
}

func (l *loader) checkMember(member *parsedStep) {
	switch {
	case member.Agent == nil:
		l.problem(member.node, "a member is an agent or a team, not a %s step", member.Kind)
	case member.Required:
		l.problem(member.node.Get("required"),
			"a member cannot be required, since its lead may leave it out; put the step after the team")
	case member.Agent.Description == "" && member.definition != nil:
		l.problem(member.node, "the member %s needs a description, which its lead chooses by", member.Name)
	}
}

func (t *Team) compile(l *loader, s *parsedStep) {
	t.Goal = l.template(s.node.Get("goal"), "goal", s.at(beforeStep))
	leading := l.compileAgent(s, whileSummingUp)
	leading.moment = whileLeading
	s.Agent.ComputedTasks = l.expression(s.definition.Get("computed_tasks"), "computed_tasks", leading)
	s.Agent.ComputedCheck = l.expression(s.definition.Get("computed_check"), "computed_check", leading)
}

func (*Team) walk(w Walker, _ *Step) (*expr.Datum, error) { return w.LeadTeam() }
