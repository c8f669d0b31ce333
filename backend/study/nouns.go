package study

// ResultNoun is the word for what a pipeline gives, in all that a participant or the researcher reads.
func (d Design) ResultNoun() string {
	if d.General {
		return "answer"
	}
	return "plan"
}

// aResult is ResultNoun with its article.
func (d Design) aResult() string {
	if d.General {
		return "an " + d.ResultNoun()
	}
	return "a " + d.ResultNoun()
}

// shownOptions returns a question's options as a participant reads them. The CSV of answers does not use these,
// so that its values are the same in every study.
func (d Design) shownOptions(q SurveyQuestion) []string {
	options := q.options()
	if q.Kind == Preference && d.General {
		options[leftPlan-1], options[rightPlan-1] = "Answer A", "Answer B"
	}
	return options
}
