package pipeline_test

import (
	"strings"
	"testing"

	"turnout/backend/pipeline"
)

const rewriteAgents = `
stack: false
agents:
  first:
    instructions: >
      One paragraph,
      folded.

        An indented line.
      The end.
  second: {instructions: "  Spaces first.\n"}
  third:
    instructions: |2+
       Indented, with blank lines after it.

`

func TestARewriteChangesOnlyTheRulesOfItsStep(t *testing.T) {
	rule := pipeline.RuleText{When: `!(first contains "a:  #b\n") && len(persona) < 3`, Reason: "no: # comment"}
	for name, steps := range map[string]string{
		"bare names":   "steps:\n  - first\n  - second # stays\n  - third\n",
		"on one line":  "steps: [first, {parallel: [third, second]}] # stays\n",
		"old rules":    "steps:\n  - first\n  - {agent: second, reason: Old, skip_if: [{when: 'true'}]}\n  # stays\n  - third\n",
		"other ending": "steps:\r\n  - first\r\n  - agent: second # stays\r\n  - third\r\n",
		"a container":  "steps:\n  - first\n  - name: second # stays\n    sequence: [{agent: second, name: inner}, third]\n",
		"shared keys":  "steps:\n  - first\n  - &one {agent: second, skip_if: 'len(first) > 1'}\n  - {<<: *one, agent: third}\n",
	} {
		source := pipeline.Source{Text: "# Übersicht\nname: old" + rewriteAgents + steps}
		rewrite := pipeline.Rewrite{Name: "new", Step: "second", SkipIf: []pipeline.RuleText{rule}}
		rewritten, err := rewrite.Of(source, pipeline.Toolbox{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p, err := pipeline.Load(rewritten, pipeline.Toolbox{})
		if err != nil {
			t.Fatalf("%s: %v in\n%s", name, err, rewritten.Text)
		}
		rules := p.Step("second").SkipIf
		hasRule := len(rules) == 1 && rules[0].When.String() == rule.When && rules[0].Reason.String() == rule.Reason
		hasComments := name == "shared keys" || strings.Contains(rewritten.Text, "# stays") &&
			strings.Contains(rewritten.Text, "# Übersicht")
		if p.Name != "new" || !hasRule || !hasComments ||
			!pipeline.DifferOnlyInRules(source, rewritten, "second", pipeline.Toolbox{}) {
			t.Errorf("%s gave:\n%s", name, rewritten.Text)
		}
	}
}

func TestAnyOtherChangeIsMoreThanOneOfRules(t *testing.T) {
	text := rewriteAgents + "result: first\nsteps: [first, {sequence: [second]}, third]\n"
	for _, change := range [][2]string{
		{"folded", "flat"}, {"result: first", "result: third"}, {"[second]}, third", "[second, third]}"},
		{", third]", ", {agent: third, skip_if: 'true'}]"}, {"[second]", "[{agent: second, temperature: 1}]"},
	} {
		changed := pipeline.Source{Text: strings.Replace(text, change[0], change[1], 1)}
		if _, err := pipeline.Load(changed, pipeline.Toolbox{}); err != nil {
			t.Fatal(err)
		}
		if pipeline.DifferOnlyInRules(pipeline.Source{Text: text}, changed, "second", pipeline.Toolbox{}) {
			t.Errorf("%q for %q went unseen", change[1], change[0])
		}
	}
}
