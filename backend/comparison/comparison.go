// Package comparison owns the answer to an experiment: what each pipeline saved compared with the first,
// and what that cost in quality. It reads only the digest of each run, and calls no model.
package comparison

import (
	"turnout/backend/experiment"
	"turnout/backend/measure"
	"turnout/backend/model"
	"turnout/backend/stats"
)

// Format names the shape of a comparison's JSON.
const Format = "turnout.comparison/1"

// The groups of personas that a figure can be about.
const (
	All               = "all"
	RoutedDifferently = "routed_differently"
	RuleHeld          = "rule_held"
	WithFailures      = "with_failures"
	FirstAttempt      = "first_attempt"
)

// Comparison is all that is reported of an experiment. Null is unknown, never zero.
type Comparison struct {
	Format   string `json:"format"`
	ID       string `json:"id"`
	Baseline string `json:"baseline" doc:"The first pipeline named"`
	Sentence string `json:"sentence" doc:"The answer in words: each contrast's sentence, one to a line"`

	Differences []Difference `json:"differences" nullable:"false"`
	Rules       []Rule       `json:"rules" nullable:"false"`
	Billed      model.Usage  `json:"billed" doc:"The calls that were really sent for the runs. A shared call counts once"`
	JudgeBilled model.Usage  `json:"judge_billed" doc:"The calls that were sent for judges. They are not included in billed"`

	UnknownAttempts      int `json:"unknown_attempts,omitempty" doc:"Attempts that got no reply but may have been billed, such as time-outs. Their cost is unknown, and is not in billed"`
	JudgeUnknownAttempts int `json:"judge_unknown_attempts,omitempty" doc:"The same for judges"`

	Experiment experiment.Experiment `json:"experiment"`
	NoModel    bool                  `json:"no_model" doc:"Code did all the work, so tokens are estimates"`
	Effort     string                `json:"effort" enum:"total_tokens,estimated_tokens,calls,cost_usd" doc:"The measure in which savings are reported. It is cost_usd if more than one model answered and all have prices"`
	Copies     int                   `json:"copies" doc:"How many of the experiment's personas repeat the text of another. They count as its repeats in every figure"`
	Quality    string                `json:"quality" doc:"The measure that the headline, the rules and no worse are about; empty if the experiment has no measure of quality"`
	Measures   []measure.Measure     `json:"measures" nullable:"false" doc:"In the order in which to show them"`
	Pipelines  []Pipeline            `json:"pipelines" nullable:"false" doc:"The baseline first"`
	Contrasts  []Contrast            `json:"contrasts" nullable:"false" doc:"One for each pipeline but the baseline"`
	Cautions   []Caution             `json:"cautions" nullable:"false"`

	Judging []Judging `json:"judging" nullable:"false" doc:"One for each judge and each pipeline but the baseline"`
	Routing []Routing `json:"routing" nullable:"false" doc:"One for each step whose skip rules read a field that the personas' known facts give"`
	People  []People  `json:"people" nullable:"false" doc:"One for each study in which participants choose between the experiment's results"`

	CostQuality CostQuality `json:"cost_quality"`
	Thresholds  *Thresholds `json:"thresholds,omitempty" doc:"Absent unless one pipeline always skips a step that another always calls"`
	Methods     Methods     `json:"methods"`
}

// Difference is the mean over personas of one pipeline's value minus another's, with its 95% paired t interval.
type Difference struct {
	Pipeline string   `json:"pipeline"`
	Measure  string   `json:"measure"`
	Among    string   `json:"among" enum:"all,routed_differently,rule_held,with_failures,first_attempt" doc:"with_failures has every persona whose runs have ended, and counts what failed attempts cost. first_attempt is the contrast's leading group without the retried runs. Each is absent unless a run failed, or was retried. The others have only runs that both pipelines finished"`
	Personas int      `json:"personas"`
	Mean     *float64 `json:"mean"`
	CILow    *float64 `json:"ci_low" doc:"Null with one persona, or where the differences do not vary. It stays within the differences that the measure's range allows"`
	CIHigh   *float64 `json:"ci_high"`
	P        *float64 `json:"p" doc:"The p-value of the paired t test, not adjusted for multiple tests"`
	PHolm    *float64 `json:"p_holm" doc:"The p-value after Holm's correction for the number of tests in its family"`

	Unknown      int             `json:"unknown" doc:"How many personas were left out, because the measure is unknown under one of the two pipelines"`
	SD           *float64        `json:"sd"`
	PipelineMean *float64        `json:"pipeline_mean"`
	BaselineMean *float64        `json:"baseline_mean"`
	Relative     stats.Relative  `json:"relative" doc:"The difference as a share of the baseline, for measures of cost"`
	ShareCI      *stats.Interval `json:"share_ci,omitempty" doc:"ci_low and ci_high as shares of baseline_mean, as the sentence gives them. Absent where that would overstate the precision, or save more than everything"`
	Bootstrap    *stats.Interval `json:"bootstrap,omitempty" doc:"A bootstrap interval, for dollars and seconds, if there are at least 30 personas"`
	PWilcoxon    *float64        `json:"p_wilcoxon,omitempty" doc:"The p-value of Wilcoxon's signed-rank test, for measures of quality; not adjusted"`
}

