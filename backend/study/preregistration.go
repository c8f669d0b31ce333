package study

import (
	_ "embed"
	"io"
	"strings"
	"text/template"
)

//go:embed preregistration.md.tmpl
var preregistration string

func (e *Export) writePreregistration(w io.Writer) error {
	s := &e.study.Study
	page, err := template.New("").Funcs(template.FuncMap{
		"values":  func(q SurveyQuestion) string { return q.values(s.Design.shownOptions(q)) },
		"noun":    s.Design.ResultNoun,
		"percent": func(share float64) float64 { return 100 * share },
	}).Parse(preregistration)
	if err != nil {
		return err
	}
	compared, same := e.study.splitPipelines()
	var text strings.Builder
	err = page.Execute(&text, struct {
		*Study
		Primary        SurveyQuestion
		Power          Power
		Compares       bool
		Effort         Effort
		TimeNotice     string
		Compared, Same []string
	}{s, s.Design.primary(), e.study.power(), s.canChoose(), e.study.effort(), e.study.timeNotice(), compared, same})
	if err != nil {
		return err
	}
	// Escape tags, links and images. The template has none of its own, so any would come from the design's texts.
	_, err = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`).WriteString(w, text.String())
	return err
}
