package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"turnout/backend/comparison"
	"turnout/backend/experiment"
	"turnout/backend/model/modeltest"
	"turnout/backend/persona"
)

const rightTopic = "right=result.topic == run.labels.gold_topic"

// example returns the absolute path of a file of the example on support tickets.
func example(t *testing.T, name string) string {
	path, err := filepath.Abs("../examples/tickets/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// triage returns the arguments that compare the example's two pipelines.
func triage(t *testing.T, more ...string) []string {
	return append([]string{example(t, "always-check.yaml"), example(t, "check-if-unsure.yaml")}, more...)
}

// Zelda stands for personal data, which no measure reads.
const customers = `Ticket,Gold Topic,Customer,zip,age
My parcel is late.,delivery,Zelda Quill,02139,31
"The parcel came, but I want to swap it.",returns,Zelda Roe,90210,
The app crashes.,N/A,Zelda Poe,10001,
`

func (u *user) customers() []string {
	return []string{"--personas", u.file("customers.csv", customers), "--text-column", "ticket"}
}

func TestTheTicketsExampleIsComparedOnItsOwnMeasure(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.compare(0, triage(t, "--personas", example(t, "tickets.csv"), "--measure", rightTopic)...)
	k, all := c.Contrasts[0], c.Difference("check-if-unsure", "right", comparison.All)
	if c.Quality != "right" || c.Experiment.Quality != "right" || *all.BaselineMean != 0.95 || *all.PipelineMean != 0.85 ||
		k.Same != 17 || k.Worse != 4 || *k.NoWorse.Margin != 0.05 || !k.NoWorse.Planned || k.NoWorse.Shown {
		t.Errorf("the comparison is about %q: %s", c.Quality, encode(k))
	}
	shown := u.exits(0, "resume", c.ID).stdout
	quoted, _, _ := strings.Cut(readPage(t, "../docs/other-domains.md").examples("text")[0], "\n\n")
	mustContain(t, strings.Join(strings.Fields(shown), " "), strings.Join(strings.Fields(quoted), " "))
	for _, text := range []string{shown, u.exits(0, "export", c.ID, "--format", "tex").stdout, c.Methods.Paragraph} {
		if found := financeWords.FindString(text); found != "" {
			t.Errorf("the comparison says %q", found)
		}
	}
}

func TestWithNoMeasureTheComparisonSaysHowToAddOne(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.compare(0, triage(t, u.customers()...)...)
	shown := u.exits(0, "resume", c.ID).stdout
	if found := financeWords.FindString(shown); c.Quality != "" || found != "" {
		t.Errorf("the comparison is about %q, and says %q", c.Quality, found)
	}
	mustContain(t, c.Sentence, "Quality was not measured", "turnout resume "+c.ID+" --measure")
	u.exits(0, "export", c.ID, "--format", "html")

	later := func(args ...string) comparison.Comparison {
		return parse[comparison.Comparison](t, u.exits(0, append([]string{"resume", c.ID, "--json"}, args...)...).stdout)
	}
	c = later("--measure", `right=result.topic == run.labels["Gold Topic"]`)
	if d := c.Difference("check-if-unsure", "right", comparison.All); c.Quality != "right" || *d.Mean != -0.5 || d.Unknown != 1 {
		t.Errorf("right differs by %s", encode(d))
	}
	c = later("--measure", "letters=len(result.topic)", "--lower-is-better", "letters", "--quality", "letters")
	mustContain(t, c.Contrasts[0].NoWorse.Sentence, "letters has no range", `--range "letters=LOW..HIGH"`)
	mustContain(t, later("--range", "letters=0..5").Contrasts[0].NoWorse.Sentence, "outside its range of 0..5")
	later("--range", "letters=0..20")
	mustContain(t, later().Contrasts[0].NoWorse.Sentence, "score on letters rose by less than the margin of 1.",
		"chosen after the experiment began")
}

func TestAWrongMeasureIsRefusedBeforeAnyCall(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	u, _ := withModel(t, func(modeltest.Request) modeltest.Response {
		calls.Add(1)
		return modeltest.Response{}
	})
	start := append([]string{"compare", "--model", paid}, triage(t, u.customers()...)...)
	for _, row := range []struct {
		args []string
		says string
	}{
		{[]string{"--measure", "m=result.topic == run.labels.gold_topc"},
			`did you mean "gold_topic"? run.labels has age, customer, gold_topic, zip`},
		{[]string{"--measure", "m=result.topik == 'bug'"}, `did you mean "topic"? result has topic`},
		{[]string{"--measure", "m=run.usage.nope"}, "run.usage has cached_tokens, calls"},
		{[]string{"--measure", "m=run.audit.score"}, "run.audit, which does not exist"},
		{[]string{"--measure", "m=run.labels.zip == 2139"}, "(text), (number) or (yes/no)"},
		{[]string{"--measure", rightTopic, "--quality", "rihgt"}, `did you mean "right"?`},
		{[]string{"--measure", rightTopic, "--quality", "total_tokens"}, "no measure of quality"},
		{[]string{"--measure", rightTopic, "--margin", "5"}, "right runs from 0 to 1"},
		{[]string{"--measure", rightTopic, "--range", "right=0..10"}, "always has the range 0..1"},
		{[]string{"--measure", rightTopic, "--range", "wrong=0..1"}, "no measure of this experiment"},
		{[]string{"--measure", "m=len(persona)", "--range", "m=9..1"}, "no range"},
		{[]string{"--measure", "audit_score=1"}, "already"},
	} {
		mustContain(t, u.exits(2, append(start[:len(start):len(start)], row.args...)...).stderr, row.says)
	}
	mustContain(t, u.exits(2, "compare", "sequential", "hierarchical", "--set", "starter", "--model", paid,
		"--measure", "m=run.audit.scor").stderr, `did you mean "score"?`)
	if stored := u.exits(0, "export", "--format", "jsonl").stdout; calls.Load() > 0 || stored != "" {
		t.Errorf("%d calls were made, and this was stored: %.200s", calls.Load(), stored)
	}
}

func TestALabelReachesNoModelAndLeavesOnlyIfAMeasureReadsIt(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(request modeltest.Request) modeltest.Response {
		if body := string(request.Body); strings.Contains(body, "Zelda") || strings.Contains(body, "gold_topic") {
			t.Errorf("a model was sent %s", body)
		}
		return modeltest.Response{}
	})
	args := append(u.customers(), "--model", paid, "--independent", "--measure", rightTopic, "--judge", "clear=Be clear.")
	c := u.compare(0, triage(t, args...)...)
	study := parse[struct{ ID string }](t, u.exits(0, "study", "create", "--experiment", c.ID, "--json").stdout).ID
	batch := append([]string{"run", "--json", "--pipeline", example(t, "always-check.yaml")}, u.customers()...)
	outputs := map[string]string{
		"comparison": encode(c), "batch": u.exits(0, batch...).stdout,
		"run":   u.exits(0, "resume", c.ID+"-1", "--json").stdout,
		"asked": u.exits(0, "answer", c.ID+"-1", "--json").stdout,
	}
	for _, format := range []string{"json", "jsonl", "csv", "html"} {
		outputs[format] = u.exits(0, "export", "--format", format).stdout
	}
	for _, format := range []string{"json", "csv"} {
		outputs["study "+format] = u.exits(0, "study", "export", study, "--format", format).stdout
	}
	private := regexp.MustCompile(`Zelda|[^.\d]02139`) // the zip code's digits may also occur in a measured time
	for name, output := range outputs {
		if found := private.FindString(output); found != "" {
			t.Errorf("the %s holds %q, which no measure reads", name, found)
		}
	}
	mustContain(t, outputs["csv"], "known_age", "made_elsewhere,label_gold_topic\n", "My parcel is late.,,,FALSE,delivery\n")
	mustContain(t, outputs["json"], `"age":31`, `"gold_topic":"delivery"`)
	mustContain(t, u.exits(0, append(batch, "--all-labels")...).stdout, "Zelda Quill")
	mustContain(t, u.exits(0, "export", c.ID, "--format", "csv", "--all-labels").stdout, "Zelda Quill,delivery,02139")

	mustContain(t, u.exits(0, "import", u.file("own.json", outputs["json"])).stdout, "0")
	other := newUser(t)
	other.exits(0, "import", other.file("shared.json", outputs["json"]))
	imported := parse[comparison.Comparison](t, other.exits(0, "resume", c.ID, "--json").stdout)
	imported.Experiment = c.Experiment
	if encode(imported) != encode(c) {
		t.Errorf("the imported comparison is\n%s\nand not\n%s", encode(imported), encode(c))
	}
}

func TestImportingAgainUpdatesLabelsButNoPastExperiment(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	importing := func(file string) string {
		return u.exits(0, "personas", "import", u.file("again.csv", file), "--set", "s", "--text-column", "Ticket").stdout
	}
	mustContain(t, importing(customers), "Added 3", `run.labels.gold_topic, from "Gold Topic": text, known for 2`)
	c := u.compare(0, triage(t, "--set", "s")...)
	mustContain(t, importing("ticket,gold_topic,urgent\nMy parcel is late.,,yes\nThe app crashes.,bug,no\n"),
		"Added 0", "Updated the labels of 2")

	u.exits(0, "personas", "export", "s", "--out", "set.xlsx")
	u.exits(0, "personas", "import", "set.xlsx")
	set := parseLines[persona.Persona](t, u.exits(0, "personas", "export", "set").stdout)
	got := fmt.Sprint(set[0].Labels.Known(), set[2].Labels.Known())
	want := "map[age:31 customer:Zelda Quill urgent:true zip:02139] map[customer:Zelda Poe gold_topic:bug urgent:false zip:10001]"
	if got != want || set[0].ID != persona.IDOf("My parcel is late.") {
		t.Errorf("the set has %s", got)
	}
	mustContain(t, u.exits(2, "resume", c.ID, "--measure", "m=run.labels.urgent").stderr, "does not exist")
	c = parse[comparison.Comparison](t, u.exits(0, "resume", c.ID, "--json", "--measure", rightTopic).stdout)
	if d := c.Difference("check-if-unsure", "right", comparison.All); *d.BaselineMean != 1 || *d.PipelineMean != 0.5 {
		t.Errorf("with the old labels, right differs by %s", encode(d))
	}
}

func TestTheAPITakesLabelsRangesAndAMeasureOfQuality(t *testing.T) {
	t.Parallel()
	api := newUser(t).serve()
	for _, name := range []string{"always-check", "check-if-unsure"} {
		text, err := os.ReadFile(example(t, name+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		api.send(200, "POST /api/pipelines", encode(map[string]string{"name": name, "text": string(text)}))
	}
	api.send(200, "POST /api/personas/import?file=customers.csv&text_column=Ticket", customers)
	const measures = `"measures": [{"name": "right", "kind": "expression", "expression": "result.topic == run.labels.gold_topic"},
		{"name": "letters", "kind": "expression", "expression": "len(result.topic)", "range": {"low": 0, "high": 10}}]`
	mustContain(t, api.send(400, "POST /api/experiments", `{"pipelines": ["always-check"], `+measures+`, "personas": [
		{"id": "a", "text": "Late", "labels": {"gold_topic": "delivery"}},
		{"id": "b", "text": "Bug", "labels": {"gold_topic": 3}}]}`),
		`is a number for persona \"b\" and a text for persona \"a\"`)

	id := parse[struct{ ID string }](t, api.send(200, "POST /api/experiments", `{"pipelines": ["always-check", "check-if-unsure"],
		"set": "customers", "quality": "letters", "margin": 2, `+measures+`}`)).ID
	eventually(t, "the experiment ends", func() bool {
		return parse[experiment.Experiment](t, api.send(200, "GET /api/experiments/"+id, "")).Status == "succeeded"
	})
	for query, want := range map[string]string{
		"": "letters 2 true", "?margin=3": "letters 3 false", "?quality=right": "right 0.05 false",
	} {
		c := parse[comparison.Comparison](t, api.send(200, "GET /api/experiments/"+id+"/comparison"+query, ""))
		if test := c.Contrasts[0].NoWorse; fmt.Sprint(c.Quality, " ", *test.Margin, test.Planned) != want {
			t.Errorf("%q is about %s: %s", query, c.Quality, encode(test))
		}
	}
	fork := parse[struct{ ID string }](t, api.send(200, "POST /api/runs/"+id+"-1/fork", `{"pipeline": "check-if-unsure"}`)).ID
	mustContain(t, api.send(200, "GET /api/runs/"+fork, ""), "Zelda Quill")
	mustContain(t, api.send(200, "GET /api/export?all_labels=true&ids="+id, ""), "Zelda Quill")
	if strings.Contains(api.send(200, "GET /api/export", ""), "Zelda") {
		t.Error("the export holds a label that no measure reads")
	}
}

// twoSorters is a pipeline whose result comes from either of two agents with different schemas.
const twoSorters = `
result: RESULT
agents:
  sorter:
    instructions: Sort.
    output: {properties: {topic: {type: string, enum: [bug, billing]}, sure: {type: boolean}}}
    computed: '{topic: "billing", sure: true}'
  checker:
    instructions: Check.
    output: {properties: {topic: {type: string, enum: [bug, billing, other]}}}
    computed: '{topic: "billing"}'
steps: [sorter, {agent: checker, skip_if: {when: sorter.sure, reason: Sure}}]
`

func TestAMeasureIsCheckedAgainstEachAgentThatMayGiveTheResult(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	personas := u.file("a.csv", "text,gold,stars,a_b,a-b\nOne,Billing,1,3,4\nTwo,bug,2,5,6\n")
	for _, result := range []string{"checker ?? sorter", "'{topic: checker.topic ?? sorter.topic, sure: sorter.sure}'"} {
		p := u.file("p.yaml", strings.Replace(twoSorters, "RESULT", result, 1))
		for expression, says := range map[string]string{
			"result.topik == run.labels.gold":          `did you mean "topic"? result has sure, topic`,
			"result.topic == run.labels.stars":         "(text), (number) or (yes/no)",
			"result.topic == run.labels.gold":          `"Billing" in run.labels.gold with "billing"`,
			`run.labels["a-b"]`:                        "run.labels has a_b, a_b_2",
			`"billing" != run.labels.gold`:             "capitals count",
			`run.labels.stars > 1 && result.topic < 2`: "two numbers or two texts",
		} {
			refusal := u.exits(2, "compare", p, p, "--personas", personas, "--measure", "m="+expression).stderr
			mustContain(t, refusal, says)
			if blamesType := strings.Contains(refusal, "A label's type"); blamesType != strings.Contains(says, "(text)") {
				t.Errorf("%s is refused with: %s", expression, refusal)
			}
		}
		c := u.compare(0, p, p, "--personas", personas, "--rule", "known=run.labels.stars > 1",
			"--measure", `m=result.sure && result.topic != "other" && result.topic == lower(run.labels.gold)`)
		if d := c.Difference(c.Contrasts[0].Pipeline, "m", comparison.All); *d.BaselineMean != 0.5 {
			t.Errorf("with the result %s, m differs by %s", result, encode(d))
		}
		mustContain(t, encode(c.Cautions), "The rule known reads a label (stars)")
	}
}

func TestTheReportWritesSharesInPoints(t *testing.T) {
	t.Parallel()
	args := triage(t, "--personas", example(t, "tickets.csv"), "--measure", rightTopic)
	shown := newUser(t).exits(0, append([]string{"compare"}, args...)...).stdout
	mustContain(t, strings.Join(strings.Fields(shown), " "), "right 40 −10 pts")
}

func TestAStudyOfAnotherSubjectShowsNoLabelAndSaysNothingOfMoney(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.compare(0, triage(t, u.customers()...)...)
	id := parse[struct{ ID string }](t, u.exits(0, "study", "create", "--experiment", c.ID, "--json").stdout).ID
	sent := u.serveStudy(id).takePart("5f1a2b3c4d5e6f7a8b9c0d1e")
	mustContain(t, sent, "Case 1 of 1", "Answer A", "Which answer is better?")
	mustNotSpeakOfMoney(t, "the participant", sent)
	u.mustDescribeStudyWithoutMoney(id, "The answers differ for 1 of", "chooses between two answers", "1 = Answer A")
	mustContain(t, u.exits(0, "study", "export", id, "--format", "csv").stdout, "Plan B")
	refusal := u.exits(2, "study", "edit", id, `{"task": "rate", "control": true}`).stderr
	mustContain(t, refusal, "a choice between answers", "two answers side by side")
}

func TestAStudyOfOwnSituationsOnAnotherSubjectAsksNothingAboutMoney(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.compare(0, triage(t, u.customers()...)...)
	created := u.exits(0, "study", "create", "--experiment", c.ID, "--own-situation", "--json").stdout
	id := parse[struct{ ID string }](t, created).ID
	u.exits(0, "study", "edit", id, `{"exclusions": {"median_seconds": 0}}`) // this participant answers at once
	sent := u.serveStudy(id).takePart("5f1a2b3c4d5e6f7a8b9c0d1e")
	mustContain(t, sent, "turned into an answer", "a situation of your own", "say what you need", "Written for you")
	mustNotSpeakOfMoney(t, "the participant", sent)
	u.mustDescribeStudyWithoutMoney(id, "the pipelines answer it", "People rated answers, but nothing is compared")
}

// mustDescribeStudyWithoutMoney checks all that the commands tell a researcher about a study.
func (u *user) mustDescribeStudyWithoutMoney(id string, wanted ...string) {
	u.Helper()
	told := u.exits(0, "study", "show", id).stdout + u.exits(0, "study", "check", id).stdout +
		u.exits(0, "study", "export", id, "--format", "preregistration").stdout
	told = strings.Join(strings.Fields(told), " ")
	mustContain(u.T, told, wanted...)
	mustNotSpeakOfMoney(u.T, "the researcher", told)
}

func mustNotSpeakOfMoney(t *testing.T, reader, text string) {
	t.Helper()
	text = strings.NewReplacer(`"household":`, "", `"plans":`, "", `"plan":`, "").Replace(text) // the names of fields
	if found := regexp.MustCompile(`(?i)financ|money|household|audit|\bplans?\b|Zelda`).FindString(text); found != "" {
		t.Errorf("%s reads %q in %s", reader, found, text)
	}
}