// Contrast compares one pipeline with the baseline.
type Contrast struct {
	Pipeline          string `json:"pipeline"`
	Headline          string `json:"headline" doc:"The sentence in a few words"`
	Sentence          string `json:"sentence"`
	Among             string `json:"among" enum:"all,routed_differently" doc:"The personas that the sentence leads with, and that the fields below are about"`
	Personas          int    `json:"personas" doc:"How many personas have a measured run under both pipelines"`
	RoutedDifferently int    `json:"routed_differently"`
	OnlySkipped       int    `json:"only_skipped" doc:"How many of the personas that were routed differently ran no step that the baseline did not"`
	MixedVersions     int    `json:"mixed_versions" doc:"How many personas were served by different versions of one model under the two pipelines"`
	RouteUnknown      int    `json:"route_unknown,omitempty" doc:"Of results that were made elsewhere: for how many personas it is not known whether the routes differ"`

	Effort        string          `json:"effort" enum:"total_tokens,estimated_tokens,calls,cost_usd" doc:"The measure of cost that the sentence leads with"`
	Groups        []ContrastGroup `json:"groups" nullable:"false" doc:"The groups of personas whose differences are worth showing, in the order of tables"`
	Flat          *Flat           `json:"flat,omitempty" doc:"Present if the measure of quality has the same value in every run, and so could not tell the results apart"`
	Disagreements Disagreements   `json:"disagreements" doc:"Over all personas"`

	Better  int           `json:"better"`
	Same    int           `json:"same"`
	Worse   int           `json:"worse"`
	SignP   *float64      `json:"sign_p" doc:"The exact sign test of better against worse; null where all are the same"`
	Spread  []Bin         `json:"spread" nullable:"false" doc:"The chart of the personas' differences in quality"`
	Worst   []PersonaCase `json:"worst" nullable:"false" doc:"The largest losses in quality, worst first"`
	NoWorse NoWorse       `json:"no_worse"`
	Needed  []Needed      `json:"needed" nullable:"false" doc:"The one sample size that the comparison needs; empty if the data give none"`

	// skips says that the routes differ only because the pipeline skipped, and not because it lacks steps or rounds.
	skips bool
}

// ContrastGroup names and counts one group of personas.
type ContrastGroup struct {
	Among    string `json:"among" enum:"all,routed_differently,with_failures,first_attempt"`
	Label    string `json:"label"`
	Personas int    `json:"personas"`
}

// Bin counts the personas whose difference lies from Low to High. Ties have a bin of their own, from 0 to 0.
type Bin struct {
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	Personas int     `json:"personas"`
}

// NoWorse is the test of whether quality got worse by less than a margin. Its lower bound is a bound on the mean
// gain. For a measure where lower is better, the gain is the baseline's value minus the pipeline's.
// If there are two tests, p and low are those of the one that is further from success.
type NoWorse struct {
	stats.NonInferiority
	Margin   *float64 `json:"margin" doc:"In the units of the measure of quality; null if that has no range, and no margin was given"`
	Planned  bool     `json:"planned" doc:"The measure, its range and the margin were fixed before the experiment began"`
	Personas int      `json:"personas"`
	PHolm    *float64 `json:"p_holm" doc:"The p-value after Holm's correction for the number of pipelines. The field shown is decided by it"`
	Worse    bool     `json:"worse,omitempty" doc:"The complete pairs show a mean loss that is more than the margin"`
	Sentence string   `json:"sentence"`

	WorstCase *WorstCase `json:"worst_case,omitempty" doc:"A second test, which must succeed too. Absent unless the pipeline failed, or has no score, where the baseline has one"`

	beyondMargin bool // the mean loss is the margin or more
}

// WorstCase is the test of no worse with the worst possible score for each run that failed, has no score,
// or is absent from a file of results.
type WorstCase struct {
	Runs     int      `json:"runs" doc:"How many runs were given the worst score"`
	Personas int      `json:"personas"`
	Mean     *float64 `json:"mean" doc:"The mean gain"`
	P        *float64 `json:"p"`
	PairsP   *float64 `json:"pairs_p" doc:"The p-value of the first test, which has only the complete pairs"`
}

