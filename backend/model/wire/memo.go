package wire

import "sync"

// Memo keeps what was made from the texts that every call repeats, such as a
// schema or a system prompt. Its zero value is ready, and safe for concurrent use.
type Memo[V any] struct {
	mu    sync.RWMutex
	made  map[string]V
	bytes int
}

// memoBytes bounds the texts that a Memo holds. Past it, the Memo starts afresh.
const memoBytes = 4 << 20

// Get returns what build made of the text, now or earlier.
func (m *Memo[V]) Get(text string, build func(string) V) V {
	m.mu.RLock()
	value, ok := m.made[text]
	m.mu.RUnlock()
	if ok {
		return value
	}
	value = build(text)

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.made == nil || m.bytes > memoBytes {
		m.made, m.bytes = map[string]V{}, 0
	}
	m.made[text] = value
	m.bytes += len(text)
	return value
}
