package store

// The body of a call or a record is a compressed list of pieces, each preceded by its length as a varint.
// The first piece is a JSON value, in which texts are replaced by references. The other pieces are the long
// texts that no call of the thread has stored yet. A body may rely on the thread's calls in this way because
// they are only ever deleted together, after the thread's last run.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"

	"turnout/backend/codec"
)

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

// finish returns the body for a value, and its content before compression.
func (w *bodyWriter) finish(value any) (body, content []byte, err error) {
	encoded, err := codec.MarshalEscaped(value)
	if err != nil {
		return nil, nil, err
	}
	size := binary.MaxVarintLen32 + len(encoded)
	for _, text := range w.order {
		size += binary.MaxVarintLen32 + len(text)
	}
	content = appendPiece(make([]byte, 0, size), encoded)
	for _, text := range w.order {
		content = appendPiece(content, text)
	}
	body, err = compress(content, w.thread.history)
	return body, content, err
}

func appendPiece[T ~string | ~[]byte](to []byte, piece T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(piece))), piece...)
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

// read decodes a body's value and keeps its texts. It returns the body's content, and the history that it follows.
func (r *bodyReader) read(body []byte, value any) (content []byte, base *history, err error) {
	base = r.start
	if id, hasBase := baseOf(body); hasBase {
		base = r.histories[id]
	}
	if base == nil {
		return nil, nil, errLacksText
	}
	content, err = decompress(body, base)
	if err == nil {
		err = r.readPieces(content, value)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("a stored run or call is damaged (`turnout doctor` checks the database): %w", err)
	}
	return content, base, nil
}

func (r *bodyReader) readPieces(content []byte, value any) error {
	encoded, rest, err := cutPiece(content)
	if err != nil {
		return err
	}
	for len(rest) > 0 {
		var piece []byte
		piece, rest, err = cutPiece(rest)
		if err != nil {
			return err
		}
		r.texts[textHash(piece)] = string(piece)
	}
	return codec.Unmarshal(encoded, value)
}

func cutPiece(content []byte) (piece, rest []byte, err error) {
	size, width := binary.Uvarint(content)
	if width <= 0 || size > uint64(len(content)-width) {
		return nil, nil, errors.New("a piece runs past its end")
	}
	end := width + int(size)
	return content[width:end], content[end:], nil
}
