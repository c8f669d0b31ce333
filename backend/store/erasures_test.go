package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"turnout/backend/finance/domain"
	"turnout/backend/study"
)

// Growing and deleting many rows makes SQLite move other rows between pages.
func TestErasureAlsoClearsTheCopiesOfRowsThatMoved(t *testing.T) {
	home, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	s, err := Open(t.Context(), home, domain.Finance{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	into := &study.Study{ID: "study"}
	if err := s.AddStudy(t.Context(), into, &study.Content{}); err != nil {
		t.Fatal(err)
	}
	people, erased := make([]study.Participant, 1000), map[string]bool{}
	for round := range 5 {
		for i := range people {
			p := &people[i]
			p.ID, p.Status = fmt.Sprint("p", i), study.Active
			words := fmt.Sprintf("<wombat %d>", i)
			if round > 1 && random.IntN(3) == 0 || erased[words] {
				p.Status, erased[words] = study.Withdrawn, true
			} else if round > 0 {
				p.Situation = strings.Repeat(words, 1+random.IntN(40))
				p.Answers = append(p.Answers, study.PageAnswer{Page: len(p.Answers)})
			}
		}
		if _, err := s.MergeParticipants(t.Context(), into, people); err != nil {
			t.Fatal(err)
		}
	}
	kept := map[string]bool{}
	for _, name := range []string{"turnout.db", "turnout.db-wal"} {
		file, err := os.ReadFile(filepath.Join(home, name))
		if err != nil {
			t.Fatal(err)
		}
		for _, words := range regexp.MustCompile(`<wombat \d+>`).FindAllString(string(file), -1) {
			if erased[words] && !kept[words] {
				t.Errorf("%s remains in %s", words, name)
			}
			kept[words] = true
		}
	}
	if len(kept) < len(people)-len(erased) {
		t.Errorf("the search found only %d of those who stayed", len(kept))
	}
}
