package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
	"turnout/backend/tune/search"
)

func personas(n int) string { return number.Plural(n, "persona") }

func (a *analysis) effortNoun() string {
	if a.Effort.Name == measure.CostUSD {
		return "the cost"
	}
	return "the " + strings.ToLower(a.Effort.Label)
}

// amount writes a size in the measure of quality.
func (a *analysis) amount(size float64) string {
	switch a.Quality.Unit {
	case "share":
		return number.Significant(100*size, 1) + " points"
	case "points":
		return number.Significant(size, 1) + " points"
	}
	return number.Significant(size, 2)
}

// effect says what a way of skipping saves and loses. It follows its subject.
func (a *analysis) effect(p Point) string {
	cost := fmt.Sprintf("saves %s of %s", number.Percent(p.Saved), a.effortNoun())
	if p.Saved < 0 {
		cost = fmt.Sprintf("adds %s to %s", number.Percent(-p.Saved), a.effortNoun())
	}
	switch {
	case p.Loss > 0:
		return cost + ", and loses " + a.amount(p.Loss)
	case p.Loss < 0:
		return cost + ", and gains " + a.amount(-p.Loss)
	}
	return cost + ", and loses nothing"
}

func (a *analysis) headline() string {
	if a.Rule == nil {
		return "No rule for skipping " + a.Step + " could be proved"
	}
	subject := "Skipping " + a.Step + " by this rule"
	if a.Rule.When == search.Always {
		subject = "Always skipping " + a.Step
	}
	return fmt.Sprintf("%s saves %s of %s, within the margin", subject, number.Percent(a.Rule.Saved), a.effortNoun())
}

func (a *analysis) sentence() string {
	claim := fmt.Sprintf("the mean %s over all personas stays within the margin of %s",
		a.outcomes.QualityNoun(), a.outcomes.MarginWords())
	heldOut := "On " + number.Plural(a.HeldOut, "held-out persona")
	var text string
	switch {
	case a.Rule == nil:
		text = a.unprovedSentence(claim)
	case a.Rule.When == search.Always:
		text = fmt.Sprintf("Always skip %s. %s, that %s. With 95%% confidence, %s.",
			a.Step, heldOut, a.effect(a.Rule.Point), claim)
	default:
		text = fmt.Sprintf("A rule was proved. %s, it skips %s for %s, %s. With 95%% confidence, %s.",
			heldOut, a.Step, number.Percent(a.Rule.Skipped), a.effect(a.Rule.Point), claim)
	}
	if a.Current == nil {
		return text
	}
	text += fmt.Sprintf("\nYour rule skips it for %s, %s.", number.Percent(a.Current.Skipped), a.effect(a.Current.Point))
	switch {
	case !a.Current.Passed:
		return text + " That is not shown to be within the margin."
	case a.Rule == nil || a.Current.Saved >= a.Rule.Saved:
		return text + " Tested by itself, it is within the margin, so you may as well keep it."
	}
	return text
}

func (a *analysis) unprovedSentence(claim string) string {
	if a.found.Proved > 0 {
		return fmt.Sprintf("Nothing could be proved that saves anything: always skipping %s %s.",
			a.Step, a.effect(a.Skipping.Point))
	}
	text := fmt.Sprintf("Nothing could be proved: for no rule that skips %s is it shown that %s.", a.Step, claim)
	if a.Needed != nil {
		return text + fmt.Sprintf(" A proof would take about %s, and this has %s.",
			personas(*a.Needed), number.Count(a.Learners+a.HeldOut))
	}
	return text + fmt.Sprintf(" Always skipping %s, and no feature picks out personas that lose little enough. "+
		"Any proof takes at least %s, but more than these %s are unlikely to help: add a feature, or keep the step.",
		a.effect(a.Skipping.Point), personas(a.problem.Fewest()), number.Count(a.Learners+a.HeldOut))
}

// description is that of the tuned pipeline.
func (a *analysis) description() string {
	return fmt.Sprintf("%s, with a rule for %s that was proved on %s, by %s with a margin of %s, on %s (experiment %s).",
		a.Pipeline, a.Step, number.Plural(a.HeldOut, "held-out persona"), a.Quality.Name, a.outcomes.MarginWords(),
		a.pin.Model, a.ID)
}

