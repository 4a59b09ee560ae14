//go:build !unix

package main

import (
	"os"
	"time"
)

// The benchmark needs Debian. Elsewhere it only has to build.

func peakKiB(*os.ProcessState) int64 { return 0 }

func cpuTime() time.Duration { return 0 }
