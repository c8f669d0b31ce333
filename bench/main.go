// Bench counts the tokens of a run and the cost of a comparison, compares the built program with its peers, and times
// it on a large database. `make bench` runs it, and `make bench-cost` runs its first two parts.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	programs := flag.String("programs", "", "the folder with the built turnout, turnout-0.1.0, eino and floor")
	rounds := flag.Int("rounds", 5, "how often each peer is measured; the median is reported")
	stored := flag.Int("stored", 100_000, "the runs in the large database")
	replies := flag.String("replies", "written/replies.jsonl", "the model-written replies that tokens are counted on")
	flag.Parse()
	if err := bench(*programs, *replies, *rounds, *stored); err != nil {
		log.Fatal(err)
	}
}

// personasFile holds the five personas that the written replies are for.
const personasFile = "../../shared/data/model-replies/personas.jsonl"

func bench(programs, replies string, rounds, stored int) error {
	scratch, err := os.MkdirTemp("", "turnout-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	turnout := filepath.Join(programs, "turnout")
	if err := countTokens(turnout, scratch, personasFile, replies); err != nil {
		return err
	}
	if err := compareCosts(programs, scratch, replies); err != nil {
		return err
	}
	a, closeArena, err := newTestbed(scratch, turnout)
	if err != nil {
		return err
	}
	defer closeArena()
	if rounds > 0 {
		err = a.comparePeers(programs, rounds)
	}
	if err == nil && stored > 0 {
		err = a.compareSizes(100, stored)
	}
	return err
}
