package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// How much may be allocated between collections, however little is live.
const (
	// The tables hold no pointers, so a collection is cheap, but each has a fixed
	// cost that a small heap pays too often.
	leastHeadroom = 24 << 20
	// Until a module is done nearly all of the heap is live, and a collection is wasted.
	firstHeadroom = 96 << 20
)

// leastHeap is the runtime's least heap size, which it scales by the percentage too.
const leastHeap = 4 << 20

// deferCollection puts off the first collection, unless the user has set GOGC.
func deferCollection() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100 * firstHeadroom / leastHeap)
		afterCollection(startCollecting)
	}
}

// startCollecting lets the heap grow by leastHeadroom or to twice its live size,
// whichever is more, unless the user has set GOGC.
func startCollecting() {
	collecting.Do(func() {
		if os.Getenv("GOGC") == "" {
			setHeadroom()
		}
	})
}

var collecting sync.Once

func setHeadroom() {
	var stats runtime.MemStats // runtime/metrics would slow start-up
	runtime.ReadMemStats(&stats)
	live := stats.HeapAlloc * min(uint64(stats.NumGC), 1) // the runtime counts none before its first collection
	afterCollection(setHeadroom)                          // first, or it would miss a collection that the new percentage starts at once
	debug.SetGCPercent(int(max(100, 100*leastHeadroom/max(live, leastHeap))))
}

func afterCollection(do func()) {
	runtime.AddCleanup(new([32]byte), func(struct{}) { do() }, struct{}{})
}
