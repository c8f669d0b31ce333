// Package persona owns personas. A persona is the text that a pipeline works on, such as a household's story or
// a support ticket, with an id and with labels. The package reads them from the files that researchers bring.
package persona

// Persona is the input of a run.
type Persona struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Labels Labels `json:"labels,omitempty" doc:"What is known apart from the text. No agent sees it."`
}
