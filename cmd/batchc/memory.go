package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// leastHeadroom is how much may be allocated between collections however little
// is live. The tables hold no pointers, so a collection is cheap, but each has a
// fixed cost that a small heap pays too often.
const leastHeadroom = 24 << 20

// tuneCollector lets the heap grow by leastHeadroom or to twice its live size,
// whichever is more, unless the user has set GOGC.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		setHeadroom(0)
	}
}

func setHeadroom(live uint64) {
	// The runtime scales its least heap size, 4 MiB, by the percentage too.
	debug.SetGCPercent(int(max(100, 100*leastHeadroom/max(live, 4<<20))))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		var stats runtime.MemStats // runtime/metrics would slow start-up
		runtime.ReadMemStats(&stats)
		setHeadroom(stats.HeapAlloc)
	}, struct{}{})
}
