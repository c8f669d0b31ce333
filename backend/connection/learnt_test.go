package connection_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"turnout/backend/connection"
	"turnout/backend/model"
	"turnout/backend/model/modeltest"
	"turnout/backend/store"
)

// smallServer refuses a cap above 4,096.
func smallServer(t *testing.T) *modeltest.Server {
	return modeltest.New(t, func(r modeltest.Request) modeltest.Response {
		if r.MaxTokens > 4096 {
			return modeltest.Response{Status: 400, Text: "max_tokens is too large"}
		}
		return modeltest.Response{}
	})
}

// attempts makes a call on the connection lab, as a new job would, and returns how many requests that took.
func attempts(t *testing.T, registry *connection.Registry, server *modeltest.Server) int {
	t.Helper()
	before := len(server.Requests())
	registry.Refresh(t.Context())
	if _, err := call(t, registry, "lab"); err != nil {
		t.Fatal(err)
	}
	return len(server.Requests()) - before
}

func TestAFormIsRememberedAtItsAddressUntilItIsForgotten(t *testing.T) {
	registry, stored := fresh(t)
	server, other := smallServer(t), smallServer(t)
	save(t, registry, lab(server), "")
	search := attempts(t, registry, server)
	later := connection.NewRegistry(stored)
	if search == 1 || attempts(t, later, server) != 1 || len(listed(t, later, "lab").Learnt["m"].Caps) != 1 {
		t.Errorf("after %d attempts, the settings hold %v", search, stored)
	}
	if err := registry.ForgetLearnt(t.Context(), "lab", "m"); err != nil || attempts(t, later, server) != search {
		t.Errorf("another process kept a forgotten form (%v)", err)
	}
	if c := save(t, registry, lab(other), ""); len(c.Learnt) > 0 || attempts(t, registry, other) != search {
		t.Errorf("the form followed a change of address: %+v", c)
	}
}

func TestAFormIsDroppedAfterAWeek(t *testing.T) {
	for days, kept := range map[int]bool{6: true, 8: false} {
		registry, _ := fresh(t)
		server := smallServer(t)
		save(t, registry, lab(server), "")
		endpoint, err := registry.Endpoint(t.Context(), "lab")
		if err != nil {
			t.Fatal(err)
		}
		endpoint.SaveLearnt(t.Context(), "m", model.Learnt{Caps: map[int]int{4096: 0}, At: time.Now().AddDate(0, 0, -days)})
		registry.Refresh(t.Context())
		if now, _ := registry.Endpoint(t.Context(), "lab"); (now == endpoint) != kept ||
			(len(listed(t, registry, "lab").Learnt) == 1) != kept {
			t.Errorf("after %d days, kept is not %t", days, kept)
		}
	}
}

func TestProcessesThatSaveAtOnceLoseNothingOfEachOthers(t *testing.T) {
	fresh(t)
	const processes, each = 2, 15
	home, server := t.TempDir(), modeltest.New(t, nil)
	var registry *connection.Registry
	var saving sync.WaitGroup
	for process := range processes {
		database, err := store.Open(t.Context(), home, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer database.Close()
		own := connection.NewRegistry(database)
		save(t, own, lab(server), "")
		endpoint, _ := own.Endpoint(t.Context(), "lab")
		registry = own
		saving.Go(func() {
			for i := range each {
				name := fmt.Sprintf("n%d-%d", process, i)
				endpoint.SaveLearnt(t.Context(), name, model.Learnt{At: time.Now()})
				c := connection.Connection{Name: name, Kind: "openai", BaseURL: server.URL}
				if _, err := own.Save(t.Context(), c, ""); err != nil {
					t.Error(err)
				}
			}
		})
	}
	saving.Wait()
	learnt := listed(t, registry, "lab").Learnt
	for name := range learnt {
		listed(t, registry, name)
	}
	if len(learnt) != processes*each {
		t.Errorf("%d models are left", len(learnt))
	}
}

func TestRefreshingFollowsAnotherProcessesKeyAndAddress(t *testing.T) {
	registry, stored := fresh(t)
	other := connection.NewRegistry(stored)
	first, second := modeltest.New(t, nil), modeltest.New(t, nil)
	for _, c := range []struct {
		server        *modeltest.Server
		entered, sent string
	}{{first, savedKey, savedKey}, {first, "a-newer-key", "a-newer-key"}, {second, "", ""}} {
		save(t, other, lab(c.server), c.entered)
		registry.Refresh(t.Context())
		if got := keySent(t, registry, "lab", c.server); got != c.sent {
			t.Errorf("got the key %q, want %q", got, c.sent)
		}
	}
	if err := other.Delete(t.Context(), "lab"); err != nil || registry.Check(t.Context(), "lab/m") == nil {
		t.Errorf("a deleted connection is still there (%v)", err)
	}
}
