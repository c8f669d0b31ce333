package store

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the two dictionaries
	"encoding/binary"
	"errors"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// A stored body starts with a byte that names its format. Any other first byte starts a Zstandard frame. Only the
// first format is written. The other two are read because released versions wrote them.
const (
	// historyMark is followed by the id of a history, the CRC-32 of the content, and the content compressed by
	// DEFLATE with that history as its preset dictionary.
	historyMark = 'h'
	// s2Mark is followed by a CRC-32, and a block of S2 with s2Dictionary as its dictionary.
	s2Mark = 's'
)

// Stored bodies point into these two texts, so no byte of either may ever change.
var (
	// formatKeys holds the JSON keys of calls and records. It starts every history.
	//
	//go:embed formatkeys.txt
	formatKeys []byte
	//go:embed dictionary.txt
	s2Dictionary []byte
)

// history is the text that a thread has stored so far, as a list of chunks from the newest back to the oldest.
// Most of a call or a record repeats what came before it in other words or another shape: an agent reads a
// brief of an earlier reply, and a step's output is its reply with some fields added. So each body is compressed
// with a history as its dictionary. A history never changes, and parallel calls branch from the same one.
type history struct {
	id       historyID
	chunk    []byte
	previous *history
}

// historyID identifies a history. It is a hash of its last call's key and body, or of the persona if it has no call.
type historyID [8]byte

func historyIDOf(parts ...[]byte) historyID {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(part)
	}
	return historyID(hash.Sum(nil))
}

// newHistory returns the history of a thread that has no calls.
func newHistory(personaText string) *history {
	persona := []byte(personaText)
	return &history{id: historyIDOf(persona), chunk: persona, previous: &history{chunk: formatKeys}}
}

// withCall returns the history that follows a call. It includes the key, which the run's record repeats.
func (h *history) withCall(key string, body, content []byte) *history {
	return &history{id: historyIDOf([]byte(key), body), chunk: []byte(key), previous: &history{chunk: content, previous: h}}
}

// dictionaryBytes is how far back DEFLATE can refer, and so how much of a history's end is used.
const dictionaryBytes = 32 << 10

// dictionary writes the end of the history into a buffer of dictionaryBytes, and returns the part that it filled.
func (h *history) dictionary(buffer []byte) []byte {
	start := len(buffer)
	for ; h != nil && start > 0; h = h.previous {
		size := min(len(h.chunk), start)
		start -= size
		copy(buffer[start:], h.chunk[len(h.chunk)-size:])
	}
	return buffer[start:]
}

// compressionLevel is the lowest because higher levels save only 1% to 7% of the bytes, and take more time and memory.
const compressionLevel = 1

// The process has one compressor and one decompressor, each with a buffer for its dictionary and a lock.
// Creating a compressor takes far longer than compressing a body.
var (
	deflater, _        = flate.NewWriter(nil, compressionLevel) // the level is valid
	deflaterDictionary [dictionaryBytes]byte
	deflaterMu         sync.Mutex

	inflater           = flate.NewReader(nil)
	inflaterDictionary [dictionaryBytes]byte
	inflaterMu         sync.Mutex
)

const (
	checksumOffset     = 1 + len(historyID{})
	historyHeaderBytes = checksumOffset + crc32.Size
)

// compress returns a body that can be read only with the same history.
func compress(content []byte, base *history) ([]byte, error) {
	header := append(make([]byte, 0, historyHeaderBytes+len(content)/3), historyMark)
	header = append(header, base.id[:]...)
	header = binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(content))
	body := bytes.NewBuffer(header)

	deflaterMu.Lock()
	defer deflaterMu.Unlock()
	deflater.ResetDict(body, base.dictionary(deflaterDictionary[:]))
	if _, err := deflater.Write(content); err != nil {
		return nil, err
	}
	if err := deflater.Close(); err != nil {
		return nil, err
	}
	return body.Bytes(), nil
}

// baseOf returns the id of the history that a body was compressed with. The older formats have none.
func baseOf(body []byte) (id historyID, found bool) {
	if len(body) < historyHeaderBytes || body[0] != historyMark {
		return historyID{}, false
	}
	return historyID(body[1:]), true
}

// decompress reads a body of any format. The base is the history that baseOf names.
func decompress(body []byte, base *history) ([]byte, error) {
	if _, hasBase := baseOf(body); hasBase {
		return inflate(body, base)
	}
	if bytes.HasPrefix(body, []byte{s2Mark}) {
		return decompressS2(body)
	}
	return zstdDecoder.DecodeAll(body, nil)
}

var errChecksum = errors.New("its checksum is wrong")

func inflate(body []byte, base *history) ([]byte, error) {
	inflaterMu.Lock()
	defer inflaterMu.Unlock()
	compressed := bytes.NewReader(body[historyHeaderBytes:])
	if err := inflater.(flate.Resetter).Reset(compressed, base.dictionary(inflaterDictionary[:])); err != nil {
		return nil, err
	}
	content := bytes.NewBuffer(make([]byte, 0, 6*len(body)+bytes.MinRead))
	if _, err := content.ReadFrom(inflater); err != nil {
		return nil, err
	}
	if binary.BigEndian.Uint32(body[checksumOffset:]) != crc32.ChecksumIEEE(content.Bytes()) {
		return nil, errChecksum
	}
	return content.Bytes(), nil
}

var (
	zstdDecoder, _ = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(1<<30)) // the option is valid
	s2Decoder      = s2.MakeDict(s2Dictionary, nil)
)

func decompressS2(body []byte) ([]byte, error) {
	const headerBytes, maxContentBytes = 1 + crc32.Size, 32 << 10
	if len(body) < headerBytes || binary.BigEndian.Uint32(body[1:]) != crc32.ChecksumIEEE(body[headerBytes:]) {
		return nil, errChecksum
	}
	block := body[headerBytes:]
	if size, err := s2.DecodedLen(block); err != nil || size > maxContentBytes {
		return nil, s2.ErrCorrupt
	}
	return s2Decoder.Decode(nil, block)
}
