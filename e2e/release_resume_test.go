package e2e

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/finance/audit"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// upgraded is a user who has opened a release's data with today's program.
type upgraded struct {
	*user
	release
	server   *modeltest.Server
	refusing atomic.Bool
	before   map[string]printedRun // as the release left them, by id
	journal  []string              // the keys of the release's calls
}

func upgrade(t *testing.T, kept release) *upgraded {
	u := &upgraded{release: kept, before: map[string]printedRun{}}
	var replies atomic.Int64
	u.user, u.server = withModel(t, func(request modeltest.Request) modeltest.Response {
		if u.refusing.Load() {
			return refusal
		}
		return scripted(request, int(replies.Add(4))+2) // with these numbers a lead accepts each result
	})
	u.useDatabase(kept.Database)
	u.journal = u.keys("")
	for _, r := range parse[struct{ Runs []printedRun }](t, kept.Export).Runs {
		u.before[r.ID] = r
	}
	return u
}

// keys returns the keys of the calls that a run or an experiment paid for. With an empty id, it returns all keys.
func (u *upgraded) keys(payer string) []string {
	return query[string](u.T, filepath.Join(u.dataFolder(), "turnout.db"),
		`SELECT key FROM calls WHERE payer = '`+payer+`' OR '' = '`+payer+`'`)
}

func (u *upgraded) runsOf(id string) []printedRun {
	return parseLines[printedRun](u.T, u.exits(0, "export", id, "--format", "jsonl").stdout)
}

// mustHaveKeptAll checks that the work has ended, that it uses every call that was paid for, and that the steps which
// had finished are unchanged.
func (u *upgraded) mustHaveKeptAll(name string) {
	u.Helper()
	used := map[string]bool{}
	for _, r := range u.runsOf(u.Work[name]) {
		if r.Status != run.Succeeded {
			u.Errorf("%s: run %s is %s: %s", name, r.ID, r.Status, r.Error)
		}
		for _, span := range r.Steps {
			if span.Call == nil {
				continue
			}
			used[span.Call.Key] = true
			if !span.Call.MadeAt(r.Thread, span.ID) {
				u.Errorf("%s: %s does not show the request that was sent", name, span.ID)
			}
		}
		u.mustKeepSteps(name, u.before[r.ID], r)
	}
	for _, key := range u.keys(u.Work[name]) {
		if !used[key] {
			u.Errorf("%s: call %s was paid for, and no run uses it", name, key)
		}
	}
}

func (u *upgraded) mustKeepSteps(name string, before, after printedRun) {
	u.Helper()
	for _, was := range before.Steps {
		if was.Status != orchestrator.Succeeded && was.Status != orchestrator.Skipped {
			continue
		}
		i := slices.IndexFunc(after.Steps, func(is orchestrator.Span) bool { return is.ID == was.ID })
		if i < 0 || encode(after.Steps[i]) != encode(was) {
			u.Errorf("%s: the finished step %s has changed", name, was.ID)
		}
	}
}

// mustShareAsBefore checks an experiment of sequential, hierarchical and lean.
func (u *upgraded) mustShareAsBefore(name string) {
	u.Helper()
	keys := map[string]map[string]bool{} // by persona and place
	profiles, routes := map[string][]byte{}, map[int]bool{}
	for _, r := range u.runsOf(u.Work[name]) {
		for _, span := range r.Steps {
			if place := r.Persona.ID + " " + span.ID; span.Call != nil {
				if keys[place] == nil {
					keys[place] = map[string]bool{}
				}
				keys[place][span.Call.Key] = true
			}
		}
		if r.Persona.ID == "leaver" && r.Pipeline != "lean" {
			routes[len(r.Skipped)] = true
		}
		profile := r.Outputs["persona_profiler"]
		if other := profiles[r.Persona.ID]; other != nil && !bytes.Equal(profile, other) {
			u.Errorf("%s: one reply gave two profiles of %s", name, r.Persona.ID)
		}
		profiles[r.Persona.ID] = profile
	}
	for place, made := range keys {
		wanted := 1
		if strings.HasPrefix(place, "leaver goal_optimizer") || strings.HasPrefix(place, "leaver quality_control") {
			wanted = len(routes) // with a baseline, and without if hierarchical skipped it
		}
		if len(made) != wanted {
			u.Errorf("%s: %d calls were made for %s, not %d", name, len(made), place, wanted)
		}
	}
}

