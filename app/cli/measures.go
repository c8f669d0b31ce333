package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"turnout/backend/experiment"
	"turnout/backend/fault"
)

// measureFlags add the user's own measures to an experiment.
type measureFlags struct {
	expressions, rules, judges []string
	judgeModel                 string
}

func (f *measureFlags) addMeasuresTo(command *cobra.Command) {
	set := command.Flags()
	set.StringArrayVar(&f.expressions, "measure", nil, "a measure of your own, as `NAME=EXPRESSION`")
	set.StringArrayVar(&f.rules, "rule", nil,
		"a rule for skipping to try beside sequential and always-skip, as `NAME=CONDITION`")
	set.StringArrayVar(&f.judges, "judge", nil, "a model that judges each plan beside the baseline's, as `NAME=RUBRIC`")
	set.StringVar(&f.judgeModel, "judge-model", "", "the judges' `MODEL` (default: the baseline's)")
}

func (f *measureFlags) given() bool { return len(f.expressions)+len(f.rules)+len(f.judges) > 0 }

// measures parses the flags, each of which has the form NAME=TEXT.
func (f *measureFlags) measures() (measures []experiment.Measure, err error) {
	kinds := []string{experiment.ExpressionMeasure, experiment.RuleMeasure, experiment.JudgeMeasure}
	for i, given := range [][]string{f.expressions, f.rules, f.judges} {
		for _, flag := range given {
			name, text, found := strings.Cut(flag, "=")
			if !found {
				return nil, fault.New(fault.Invalid, "%q has no name; write it as NAME=%s", flag, flag)
			}
			measure := experiment.Measure{Name: strings.TrimSpace(name), Kind: kinds[i], Expression: text}
			if measure.Kind == experiment.JudgeMeasure {
				measure.Expression, measure.Rubric, measure.Model = "", text, f.judgeModel
			}
			measures = append(measures, measure)
		}
	}
	return measures, nil
}
