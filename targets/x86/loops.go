package x86

import "github.com/batchc/batchc/passes/lsr"

// loopMachine leaves out rsp and rbp. A global is relative to rip, which takes no index.
var loopMachine = lsr.Machine{
	Addresses:    []lsr.AddressMode{{Scales: 1 | 2 | 4 | 8, MinOffset: -maxFoldedOffset + 1, MaxOffset: maxFoldedOffset - 1}},
	RegisterBits: 64,
	Registers:    14,
	MultiplyCost: 2,
	IdleSlots:    2,
}

// Loops describes the addresses and registers that loops can use.
func (Target) Loops() *lsr.Machine { return &loopMachine }
