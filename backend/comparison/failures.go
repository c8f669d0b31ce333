package comparison

import (
	"fmt"
	"math"
	"strings"

	"turnout/backend/measure"
	"turnout/backend/report/number"
)

// spent returns a reader of a measure of cost that also reads failed runs, and adds the calls that a retry replaced.
func (t *table) spent(name string) reader {
	i := t.index(name)
	return func(r *Row) float64 {
		if i < 0 || r.values == nil {
			return math.NaN()
		}
		if r.Digest.Replaced == nil {
			return r.values[i]
		}
		return r.values[i] + measure.OfUsage(name, *r.Digest.Replaced)
	}
}

// hidesCost reports whether a run spent something that the means of measured runs leave out.
func (r *Row) hidesCost() bool { return r.failed() || r.measured() && r.Digest.Replaced != nil }

func (r *Row) whyFailed() string {
	if r.InRetry {
		return joinSentences("Its retry has not ended.", r.Error)
	}
	return r.Error
}

// inRetryNote says that some arms' failures may still be mended.
func (t *table) inRetryNote(arms ...int) string {
	count := 0
	for _, arm := range arms {
		count += len(filter(t.endedRuns(arm), func(r *Row) bool { return r.InRetry }))
	}
	if count == 0 {
		return ""
	}
	return "The retry of " + number.Plural(count, "failed run") + " has not ended, and a run counts as failed until it does."
}

// uncostedFailures counts some arms' failed runs whose cost is not fully known: it was not reported, or an attempt
// got no reply and may still have been billed.
func (t *table) uncostedFailures(effort string, arms ...int) (count int) {
	spent := t.spent(effort)
	for _, arm := range arms {
		for _, r := range t.endedRuns(arm) {
			count += oneIf(r.failed() && (math.IsNaN(spent(r)) || r.Digest.Unanswered))
		}
	}
	return count
}

func (t *table) uncostedNote(effort string, arms ...int) string {
	count := t.uncostedFailures(effort, arms...)
	if count == 0 {
		return ""
	}
	return "What " + number.Plural(count, "failed run") + " cost is unknown, in whole or in part."
}

// failuresSentence opens a contrast's sentence with the runs that failed, and with what all the runs cost.
// It is empty if none has failed, not even at first.
func (t *table) failuresSentence(c *Comparison, arm int, k *Contrast) string {
	var text string
	ours, base := c.Pipelines[arm], c.Pipelines[0]
	if ours.Runs.Retried+base.Runs.Retried > 0 {
		text = "At the first attempt, " + countFailures(ours, base, failedAtFirst) + ". After retries, "
		if ours.Runs.Failed+base.Runs.Failed == 0 {
			text += "none is left failed. "
		}
	}
	if ours.Runs.Failed+base.Runs.Failed > 0 {
		text += joinSentences(countFailures(ours, base, failedForGood)+".", t.inRetryNote(0, arm)) + " "
	}
	counting := "With what failed attempts cost"
	if note := t.uncostedNote(k.Effort, 0, arm); note != "" {
		text, counting = text+note+" ", "Counting only what is known"
	}
	if d := c.Difference(k.Pipeline, k.Effort, WithFailures); d.Personas > 0 {
		text += fmt.Sprintf("%s, over %s, %s. ",
			counting, personas(d.Personas+d.Unknown), c.effortAgainstBaseline(k, WithFailures))
	}
	if ours.Runs.Failed+base.Runs.Failed > 0 && k.Personas > 0 {
		text += "The other figures leave out the failed runs. "
	}
	return text
}

func failedAtFirst(runs RunCounts) int { return runs.FailedAtFirst }
func failedForGood(runs RunCounts) int { return runs.Failed }

// countFailures writes "lean failed 4 of 10 runs (40%), and full 0 of 10". The pipeline that failed more comes first.
func countFailures(first, second Pipeline, failed func(RunCounts) int) string {
	if failed(second.Runs) > failed(first.Runs) {
		first, second = second, first
	}
	share := func(p Pipeline) string {
		if failed(p.Runs) == 0 {
			return ""
		}
		return " (" + failedShare(p, failed) + ")"
	}
	return fmt.Sprintf("%s failed %s of %s%s, and %s %s of %s%s",
		first.Name, number.Count(failed(first.Runs)), number.Plural(first.Runs.Attempted, "run"), share(first),
		second.Name, number.Count(failed(second.Runs)), number.Count(second.Runs.Attempted), share(second))
}

func failedShare(p Pipeline, failed func(RunCounts) int) string {
	return number.Share(float64(failed(p.Runs)) / float64(p.Runs.Attempted))
}

// failuresHeadline is the start of failuresSentence in a few words.
func failuresHeadline(ours, base Pipeline) string {
	var parts []string
	for _, p := range []Pipeline{ours, base} {
		switch {
		case p.Runs.Failed > 0 && p.Runs.Failed < p.Runs.FailedAtFirst:
			parts = append(parts, fmt.Sprintf("%s failed %s of its runs (%s before retries)",
				p.Name, failedShare(p, failedForGood), failedShare(p, failedAtFirst)))
		case p.Runs.Failed > 0:
			parts = append(parts, fmt.Sprintf("%s failed %s of its runs", p.Name, failedShare(p, failedForGood)))
		case p.Runs.FailedAtFirst > 0:
			parts = append(parts, fmt.Sprintf("%s failed %s of its runs before retries", p.Name, failedShare(p, failedAtFirst)))
		}
	}
	return strings.Join(parts, ", and ")
}

// retriesSentence says how far retries moved the saving.
func (c *Comparison) retriesSentence(k *Contrast) string {
	d := c.Difference(k.Pipeline, k.Effort, FirstAttempt)
	if d.Personas == 0 {
		return ""
	}
	return fmt.Sprintf("A retried run's cost includes its failed attempts. Without those runs, over %s%s, it %s.",
		personas(d.Personas+d.Unknown), k.leadingWords(), c.effortClause(k, FirstAttempt))
}

// runsMethod accounts for every run in the methods paragraph.
func runsMethod(pipelines []Pipeline) string {
	var counts, retries []string
	failures, retried := 0, 0
	for _, p := range pipelines {
		runs := p.Runs
		counts = append(counts, fmt.Sprintf("%s %s measured, %s failed and %s unfinished", p.Name,
			number.Count(runs.Measured()), number.Count(runs.Failed), number.Count(runs.Unfinished+runs.Waiting)))
		retries = append(retries, fmt.Sprintf("%s failed %s of %s, of which %s were retried", p.Name,
			number.Count(runs.FailedAtFirst), number.Plural(runs.Attempted, "run"), number.Count(runs.Retried)))
		failures += runs.Failed
		retried += runs.Retried
	}
	text := "Of the runs, " + strings.Join(counts, "; ") + "."
	if retried > 0 {
		text = "At the first attempt, " + strings.Join(retries, "; ") + ". After retries, the runs were: " +
			strings.Join(counts, "; ") + ". A retried run was charged for its failed attempts too."
	}
	if failures > 0 {
		text += " Known costs were compared both with and without the failed runs, and quality without them."
	}
	return text
}
