package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/measure"
)

// measureFlags add the user's own measures to an experiment, and choose the one that its comparison is about.
type measureFlags struct {
	expressions, rules, judges []string
	ranges, lowerIsBetter      []string
	judgeModel, quality        string
	margin                     margin
	remove                     []string
	checklist, readPlans       bool
	checklistModel             string
}

func (f *measureFlags) addMeasuresTo(command *cobra.Command) {
	set := command.Flags()
	set.StringArrayVar(&f.expressions, "measure", nil, "a measure of your own, as `NAME=EXPRESSION`")
	set.StringArrayVar(&f.rules, "rule", nil,
		"one more skip rule to try, if one pipeline always calls a step and another always skips it, as `NAME=CONDITION`")
	set.StringArrayVar(&f.judges, "judge", nil, "have a model compare each result with the baseline's, as `NAME=RUBRIC`")
	set.BoolVar(&f.checklist, "checklist", false,
		"have a model mark each result by a checklist for its persona, as the measure checklist")
	set.BoolVar(&f.readPlans, "read-plans", false,
		"have a model read each plan in free text into the typed form, so that it gets the built-in scores")
	set.StringVar(&f.judgeModel, "judge-model", "", "the `MODEL` that judges, marks and reads (default: the baseline's)")
	set.StringVar(&f.checklistModel, "checklist-model", "", "another `MODEL` for the checklist; it turns --checklist on")
	set.StringArrayVar(&f.lowerIsBetter, "lower-is-better", nil, "the `NAME` of a --measure for which lower is better")
	set.StringArrayVar(&f.ranges, "range", nil, "the least and the most that a measure can be, as `NAME=LOW..HIGH`")
	set.StringVar(&f.quality, "quality", "", "the `MEASURE` that the headline, the rules and \"no worse\" are about "+
		"(default: audit_score where results are audited, or else your first measure)")
	set.Var(&f.margin, "margin",
		"the loss of quality that counts as no worse, in the measure's units (default: a twentieth of its range)")
}

func (f *measureFlags) given() bool {
	lists := len(f.expressions) + len(f.rules) + len(f.judges) + len(f.ranges) + len(f.lowerIsBetter) + len(f.remove)
	return lists > 0 || f.readPlans || f.checklist || f.checklistModel != "" || f.quality != "" || f.margin != 0
}

// measuring parses the flags.
func (f *measureFlags) measuring() (asked experiment.Measuring, err error) {
	asked.Quality, asked.Margin = strings.TrimSpace(f.quality), float64(f.margin)
	asked.Remove = f.remove
	asked.Measures, err = f.measures()
	if err != nil {
		return asked, err
	}
	for _, name := range f.lowerIsBetter {
		at := slices.IndexFunc(asked.Measures, func(m experiment.Measure) bool {
			return m.Name == name && m.Kind == experiment.ExpressionMeasure
		})
		if at < 0 {
			return asked, fault.New(fault.Invalid, "--lower-is-better %q names no --measure of this command", name)
		}
		asked.Measures[at].LowerIsBetter = true
	}
	asked.Ranges = map[string]measure.Range{}
	for _, flag := range f.ranges {
		name, written, err := cutName(flag)
		if err != nil {
			return asked, err
		}
		if _, repeated := asked.Ranges[name]; repeated {
			return asked, fault.New(fault.Invalid, "--range is given twice for %q; give it once", name)
		}
		asked.Ranges[name], err = measure.ParseRange(written)
		if err != nil {
			return asked, fault.New(fault.Invalid, "--range %s: %w", name, err)
		}
	}
	return asked, nil
}

func (f *measureFlags) measures() (measures []experiment.Measure, err error) {
	kinds := []string{experiment.ExpressionMeasure, experiment.RuleMeasure, experiment.JudgeMeasure}
	for i, given := range [][]string{f.expressions, f.rules, f.judges} {
		for _, flag := range given {
			name, text, err := cutName(flag)
			if err != nil {
				return nil, err
			}
			m := experiment.Measure{Name: name, Kind: kinds[i], Expression: text}
			if m.Kind == experiment.JudgeMeasure {
				m.Expression, m.Rubric, m.Model = "", text, f.judgeModel
			}
			measures = append(measures, m)
		}
	}
	if f.checklist || f.checklistModel != "" {
		measures = append(measures,
			experiment.Measure{Kind: experiment.ChecklistMeasure, Model: cmp.Or(f.checklistModel, f.judgeModel)})
	}
	if f.readPlans {
		measures = append(measures, experiment.Measure{Kind: experiment.ReadingMeasure, Model: f.judgeModel})
	}
	return measures, nil
}

// cutName splits a flag of the form NAME=TEXT.
func cutName(flag string) (name, text string, err error) {
	name, text, found := strings.Cut(flag, "=")
	if !found {
		return "", "", fault.New(fault.Invalid, "%q has no name; write it as NAME=%s", flag, flag)
	}
	return strings.TrimSpace(name), text, nil
}

// margin is a flag that refuses 0, since 0 stands for "not given".
type margin float64

func (m *margin) Type() string   { return "X" }
func (m *margin) String() string { return "" }

func (m *margin) Set(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return fault.New(fault.Invalid, "give a number such as 0.05")
	}
	*m = margin(value)
	return experiment.CheckMargin(value)
}
