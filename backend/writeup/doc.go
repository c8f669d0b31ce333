// Package writeup builds the documents that people read about a run, a set of runs, a comparison, an estimate and a
// study. The package report then draws each of them for the terminal, as HTML or as LaTeX.
package writeup
