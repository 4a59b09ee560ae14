package main

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// interruptible returns a context that Ctrl-C, SIGTERM or a hang-up cancels.
//
// Catching signals costs two threads, which the shortest runs do without: they
// start catching only after a moment. A run with an output folder cannot wait,
// since busy workers can hold up a timer for as long as the whole run takes.
func interruptible(args []string) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "-out-dir") }) {
		catchSignals(cancel)
	} else {
		time.AfterFunc(2*time.Millisecond, func() { catchSignals(cancel) })
	}
	return ctx
}

// catchSignals calls stop at the first signal, and lets a later one end the process.
func catchSignals(stop func()) {
	// timeout(1) sends its signal twice in a row, to the process and to its group.
	const sameRequest = 250 * time.Millisecond
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	signalled, restore := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(signalled, func() {
		stop()
		time.AfterFunc(sameRequest, restore)
	})
}
