package study

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits of a design.
const (
	maxQuota     = 10_000
	maxItems     = 50
	maxQuestions = 20
	maxChecks    = 5
	maxOptions   = 30
	maxPoints    = 11
	maxPrompt    = 1_000  // characters
	maxPageText  = 20_000 // characters
	maxBudgetUSD = 1e6
	maxHourly    = 1_000

	maxMedianSeconds = 3600
)

var (
	questionID     = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
	completionCode = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)
)

// problems collects everything that is wrong with a design, so that one error can list it all.
type problems []string

// unless adds a problem if the condition does not hold.
func (p *problems) unless(holds bool, format string, args ...any) {
	if !holds {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

func (p *problems) between(name string, value, low, high int) {
	p.unless(low <= value && value <= high, "%s is %d; give %d to %d", name, value, low, high)
}

func (p *problems) text(name, text string, limit int) {
	p.unless(strings.TrimSpace(text) != "", "%s is empty", name)
	p.unless(utf8.RuneCountInString(text) <= limit, "%s is over %d characters; shorten it", name, limit)
}

func (p *problems) options(name string, options []string) {
	p.between("the number of options of "+name, len(options), 2, maxOptions)
	for i, option := range options {
		p.text("an option of "+name, option, maxPrompt)
		p.unless(slices.Index(options, option) == i, "%s has the option %q twice", name, option)
	}
}

// validate returns an error that lists each problem of the study's design, or nil.
func (s *Study) validate() error {
	var p problems
	d := s.Design
	p.text("the name", d.Name, maxPrompt)
	p.text("the title", d.Title, maxPrompt)
	p.text("the consent text", d.Consent, maxPageText)
	p.text("the text of the instructions", d.Instructions, maxPageText)
	p.text("the debrief", d.Debrief, maxPageText)
	p.between("the quota", d.Quota, 1, maxQuota)
	p.between("the number of items", d.Items, 1, s.mostItems())
	p.unless(d.Task == Choose || d.Task == Rate, "the task is %q; give choose or rate", d.Task)
	p.unless(d.Task != Choose || s.canChoose(),
		"no two %[1]ss differ, so there is nothing to choose between; have each %[1]s rated alone", d.ResultNoun())
	p.unless(!d.Control || d.Task == Choose && s.Kind == ExperimentPersonas,
		"a control needs a choice between %ss for the experiment's personas", d.ResultNoun())
	p.questions(d)
	p.checks(d)
	p.pay(d.pay())
	for _, code := range []string{d.Prolific.Done, d.Prolific.NoConsent, d.Prolific.FailedChecks} {
		p.unless(completionCode.MatchString(code), "%q is not a completion code; give up to 40 letters and digits", code)
	}
	p.unless(len(map[string]bool{d.Prolific.Done: true, d.Prolific.NoConsent: true, d.Prolific.FailedChecks: true}) == 3,
		"the three completion codes must differ")
	p.unless((d.Spending != nil) == (s.Kind == OwnSituation),
		"a study has spending limits if, and only if, it is of participants' own situations")
	if limits := d.Spending; limits != nil {
		p.unless(0 <= limits.EachUSD && limits.EachUSD <= limits.TotalUSD && limits.TotalUSD <= maxBudgetUSD,
			"the budget for each person must lie between 0 and the study's, which is at most $%.0f", maxBudgetUSD)
		p.between("the number of sessions an hour", limits.SessionsAnHour, 1, maxQuota)
	}
	if len(p) > 0 {
		return invalid("the study cannot be saved: %s", strings.Join(p, ";\n"))
	}
	return nil
}

// canChoose reports whether the study can have two different plans to choose between.
func (s *Study) canChoose() bool {
	return len(s.Pipelines) > 1 && (s.Kind == OwnSituation || s.Inventory.Differing > 0)
}

func (s *Study) mostItems() int {
	if s.Kind == OwnSituation {
		return 1
	}
	return min(s.Inventory.Shown, maxItems)
}

func (p *problems) questions(d Design) {
	p.between("the number of questions", len(d.Questions), 1, maxQuestions)
	p.between("the number of background questions", len(d.Background), 0, maxQuestions)
	p.between("the number of questions that are set aside", len(d.SetAside), 0, maxQuestions)
	seen := map[string]bool{}
	for i, q := range slices.Concat(d.Questions, d.Background) {
		name := "question " + q.ID
		p.unless(questionID.MatchString(q.ID),
			"%q is not a question's id; give up to 40 lower-case letters, digits and underscores", q.ID)
		p.unless(!seen[q.ID], "two questions have the id %q", q.ID)
		seen[q.ID] = true
		p.text("the prompt of "+name, q.Prompt, maxPrompt)
		switch q.Kind {
		case Preference:
			p.unless(d.Task == Choose && i < len(d.Questions),
				"%s asks for a preference, which needs two %ss side by side", name, d.ResultNoun())
		case Scale:
			p.between("the number of points of "+name, q.Points, 2, maxPoints)
			p.text("the low end of "+name, q.Low, maxPrompt)
			p.text("the high end of "+name, q.High, maxPrompt)
		case Choice:
			p.options(name, q.Options)
		default:
			p.unless(q.Kind == Text, "%s is of kind %q; give preference, scale, choice or text", name, q.Kind)
		}
	}
	primary := d.primary()
	p.unless(primary.comparesPipelines() && !primary.Optional,
		"the primary outcome, %q, must be a preference or a scale that is asked on each item and is not optional",
		d.Primary)
}

func (p *problems) pay(pay Pay) {
	p.unless(0 <= pay.Hourly && pay.Hourly <= maxHourly, "the pay is %g an hour; give 0 to %d", pay.Hourly, maxHourly)
	p.unless(0 <= pay.FeePercent && pay.FeePercent <= 100, "the fee is %g%%; give 0 to 100", pay.FeePercent)
	_, known := currencies[pay.Currency]
	p.unless(known, "the currency is %q; give USD or GBP", pay.Currency)
}

func (p *problems) checkList(noun string, checks []AttentionCheck) {
	p.between("the number of "+noun+"s", len(checks), 0, maxChecks)
	for i, check := range checks {
		name := fmt.Sprintf("%s %d", noun, i+1)
		p.text(name, check.Prompt, maxPrompt)
		p.options(name, check.Options)
		unknown := slices.ContainsFunc(check.Pass, func(option string) bool {
			return !slices.Contains(check.Options, option)
		})
		p.unless(len(check.Pass) > 0 && !unknown, "%s must be passed by one or more of its options", name)
	}
}

func (p *problems) checks(d Design) {
	p.checkList("attention check", d.Checks)
	p.checkList("comprehension question", d.Comprehension)
	p.between("the number of failed checks that excludes", d.Exclusions.FailedChecks, 0, maxChecks)
	p.between("the shortest median time", d.Exclusions.MedianSeconds, 0, maxMedianSeconds)
	p.between("the number of failed checks that earns their code", d.Prolific.FailAt, 1, maxChecks)
}