func TestAReleasesUnfinishedWorkResumesAndPaysForNoFinishedCall(t *testing.T) {
	t.Parallel()
	for name, beforeResume := range map[string]func(*upgraded, string){
		"at once": func(*upgraded, string) {},
		"after another pause": func(u *upgraded, id string) {
			u.refusing.Store(true)
			u.try("resume", id)
			u.refusing.Store(false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			forEachRelease(t, func(t *testing.T, kept release) { upgrade(t, kept).resumeEach(beforeResume) })
		})
	}
}

func (u *upgraded) resumeEach(beforeResume func(*upgraded, string)) {
	for name, id := range u.Work {
		if strings.HasPrefix(name, "finished") || strings.HasPrefix(name, "waiting") {
			continue
		}
		beforeResume(u, id)
		args := []string{"resume", id, "--budget", "5"}
		if name == "experiment with failed runs" {
			args = append(args, "--retry-failed")
		}
		u.exits(0, args...)
		u.mustHaveKeptAll(name)
		if strings.HasPrefix(name, "experiment") {
			u.mustShareAsBefore(name)
		}
	}
	if judged := u.keys(u.Work["experiment paused in its judging"] + "-judge"); len(judged) != 2 {
		u.Errorf("the judge made %d calls for one pair in both orders", len(judged))
	}
	if paid, recorded := u.server.Delivered().Replies, len(u.keys(""))-len(u.journal); paid != recorded {
		u.Errorf("the server gave %d replies, and the journal gained %d", paid, recorded)
	}
}

func TestAReleasesWaitingRunsGoOnFromWhatThePersonSaw(t *testing.T) {
	t.Parallel()
	forEachRelease(t, func(t *testing.T, kept release) {
		u := upgrade(t, kept)
		panel := u.Work["waiting after a send-back"]
		approved := parse[printedRun](t, u.exits(0, "answer", panel, "approve", "--json").stdout)
		if encode(approved.Audit) != encode(u.before[panel].Audit) || len(u.server.Requests()) != 0 {
			t.Errorf("an approval changed the audit, or made %d calls", len(u.server.Requests()))
		}
		u.mustHaveKeptAll("waiting after a send-back")

		u.exits(0, "answer", u.Work["waiting lean"], "send-back", "--comment", "Once more")
		u.exits(0, "answer", u.Work["waiting lean"], "approve")
		u.mustHaveKeptAll("waiting lean")
		if sent := u.server.Requests(); len(sent) != 1 || !asks(sent[0], "quality control") {
			t.Errorf("%d calls were made; only quality control was left", len(sent))
		}
	})
}

