package x86

import (
	"strings"

	"github.com/batchc/batchc/columnar"
)

// callHooks calls the functions that profile each entry or each exit, such as mcount.
func (s *selector) callHooks(names []string) {
	for _, name := range names {
		if name = strings.TrimPrefix(name, "\x01"); name == "__cyg_profile_func_enter" || name == "__cyg_profile_func_exit" {
			s.callRuntime(name, s.reg(s.fn.global.Value()), s.load(columnar.Ptr, returnAddressSlot))
		} else {
			s.callRuntime(name)
		}
	}
}

// openEntry emits what comes before the prologue.
func (e *emitter) openEntry() {
	f := e.frame
	if f.isBranchTarget {
		e.put(opENDBR, 0, 0, &noLocation, 0)
	}
	if f.entryNops != 0 {
		e.out.PatchSite()
		e.putBytes("nop", shortNops(f.entryNops)...)
	}
	if f.callsFentry {
		e.transferTo(e.out.External("__fentry__"), true)
	}
}
