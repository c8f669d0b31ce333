package e2e

import (
	"strings"
	"testing"

	"turnout/backend/experiment"
	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

const signedDraft = `
stack: false
result: writer
steps:
  - {agent: writer, instructions: Write., reads: persona}
  - {name: sign_off, approval: "Is this fit to send?"}
`

// waiting returns a user whose run waits for an approval at its last step.
func waiting(t *testing.T) (*user, *modeltest.Server, string) {
	t.Helper()
	u, server := withModel(t, nil)
	return u, server, u.run(0, "--pipeline", u.file("draft.yaml", signedDraft), "--model", openAI,
		"--text", "A letter").ID
}

func (u *user) answer(args ...string) printedRun {
	u.Helper()
	return parse[printedRun](u.T, u.exits(0, append([]string{"answer", "--json"}, args...)...).stdout)
}

func TestAWaitingRunSaysWhatIsAskedAndHowToAnswer(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	mustContain(t, u.exits(0, "answer").stderr, "Nothing waits")
	printed := u.exits(0, "run", "--pipeline", "review-panel", "--text", nurse).stdout
	id := u.stored()[0].ID
	mustContain(t, printed, "Verdict: pass", "Is this plan fit", "turnout answer "+id+" approve",
		"turnout answer "+id+" send-back --comment")
	mustContain(t, u.exits(0, "answer").stdout, id, "review-panel", "sign_off", "Is this plan fit")
	if shown := u.exits(0, "answer", id).stdout; shown != printed {
		t.Errorf("the run reads differently now:\n%s", shown)
	}
}

func TestApprovingEndsTheRunWithNoNewCallAndOnlyOnce(t *testing.T) {
	t.Parallel()
	u, server, id := waiting(t)
	r := u.answer(id, "approve", "--comment", "Fine")
	if r.Status != run.Succeeded || r.Unapproved || len(server.Requests()) != 1 {
		t.Errorf("%s after %d calls", r.Status, len(server.Requests()))
	}
	mustContain(t, string(r.Outputs["sign_off"]), `"approved":true`, "Fine")
	mustContain(t, u.exits(2, "answer", id, "reject").stderr, "waits for no answer")
	if listed := u.exits(0, "answer").stdout; listed != "" {
		t.Errorf("it is still listed: %s", listed)
	}
}

func TestSendingBackGivesTheAuthorTheCommentAndAsksAgain(t *testing.T) {
	t.Parallel()
	u, server, id := waiting(t)
	mustContain(t, u.exits(2, "answer", id, "send-back").stderr, "say in a comment")
	mustContain(t, u.exits(2, "answer", id, "maybe").stderr, "approve, reject or send-back")
	r := u.answer(id, "send-back", "--comment", "Make it shorter", "--question", "sign_off")
	if open := r.OpenQuestions(); r.Status != run.Waiting || len(open) != 1 || open[0].ID == "sign_off" ||
		len(server.Requests()) != 2 {
		t.Fatalf("%s at %v after %d calls", r.Status, open, len(server.Requests()))
	}
	mustContain(t, server.Requests()[1].User, "Make it shorter")
	mustContain(t, u.exits(2, "answer", id, "approve", "--question", "sign_off").stderr, "has its answer already")
	mustContain(t, u.exits(2, "answer", id, "approve", "--question", "nothing").stderr, "no open question")
	mustContain(t, u.exits(0, "answer", id, "approve").stdout,
		"A person answered send back: Make it shorter", "succeeded")
}

func TestRejectingFailsTheRunAndARetryCannotUndoThat(t *testing.T) {
	t.Parallel()
	u, _, id := waiting(t)
	mustContain(t, u.exits(1, "answer", id, "reject", "--comment", "Too bold").stderr, "is rejected")
	mustContain(t, u.exits(1, "resume", id).stderr, "a person rejected it: Too bold")
}

func TestOfSeveralQuestionsOneMustBeNamed(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	id := u.run(0, "--text", "A letter", "--pipeline",
		u.file("two.yaml", "steps:\n  - parallel: [{name: legal, approval: Lawful}, {name: press, approval: Wise}]")).ID
	mustContain(t, u.exits(2, "answer", id, "approve").stderr, "legal, press")
	mustContain(t, u.exits(0, "answer", id, "approve", "--question", "press").stdout, "Lawful")
	if r := u.answer(id, "approve"); r.Status != run.Succeeded {
		t.Errorf("%s: %s", r.Status, r.Error)
	}
}

func TestTheAPIAnswersEachQuestionOnce(t *testing.T) {
	t.Parallel()
	u, _, id := waiting(t)
	c, request := u.serve(), "POST /api/runs/"+id+"/answer"
	c.send(404, "POST /api/runs/none/answer", `{"decision":"approve"}`)
	c.send(400, request, encode(map[string]string{"decision": "send_back", "comment": strings.Repeat("x", 10_001)}))
	const back = `{"question":"sign_off","decision":"send_back","comment":"Again"}`
	second := c.finish(request, back)
	c.send(409, request, back)
	r := c.finish(request, encode(map[string]string{"question": second.OpenQuestions()[0].ID, "decision": "approve"}))
	if r.Status != run.Succeeded {
		t.Errorf("%s: %s", r.Status, r.Error)
	}
}

func TestARunIsAnsweredWhileItsBatchGoesOnAndAfterItHasEnded(t *testing.T) {
	t.Parallel()
	held := make(chan struct{})
	u, server := withModel(t, func(request modeltest.Request) modeltest.Response {
		if strings.Contains(request.User, "slow") {
			select {
			case <-held:
			case <-t.Context().Done():
			}
		}
		return modeltest.Response{}
	})
	personas := u.file("personas.jsonl", `{"text":"A quick letter"}`+"\n"+`{"text":"A slow letter"}`)
	batch := u.start(u.command("run", "--pipeline", u.file("draft.yaml", signedDraft), "--model", openAI, "--personas",
		personas, "--concurrency", "1"))
	eventually(t, "the batch is at its second run", func() bool { return len(server.Requests()) == 2 })
	id := strings.Fields(u.exits(0, "answer").stdout)[0]
	u.answer(id, "send-back", "--comment", "Again")
	first := u.answer(id, "approve")
	close(held)
	if err := batch.Wait(); err != nil {
		t.Fatal(err)
	}
	c := u.serve()
	read := func() experiment.Experiment {
		return parse[experiment.Experiment](t, c.send(200, "GET /api/experiments/"+first.Experiment, ""))
	}
	if e := read(); e.Status != run.Waiting || e.Progress.Succeeded != 1 {
		t.Errorf("%s with %+v", e.Status, e.Progress)
	}
	u.answer(strings.Fields(u.exits(0, "answer").stdout)[0], "approve")
	if e := read(); e.Status != run.Succeeded || len(server.Requests()) != 3 {
		t.Errorf("%s after %d calls", e.Status, len(server.Requests()))
	}
}
