package run

import "sync"

// keyedMutex lets one holder at a time work under each key. Its zero value is ready.
type keyedMutex struct {
	held sync.Map // key → channel that closes on release
}

func (t *keyedMutex) lock(key string) (release func()) {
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
