// Package memo owns the cache of what is derived from texts that every run
// repeats, such as a schema or a system prompt.
package memo

import "sync"

// Past this size of texts a Memo starts afresh, so an editor's drafts cannot grow it.
const maxBytes = 4 << 20

// Memo keeps a value for each text. Its zero value is ready, and safe for concurrent use.
type Memo[V any] struct {
	mu    sync.RWMutex
	made  map[string]V
	bytes int
}

// Get returns what derive made of the text, now or earlier. Finding it copies nothing.
func Get[T ~string | ~[]byte, V any](m *Memo[V], text T, derive func(string) V) V {
	m.mu.RLock()
	value, found := m.made[string(text)]
	m.mu.RUnlock()
	if found {
		return value
	}
	key := string(text)
	value = derive(key)

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.made == nil || m.bytes > maxBytes {
		m.made, m.bytes = map[string]V{}, 0
	}
	m.made[key] = value
	m.bytes += len(key)
	return value
}