// Needed is the number of personas that it takes to find a difference in quality, and also to show no worse if the
// pipelines are equally good, each with 80% power.
type Needed struct {
	Difference float64 `json:"difference"`
	Personas   int     `json:"personas" doc:"How many personas are needed in the group that the contrast is about"`
	Total      int     `json:"total" doc:"How many personas to run in all, if that group stays the same share of them"`
}

// PersonaCase is one persona under a pipeline and under the baseline.
type PersonaCase struct {
	Persona           string  `json:"persona"`
	Value             float64 `json:"value"`
	BaselineValue     float64 `json:"baseline_value"`
	Difference        float64 `json:"difference"`
	RoutedDifferently bool    `json:"routed_differently"`
	Run               string  `json:"run" doc:"The id of the run in the repeat whose difference is largest in the direction of the persona's mean"`
	BaselineRun       string  `json:"baseline_run"`
}

// Rule says whether one skip_if rule was worth it.
type Rule struct {
	Pipeline string `json:"pipeline"`
	Step     string `json:"step"`
	When     string `json:"when"`
	Reason   string `json:"reason"`
	Personas int    `json:"personas" doc:"How many personas the rule was evaluated for"`
	Held     int    `json:"held" doc:"Personas for which it held in any repeat"`
	Alone    int    `json:"alone" doc:"Of those, the ones for which no other rule of the step held"`
	Unknown  int    `json:"unknown" doc:"Personas for which it never held, and a fact that it needs was unknown"`

	Against     string       `json:"against,omitempty" doc:"The first other pipeline that ran the step where the rule held; absent if none did"`
	OtherSteps  []string     `json:"other_steps,omitempty" doc:"Steps that only one of the two pipelines has; these figures include their effect"`
	Differences []Difference `json:"differences" nullable:"false" doc:"The differences in the repeats in which the rule held. They compare whole runs, so they include a router's call"`
	NetSaved    *float64     `json:"net_saved" doc:"The effort saved over all personas, minus what routers took for the personas that were not skipped"`
}

// Pipeline describes one pipeline's runs by themselves.
type Pipeline struct {
	Name     string                  `json:"name"`
	Model    string                  `json:"model"`
	Runs     RunCounts               `json:"runs"`
	Groups   []Group                 `json:"groups" nullable:"false" doc:"All personas, then by route"`
	Agents   []Share                 `json:"agents" nullable:"false"`
	Models   []Share                 `json:"models" nullable:"false"`
	Findings measure.CheckedFindings `json:"findings"`
	Failures []Failure               `json:"failures" nullable:"false" doc:"The first few runs that failed"`

	FailedUsage model.Usage `json:"failed_usage" doc:"The usage of its failed runs, which only the differences among with_failures include"`
}

// RunCounts accounts for every planned run of a pipeline.
type RunCounts struct {
	Planned    int `json:"planned"`
	Succeeded  int `json:"succeeded"`
	Unapproved int `json:"unapproved" doc:"Waiting at their last step, and measured as they stand"`
	Waiting    int `json:"waiting" doc:"Waiting at an earlier step, and not measured"`
	Failed     int `json:"failed"`
	Unfinished int `json:"unfinished" doc:"Not begun, running or stopped"`
	Absent     int `json:"absent,omitempty" doc:"Of results that were made elsewhere: not in their file"`

	Attempted     int `json:"attempted" doc:"How many runs have ended, or waited, at least once"`
	FailedAtFirst int `json:"failed_at_first" doc:"How many of those failed at the first attempt, whatever became of them"`
	Retried       int `json:"retried" doc:"How many of the runs that failed at first were retried, with a retry that has ended"`
	InRetry       int `json:"in_retry,omitempty" doc:"How many of the failed runs have a retry that is running, stopped or waiting"`
}

// Measured counts the runs that figures rest on.
func (c RunCounts) Measured() int { return c.Succeeded + c.Unapproved }

// Failure is a run that failed.
type Failure struct {
	Run     string `json:"run"`
	Persona string `json:"persona"`
	Error   string `json:"error"`
}

// Group summarises one pipeline's measures over a group of personas. Each persona counts once, with the mean of its
// repeats.
type Group struct {
	Route    string                   `json:"route" enum:"all,skipped,full" doc:"A persona is in the group skipped if a step was skipped in any of its repeats"`
	Personas int                      `json:"personas"`
	Measures map[string]stats.Summary `json:"measures"`
}

// Share is what one agent, or one model, took in a pipeline's measured runs. Amounts are means for a run.
type Share struct {
	Name            string   `json:"name"`
	Called          int      `json:"called"`
	Succeeded       int      `json:"succeeded"`
	Skipped         int      `json:"skipped"`
	Fallbacks       int      `json:"fallbacks"`
	Calls           float64  `json:"calls"`
	TotalTokens     *float64 `json:"total_tokens"`
	EstimatedTokens float64  `json:"estimated_tokens" doc:"The estimated tokens of the work that code did in place of a model"`
	CostUSD         *float64 `json:"cost_usd"`
	Seconds         *float64 `json:"seconds" doc:"Null if any run used the flex tier"`
}

