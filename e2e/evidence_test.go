package e2e

import (
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance"
	"turnout/backend/finance/toolbox"
	"turnout/backend/model/modeltest"
)

// inventing answers as a profiler that reads the nurse's rent correctly and makes up the other facts.
func inventing(request modeltest.Request) modeltest.Response {
	if !asks(request, "persona profiler") {
		return modeltest.Response{}
	}
	return listing(
		fact{"Rent is $1,600", "rent", 1600, "month"}, fact{"nurse", "wages", 63210, "year"},
		fact{"#", "mortgage", 250000, nil}, fact{"31", "age", 310, nil},
	)
}

func TestAnInventedFactIsAskedCountedAndKeptFromLaterAgents(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, inventing)
	r := u.run(0, "--pipeline", "lean", "--model", openAI, "--text", nurse)
	profile, plan := parse[finance.Profile](t,
		string(r.Outputs["persona_profiler"])), parse[finance.Plan](t, string(r.Result))
	if len(profile.SetAside) != 3 || *toolbox.ReadAudit(r.Audit.JSON).SetAside != 3 ||
		profile.Debts != nil || profile.AnnualGrossIncome != nil || r.Usage.Calls != 2 {
		t.Fatalf("%d calls gave %s", r.Usage.Calls, r.Outputs["persona_profiler"])
	}
	for _, fact := range profile.SetAside {
		if !slices.Contains(plan.Questions, fact.Question) {
			t.Errorf("the plan does not ask %q", fact.Question)
		}
	}
	if later := server.Requests()[1].User; strings.Contains(later, "63210") || strings.Contains(later, "63,210") {
		t.Errorf("the adviser read %s", later)
	}
	out := u.exits(0, "compare", "sequential", "lean", "--model", openAI, "--personas",
		u.file("one.txt", nurse), "--json")
	mustContain(t, out.stdout, `"facts_set_aside"`)
}

func TestQualityControlCannotTellItsPipelineFromTheDeviations(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, profiling)
	r := u.run(0, "--pipeline", "sequential", "--model", openAI, "--text", nurse)
	mustContain(t, string(r.Result), `"deviations":[{`)
	if review := server.Requests()[3]; !asks(review, "quality control") || strings.Contains(review.User, "deviations") {
		t.Errorf("quality control read %s", review.User)
	}
}

func TestQualityControlReadsWhatAPersonCorrected(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, profiling)
	parent := u.run(0, "--model", openAI, "--text", nurse)
	u.serve().finish("POST /api/runs/"+parent.ID+"/fork", `{"edits":{"persona_profiler":{"cash_savings":7777}}}`)
	review := server.Requests()[len(server.Requests())-1]
	mustContain(t, review.System+review.User, "quality control", `{"cash_savings":7777}`)
}

func TestAUsersOwnPromptMayGetAProfileAndAPlanInTheirStoredShapes(t *testing.T) {
	t.Parallel()
	const own = `name: own
result: writer
steps:
  - {agent: clerk, instructions: Fill in each field and its quote., reads: persona, output: profile}
  - {agent: writer, instructions: Give each line a share., reads: clerk, output: plan}
`
	computed := newUser(t).run(0, "--text", nurse)
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if strings.Contains(request.System, "Fill in each field") {
			return modeltest.Response{Text: string(computed.Outputs["persona_profiler"])}
		}
		return modeltest.Response{Text: string(computed.Result)}
	})
	r := u.run(0, "--pipeline", u.file("own.yaml", own), "--model", openAI, "--text", nurse)
	if r.Usage.Calls != 2 || string(r.Outputs["clerk"]) != string(computed.Outputs["persona_profiler"]) ||
		string(r.Result) != string(computed.Result) {
		t.Errorf("%d calls gave\n%s\n%s", r.Usage.Calls, r.Outputs["clerk"], r.Result)
	}
}
