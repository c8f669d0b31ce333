package e2e

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"turnout/backend/model/modeltest"
	"turnout/backend/study"
)

// unwrapped joins the lines of what a terminal shows, so that a sentence can be found wherever it was wrapped.
func unwrapped(printed string) string { return strings.Join(strings.Fields(printed), " ") }

// planningBadly writes a plan that falls short each month, misses a goal, and dates a debt far too early.
func planningBadly(request modeltest.Request) modeltest.Response {
	switch {
	case asks(request, "persona profiler"):
		return listing(fact{"$40 an hour", "wages", 40, "hour"}, fact{"40 hours a week", "hours_per_week", 40, nil},
			fact{"Rent is $1,600", "rent", 1600, "month"}, fact{"$4,200 on a credit card", "credit_card", 4200, nil})
	case !asks(request, "goal optimizer"):
		return modeltest.Response{}
	}
	type object = map[string]any
	return replyWith(request, object{
		"monthly_take_home": 5000, "monthly_shortfall": 321, "emergency_fund": 9876,
		"budget": []object{
			{"category": "Living", "kind": "needs", "amount": 4800, "index": nil},
			{"category": "Card", "kind": "debt", "amount": 200, "index": 0},
		},
		"debts": []object{{"debt": 0, "name": "Card", "payoff_date": "2020-03", "pay_now": nil}},
		"goals": []object{
			{"goal": nil, "name": "A boat", "target": 9000, "date": nil, "reachable": false, "remedy": "Wait two more years."},
		},
	})
}

func TestEveryReaderOfAPlanSeesItsShortfallFundAndRemedies(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, planningBadly)
	terminal := unwrapped(u.exits(0, "run", "--text", nurse, "--model", paid).stdout)
	page := u.exits(0, "export", "--format", "html").stdout
	c := u.compare(0, "sequential", "hierarchical", "--personas", u.file("one.txt", nurse), "--model", paid)
	s := parse[study.Overview](t, u.exits(0, "study", "create", "--experiment", c.ID, "--json").stdout)
	sent := u.serveStudy(s.ID).takePart("5f1a2b3c")
	for _, read := range []string{terminal, page, sent} {
		mustContain(t, read, "Drawn from savings", "$321", "Emergency fund", "$9,876", "Wait two more years.",
			"paid off in March 2020")
	}

	// The window shows the projection's date for the card, so researchers are told why the two differ.
	for _, read := range []string{terminal, page} {
		mustContain(t, read, "What the projection says", "The plan says March 2020")
	}
	if told := regexp.MustCompile(`(?i)projection|understood|audit|rules of thumb`).FindString(sent); told != "" {
		t.Errorf("a participant was sent %q", told)
	}
}

func TestAComparisonReadsAlikeInTheTerminalTheReportAndLaTeX(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	c := u.compare(0, "sequential", "hierarchical", "always-skip", "--set", "starter")
	terminal := u.exits(0, "resume", c.ID).stdout
	for line := range strings.SplitSeq(terminal, "\n") {
		if utf8.RuneCountInString(line) > 100 {
			t.Errorf("this line is wider than 100 columns: %s", line)
		}
	}
	mustContain(t, unwrapped(terminal), unwrapped(c.Sentence), "Agent steps 18 −1 none none", "< 0.001")
	page := regexp.MustCompile(`<[^>]*>`).ReplaceAllString(u.exits(0, "export", "--format", "html").stdout, " ")
	mustContain(t, unwrapped(page), "Agent steps 18 −1 none −25% none none", "&lt; 0.001")
	mustContain(t, u.exits(0, "export", "--format", "tex").stdout,
		`Agent steps & 18 & $-$1 & none & $-$25\% & none & none`, `\textless{} 0.001`)
}

func TestAResultOfAnotherDomainIsReportedWithNoWordOfFinance(t *testing.T) {
	t.Parallel()
	u, _ := withModel(t, func(modeltest.Request) modeltest.Response {
		return modeltest.Response{Text: "## Reply\nWe are sorry.\n- Refund the fee"}
	})
	pipeline := u.file("tickets.yaml", `name: tickets
result: replier
agents: {replier: {description: Replies to a ticket., instructions: Reply., reads: [persona]}}
steps: [replier]
`)
	terminal := u.exits(0, "run", "--pipeline", pipeline, "--text", "I was charged twice.", "--model", paid).stdout
	page := u.exits(0, "export", "--format", "html").stdout
	mustContain(t, terminal, "Reply\n  We are sorry.\n  - Refund the fee\n")
	mustContain(t, page, "<h3>Reply</h3>", "<li>Refund the fee</li>")
	if word := regexp.MustCompile(`(?i)\b(audit\w*|tax|plan)\b`).FindString(terminal + page); word != "" {
		t.Errorf("the report speaks of %q", word)
	}
}
