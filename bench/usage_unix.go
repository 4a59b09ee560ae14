//go:build unix

package main

import (
	"os"
	"syscall"
	"time"
)

func peakKiB(ended *os.ProcessState) int64 { return int64(ended.SysUsage().(*syscall.Rusage).Maxrss) } //nolint:unconvert // not on every system

// cpuTime returns that of this process and of the children that it has waited for.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // fails only for wrong arguments
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
