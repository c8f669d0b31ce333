package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"turnout/backend/study"
)

const rulesOnly = `name: rules-only
result: heuristic_strategist
steps:
  - agent: persona_profiler
  - agent: heuristic_strategist
`

func (u *user) studyOf(pipelines ...string) study.Overview {
	u.Helper()
	personas := u.file("personas.csv", "text\n\""+nurse+"\"\n\""+saver+"\"\n")
	compared := u.exits(0, append([]string{"compare", "--json", "--personas", personas}, pipelines...)...)
	experiment := parse[struct{ ID string }](u.T, compared.stdout).ID
	return parse[study.Overview](u.T, u.exits(0, "study", "create", "--experiment", experiment, "--json").stdout)
}

func (u *user) serveStudy(id string) client {
	u.Helper()
	return client{T: u.T, origin: strings.TrimSuffix(u.firstLine(u.command("study", "serve", id)), "/")}
}

// takePart answers every page as a Prolific participant, and returns everything that the server sent her.
func (c client) takePart(prolificID string) (sent string) {
	c.Helper()
	var page study.Page
	ask := func(request string, body any) {
		reply := c.send(http.StatusOK, request+"?PROLIFIC_PID="+prolificID, encode(body), "X-Session",
			"a-made-up-secret-of-"+prolificID)
		sent, page = sent+reply, parse[study.Page](c.T, reply)
	}
	ask("GET /session", nil)
	ask("POST /session/consent", map[string]any{"terms": page.Terms})
	for page.Kind != "end" {
		if page.Kind == "waiting" {
			time.Sleep(10 * time.Millisecond)
			ask("GET /session", nil)
			continue
		}
		values := strings.Fields(strings.Repeat("2 ", len(page.Fields)))
		ask("POST /session/answer", map[string]any{"number": page.Number, "values": values})
	}
	return sent
}

func TestTheParticipantsListenerHasNoResearchersRoute(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	s := u.studyOf("sequential", u.file("rules-only.yaml", rulesOnly))
	c := u.serveStudy(s.ID)
	paths := parse[struct{ Paths map[string]map[string]any }](t, u.exits(0, "openapi").stdout).Paths
	if len(paths) < 20 {
		t.Fatalf("the API has %d paths", len(paths))
	}
	paths["/openapi.json"], paths["/lab/leave"] = map[string]any{"get": nil}, map[string]any{"post": nil}
	for path, methods := range paths {
		for method := range methods {
			c.send(http.StatusNotFound,
				strings.ToUpper(method)+" "+regexp.MustCompile(`\{.*?\}`).ReplaceAllString(path, s.ID), "{}")
		}
	}

	sent := c.takePart("5f1a2b3c")
	mustContain(t, sent, "What to do", s.Design.Prolific.Done)
	revealing := regexp.MustCompile(`(?i)sequential|rules-only|builtin|baseline|deviation|audit|` +
		`strategist|optimizer|` + s.Experiment)
	if told := revealing.FindString(sent); told != "" {
		t.Errorf("a participant was sent %q", told)
	}
}

func TestAStudyOfPipelinesThatAgreeSaysSoAndOffersNoChoice(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	s := u.studyOf("sequential", "hierarchical")
	mustContain(t, u.exits(0, "study", "show", s.ID).stdout, "The plans differ for 0 of 2 personas", "rates one plan")
	mustContain(t, u.exits(2, "study", "edit", s.ID, `{"task": "choose"}`).stderr, "no two plans differ")
	mustContain(t, u.exits(2, "study", "edit", s.ID, `{"quotas": 3}`).stderr, "quotas")
	mustContain(t, u.exits(2, "study", "create", "--experiment", "none").stderr, `no experiment "none"`)
	u.exits(0, "study", "edit", s.ID, `{"exclusions": {"median_seconds": 0}}`)
	u.serveStudy(s.ID).takePart("5f1a2b3c")
	mustContain(t, u.exits(0, "study", "show", s.ID).stdout, "nothing is compared")
}

func TestAStudyGoesToAServerAndItsSessionsComeBack(t *testing.T) {
	t.Parallel()
	laptop, server := newUser(t), newUser(t)
	s := laptop.studyOf("sequential", laptop.file("rules-only.yaml", rulesOnly))
	carry := func(from, to *user) string {
		return to.exits(0, "import", to.file("study.json", from.exits(0, "study", "export", s.ID).stdout)).stdout
	}
	mustContain(t, carry(laptop, server), "Added study "+s.ID)
	c := server.serveStudy(s.ID)
	c.takePart("5f1a2b3c")
	c.takePart("6e2b3c4d")
	mustContain(t, carry(server, laptop), "2 new")

	server.exits(0, "study", "withdraw", s.ID, "5f1a2b3c")
	mustContain(t, carry(server, laptop), "1 withdrawn and erased")
	mustContain(t, laptop.exits(0, "study", "list").stdout, "1 of 40 done")
	mustContain(t, laptop.exits(0, "study", "export", s.ID, "--format", "preregistration").stdout,
		"the design was frozen", s.Fingerprint)
	mustContain(t, laptop.exits(0, "study", "edit", s.ID, `{"quota": 60}`).stdout, "changed from 40 to 60")
	mustContain(t, laptop.exits(0, "study", "edit", s.ID, `{"items": 1}`).stderr, "version 2")
}

func TestAStudyOfAnEarlierVersionKeepsItsPagesAndRules(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.useDatabase(loadFixture[fixture](t, "testdata/databases/0.1.0.json.gz").Database)
	id := u.fillIn("STUDY", "")
	shown := func() study.Results {
		return parse[struct{ Results study.Results }](t, u.exits(0, "study", "show", id, "--json").stdout).Results
	}
	before := shown().Progress.Analysed
	sent := u.serveStudy(id).takePart("5f1a2b3c") + u.exits(0, "study", "export", id, "--format", "preregistration").stdout
	if added := regexp.MustCompile(`study takes about|"short"|the reward`).FindString(sent); added != "" {
		t.Errorf("the study gained %q", added)
	}
	if after := shown().Progress.Analysed; after != before+1 {
		t.Errorf("%d were analysed, and now %d are; the study has no rule on speed", before, after)
	}
	other := newUser(t) // an import checks the fingerprint
	other.exits(0, "import", other.file("study.json", u.exits(0, "study", "export", id).stdout))
}