func (a *analysis) cautions() []string {
	cautions := []string{}
	add := func(applies bool, format string, args ...any) {
		if applies {
			cautions = append(cautions, fmt.Sprintf(format, args...))
		}
	}
	noun := a.outcomes.QualityNoun()
	add(a.Effort.Name == measure.EstimatedTokens, "No model ran in the pipeline: code did the work, so tokens are estimates, "+
		"and the proof says nothing of any model.")
	add(!a.trials.anyDiffer, "Skipping changed the %s for no persona. That measure may just be blind to what %s adds, "+
		"so try another before you rely on this.", noun, a.Step)
	add(a.trials.atWorst > 0, "In %s of runs, one failed or has no %s. Each counts as the worst case for skipping, "+
		"so a retry may prove a bolder rule.", number.Plural(a.trials.atWorst, "pair"), noun)
	add(a.trials.leftOut > 0, "In %s of runs, the %s is unknown for both. Those are left out, and the proof says "+
		"nothing of personas like them.",
		number.Plural(a.trials.leftOut, "pair"), noun)
	add(a.isNoBetterThanRandom(), "The rule loses about as much as skipping at random would. It stays within the margin only by "+
		"skipping less, so read no meaning into its features.")
	add(a.Experiment.Tuning.ReadsAudit && a.measureReadsAudit(),
		"A rule can read the audit, and so can the measure %s. It is then no fair judge of the rule.", a.Quality.Name)
	add(a.hindsightNote() != "", "%s", a.hindsightNote())
	return append(cautions, a.outcomes.Doubts(a.calling, a.skipping)...)
}

func (a *analysis) isNoBetterThanRandom() bool {
	const about = 0.8
	return a.Rule != nil && a.Rule.When != search.Always && a.Rule.Loss >= about*math.Max(a.Rule.Skipped*a.Skipping.Loss, 0) &&
		a.Rule.Loss > 0
}

func (a *analysis) measureReadsAudit() bool {
	for _, m := range a.Experiment.Measures {
		if m.Name == a.Quality.Name {
			return strings.Contains(m.Expression, "audit")
		}
	}
	return false
}

// hindsightNote says what was chosen once the runs could be seen, which the test does not allow for.
func (a *analysis) hindsightNote() string {
	later, c := a.Experiment.Tuning.Later, a.outcomes.Criterion
	switch {
	case later != nil && later.Searches > 1:
		return fmt.Sprintf("This is search %d on the same held-out personas. Each has its own 5%% chance of a false proof, "+
			"so confirm the rule on new personas.", later.Searches)
	case !c.PlannedMeasure || !c.PlannedMargin:
		return "The measure of quality or the margin was chosen after the experiment began, which the test does not allow for."
	case later != nil && len(a.own) > 0:
		return "Your features were chosen after the runs could be seen, which the test does not allow for."
	}
	return ""
}

func (a *analysis) methods() string {
	e, bounds := a.Experiment, a.Quality.Range
	own := ""
	for _, f := range e.Tuning.Features {
		own += fmt.Sprintf(" The feature %s was defined as “%s”.", f.Name, strings.TrimSpace(f.Expression))
	}
	tested := min(a.found.Proved+1, len(a.Rules))
	sentences := []string{
		fmt.Sprintf("On %s, Turnout %s ran %s through %s (on %s), with %s each, both with the step %s and without it.",
			a.pin.Date, a.pin.AppVersion, personas(e.Personas), a.Pipeline, a.pin.Model,
			number.Plural(e.Repeats, "repeat"), a.Step),
		a.outcomes.Method(a.calling, a.skipping),
		fmt.Sprintf("A persona's loss was how much worse its %s was under a rule than with the step, averaged over its repeats.",
			a.outcomes.QualityNoun()),
		a.missingMethod(),
		fmt.Sprintf("The personas were split by a hash of their text. From %s, with %s known before the step, %s learnt "+
			"and put in order from the safest to the boldest.", number.Count(a.Learners), number.Plural(a.Features, "feature"),
			rulesWere(len(a.Rules))) + own,
		fmt.Sprintf("On the other %s, they were tested in that order until one failed (Learn then Test; Angelopoulos "+
			"et al., 2021), each by Gaffke's one-sided test at 5%% that its mean loss over all personas is below a margin "+
			"of %s, on a range of %s to %s; %s tested, and %s passed.",
			number.Count(a.HeldOut), a.outcomes.MarginWords(), number.Rounded(bounds.Low, 9),
			number.Rounded(bounds.High, 9), rulesWere(tested), number.Count(a.found.Proved)),
		"For personas drawn as these were, and one search that was planned beforehand, the chance that any rule passes " +
			"whose true mean loss exceeds the margin is at most 5%.",
		a.hindsightNote(),
	}
	if a.Rule != nil {
		sentences = append(sentences, fmt.Sprintf("The rule chosen was “%s”. Its figures come from the personas by which it was "+
			"chosen, and so may be slightly optimistic.", a.Rule.When))
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func (a *analysis) missingMethod() string {
	if a.trials.atWorst+a.trials.leftOut == 0 {
		return "No score was missing."
	}
	return fmt.Sprintf("Of the pairs of runs, %s had one score missing, which was given the value worst for skipping, "+
		"and %s had both missing and were left out.", number.Count(a.trials.atWorst), number.Count(a.trials.leftOut))
}

func rulesWere(n int) string {
	if n == 1 {
		return "1 rule was"
	}
	return number.Plural(n, "rule") + " were"
}
