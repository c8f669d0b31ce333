package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"turnout/backend/codec"
)

// A text this short is hardly longer than a reference to it.
const inlineBytes = 48

const (
	inlineMark = "="
	hashMark   = "#"
)

// texts holds long texts by hash. A thread's calls and records hold references
// to them, so a profile that three agents read is stored once.
type texts map[string]string

// textsOf starts a thread's texts with its persona, which is stored once for all threads.
func textsOf(personaText string) texts { return texts{textHash(personaText): personaText} }

// references holds the reference to each long text: the reverse of texts, so that no text is hashed twice.
type references map[string]string

func (ts texts) references() references {
	byText := make(references, len(ts))
	for hash, text := range ts {
		byText[text] = hashMark + hash
	}
	return byText
}

func textHash[T ~string | ~[]byte](text T) string {
	hash := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(hash[:12])
}

var errLacksText = errors.New("the database lacks a text: its run has just been deleted, or the file is damaged")

// resolve replaces a reference with its text.
func (ts texts) resolve(reference *string) error {
	hash, isHash := strings.CutPrefix(*reference, hashMark)
	if !isHash {
		*reference = strings.TrimPrefix(*reference, inlineMark)
		return nil
	}
	text, found := ts[hash]
	if !found {
		return errLacksText
	}
	*reference = text
	return nil
}

// bundle becomes the body of a call or a record: compressed, a JSON value and
// then the texts that it brings, each after its length as a varint. It brings those
// that no call of its thread holds yet; a thread's calls are only deleted together.
type bundle struct {
	held    references // by the thread
	brought references
	order   []string
}

func newBundle(held references) *bundle { return &bundle{held: held, brought: references{}} }

// refer returns a reference to the text.
func refer[T ~string | ~[]byte](b *bundle, text T) string {
	switch {
	case len(text) == 0:
		return ""
	case len(text) <= inlineBytes:
		return inlineMark + string(text)
	}
	if known := cmp.Or(b.held[string(text)], b.brought[string(text)]); known != "" {
		return known
	}
	fresh := string(text)
	b.brought[fresh], b.order = hashMark+textHash(fresh), append(b.order, fresh)
	return b.brought[fresh]
}

func appendPiece[T string | []byte](to []byte, piece T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(piece))), piece...)
}

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (b *bundle) seal(value any) ([]byte, error) {
	buffer := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(buffer)
	buffer.Reset()
	err := json.NewEncoder(buffer).Encode(value)
	// The value, its bundle and the body follow each other in the one buffer.
	whole := appendPiece(buffer.AvailableBuffer(), bytes.TrimSpace(buffer.Bytes()))
	for _, text := range b.order {
		whole = appendPiece(whole, text)
	}
	buffer.Write(whole)
	body := compress(buffer.AvailableBuffer(), whole)
	buffer.Write(body)
	return bytes.Clone(body), err
}

// unbundle decodes a body's value, and adds the texts that it brings.
func (ts texts) unbundle(body []byte, value any) error {
	buffer := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(buffer)
	buffer.Reset()
	whole, err := decompress(buffer.AvailableBuffer(), body)
	buffer.Grow(len(whole)) // for the next body
	for first := true; err == nil && (first || len(whole) > 0); first = false {
		size, width := binary.Uvarint(whole)
		if width <= 0 || size > uint64(len(whole)-width) {
			err = errors.New("a piece runs past its end")
			break
		}
		piece := whole[width : width+int(size)]
		if whole = whole[width+len(piece):]; first {
			err = codec.Unmarshal(piece, value)
		} else {
			ts[textHash(piece)] = string(piece)
		}
	}
	if err != nil {
		return fmt.Errorf("a stored run or call is damaged (`turnout doctor` checks the database): %w", err)
	}
	return nil
}
