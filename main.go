// Turnout studies multi-agent pipelines: what skipping an agent saves, and what it costs in quality.
package main

import (
	"os"

	"turnout/app"
)

func main() {
	os.Exit(app.Main())
}
