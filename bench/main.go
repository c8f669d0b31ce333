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
	rounds := flag.Int("rounds", 3, "how often each measure is taken; the median is reported")
	flag.Parse()
	if err := bench(*programs, *rounds); err != nil {
		log.Fatal(err)
	}
}

func bench(programs string, rounds int) error {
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
	return a.comparePeers(programs, rounds)
}
