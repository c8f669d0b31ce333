package run

import "sync"

// keyedMutex has a separate lock for each key. Its zero value is ready to use.
type keyedMutex struct {
	held sync.Map // by key: a channel that is closed when the key is unlocked
}

func (t *keyedMutex) lock(key string) (unlock func()) {
	mine := make(chan struct{})
	for {
		other, taken := t.held.LoadOrStore(key, mine)
		if !taken {
			return func() {
				t.held.Delete(key)
				close(mine)
			}
		}
		<-other.(chan struct{})
	}
}
