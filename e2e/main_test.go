// Package e2e tests the built program, as its users run it.
package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "turnout/app" // makes `go test` drop its cached results when the program changes
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/orchestrator"
	"turnout/backend/run"
)

// binary is the program as it is released. checkedBinary is the one that most tests run: under `go test -race` it is
// built with the race detector, and otherwise it is the same file.
var binary, checkedBinary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "turnout-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary = filepath.Join(folder, "turnout")
	if err := build(binary, "CGO_ENABLED=0"); err != nil {
		panic(err)
	}
	checkedBinary = binary
	if raceEnabled {
		checkedBinary = filepath.Join(folder, "turnout-race")
		if err := build(checkedBinary, "CGO_ENABLED=1", "-race"); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func build(path, cgo string, flags ...string) error {
	command := exec.Command("go", append(append([]string{"build", "-o", path}, flags...), "..")...)
	command.Env = append(os.Environ(), cgo)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// user runs the program with a data folder of her own, and with no API keys but those that the test gives her.
type user struct {
	*testing.T
	program string
	home    string
	env     []string
	stdin   string
	gorace  string // the race detector's settings, as an environment variable
}

func newUser(t *testing.T, env ...string) *user {
	t.Helper()
	return &user{T: t, program: checkedBinary, home: t.TempDir(), env: env, gorace: watchForRaces(t)}
}

// withModel returns a user whose connections all lead to a fake server.
func withModel(t *testing.T, hook modeltest.Hook) (*user, *modeltest.Server) {
	t.Helper()
	server := modeltest.New(t, hook)
	return newUser(t, server.Env()...), server
}

func (u *user) command(args ...string) *exec.Cmd {
	command := exec.Command(u.program, args...)
	command.Dir, command.Stdin = u.home, strings.NewReader(u.stdin)
	command.Env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + u.home, "TURNOUT_HOME=" + filepath.Join(u.home, "data"), u.gorace,
	}, u.env...)
	return command
}

type output struct{ stdout, stderr string }

// exits runs a command, and fails the test unless it ends with the given code.
func (u *user) exits(code int, args ...string) output {
	u.Helper()
	out, actual := u.try(args...)
	if actual != code {
		u.Fatalf("turnout %q exited with %d, not %d\n%s\n%.2000s", args, actual, code, out.stderr, out.stdout)
	}
	return out
}

// try runs a command, and returns its output and its exit code.
func (u *user) try(args ...string) (output, int) {
	u.Helper()
	var stdout, stderr bytes.Buffer
	command := u.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		u.Fatal(err)
	}
	return output{stdout.String(), stderr.String()}, command.ProcessState.ExitCode()
}

// start leaves a command running until the test ends.
func (u *user) start(command *exec.Cmd) *exec.Cmd {
	u.Helper()
	if err := command.Start(); err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { kill(command) })
	return command
}

// firstLine starts a server, and returns the address that it prints.
func (u *user) firstLine(command *exec.Cmd) string {
	u.Helper()
	stdout, err := command.StdoutPipe()
	if err != nil {
		u.Fatal(err)
	}
	u.start(command)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	return strings.TrimSpace(line)
}

func kill(command *exec.Cmd) {
	_ = command.Process.Kill() // it may have ended
	_ = command.Wait()
}

func (u *user) file(name, text string) string {
	u.Helper()
	path := filepath.Join(u.home, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		u.Fatal(err)
	}
	return path
}

// printedRun is a run as the program prints it in JSON.
type printedRun struct {
	run.Run
	RoutingDecisions map[string]orchestrator.Decision `json:"routing_decisions"`
	Outputs          map[string]json.RawMessage       `json:"outputs"`
}

func (r printedRun) calls() (calls []*model.Call) {
	for _, span := range r.Steps {
		if span.Call != nil {
			calls = append(calls, span.Call)
		}
	}
	return calls
}

func (u *user) run(code int, args ...string) printedRun {
	u.Helper()
	return parse[printedRun](u.T, u.exits(code, append([]string{"run", "--json"}, args...)...).stdout)
}

// stored returns all the runs in the user's data folder.
func (u *user) stored() []printedRun {
	u.Helper()
	return parseLines[printedRun](u.T, u.exits(0, "export", "--format", "jsonl").stdout)
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.500s", err, text)
	}
	return value
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

func parseLines[T any](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		values = append(values, parse[T](t, line))
	}
	return values
}

func mustContain(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

// eventually waits until a condition holds. The condition must only look, and never repeat an action.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// asks reports whether a request is for the agent with this role.
func asks(request modeltest.Request, role string) bool {
	return strings.Contains(request.System, "# Your role: "+role)
}

// replyWith answers with a valid output that has the given fields.
func replyWith(request modeltest.Request, fields map[string]any) modeltest.Response {
	var reply map[string]any
	if err := json.Unmarshal([]byte(modeltest.Instance(request.Schema)), &reply); err != nil {
		panic(err)
	}
	maps.Copy(reply, fields)
	return modeltest.Response{Text: encode(reply)}
}

// profiling answers validly, with the profile of an employee who has a FIRE goal if her text says "FIRE".
func profiling(request modeltest.Request) modeltest.Response {
	if !asks(request, "persona profiler") {
		return modeltest.Response{}
	}
	_, text, _ := strings.Cut(request.User, "## persona\n```\n")
	firstWord, _, _ := strings.Cut(text, " ")
	facts := []fact{{Quote: firstWord, Kind: "wages"}}
	if strings.Contains(text, "$40 an hour") {
		facts = []fact{
			{"31 year old", "age", 31, nil}, {"$40 an hour", "wages", 40, "hour"},
			{"40 hours a week", "hours_per_week", 40, nil},
		}
	}
	if strings.Contains(text, "FIRE") {
		facts = append(facts, fact{Quote: "FIRE", Kind: "goal_fire"})
	}
	return listing(facts...)
}

// fact is one item of a profiler's reply.
type fact struct {
	Quote  string `json:"quote"`
	Kind   string `json:"kind"`
	Amount any    `json:"amount"`
	Per    any    `json:"per"`
}

// listing returns a profiler's reply with these facts.
func listing(facts ...fact) modeltest.Response {
	return modeltest.Response{Text: encode(map[string]any{"facts": facts, "place": nil})}
}

const (
	nurse = "I'm a 31 year old nurse and make $40 an hour, 40 hours a week. Rent is $1,600. " +
		"I owe $4,200 on a credit card at 22%."
	saver  = "I'm 27, an engineer on a 96k salary with 15k in savings and no debt. My goal is FIRE at 42."
	paid   = "gemini/gemini-3.5-flash-lite"
	openAI = "openai/gpt-6-luna"
)
