// Package memo caches values that are slow to derive from a text which every run repeats, such as a compiled schema.
package memo

import "sync"

// maxBytes limits the total size of a Memo's texts. Past it, the Memo is emptied. Otherwise it would grow with each
// keystroke while someone edits a schema.
const maxBytes = 4 << 20

// Memo keeps a value for each text. Its zero value is ready, and safe for concurrent use.
type Memo[V any] struct {
	mu     sync.RWMutex
	values map[string]V
	bytes  int
}

// Get returns the cached value for a text, and calls derive if there is none. Goroutines that ask at the same time may
// each call derive, so it must be a pure function.
func Get[T ~string | ~[]byte, V any](m *Memo[V], text T, derive func(string) V) V {
	m.mu.RLock()
	value, found := m.values[string(text)]
	m.mu.RUnlock()
	if found {
		return value
	}
	key := string(text)
	value = derive(key)

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || m.bytes > maxBytes {
		m.values = map[string]V{}
		m.bytes = 0
	}
	m.values[key] = value
	m.bytes += len(key)
	return value
}
