// Package workload describes the job that every contestant does: the same four
// agents, with the prompts and schemas that Turnout sends.
package workload

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Model is the name that every contestant asks for.
const Model = "bench"

// Persona is the name under which an agent reads the run's text.
const Persona = "persona"

// Agent is one call of the pipeline.
type Agent struct {
	Name   string          `json:"name"`
	System string          `json:"system"`
	Schema json.RawMessage `json:"schema"`
	Parts  []Part          `json:"parts"`
}

// Part is a piece of the user's message. It is either a fixed text, or the name of a value that the agent reads.
type Part struct {
	Text  string `json:"text,omitempty"`
	Reads string `json:"reads,omitempty"`
}

// Message joins the parts, given the persona and the earlier outputs by name.
func (a Agent) Message(state map[string]string) string {
	var message strings.Builder
	for _, part := range a.Parts {
		message.WriteString(part.Text)
		message.WriteString(state[part.Reads])
	}
	return message.String()
}

// Main is the main function of a contestant in Go. The program's arguments are the agents' file, the personas' file
// and the concurrency. prepare returns the function that makes one run.
func Main(prepare func([]Agent) (func(persona string) error, error)) {
	if err := work(prepare, os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func work(prepare func([]Agent) (func(string) error, error), agentsFile, personasFile, atOnce string) error {
	text, err := os.ReadFile(agentsFile)
	if err != nil {
		return err
	}
	var agents []Agent
	if err := json.Unmarshal(text, &agents); err != nil {
		return err
	}
	run, err := prepare(agents)
	if err != nil {
		return err
	}
	concurrency, err := strconv.Atoi(atOnce)
	if err != nil {
		return err
	}
	personas, err := os.Open(personasFile)
	if err != nil {
		return err
	}
	defer personas.Close()
	var runs errgroup.Group
	runs.SetLimit(concurrency)
	for lines := bufio.NewScanner(personas); lines.Scan(); {
		var persona struct{ Text string }
		if err := json.Unmarshal(lines.Bytes(), &persona); err != nil {
			return err
		}
		runs.Go(func() error { return run(persona.Text) })
	}
	return runs.Wait()
}
