package orchestrator

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"turnout/backend/model"
	"turnout/backend/pipeline"
)

// review writes a reviewer's reply. Each finding is given as "severity target".
func review(findings ...string) string {
	list := []pipeline.Finding{}
	for _, f := range findings {
		severity, target, _ := strings.Cut(f, " ")
		list = append(list, pipeline.Finding{Target: target, Severity: severity, Message: "about " + target})
	}
	return asJSON(map[string]any{"findings": list})
}

func panel(settings string) string {
	return `steps: [{name: panel, ` + settings + ` parallel: [
		{agent: reviewer, name: a}, {agent: reviewer, name: b}, {agent: reviewer, name: c, optional: true}, writer]}]`
}

func TestParallelReviewersAreInFlightTogetherAndTakeTheTimeOfOne(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(4)
	s := &scriptedModel{script: func(string, model.Request) any {
		arrived.Done()
		arrived.Wait() // if the branches ran one after another, this would block for ever
		return review()
	}}
	trace := s.walk(t, panel(""))
	wantRoute(t, trace, Succeeded, "panel a b c writer")
	equal(t, trace.Seconds, 1)
}

func TestCodeMergesFindingsOnOneTarget(t *testing.T) {
	s := scripted(map[string]any{
		"a": review("minor /tone", "minor /sum", "minor /sum"), "b": review("major /Sum/"), "c": review(),
	})
	equal(t, string(spanAt(t, s.walk(t, panel("")), "panel").Output),
		`{"verdict":null,"counts":{"critical":0,"major":1,"minor":1},"findings":[`+
			`{"target":"/sum","severity":"major","agreement":2,"reviewers":["a","b"],`+
			`"messages":["about /sum","about /sum","about /Sum/"]},`+
			`{"target":"/tone","severity":"minor","agreement":1,"reviewers":["a"],"messages":["about /tone"]}],`+
			`"reports":{"writer":"text"}}`)
}

func TestAVerdictComesFromThresholdsAndIsNeverPassIfAReviewerFailed(t *testing.T) {
	for _, c := range []struct {
		settings string
		third    any
		want     string
	}{
		{"thresholds: {major: 1},", review("minor y"), `"pass"`},
		{"thresholds: {major: 0},", review(), `"revise"`},
		{"thresholds: {major: 0}, agreement: 2,", review(), `"pass"`},
		{"thresholds: {major: 0}, agreement: 2,", review("major x"), `"revise"`},
		{"thresholds: {major: 1},", model.Blocked, `null`},
		{"thresholds: {major: 0},", model.Blocked, `"revise"`},
	} {
		trace := scripted(map[string]any{"a": review("major x"), "b": review(), "c": c.third}).walk(t, panel(c.settings))
		has(t, string(spanAt(t, trace, "panel").Output), `"verdict":`+c.want)
	}
	trace := walkOnBuiltin(t,
		"steps: [{thresholds: {major: 0}, parallel: [{agent: reviewer, skip_if: 'true'}]}, counter]")
	wantRoute(t, trace, Succeeded, "parallel reviewer=skipped counter")
	has(t, string(spanAt(t, trace, "parallel").Output), `"verdict":null`)
}

func TestAFailedBranchLetsTheOthersFinish(t *testing.T) {
	trace := scripted(map[string]any{"a": model.Blocked, "b": review(), "c": review()}).walk(t, panel(""))
	wantRoute(t, trace, Failed, "panel=failed a=failed b c writer")
}

func docsExample(t *testing.T) string {
	page, err := os.ReadFile("../../docs/pipelines.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	return example
}

func TestTheDocsExampleRevisesUntilItPasses(t *testing.T) {
	s := scripted(map[string]any{
		"writer@1": "The moon is cheese.", "writer@2": "The moon is rock.",
		"fact_checker@1": review("critical cheese"), "editor@1": review("minor moon"), "fact_checker": review(),
		"editor": review("minor moon"),
	})
	trace := s.walk(t, docsExample(t))
	wantRoute(t, trace, Succeeded,
		"revise revise@1 writer@1 panel@1 fact_checker@1 editor@1 revise@2 writer@2 panel@2 fact_checker@2 editor@2")
	equal(t, string(trace.Result), `"The moon is rock."`)
	equal(t, string(spanAt(t, trace, "revise").Output), `{"rounds":2,"met":true,"stopped":"until"}`)
	has(t, s.messagesAt(t, "writer@2#1.1"), "The moon is cheese.", "about cheese", "about moon", "round 2")
	has(t, s.messagesAt(t, "editor@2#1.1"), "Your open findings", "about moon")
	lacks(t, s.messagesAt(t, "editor@2#1.1"), "cheese")
	lacks(t, s.requests["writer@1#1.1"].System, "Be brief")

	equal(t, fmt.Sprint(callsByRole(trace)), "map[:2 review:4]")
	equal(t, asJSON(spanAt(t, trace, "writer@2").Handoffs[0]), `{"from":"writer","bytes":19,"seconds":1}`)
}

func TestALoopStopsAndSaysWhy(t *testing.T) {
	trace := scripted(map[string]any{"fact_checker": review("major x"), "editor": review()}).walk(t, docsExample(t))
	equal(t, spanAt(t, trace, "revise").Note, "Stopped because round 2 changed nothing")
	trace = walkOnBuiltin(t, "steps: [{max: 4, until: total > 99, must: loop.met, loop: [{name: total, tool: (total "+
		"?? 0) + round}]}]")
	equal(t, string(spanAt(t, trace, "total@4").Output)+string(spanAt(t, trace, "loop").Output),
		`10{"rounds":4,"met":false,"stopped":"max"}`)
	equal(t, trace.Status, Failed)
}

func TestAnAgentThatOnlyRulesReadIsARouter(t *testing.T) {
	trace := scripted(map[string]any{"counter": `{"n": 1}`}).walk(t,
		"steps: [counter, {agent: writer, skip_if: counter.n > 1}]")
	equal(t, fmt.Sprint(callsByRole(trace)), "map[:1 route:1]")
}

// callsByRole counts a trace's calls by the role of the agent that made them.
func callsByRole(trace Trace) map[string]int {
	roles, counts := map[string]string{}, map[string]int{}
	for _, span := range trace.Spans {
		roles[span.ID] = span.Role
		if span.Call != nil {
			counts[roles[span.Parent]]++
		}
	}
	return counts
}
