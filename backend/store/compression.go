package store

import (
	"bytes"
	_ "embed" // for the dictionary
	"encoding/binary"
	"errors"
	"hash/crc32"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// dictionaryText has the keys and stock phrases of calls, records and the shipped
// schemas. Stored bodies point into it, so not a byte of it may ever change.
//
//go:embed dictionary.txt
var dictionaryText []byte

// The options are valid, so none of these can fail.
var (
	dictionary = sync.OnceValue(func() *s2.Dict { return s2.MakeDict(dictionaryText, nil) })
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16),
			zstd.WithLowerEncoderMem(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(1<<30))
		return decoder
	})
)

const (
	// shortMark starts a body that is a CRC-32 and a block of S2. Any other body is Zstandard.
	shortMark   = 's'
	shortHeader = 1 + crc32.Size
	maxShort    = 32 << 10
)

// compress appends a body. S2 with the dictionary is four times as fast as Zstandard, and
// on a short text in Turnout's own words also tighter. Zstandard does better on all else.
func compress(to, whole []byte) []byte {
	if len(whole) <= maxShort {
		room := slices.Grow(to, shortHeader+s2.MaxEncodedLen(len(whole)))
		block := encodeShort(room[len(to)+shortHeader:cap(room)], whole)
		if 5*len(block) <= 3*len(whole) {
			return append(binary.BigEndian.AppendUint32(append(room, shortMark), crc32.ChecksumIEEE(block)), block...)
		}
	}
	return compressor().EncodeAll(whole, to)
}

// encoders run S2 on goroutines of their own. It takes 64 KB of stack, which hundreds of runs would each keep.
var encoders = sync.OnceValue(func() chan<- func() {
	jobs := make(chan func())
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for job := range jobs {
				job()
			}
		}()
	}
	return jobs
})

func encodeShort(room, whole []byte) []byte {
	block := make(chan []byte, 1)
	// Its successor, MinLZ, has no dictionaries yet. S2's decoder is not deprecated, so stored bodies stay readable.
	encoders() <- func() { block <- dictionary().Encode(room, whole) } //nolint:staticcheck // see above
	return <-block
}

// decompress uses the room, if that is large enough.
func decompress(room, body []byte) ([]byte, error) {
	if !bytes.HasPrefix(body, []byte{shortMark}) {
		return decompressor().DecodeAll(body, room[:0])
	}
	if len(body) < shortHeader || binary.BigEndian.Uint32(body[1:]) != crc32.ChecksumIEEE(body[shortHeader:]) {
		return nil, errors.New("its checksum is wrong")
	}
	if size, err := s2.DecodedLen(body[shortHeader:]); err != nil || size > maxShort {
		return nil, s2.ErrCorrupt
	}
	return dictionary().Decode(room[:cap(room)], body[shortHeader:])
}
