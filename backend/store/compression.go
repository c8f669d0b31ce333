package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	_ "embed" // for the dictionaries
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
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

// Stored bodies point into these texts, so no byte of them may ever change.
var (
	// callKeys and recordKeys hold the JSON keys of each kind of body. They start its dictionary. They are kept apart
	// because the compressor reads the whole dictionary again for each body.
	//
	//go:embed callkeys.txt
	callKeys string
	//go:embed recordkeys.txt
	recordKeys string
	//go:embed dictionary.txt
	s2Dictionary []byte
)

// history is the text that a thread has stored so far, as a list from the newest call back to the persona.
// Most of a call or a record repeats what came before it in other words or another shape: an agent reads a
// brief of an earlier reply, and a step's output is its reply with some fields added. So each body is compressed
// with a history as its dictionary. A history never changes, and parallel calls branch from the same one.
type history struct {
	id       historyID
	chunks   []string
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
	return &history{id: historyIDOf([]byte(personaText)), chunks: []string{personaText}}
}

// withCall returns the history that follows a call. It includes the key, which the run's record repeats.
// It shares the texts with the call, so a thread in flight holds each only once.
func (h *history) withCall(key string, body []byte, content pieces) *history {
	chunks := slices.Concat([]string{string(content.value)}, content.texts, []string{key})
	return &history{id: historyIDOf([]byte(key), body), chunks: chunks, previous: h}
}

// dictionaryBytes is how far back DEFLATE can refer, and so how much of a history's end is used.
const dictionaryBytes = 32 << 10

// dictionary fills a buffer from its end with the history and then the keys, and returns the part that it filled.
func (h *history) dictionary(keys string, buffer []byte) []byte {
	start := len(buffer)
	prepend := func(chunk string) {
		size := min(len(chunk), start)
		start -= size
		copy(buffer[start:], chunk[len(chunk)-size:])
	}
	for ; h != nil && start > 0; h = h.previous {
		for _, chunk := range slices.Backward(h.chunks) {
			prepend(chunk)
		}
	}
	prepend(keys)
	return buffer[start:]
}

// compressionLevel is the lowest because higher levels save only 1% to 7% of the bytes, and take more time and memory.
const compressionLevel = 1

// The process has one compressor and one decompressor, each with its buffers and a lock.
// Creating a compressor takes far longer than compressing a body.
var (
	deflater, _        = flate.NewWriter(nil, compressionLevel) // the level is valid
	deflaterInput      = bufio.NewWriter(nil)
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

// compress returns a body that can be read only with the same keys and history.
func compress(writeContent func(*bufio.Writer), keys string, base *history) ([]byte, error) {
	body := bytes.NewBuffer(make([]byte, historyHeaderBytes, 1<<10))
	checksum := crc32.NewIEEE()

	deflaterMu.Lock()
	defer deflaterMu.Unlock()
	deflater.ResetDict(body, base.dictionary(keys, deflaterDictionary[:]))
	deflaterInput.Reset(io.MultiWriter(deflater, checksum))
	writeContent(deflaterInput)
	if err := errors.Join(deflaterInput.Flush(), deflater.Close()); err != nil {
		return nil, err
	}
	copy(body.Bytes(), slices.Concat([]byte{historyMark}, base.id[:], checksum.Sum(nil)))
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
func decompress(body []byte, keys string, base *history) ([]byte, error) {
	if _, hasBase := baseOf(body); hasBase {
		return inflate(body, keys, base)
	}
	if bytes.HasPrefix(body, []byte{s2Mark}) {
		return decompressS2(body)
	}
	return zstdDecoder.DecodeAll(body, nil)
}

var errChecksum = errors.New("its checksum is wrong")

func inflate(body []byte, keys string, base *history) ([]byte, error) {
	inflaterMu.Lock()
	defer inflaterMu.Unlock()
	compressed := bytes.NewReader(body[historyHeaderBytes:])
	if err := inflater.(flate.Resetter).Reset(compressed, base.dictionary(keys, inflaterDictionary[:])); err != nil {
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
