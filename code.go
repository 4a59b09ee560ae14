package batchc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets"
)

// Code holds the options that the output depends on.
type Code struct {
	// NoOptimize leaves out the optimizing passes, as -O0 does.
	NoOptimize bool
	// Assembly makes GNU assembly text in place of an object.
	Assembly bool
	// Triple and CPU override the module's target and processor, if they are not empty.
	Triple, CPU string
	// Arch refuses a module of another architecture, unless it is empty. It is "x86_64" or "amdgcn".
	Arch string
	// Features, such as "+cx16,-avx", follow each function's own "target-features", and so override them.
	Features string
	// FramePointer is "all", "non-leaf" or "none", for the functions that have no "frame-pointer" of their own.
	FramePointer string
	// Static makes code that may be linked only into a position-dependent executable.
	Static bool
	// FunctionSections and DataSections give each function or variable a section of its own.
	FunctionSections, DataSections bool
	// MaxSGPRs and MaxVGPRs bound the scalar and the vector registers of each GPU function, unless they are 0.
	MaxSGPRs, MaxVGPRs int
	// Schedule overrides the target's choice of what to schedule.
	Schedule Schedule
	// ScheduleWithoutCaches turns the scheduler's caches off, to measure what they save.
	ScheduleWithoutCaches bool
}

// needs returns what compiling reads beyond the code: branch weights, for block layout.
func (c *Code) needs() columnar.ReadOptions { return columnar.ReadOptions{Attachments: !c.NoOptimize} }

// targetOfArch returns the target that Arch names, or nil.
func (c *Code) targetOfArch() targets.Target {
	for _, known := range knownTargets {
		if known.Accepts(c.Arch) {
			return known
		}
	}
	return nil
}

func (c *Code) check() error {
	switch {
	case c.MaxSGPRs < 0 || c.MaxVGPRs < 0:
		return usageError("a number of registers cannot be negative")
	case !slices.Contains([]Schedule{ScheduleDefault, ScheduleOff, ScheduleLoops, ScheduleAll}, c.Schedule):
		return usageError(fmt.Sprintf("unknown Schedule %d", c.Schedule))
	case c.Arch != "" && c.targetOfArch() == nil:
		return usageError(fmt.Sprintf("unknown architecture %q", c.Arch))
	case !slices.Contains([]string{"", "all", "non-leaf", "none"}, c.FramePointer):
		return usageError(fmt.Sprintf("the frame pointer must be all, non-leaf or none, not %q", c.FramePointer))
	}
	for feature := range strings.SplitSeq(c.Features, ",") {
		if c.Features != "" && (len(feature) < 2 || feature[0] != '+' && feature[0] != '-') {
			return usageError(fmt.Sprintf("the feature %q must be a name after + or -", feature))
		}
	}
	return nil
}

// applyTo writes the options that llc turns into attributes of functions into a module, as llc does.
func (c *Code) applyTo(m *columnar.Module) error {
	if c.Arch != "" && !c.targetOfArch().Accepts(m.Triple) {
		return m.Unsupported(columnar.None, "the target %q, where the architecture must be %s", m.Triple, c.Arch)
	}
	if c.CPU != "" {
		m.AmendFunctions("target-cpu", func(own string) string { return cmp.Or(own, c.CPU) })
	}
	if c.Features != "" {
		m.AmendFunctions("target-features", func(own string) string { return strings.TrimPrefix(own+","+c.Features, ",") })
	}
	if c.FramePointer != "" {
		m.AmendFunctions("frame-pointer", func(own string) string { return cmp.Or(own, c.FramePointer) })
	}
	return nil
}
