package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// pages times the app's pages in Chromium. live is the id of the running experiment, if there is one.
func (v *runningServer) pages(when, comparison, live string) {
	if v.err != nil {
		return
	}
	browser := exec.Command("npm", "run", "bench", "--", "scale")
	browser.Dir = "../frontend"
	browser.Env = append(os.Environ(), "BENCH_URL="+v.address.String(),
		"BENCH_COMPARISON="+comparison, "BENCH_LIVE="+live)
	printed, err := browser.CombinedOutput()
	if err != nil {
		v.err = fmt.Errorf("playwright: %w\n%s", err, printed)
	}
	for line := range strings.Lines(string(printed)) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == 3 && cells[0] == "row" {
			v.note("Pages"+when+": "+cells[1], "%s", cells[2])
		}
	}
}
