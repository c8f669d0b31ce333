package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/tiktoken-go/tokenizer"
)

// releasedReplies are the replies that were written for 0.1.0's requests.
const releasedReplies = "../../shared/data/model-replies/replies.jsonl"

// costTarget is the most that a comparison under flex may cost, as a share of 0.1.0's.
const costTarget = 0.4

// way is one way to compare the two pipelines.
type way struct {
	name, program, replies string
	flags                  []string
}

// compareCosts prints what comparing sequential with hierarchical costs in 0.1.0 and today, with and without flex.
func compareCosts(programs, scratch, replies string) error {
	personas, err := readLines[writtenPersona](personasFile)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Printf("Costs are not compared, since there is no %s.\n\n", personasFile)
		return nil
	}
	if err != nil {
		return err
	}
	today, released := filepath.Join(programs, "turnout"), filepath.Join(programs, "turnout-0.1.0")
	ways := []way{
		{"0.1.0, both pipelines apart", released, releasedReplies, []string{"--independent"}},
		{"0.1.0", released, releasedReplies, nil},
		{"Today, both pipelines apart", today, replies, []string{"--independent"}},
		{"Today", today, replies, nil},
		{"Today, `--tier flex`", today, replies, []string{"--tier", "flex"}},
	}
	bills := make([]bill, len(ways))
	for i, w := range ways {
		bills[i], err = w.billFor(personas, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}

	then, flex := bills[1], bills[len(bills)-1]
	fmt.Println("| Comparison | Calls | In | Of them cached | Out | For 1,000 personas | Of 0.1.0's | With no cache |")
	fmt.Println("|---|---|---|---|---|---|---|---|")
	for i, b := range bills {
		fmt.Printf("| %s | %d | %d | %d | %d | $%.2f | %.1f%% | %.1f%% |\n", ways[i].name, b.calls, b.input, b.cached, b.output,
			1000*b.usd/float64(len(personas)), 100*b.usd/then.usd, 100*b.uncachedUSD/then.uncachedUSD)
	}
	fmt.Printf("\nUnder flex it costs %.1f%% of 0.1.0's (target %.0f%%).\n\n", 100*flex.usd/then.usd, 100*costTarget)
	return nil
}

// billFor runs one comparison against a server with an empty cache. It fails if the program's bill is not the server's.
func (w way) billFor(personas []writtenPersona, scratch string) (bill, error) {
	replies, repliesErr := readLines[writtenReply](w.replies)
	codec, codecErr := tokenizer.Get(tokenizer.O200kBase)
	folder, folderErr := os.MkdirTemp(scratch, "cost")
	file, fileErr := filepath.Abs(personasFile)
	if err := errors.Join(repliesErr, codecErr, folderErr, fileErr); err != nil {
		return bill{}, err
	}
	b := &biller{codec: codec, personas: personas, replies: replies, cache: map[string]bool{}}
	server := httptest.NewServer(b)
	defer server.Close()

	arguments := append([]string{
		w.program, "compare", "sequential", "hierarchical", "--personas", file, "--model", "openai/" + billedModel,
		"--concurrency", "1", "--json",
	}, w.flags...)
	command := (&testbed{url: server.URL + "/v1"}).command(folder, arguments...)
	var printed, said bytes.Buffer
	command.Stdout, command.Stderr = &printed, &said
	if err := command.Run(); err != nil {
		return bill{}, fmt.Errorf("%w\n%s", err, &said)
	}
	var comparison struct {
		Billed struct {
			USD float64 `json:"cost_usd"`
		}
	}
	if err := json.Unmarshal(printed.Bytes(), &comparison); err != nil {
		return bill{}, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if math.Abs(comparison.Billed.USD-b.usd) > 1e-9 {
		return bill{}, fmt.Errorf("it says that it cost $%g, and the server billed $%g", comparison.Billed.USD, b.usd)
	}
	return b.bill, nil
}
