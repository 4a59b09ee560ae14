package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress is the bar. A nil one shows nothing.
type progress struct {
	bar         *progressbar.ProgressBar
	modules     int
	share       float64
	lastPainted time.Time
}

const progressSteps = 10_000

func newProgress() *progress {
	return &progress{lastPainted: time.Now(), bar: progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionUseANSICodes(true), progressbar.OptionSetWidth(30))}
}

func (p *progress) move(share float64) { p.share = share }

// count notes a module. Errors of the terminal are not worth ending a run for.
func (p *progress) count() {
	if p == nil {
		return
	}
	if p.modules++; time.Since(p.lastPainted) > 100*time.Millisecond {
		p.lastPainted = time.Now()
		p.bar.Describe(counted(p.modules, "module"))
		_ = p.bar.Set(min(int(p.share*progressSteps), progressSteps-1))
	}
}

func (p *progress) clear() {
	if p != nil {
		_ = p.bar.Clear()
	}
}