func TestAForkOfAReleasesRunCallsOnlyWhatItsChangeAffects(t *testing.T) {
	t.Parallel()
	const newReviewer = `{"overrides":{"quality_control":{"prompt":"Judge."}}}`
	const confirmed = `{"edits":{"persona_profiler":{"confirmed":true}}}`
	forEachRelease(t, func(t *testing.T, kept release) {
		u := upgrade(t, kept)
		c := u.serve()
		for _, fork := range []struct {
			of, change string
			calls      int
			keeps      []string
		}{
			{"finished run", newReviewer, 1, []string{"persona_profiler", "goal_optimizer"}},
			{"finished fork", newReviewer, 1, []string{"persona_profiler", "goal_optimizer"}},
			{"finished run", `{"edits":{"persona_profiler":{"age":52}}}`, 3, nil},
			{"finished run", confirmed, 0, []string{"goal_optimizer"}},
			{"finished loop", confirmed, 0, []string{"plan"}},
			{"finished lean", confirmed, 0, []string{"plan"}},
			{"finished lean", `{"overrides":{"adviser":{"prompt":"Advise."}}}`, 1, []string{"goal_optimizer"}},
			{"finished loop", `{"overrides":{"wording_check":{"prompt":"Advise."}}}`, 1, []string{"builder", "verifier"}},
			{"finished team", `{"forced":{"persona_profiler":true}}`, 0, []string{"master"}},
			{"killed run", newReviewer, 1, nil},
		} {
			parent, sent := u.before[u.Work[fork.of]], len(u.server.Requests())
			preview := parse[run.Preview](t, c.send(200, "POST /api/runs/"+parent.ID+"/fork/preview", fork.change))
			predicted := slices.DeleteFunc(preview.Calls, func(call run.PreviewCall) bool { return !call.New })
			forked := c.finish("POST /api/runs/"+parent.ID+"/fork", fork.change)
			sent = len(u.server.Requests()) - sent
			if sent != fork.calls || len(predicted) != sent ||
				forked.Status != run.Succeeded {
				t.Errorf("%s with %s is %s after %d calls; %d were predicted, and %d needed",
					fork.of, fork.change, forked.Status, sent, len(predicted), fork.calls)
			}
			for _, step := range fork.keeps {
				if encode(forked.Outputs[step]) != encode(parent.Outputs[step]) {
					t.Errorf("%s with %s changed the output of %s", fork.of, fork.change, step)
				}
			}
		}
	})
}

func TestAComparisonSaysWhenTwoAuditsScoredIt(t *testing.T) {
	t.Parallel()
	u := upgrade(t, loadFixture[release](t, "testdata/releases/0.1.0.json.gz"))
	mixed := u.exits(0, "resume", u.Work["experiment paused by its budget"], "--budget", "5", "--json").stdout
	mustContain(t, mixed, `"audit_versions"`, `"upgraded"`, "versions 1 and ")
	mustContain(t, mixed, "all that comes from the audit is left out", "turnout rescore ")
	whole := u.exits(0, "resume", u.Work["finished experiment"], "--json").stdout
	mustContain(t, whole, "version 1 of the audit")
	if strings.Contains(whole, `"audit_versions"`) {
		t.Error("an experiment that one audit scored has a caution about two")
	}
}

func TestARunIsAskedForTheSchemasThatItPinned(t *testing.T) {
	t.Parallel()
	u := upgrade(t, loadFixture[release](t, "testdata/releases/0.1.0.json.gz"))
	schemas := func(runs []printedRun) map[string]map[string]bool {
		byStep := map[string]map[string]bool{}
		for _, r := range runs {
			for _, span := range r.Steps {
				if span.Call == nil {
					continue
				}
				if byStep[span.Name] == nil {
					byStep[span.Name] = map[string]bool{}
				}
				byStep[span.Name][string(span.Call.Request.Schema)] = true
			}
		}
		return byStep
	}
	id := u.Work["experiment paused by its budget"]
	u.exits(0, "resume", id, "--budget", "5")
	for step, asked := range schemas(u.runsOf(id)) {
		if len(asked) != 1 {
			t.Errorf("within one experiment, %s was asked for %d schemas", step, len(asked))
		}
	}

	today := u.run(0, "--pipeline", "lean", "--model", openAI, "--text", renter)
	pin := parse[struct{ Pins map[string]run.Pin }](t, u.exits(0, "export", today.ID).stdout).Pins[today.Pin]
	if pin.Schemas["profile"] != string(today.calls()[0].Request.Schema) || pin.Schemas["analysis"] != "" {
		t.Errorf("lean pinned these schemas: %.300v", pin.Schemas)
	}
	if pin.AuditVersion != audit.Version || today.Audit.Version != audit.Version {
		t.Errorf("it pinned audit %d, and was scored by %d", pin.AuditVersion, today.Audit.Version)
	}
}
