package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"turnout/backend/model/modeltest"
	"turnout/backend/run"
)

func (d desktop) hasRuns() bool { return len(d.stored()) > 0 }

func TestWindowCompletesARunAndPrintsIt(t *testing.T) {
	t.Parallel()
	d := newDesktop(newUser(t))
	d.launch()
	d.typeAndRun(saver, d.hasRuns)
	eventually(t, "the run ends", func() bool { return d.stored()[0].Status != run.Running })
	if r := d.stored()[0]; r.Status != run.Succeeded || r.Persona.Text != saver {
		t.Errorf("%+v", r.Summary)
	}
	d.await("Run · Turnout")
	d.xdotool("key", "ctrl+p")
	d.await("Print")
}

func TestWindowOpensOnceForAFolderAndKeepsItsSize(t *testing.T) {
	t.Parallel()
	d := newDesktop(newUser(t))
	first := d.launch()
	window := d.await(planScreen)
	d.xdotool("windowsize", "--sync", window, "1000", "700")
	d.xdotool("windowminimize", "--sync", window)
	d.mustEnd(d.launch(), 0)
	if d.await(planScreen) != window || len(d.windows()) != 1 {
		t.Error("the second launch did not bring back the first window")
	}

	other := desktop{newUser(t), d.session}.launch()
	eventually(t, "another folder gets its own window", func() bool { return len(d.windows()) == 2 })
	_ = other.Process.Signal(syscall.SIGTERM)
	d.mustEnd(other, 0)

	d.await(planScreen)
	d.xdotool("key", "ctrl+q")
	d.mustEnd(first, 0)
	d.launch()
	mustContain(t, d.xdotool("getwindowgeometry", d.await(planScreen)), "1000x700")
}

func TestWindowAsksBeforeItStopsWork(t *testing.T) {
	t.Parallel()
	u, server := withModel(t, func(modeltest.Request) modeltest.Response { return modeltest.Response{Delay: time.Hour} })
	u.serve().send(204, "PUT /api/default-model", `{"model":"`+paid+`"}`)
	d := newDesktop(u)
	app := d.launch()
	d.typeAndRun(saver, d.hasRuns)
	eventually(t, "a call is in flight", func() bool { return len(server.Requests()) > 0 })

	d.await("Run · Turnout")
	d.xdotool("key", "alt+F4")
	d.await("Quit Turnout?")
	d.xdotool("key", "alt+n")
	d.await("Run · Turnout")
	if app.endsWithin(time.Second) || d.stored()[0].Status != run.Running {
		t.Fatal("No stopped the work")
	}
	d.xdotool("key", "ctrl+q")
	d.await("Quit Turnout?")
	d.xdotool("key", "alt+y")
	d.await("Run · Turnout")
	d.xdotool("key", "ctrl+q")
	d.await("Quit without waiting?")
	d.xdotool("key", "alt+y")
	d.mustEnd(app, 0)
	mustContain(t, u.serve().send(200, "GET /api/interrupted", ""), d.stored()[0].ID)
}

func TestWindowClosesOnceItsCallsInFlightAreStored(t *testing.T) {
	t.Parallel()
	u, server, calls := withHeldModel(t, 0)
	u.serve().send(204, "PUT /api/default-model", `{"model":"`+paid+`"}`)
	d := newDesktop(u)
	app := d.launch()
	d.typeAndRun(nurse, d.hasRuns)
	calls.await(t, 1)

	d.await("Run · Turnout")
	d.xdotool("key", "ctrl+q")
	d.await("Quit Turnout?")
	d.xdotool("key", "alt+y")
	d.await("Run · Turnout")
	d.xdotool("key", "ctrl+q")
	d.await("Quit without waiting?")
	d.xdotool("key", "alt+n")
	calls.release()
	d.mustEnd(app, 0)
	if r := d.stored()[0]; r.Status != run.Interrupted || r.Usage.Calls != 1 || len(server.Requests()) != 1 {
		t.Errorf("%d requests for %+v", len(server.Requests()), r.Summary)
	}
}

func TestWindowLetsNoParticipantOutOfALabSession(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.serve().send(204, "POST /api/studies/"+u.newStudy()+"/lab", `{"pin":"2468"}`)
	d := newDesktop(u)
	app := d.launch()
	window := d.await("Turnout")
	fillsScreen := func() bool { return strings.Contains(d.xdotool("getwindowgeometry", window), "1440x1000") }
	eventually(t, "the window fills the screen", fillsScreen)
	d.mustEnd(d.launch(), 0)
	d.xdotool("key", "--delay", "300", "ctrl+p", "F10", "Escape", "ctrl+q", "alt+F4")
	if app.endsWithin(2*time.Second) || d.xdotool("getactivewindow") != window || !fillsScreen() {
		t.Fatal("a key left the session")
	}

	u.exits(0, "study", "unlock")
	eventually(t, "the window is the researcher's again", func() bool { return !fillsScreen() })
	d.xdotool("key", "ctrl+q")
	d.mustEnd(app, 0)
}

func TestWindowSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	d := newDesktop(newUser(t))
	if err := os.Mkdir(d.dataFolder(), 0o700); err != nil {
		t.Fatal(err)
	}
	d.file("data/turnout.db", strings.Repeat("not a database ", 99))
	app := d.launch()
	d.await("Turnout cannot start")
	d.xdotool("key", "alt+n")
	d.mustEnd(app, 1)

	screenless := desktop{d.user, nil}.launch()
	d.mustEnd(screenless, 2)
	mustContain(t, screenless.Stderr.(*strings.Builder).String(), "no screen", "turnout serve")
}
