package library

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"turnout/backend/fault"
	"turnout/backend/pipeline"
	"turnout/backend/pipeline/expr"
	"turnout/backend/pipeline/yamltree"
)

// An exported pipeline is one file. It has the pipeline's own text, unchanged, and then a second YAML document,
// called the pack, with the library files that the pipeline uses.
const packHeading = "---\n# The agents, prompts and documents that this pipeline uses, in place of your own.\nlibrary:\n"

var packStart = regexp.MustCompile(`(?m)^---[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*library:`)

// cutPack splits a file into the pipeline's own text and its pack, which may be empty.
func cutPack(text string) (own, packed string) {
	at := packStart.FindStringIndex(text)
	if at == nil {
		return text, ""
	}
	return text[:at[0]], text[at[0]:]
}

// Unpack splits a file into its pipeline and the documents that it carries. Library is nil if it carries none.
func Unpack(file, text string) (pipeline.Source, error) {
	own, packed := cutPack(text)
	source := pipeline.Source{File: file, Text: own, Strict: true}
	if packed == "" {
		return source, nil
	}
	var carried struct {
		Library map[string]string `yaml:"library"`
	}
	// Blank lines take the place of the pipeline, so that an error has its line number in the whole file.
	padded := strings.Repeat("\n", strings.Count(own, "\n")) + packed
	if err := yaml.Unmarshal([]byte(padded), &carried); err != nil {
		problem := pipeline.SyntaxProblem(yamltree.Explain(file, text, err))
		return source, fault.New(fault.Invalid, "%w", pipeline.Problems{problem})
	}
	source.Library = map[string]string{}
	maps.Copy(source.Library, carried.Library)
	return source, nil
}

// Pack returns one file with the text of a valid pipeline and the documents of its Library.
func Pack(source pipeline.Source) (string, error) {
	text := source.Text
	if !strings.HasSuffix(text, "\n") {
		// The pack has to start on a new line. If the file ends in a block of text, a line end would change that text.
		before, _ := yamltree.Parse("", text)
		after, _ := yamltree.Parse("", text+"\n")
		if after == nil || !bytes.Equal(before.JSON(), after.JSON()) {
			return "", fault.New(fault.Invalid, "%s ends inside a text; add a line end after its last line", source.File)
		}
		text += "\n"
	}
	text += packHeading
	for _, name := range slices.Sorted(maps.Keys(source.Library)) {
		text += fmt.Sprintf("  %q: %s", name, yamlScalar(source.Library[name]))
	}
	return text, nil
}

// yamlScalar writes a text so that it reads back byte for byte. It uses a block, which people can read, unless the
// text has characters that only a quoted string can hold.
func yamlScalar(text string) string {
	needsEscape := func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) }
	if strings.TrimSpace(text) == "" || strings.ContainsFunc(text, needsEscape) {
		return strconv.QuoteToGraphic(text) + "\n"
	}
	body, endsLine := strings.CutSuffix(text, "\n")
	header := "|2-\n"
	if endsLine {
		header = "|2+\n"
	}
	return header + "    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

// usedDocuments returns the part of the library that a valid pipeline reads: its prompts, and an agents.yaml with
// only its agents.
func usedDocuments(in *pipeline.Inspection) (map[string]string, error) {
	agents := &yamltree.Node{Kind: expr.ObjectKind}
	for i, name := range in.SharedAgents.Names() {
		if in.OwnAgents.Has(name) || slices.Contains(in.UsedAgents, name) {
			agents.Add(in.SharedAgents.Keys[i], in.SharedAgents.Items[i])
		}
	}
	written, err := agents.YAML()
	if err != nil {
		return nil, err
	}
	documents := map[string]string{pipeline.AgentsFile: written}
	for _, file := range in.UsedFiles {
		if text, exists := in.Source.Library[file]; exists {
			documents[file] = text
		}
	}
	return documents, nil
}

// mayUse reports whether a pipeline might read a document. It only searches the text for the document's name, or its
// agent's, which is cheaper than loading the pipeline. It may report a use that is not there, but never misses one.
func mayUse(source pipeline.Source, document string) bool {
	mentions := func(words string) bool {
		return strings.Contains(strings.ToUpper(source.Text), words) ||
			strings.Contains(strings.ToUpper(source.Library[pipeline.AgentsFile]), words)
	}
	document = strings.ToUpper(document)
	for _, prefix := range []string{"PROMPT-", "MISTAKES-"} {
		agent, isAgentFile := strings.CutPrefix(strings.TrimSuffix(document, ".MD"), prefix)
		if isAgentFile && (mentions(agent) || mentions(strings.ReplaceAll(agent, "-", "_"))) {
			return true
		}
	}
	return mentions(document)
}
