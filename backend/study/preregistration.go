package study

import (
	_ "embed"
	"io"
	"text/template"
)

//go:embed preregistration.md.tmpl
var preregistration string

func (e *Export) writePreregistration(w io.Writer) error {
	page, err := template.New("").Funcs(template.FuncMap{
		"values":  Question.values,
		"percent": func(share float64) float64 { return 100 * share },
	}).Parse(preregistration)
	if err != nil {
		return err
	}
	s := &e.study.Study
	return page.Execute(w, struct {
		*Study
		Primary  Question
		Power    Power
		Compares bool
	}{s, s.Design.primary(), s.power(), s.canChoose()})
}
