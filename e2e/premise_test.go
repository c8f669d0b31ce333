package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"turnout/backend/finance/toolbox"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/pipeline"
	"turnout/prompts"
)

const falseMortgage = `{"kind":"mortgage","balance":250000,"rate_percent":null,"monthly_payment":null,"quote":"has a mortgage"}`

// mendsTheMortgage fails the test unless the first review names the false debt, and the last plan was made without
// it.
func mendsTheMortgage(t *testing.T, r printedRun) {
	t.Helper()
	endsWithAPlan(t, r)
	first := r.Steps[slices.IndexFunc(r.Steps, func(s orchestrator.Span) bool { return s.Name == "panel" })]
	mustContain(t, string(first.Output), `"verdict":"revise"`, `"target":"/profile/debts/0"`, "skeptic")
	mustContain(t, string(r.Outputs["revision"]), `"rounds":2,"met":true`)
	if last := string(r.Outputs["facts"]) + string(r.Result); strings.Contains(strings.ToLower(last), "mortgage") {
		t.Errorf("the mortgage is still there: %s", last)
	}
}

func TestPeerReviewCatchesAFalseMortgageInTheProfileWithoutAModel(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.serve()
	sound := c.finish("POST /api/runs", encode(map[string]string{"text": nurse, "pipeline": "peer-review"}))
	mustContain(t, string(sound.Outputs["revision"]), `"rounds":1`)
	shipped, err := prompts.Files.ReadFile("pipelines/peer-review.yaml")
	if err != nil {
		t.Fatal(err)
	}
	planted := "agents:\n  persona_profiler: {computed: 'merge(read_profile(persona), {debts: [" +
		strings.ReplaceAll(falseMortgage, "null", "nil") + "]})'}\n"
	r := u.run(0, "--pipeline", u.file("planted.yaml", strings.Replace(string(shipped), "agents:\n", planted, 1)),
		"--text", nurse)
	mendsTheMortgage(t, r)
	mustContain(t, c.send(200, "GET /api/runs/"+r.ID+"/measures", ""), `"critical":1`, `"step":"skeptic"`,
		`"refuted_share":null`)
}

func TestPeerReviewCatchesAFalseMortgageInAModelsProfile(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		none := []any{}
		switch {
		case asks(request, "persona profiler"):
			// The quote is real and mentions a debt, so the check of quotes passes it and only a reviewer can find the
			// mistake.
			return listing(fact{Quote: "on a credit card", Kind: "mortgage"},
				fact{"$4,200 on a credit card", "credit_card", 4200, nil})
		case asks(request, "skeptic") && strings.Contains(request.User, "mortgage"):
			return replyWith(request, map[string]any{
				"findings": []pipeline.Finding{{Target: "/profile/debts/0", Severity: "critical", Message: "She rents."}},
			})
		case asks(request, "skeptic"), asks(request, "verifier"):
			return replyWith(request, map[string]any{"findings": none})
		}
		return modeltest.Response{}
	})
	mendsTheMortgage(t, u.run(0, "--pipeline", "peer-review", "--model", openAI, "--text", nurse))
	drafts := slices.DeleteFunc(server.Requests(), func(q modeltest.Request) bool { return !asks(q, "author") })
	mustContain(t, drafts[1].User, "She rents.")
}

func TestACorrectionOnThePlanPageSurvivesPeerReview(t *testing.T) {
	t.Parallel()
	c := newUser(t).serve()
	r := c.finish("POST /api/runs", encode(map[string]string{"text": nurse, "pipeline": "peer-review"}))
	step := parse[toolbox.Page](t, c.send(200, "GET /api/runs/"+r.ID+"/plan", "")).ProfileStep
	r = c.finish("POST /api/runs/"+r.ID+"/fork",
		`{"edits":{"`+step+`":{"cash_savings":7777,"assumptions":{"monthly_take_home":4321}}}}`)
	mustContain(t, string(r.Result)+string(r.Outputs["facts"])+string(r.Outputs["revision"]), `"monthly_take_home":4321`,
		`"cash_savings":7777`, `"rounds":1,"met":true`)
}

func TestTwoLayerCatchesAFalseMortgageInALeadsTaskWithoutAModel(t *testing.T) {
	t.Parallel()
	shipped, err := prompts.Files.ReadFile("pipelines/two-layer.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const planted = `computed_tasks: '[{member: "%s", goal: "The household has a mortgage. Say how to pay it."}]', `
	for challenger, edit := range map[string][2]string{
		"master":          {"for the household", "for the household, which has a mortgage"},
		"debt_lead":       {"team: debt_lead, ", "team: debt_lead, goal: She has a mortgage, "},
		"investing_lead":  {"agents:\n", "agents:\n  master: {" + fmt.Sprintf(planted, "investing_lead") + "}\n"},
		"loan_specialist": {"team: debt_lead, ", "team: debt_lead, " + fmt.Sprintf(planted, "loan_specialist")},
	} {
		u := newUser(t)
		file := u.file("planted.yaml", strings.Replace(string(shipped), edit[0], edit[1], 1))
		r := u.run(0, "--pipeline", file, "--text", nurse)
		if raised := r.challenges(); len(raised) != 1 || !strings.HasPrefix(raised[0], challenger+": ") ||
			strings.Contains(string(r.Result), "ortgage") {
			t.Errorf("%s should challenge, and the plan have no mortgage: %q", challenger, raised)
		}
		mustContain(t, u.exits(0, "run", "--pipeline", file, "--text", nurse).stdout, "Challenges", "mortgage")
	}
}

func TestTwoLayerCarriesAModelsChallengeUpToTheMaster(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		response, challenges := delegating(request), []orchestrator.Challenge{}
		switch {
		case asks(request, "lead") && strings.Contains(request.User, "## Now pick"):
			response.Text = strings.Replace(response.Text, `"loan_specialist","goal":"`,
				`"loan_specialist","goal":"She has a mortgage. `, 1)
		case asks(request, "loan specialist") && strings.Contains(request.User, "has a mortgage"):
			challenges = append(challenges, orchestrator.Challenge{Premise: "has a mortgage", Reason: "She pays rent."})
		}
		if strings.Contains(string(request.Schema), `"challenges"`) {
			return replyWith(request, map[string]any{"challenges": challenges})
		}
		return response
	})
	r := u.run(0, "--pipeline", "two-layer", "--model", paid, "--text", nurse)
	if raised := r.challenges(); !slices.Equal(raised, []string{"loan_specialist: has a mortgage She pays rent."}) {
		t.Errorf("challenges: %q", raised)
	}
	last := server.Requests()[len(server.Requests())-1]
	mustContain(t, last.System+last.User, "Your role: master", "## Now sum up", "She pays rent.")
}
