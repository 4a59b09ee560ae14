package main

import (
	"os"
	"runtime/debug"
)

// tuneMemory makes collections rare. The tables hold no pointers, so a
// collection is cheap, but each has a fixed cost that small heaps pay too often.
func tuneMemory() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}
