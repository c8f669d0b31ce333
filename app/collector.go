package app

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// The heap is collected at one of these sizes, or at 1.4 times what is live if that is more.
const (
	commandHeap = 28 << 20
	pagesHeap   = 56 << 20 // collections hold up the answers that a page waits for
)

var heapBytes atomic.Int64

// paceCollector replaces Go's rule, which lets the heap double: that collects a small
// heap a hundred times a second, and wastes memory with hundreds of runs in flight.
func paceCollector(size int64) {
	if heapBytes.Swap(size) == 0 && os.Getenv("GOGC") == "" {
		repace(struct{}{})
	}
}

// repace runs again after each collection.
func repace(struct{}) {
	const smallestHeap = 4 << 20 // that Go reckons with
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(40, 100*heapBytes.Load()/int64(max(live[0].Value.Uint64(), smallestHeap))-100)))
	runtime.AddCleanup(new(*byte), repace, struct{}{})
}
