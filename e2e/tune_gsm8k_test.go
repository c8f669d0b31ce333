package e2e

import (
	"cmp"
	"encoding/csv"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"turnout/backend/model/modeltest"
	"turnout/backend/pipeline/expr"
	"turnout/backend/tune"
)

// In each pipeline the strong model's answer is the result, where it was asked. A rule for its step can read the weak
// model's answer only if that comes first.
const twoModels = `stack: false
result: strong ?? weak
agents:
  weak: {instructions: Answer as the weak model., reads: persona}
  strong: {instructions: Answer as the strong model., reads: persona}
steps: `

var answerFeatures = []string{
	"--feature", `no_whole_answer=!(weak matches "#### ?\\$?[1-9][\\d,]*(\\.0+)?\\s*$")`,
	"--feature", `decimals=weak matches "\\d\\.\\d*[1-9]\\D*$"`,
	"--feature", `endless=weak matches "\\d\\.\\d{3}"`,
	"--feature", `negative=weak matches "[=>#] ?\\$?-\\d|#### 0\\b"`,
	"--feature", `cut_off=!(weak matches "####|\\.\\s*$")`,
	"--feature", `doubts=lower(weak) matches "however|but |can't|cannot|round|whole number"`,
}

var foldSeed = flag.Uint64("folds", 0, "draw the folds of GSM8K at random, from this seed")

// question is a row of the file: its id, its text, whether each model was right, and their replies.
type question []string

func (q question) gain() float64 {
	return float64(strings.Count(q[3], "True") - strings.Count(q[2], "True"))
}

// escalation is the number of questions that go to the strong model, and how many more answers are then right.
type escalation struct{ calls, gained float64 }

func escalate(t *testing.T, questions []question, skipIf string) (e escalation) {
	rule, problems := expr.CompileWith(skipIf, nil, func(string) (*expr.Shape, string) { return expr.Text, "" })
	if problems != nil {
		t.Fatal(problems)
	}
	for _, q := range questions {
		if skips, _ := rule.Value(map[string]any{"persona": q[1], "weak": q[4]}); skips != true {
			e.calls, e.gained = e.calls+1, e.gained+q.gain()
		}
	}
	return e
}

// folds collects what each fold's rules do for the questions that were kept from its tuning.
type folds struct {
	curves [][]escalation // each from no calls to all
	proved escalation
}

func (f *folds) add(t *testing.T, r tune.Result, unseen []question) {
	curve := []escalation{{}, escalate(t, unseen, "false")}
	for _, rule := range r.Rules {
		curve = append(curve, escalate(t, unseen, rule.When))
	}
	slices.SortStableFunc(curve, func(a, b escalation) int { return cmp.Compare(a.calls, b.calls) })
	proved := escalate(t, unseen, cmp.Or(r.Rule, &tune.Rule{When: "false"}).When)
	f.curves, f.proved = append(f.curves, curve), escalation{f.proved.calls + proved.calls, f.proved.gained + proved.gained}
}

// shareFor returns the least share of calls, the same in each fold, that gains so much. Between two rules, it mixes them.
func (f *folds) shareFor(wanted float64) (share float64) {
	for gained := 0.0; gained < wanted && share < 1; {
		share, gained = min(share+0.001, 1), 0
		for _, curve := range f.curves {
			calls := share * curve[len(curve)-1].calls
			at := slices.IndexFunc(curve, func(e escalation) bool { return e.calls >= calls })
			below, above := curve[at-1], curve[at]
			gained += below.gained + (above.gained-below.gained)*(calls-below.calls)/(above.calls-below.calls)
		}
	}
	return share
}

func TestTunedRulesWinBackHalfOfTheGapOnGSM8K(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("../../shared/data/gsm8k-two-models.csv")
	if err != nil {
		t.Skip("no ../shared/data/gsm8k-two-models.csv beside the repository")
	}
	rows, _ := csv.NewReader(strings.NewReader(string(file))).ReadAll()
	if *foldSeed != 0 {
		rand.New(rand.NewPCG(*foldSeed, 0)).Shuffle(len(rows)-1, func(i, j int) { rows[1+i], rows[1+j] = rows[1+j], rows[1+i] })
	}
	replay := func(request modeltest.Request) modeltest.Response {
		isAsked := func(q []string) bool { return strings.Contains(request.User, strings.TrimSpace(q[1])) }
		asked := rows[1+slices.IndexFunc(rows[1:], isAsked)]
		if strings.Contains(request.System, "strong") {
			return modeltest.Response{Text: asked[5]}
		}
		return modeltest.Response{Text: asked[4]}
	}
	var automatic, own, alone folds
	gap, all := 0.0, float64(len(rows)-1)
	for fold := range 5 {
		var unseen []question
		var personas strings.Builder
		table := csv.NewWriter(&personas)
		for i, row := range rows {
			if i > 0 && (i-1)%5 == fold {
				unseen, gap = append(unseen, row), gap+question(row).gain()
			} else {
				_ = table.Write(row[:4])
			}
		}
		table.Flush()
		u, _ := withModel(t, replay)
		args := []string{
			"--step", "strong", "--personas", u.file("questions.csv", personas.String()),
			"--model", openAI, "--concurrency", "32",
			"--measure", "right=strong != nil ? run.labels.strong_right : run.labels.weak_right", "--margin", "0.11",
		}
		r := u.tune(0, append([]string{"tune", u.file("cascade.yaml", twoModels+"[weak, strong]")}, args...)...)
		automatic.add(t, r, unseen)
		own.add(t, u.tune(0, append([]string{"tune", r.ID}, answerFeatures...)...), unseen)
		alone.add(t, u.tune(0, append([]string{"tune", u.file("router.yaml", twoModels+"[strong, weak]")}, args...)...), unseen)
	}
	for _, c := range []struct {
		name string
		*folds
		most float64
	}{{"automatic features", &automatic, 0.25}, {"six features more", &own, 0.22}, {"the question alone", &alone, 0.45}} {
		share := c.shareFor(gap / 2)
		t.Logf("%s: half of the gap takes %.1f%% of the calls; the proved rules make %.1f%%, and win back %.0f%%",
			c.name, 100*share, 100*c.proved.calls/all, 100*c.proved.gained/gap)
		if share > c.most || c.proved.gained < gap/2 {
			t.Errorf("with %s, that is too little", c.name)
		}
	}
}
