// Bench times Turnout's built binary beside its peers, and with a large database. `make bench` runs it.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	programs := flag.String("programs", "", "the folder with the built turnout, eino and floor")
	rounds := flag.Int("rounds", 5, "how often each peer is measured; the median is reported")
	stored := flag.Int("stored", 100_000, "the runs in the large database")
	flag.Parse()
	if err := bench(*programs, *rounds, *stored); err != nil {
		log.Fatal(err)
	}
}

func bench(programs string, rounds, stored int) error {
	scratch, err := os.MkdirTemp("", "turnout-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	a, closeArena, err := newArena(scratch, filepath.Join(programs, "turnout"))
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
