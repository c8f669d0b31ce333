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
	page, err := template.New("").Funcs(template.FuncMap{
		"values":  SurveyQuestion.values,
		"percent": func(share float64) float64 { return 100 * share },
	}).Parse(preregistration)
	if err != nil {
		return err
	}
	s := &e.study.Study
	var text strings.Builder
	err = page.Execute(&text, struct {
		*Study
		Primary  SurveyQuestion
		Power    Power
		Compares bool
	}{s, s.Design.primary(), s.power(), s.canChoose()})
	if err != nil {
		return err
	}
	// Escape tags, links and images. The template has none of its own, so any would come from the design's texts.
	_, err = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`).WriteString(w, text.String())
	return err
}