// Caution is a reason to trust a figure less.
type Caution struct {
	Kind      string   `json:"kind" enum:"unfinished,failed,unapproved,mixed_versions,mixed_forms,fallbacks,computed_plan,reads_audit,routes_by_audit,extended,other_prompts,other_facts,flex,mixed_tiers,own_profile,unknown_score,unknown_usage,cut_off,shared_twin,other_steps,cut_prompt,upgraded,audit_versions,older_audit,made_elsewhere,absent,unknown_route,outside_range,always_wrong,rule_reads_label,unmarked,unread,read,measures_changed,retried,in_retry,copies,other_model,warnings,unpriced,no_verdict,uncosted_failures,measuring_calls"`
	Pipelines []string `json:"pipelines" nullable:"false"`
	Message   string   `json:"message"`
	Major     bool     `json:"major,omitempty" doc:"No table should be shown without it, so a table for a paper has it in its caption"`
}

// CostQuality is the chart of cost against quality, over the personas that every pipeline has measured.
type CostQuality struct {
	Cost     string  `json:"cost" enum:"cost_usd,total_tokens,estimated_tokens,calls" doc:"The measure on the horizontal axis"`
	Personas int     `json:"personas"`
	Points   []Point `json:"points" nullable:"false"`
}

// Point is one pipeline's means.
type Point struct {
	Pipeline  string          `json:"pipeline"`
	Cost      float64         `json:"cost"`
	CostCI    *stats.Interval `json:"cost_ci"`
	Estimated bool            `json:"estimated" doc:"No model ran, so its tokens are an estimate"`
	Quality   float64         `json:"quality"`
	QualityCI *stats.Interval `json:"quality_ci"`
	Frontier  bool            `json:"frontier" doc:"No other pipeline is at least as good in both cost and quality, and better in one of them"`
}

// Thresholds is the chart of what other rules for skipping a step would have done. On it, skipping at random gives
// the straight line from the origin to the point Always.
type Thresholds struct {
	Step     string   `json:"step"`
	Full     string   `json:"full" doc:"The pipeline that always calls the step"`
	Skipping string   `json:"skipping" doc:"The pipeline that always skips the step"`
	Personas int      `json:"personas"`
	Always   Policy   `json:"always"`
	Rules    []Policy `json:"rules" nullable:"false"`
	Curves   []Curve  `json:"curves" nullable:"false"`
}

// Curve holds the result of each threshold that was tried on one number.
type Curve struct {
	Value  string   `json:"value" doc:"The expression that is compared with each threshold. A policy skips the step where its value is below the threshold"`
	Points []Policy `json:"points" nullable:"false"`
}

// Policy is one way to choose who is skipped. Its figures are means over all personas.
type Policy struct {
	Label      string          `json:"label"`
	Personas   int             `json:"personas"`
	Threshold  *float64        `json:"threshold,omitempty"`
	Skipped    float64         `json:"skipped" doc:"The share of personas for which the step is skipped"`
	Saved      float64         `json:"saved" doc:"The share of the effort that is saved, not counting what a router takes"`
	Quality    float64         `json:"quality" doc:"The change in quality"`
	QualityCI  *stats.Interval `json:"quality_ci"`
	AtRandom   float64         `json:"at_random" doc:"The change in quality to expect from skipping as often at random"`
	OverRandom *stats.Interval `json:"over_random" doc:"The confidence interval of quality minus at_random, not adjusted for multiple tests"`
}

// Methods holds what a paper's methods paragraph needs, beside the experiment's design.
type Methods struct {
	Paragraph  string   `json:"paragraph"`
	AppVersion string   `json:"app_version"`
	Date       string   `json:"date"`
	TaxYear    int      `json:"tax_year"`
	Versions   []string `json:"versions" nullable:"false" doc:"The model versions that answered"`
	Tests      int      `json:"tests" doc:"The tests of cost and quality that Holm's method corrects for"`
}

// Difference finds one of the differences.
func (c *Comparison) Difference(pipeline, name, among string) Difference {
	for _, d := range c.Differences {
		if d.Pipeline == pipeline && d.Measure == name && d.Among == among {
			return d
		}
	}
	return Difference{Pipeline: pipeline, Measure: name, Among: among}
}

// Measure finds a measure by its name.
func (c *Comparison) Measure(name string) measure.Measure {
	for _, m := range c.Measures {
		if m.Name == name {
			return m
		}
	}
	return measure.Measure{Name: name, Label: name}
}
