package pipeline

import "sync"

// memo keeps what was derived from a text, such as a schema, across loads.
// It forgets everything when it is full, so an editor's drafts cannot grow it.
type memo[V any] struct {
	mutex sync.Mutex
	known map[string]V
	bytes int
}

const memoBytes = 2 << 20

func (m *memo[V]) get(key string, derive func() V) V {
	m.mutex.Lock()
	value, ok := m.known[key]
	m.mutex.Unlock()
	if ok {
		return value
	}
	value = derive()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.bytes += len(key); m.known == nil || m.bytes > memoBytes {
		m.known, m.bytes = map[string]V{}, len(key)
	}
	m.known[key] = value
	return value
}
