package batchc

import (
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/looptest"
	"github.com/batchc/batchc/passes/lsr"
	"github.com/batchc/batchc/targets/x86"
)

// scarceMachine has no index and few registers, so that lsr takes the plans that x86-64 seldom needs.
var scarceMachine = lsr.Machine{Addresses: []lsr.AddressMode{{MinOffset: -16, MaxOffset: 15}}, RegisterBits: 32, Registers: 6, MultiplyCost: 4}

func TestLoopPassesKeepBehaviour(t *testing.T) {
	var s middleEnd
	indvars := func(b *columnar.Batch) { s.indvars.Run(b, &s.expander, 64) }
	version := func(b *columnar.Batch) { s.versioner.Run(b, &s.expander, &lsr.Machine{RegisterBits: 64}) }
	reduce := func(b *columnar.Batch) { s.reducer.Run(b, &s.expander, x86.Target{}.Loops()) }
	for _, test := range []struct {
		name  string
		oneIn int
		pass  func(b *columnar.Batch)
	}{
		{"indvars", 10, indvars},
		{"loop-version", 50, version},
		{"lsr", 20, reduce},
		{"lsr with few registers", 10, func(b *columnar.Batch) { s.reducer.Run(b, &s.expander, &scarceMachine) }},
		{"all", 5, func(b *columnar.Batch) { indvars(b); version(b); reduce(b) }},
	} {
		t.Run(test.name, func(t *testing.T) { looptest.CheckPass(t, test.oneIn, test.pass) })
	}
}
