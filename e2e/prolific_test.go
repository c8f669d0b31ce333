package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"turnout/backend/study"
)

// launch is what `study check --json` prints.
type launch struct {
	Checklist []study.ChecklistPoint
	Form      []study.FormField
}

func (l launch) field(name string) string {
	for _, field := range l.Form {
		if field.Name == name {
			return field.Value
		}
	}
	return ""
}

// behindCaddy puts Caddy in front of a server, under the path /study, with HTTPS on loopback. The user's later commands
// trust its certificate, and so does the client that is returned.
func (u *user) behindCaddy(origin string) (address string, browser *http.Client) {
	u.Helper()
	if _, err := exec.LookPath("caddy"); err != nil {
		u.Skip("this test needs Caddy, which build/test-tools.sh installs")
	}
	donor := httptest.NewUnstartedServer(nil) // gives a certificate for 127.0.0.1, and a free port
	donor.EnableHTTP2 = true                  // for its client, since browsers speak that to Caddy
	donor.StartTLS()
	browser, host := donor.Client(), donor.Listener.Addr().String()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		u.Fatal(err)
	}
	certificate := u.file("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
	u.file("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	donor.Close()

	caddy := exec.Command("caddy", "run", "--adapter", "caddyfile", "--config", u.file("Caddyfile", fmt.Sprintf(`{
	admin off
	auto_https off
	ocsp_stapling off
}
https://%s {
	bind 127.0.0.1
	tls cert.pem key.pem
	handle_path /study/* {
		reverse_proxy %s
	}
}`, host, origin)))
	caddy.Dir, caddy.Env = u.home, []string{"HOME=" + u.home, "PATH=" + os.Getenv("PATH")}
	u.start(caddy)
	eventually(u.T, "Caddy listens", func() bool {
		connection, err := net.Dial("tcp", host)
		return err == nil && connection.Close() == nil
	})
	u.env = append(u.env, "SSL_CERT_FILE="+certificate)
	return "https://" + host + "/study", browser
}

// recruit is someone whom Prolific has sent. Her ids have Prolific's form, of 24 hexadecimal digits.
type recruit struct {
	*testing.T
	browser        *http.Client
	address, query string
	id, submission string
	page           study.Page
}

// follow fills in a study's link as Prolific does, and opens it.
func follow(t *testing.T, browser *http.Client, link string, number int) *recruit {
	r := &recruit{T: t, browser: browser, id: fmt.Sprintf("5f%022x", number), submission: fmt.Sprintf("6a%022x", number)}
	r.address, r.query, _ = strings.Cut(strings.NewReplacer(
		"{{%PROLIFIC_PID%}}", r.id, "{{%STUDY_ID%}}", fmt.Sprintf("60%022x", 1), "{{%SESSION_ID%}}", r.submission,
	).Replace(link), "?")
	return r.do(http.MethodGet, "session", nil)
}

func (r *recruit) do(method, path string, body any) *recruit {
	r.Helper()
	r.page = parse[study.Page](r.T, r.fetch(method, path, body))
	return r
}

func (r *recruit) fetch(method, path string, body any) string {
	r.Helper()
	request, err := http.NewRequestWithContext(r.Context(), method, r.address+path+"?"+r.query, strings.NewReader(encode(body)))
	if err != nil {
		r.Fatal(err)
	}
	request.Header.Set("X-Session", "the-secret-of-"+r.id)
	response, err := r.browser.Do(request)
	if err != nil {
		r.Fatal(err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		r.Fatalf("%s: %d %s %v", path, response.StatusCode, reply, err)
	}
	return string(reply)
}

func (r *recruit) consent() *recruit {
	return r.do(http.MethodPost, "session/consent", map[string]any{"terms": r.page.Terms})
}

// finish answers every page, and fails the given number of attention checks, which have four options.
func (r *recruit) finish(failures int) *recruit {
	for r.consent(); r.page.Kind != "end"; {
		values := []string{}
		for _, field := range r.page.Fields {
			value := "2"
			if len(field.Options) == 4 && failures > 0 {
				value, failures = "4", failures-1
			}
			values = append(values, value)
		}
		r.do(http.MethodPost, "session/answer", map[string]any{"number": r.page.Number, "values": values})
	}
	return r
}

func TestAStudyGoesFromProlificsFormToItsPaymentsBehindAnHTTPSProxy(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	s := u.studyOf("sequential", u.file("rules-only.yaml", rulesOnly))
	u.exits(0, "study", "edit", s.ID, `{"exclusions": {"median_seconds": 0}, "prolific": {"required": true}}`)
	address, browser := u.behindCaddy(u.serveStudy(s.ID).origin)
	ready := parse[launch](t, u.exits(0, "study", "check", s.ID, "--url", address, "--json").stdout)
	mustContain(t, ready.Checklist[0].Text, "reaches this study over HTTPS")
	other := parse[study.Study](t, u.exits(0, "study", "create", "--experiment", s.Experiment, "--json").stdout)
	mustContain(t, u.exits(1, "study", "check", other.ID, "--url", address).stdout, "another study")

	link := ready.field("external_study_url")
	if link != address+"/?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}" {
		t.Fatal(link)
	}
	careful, slipped := follow(t, browser, link, 1).finish(0), follow(t, browser, link, 2).finish(1)
	inattentive, slow := follow(t, browser, link, 3).finish(2), follow(t, browser, link, 4).consent()
	refusing := follow(t, browser, link, 5).do(http.MethodPost, "session/refuse", nil)
	for who, code := range map[*recruit]string{
		careful: "COMPLETED", slipped: "COMPLETED", inattentive: "FAILED_ATTENTION_CHECK", refusing: "NO_CONSENT",
	} {
		if who.page.Code == "" || who.page.Code != ready.field(code) {
			t.Errorf("%s got the code %q, and not that of %s", who.id, who.page.Code, code)
		}
	}
	t.Run("the page's files load under the proxy's path", func(t *testing.T) {
		if _, err := os.Stat("../frontend/dist/participant/index.html"); err != nil {
			t.Skip("the pages are not built; `make test` builds them")
		}
		visitor := follow(t, browser, link, 6)
		page := visitor.fetch(http.MethodGet, "", nil)
		for _, kind := range []string{"js", "css"} {
			file := regexp.MustCompile(`"\./([^"]+\.` + kind + `)"`).FindStringSubmatch(page)
			if file == nil || visitor.fetch(http.MethodGet, file[1], nil) == "" {
				t.Errorf("the page has no %s file at a relative address: %s", kind, page)
			}
		}
	})

	for list, want := range map[string]string{
		"participants": careful.id + "\n" + slipped.id + "\n", "submissions": careful.submission + "\n" + slipped.submission + "\n",
	} {
		if got := u.exits(0, "study", "payments", s.ID, "--approve", list).stdout; got != want {
			t.Errorf("the %s to approve are %q", list, got)
		}
	}
	mustContain(t, u.exits(0, "study", "payments", s.ID).stdout,
		"Approve 2 participants, and look at 2.\n", inattentive.id, "failed 2 of 2", slow.id, "under way")
	mustContain(t, strings.Join(strings.Fields(u.exits(0, "study", "show", s.ID).stdout), " "),
		"Done: 2 of 40", "not counted as done: 1", "Analysed: 1", "Excluded (failed attention checks): 2")
}

func TestTheFormHasWhatProlificRequiresWithinItsRules(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	s := u.studyOf("sequential", u.file("rules-only.yaml", rulesOnly))
	ready := parse[launch](t, u.exits(0, "study", "check", s.ID, "--json").stdout)
	for _, name := range []string{"name", "description", "prolific_id_option", "total_available_places"} {
		if ready.field(name) == "" {
			t.Errorf("%s is empty", name)
		}
	}
	figure := func(name string) float64 {
		value, err := strconv.ParseFloat(ready.field(name), 64)
		if err != nil {
			t.Fatal(name, err)
		}
		return value
	}
	minutes := figure("estimated_completion_time")
	if figure("maximum_allowed_time") < 2+2*minutes+2*math.Sqrt(minutes) || math.Abs(figure("reward")*60/minutes-12) > 0.01 {
		t.Errorf("%+v", ready.Form)
	}
	mustContain(t, u.exits(2, "study", "check", s.ID, "--url", "study.example.org").stderr, "not a public address")
}

func TestAStudyWithAPipelineThatNeverDiffersOpensOnlyWhenSheSaysSo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	s := u.studyOf("sequential", "hierarchical", u.file("rules-only.yaml", rulesOnly))
	const flaw = "The plans of hierarchical never differ"
	mustContain(t, u.exits(1, "study", "check", s.ID).stdout, flaw)
	mustContain(t, u.exits(2, "study", "serve", s.ID).stderr, flaw, "--anyway")
	mustContain(t, u.exits(0, "study", "export", s.ID, "--format", "preregistration").stdout,
		"judge the plans of rules-only differently", flaw)
	power := func(id string) string {
		return encode(parse[struct{ Power study.Power }](t, u.exits(0, "study", "show", id, "--json").stdout).Power)
	}
	if three, two := power(s.ID), power(u.studyOf("sequential", "rules-only.yaml").ID); three != two {
		t.Errorf("the pipeline that is never shown changes the power from %s to %s", two, three)
	}
	c := u.serve()
	mustContain(t, c.send(http.StatusConflict, "PUT /api/studies/"+s.ID+"/listener", `{}`), flaw)
	mustContain(t, c.send(http.StatusConflict, "POST /api/studies/"+s.ID+"/lab", `{"pin": "2468"}`), flaw)
	mustContain(t, u.firstLine(u.command("study", "serve", s.ID, "--anyway")), "http://127.0.0.1:")
}
