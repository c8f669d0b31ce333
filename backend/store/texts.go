package store

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"turnout/backend/export"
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

func textHash(text string) string {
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

// bundle becomes the body of a call or a record: Zstandard over a JSON value and
// then the texts that it brings, each after its length as a varint. It brings those
// that no call of its thread holds yet; a thread's calls are only deleted together.
type bundle struct {
	held    texts // by the thread
	brought texts
	order   []string
}

func newBundle(held texts) *bundle { return &bundle{held: held, brought: texts{}} }

// refer returns a reference to the text.
func (b *bundle) refer(text string) string {
	if text == "" {
		return ""
	}
	if len(text) <= inlineBytes {
		return inlineMark + text
	}
	hash := textHash(text)
	if b.held[hash] == "" && b.brought[hash] == "" {
		b.brought[hash], b.order = text, append(b.order, text)
	}
	return hashMark + hash
}

func appendPiece[T string | []byte](to []byte, piece T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(piece))), piece...)
}

// The options are valid, so neither can fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(1<<30))
		return decoder
	})
)

var scratch = sync.Pool{New: func() any { return new([]byte) }}

func (b *bundle) seal(value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	whole := scratch.Get().(*[]byte)
	defer scratch.Put(whole)
	*whole = appendPiece((*whole)[:0], encoded)
	for _, text := range b.order {
		*whole = appendPiece(*whole, text)
	}
	return compressor().EncodeAll(*whole, make([]byte, 0, len(*whole)/2)), err
}

// unbundle decodes a body's value, and adds the texts that it brings.
func (ts texts) unbundle(body []byte, value any) error {
	whole, err := decompressor().DecodeAll(body, nil)
	for first := true; err == nil && (first || len(whole) > 0); first = false {
		size, width := binary.Uvarint(whole)
		if width <= 0 || size > uint64(len(whole)-width) {
			err = errors.New("a piece runs past its end")
			break
		}
		piece := whole[width : width+int(size)]
		if whole = whole[width+len(piece):]; first {
			err = export.Unmarshal(piece, value)
		} else {
			text := string(piece)
			ts[textHash(text)] = text
		}
	}
	if err != nil {
		return fmt.Errorf("a stored run or call is damaged (`turnout doctor` checks the database): %w", err)
	}
	return nil
}
