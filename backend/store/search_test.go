package store

import (
	"slices"
	"strings"
	"testing"
	"time"

	"turnout/backend/persona"
	"turnout/backend/run"
)

func addSummary(t *testing.T, s *Store, summary run.Summary) {
	t.Helper()
	r := &run.Run{Summary: summary, Pin: "pin", Thread: summary.ID}
	r.Derive()
	if err := s.AddRun(t.Context(), r, &run.Pin{ID: "pin"}, nil); err != nil {
		t.Fatal(err)
	}
}

func listed(t *testing.T, s *Store, filter run.Filter) (ids []string) {
	t.Helper()
	runs, err := s.Runs(t.Context(), filter)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range runs {
		ids = append(ids, r.ID)
	}
	return ids
}

func TestSearchFindsAnIdInAnyCaseAndANumberWithOrWithoutCommas(t *testing.T) {
	s, add := newLibrary(t)
	for id, text := range map[string]string{
		"P01": "A nurse on $140,000.", "P02": "140000 a year, as a pilot.", "P03": "I pay $140 a month, and have $5,000.",
		"P04": "I have $1,140,000, and children born in 2015,2019.", "P05": "I earn 1,40,000 rupees.",
	} {
		if _, err := add("set", persona.Draft{ID: id, Text: text}); err != nil {
			t.Fatal(err)
		}
		addSummary(t, s, run.Summary{ID: id, Persona: persona.Persona{ID: id, Text: text}, Status: run.Succeeded})
	}
	for typed, want := range map[string]string{
		"p02": "P02", " P02 ": "P02", "p0": "", "140000": "P01 P02", "$140,000": "P01 P02", "1400": "P01 P02",
		"140000 nurse": "P01", "1140000": "P04", "5000 140": "P03", "2019": "P04", "1,40,000": "P05", "140001": "",
		"140000 5000": "",
	} {
		page, err := s.Personas(t.Context(), persona.Selection{Set: "set", Search: typed}, 0, 10)
		if err != nil {
			t.Fatal(err)
		}
		var personas []string
		for _, member := range page.Personas {
			personas = append(personas, member.ID)
		}
		for _, found := range [][]string{personas, listed(t, s, run.Filter{Search: typed, Limit: 10})} {
			if slices.Sort(found); strings.Join(found, " ") != want {
				t.Errorf("%q finds %v, not %q", typed, found, want)
			}
		}
	}
}

func TestRunsAreListedByDateWhateverTheOrderInWhichTheyCame(t *testing.T) {
	s, _ := newLibrary(t)
	for _, id := range []string{"3a", "1a", "5a", "3b", "2a", "3c"} {
		addSummary(t, s, run.Summary{ID: id, Status: run.Succeeded, CreatedAt: time.UnixMilli(int64(id[0]))})
	}
	var pages []string
	for page := listed(t, s, run.Filter{Limit: 2}); len(page) > 0; {
		pages = append(pages, strings.Join(page, " "))
		page = listed(t, s, run.Filter{Limit: 2, Before: page[len(page)-1]})
	}
	if got := strings.Join(pages, ", "); got != "5a 3c, 3b 3a, 2a 1a" {
		t.Error(got)
	}
}

func TestOnlyARunThatReachedItsEndTookTheFullRoute(t *testing.T) {
	s, _ := newLibrary(t)
	for _, status := range []run.Status{run.Succeeded, run.Paused, run.Failed} {
		addSummary(t, s, run.Summary{ID: string(status), Status: status})
	}
	for route, want := range map[string]string{"full": "succeeded", "unfinished": "failed paused", "skipped": ""} {
		if got := strings.Join(listed(t, s, run.Filter{Route: route, Limit: 10}), " "); got != want {
			t.Errorf("the route %s lists %q", route, got)
		}
	}
}
