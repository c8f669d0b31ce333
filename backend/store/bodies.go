package store

// The body of a call or a record is a compressed list of pieces, each preceded by its length as a varint.
// The first piece is a JSON value, in which texts are replaced by references. The other pieces are the long
// texts that no call of the thread has stored yet. A body may rely on the thread's calls in this way because
// they are only ever deleted together, after the thread's last run.

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"

	"turnout/backend/codec"
)

// pieces is the content of a body.
type pieces struct {
	value []byte
	texts []string
}

// bodyValue is the JSON value in a body: a call's or a record's.
type bodyValue interface {
	// keys returns the JSON keys that such a value is likely to have.
	keys() string
}

// threadContent is what a thread has stored, and so what a new body need not repeat. It is never changed.
type threadContent struct {
	texts   references
	history *history
}

// emptyThread returns the content of a thread without calls. The persona's text is stored once for all threads.
func emptyThread(personaText string) threadContent {
	return threadContent{references{personaText: hashMark + textHash(personaText)}, newHistory(personaText)}
}

// with returns the content after a call has been stored.
func (c threadContent) with(row callRow) threadContent {
	all := maps.Clone(c.texts)
	maps.Copy(all, row.newTexts)
	return threadContent{all, row.history}
}

// precedes reports whether a body was compressed with this content's history.
func (c threadContent) precedes(body []byte) bool {
	base, _ := baseOf(body)
	return base == c.history.id
}

// bodyWriter builds one body.
type bodyWriter struct {
	thread   threadContent
	newTexts references
	order    []string // of newTexts
}

func newBodyWriter(thread threadContent) *bodyWriter {
	return &bodyWriter{thread: thread, newTexts: references{}}
}

// refer returns the reference to a text, and adds the text to the body if the thread lacks it.
func (w *bodyWriter) refer(text string) string {
	switch {
	case text == "":
		return ""
	case len(text) <= inlineBytes:
		return inlineMark + text
	}
	if known := cmp.Or(w.thread.texts[text], w.newTexts[text]); known != "" {
		return known
	}
	reference := hashMark + textHash(text)
	w.newTexts[text] = reference
	w.order = append(w.order, text)
	return reference
}

// finish returns the body for a value, and the pieces in it.
func (w *bodyWriter) finish(value bodyValue) ([]byte, pieces, error) {
	encoded, err := codec.MarshalEscaped(value)
	if err != nil {
		return nil, pieces{}, err
	}
	content := pieces{encoded, w.order}
	body, err := compress(content.write, value.keys(), w.thread.history)
	return body, content, err
}

// write puts each piece after its length. The writer reports any error when it is flushed.
func (p pieces) write(w *bufio.Writer) {
	writeLength := func(length int) { _, _ = w.Write(binary.AppendUvarint(w.AvailableBuffer(), uint64(length))) }
	writeLength(len(p.value))
	_, _ = w.Write(p.value)
	for _, text := range p.texts {
		writeLength(len(text))
		_, _ = w.WriteString(text)
	}
}

// bodyReader reads the bodies of one thread, and collects their texts and histories.
type bodyReader struct {
	texts     texts
	start     *history // of the thread without calls
	histories map[historyID]*history
}

func newBodyReader(personaText string) *bodyReader {
	start := newHistory(personaText)
	return &bodyReader{
		texts: texts{textHash(personaText): personaText},
		start: start, histories: map[historyID]*history{start.id: start},
	}
}

// read decodes a body's value and keeps its texts. It returns the body's pieces, and the history that it follows.
func (r *bodyReader) read(body []byte, value bodyValue) (content pieces, base *history, err error) {
	base = r.start
	if id, hasBase := baseOf(body); hasBase {
		base = r.histories[id]
	}
	if base == nil {
		return pieces{}, nil, errLacksText
	}
	joined, err := decompress(body, value.keys(), base)
	if err == nil {
		content, err = r.readPieces(joined, value)
	}
	if err != nil {
		return pieces{}, nil, fmt.Errorf("a stored run or call is damaged (`turnout doctor` checks the database): %w", err)
	}
	return content, base, nil
}

func (r *bodyReader) readPieces(joined []byte, value any) (pieces, error) {
	encoded, rest, err := cutPiece(joined)
	if err != nil {
		return pieces{}, err
	}
	content := pieces{value: encoded}
	for len(rest) > 0 {
		var piece []byte
		piece, rest, err = cutPiece(rest)
		if err != nil {
			return pieces{}, err
		}
		text := string(piece)
		r.texts[textHash(piece)] = text
		content.texts = append(content.texts, text)
	}
	return content, codec.Unmarshal(encoded, value)
}

func cutPiece(content []byte) (piece, rest []byte, err error) {
	size, width := binary.Uvarint(content)
	if width <= 0 || size > uint64(len(content)-width) {
		return nil, nil, errors.New("a piece runs past its end")
	}
	end := width + int(size)
	return content[width:end], content[end:], nil
}
