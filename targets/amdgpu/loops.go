package amdgpu

import "github.com/batchc/batchc/passes/lsr"

// An address is a register and a small offset. Private and flat ones take no negative offset.
var loopMachine = lsr.Machine{
	Addresses: []lsr.AddressMode{flat: {MaxOffset: 4095}, global: {MinOffset: -4096, MaxOffset: 4095}, local: {MaxOffset: 65535},
		readOnly: {MaxOffset: 4095}, private: {MaxOffset: 4095}},
	RegisterBits: 32,
	Registers:    32,
	MultiplyCost: 4,
}

// Loops describes the addresses and registers that loops can use.
func (Target) Loops() *lsr.Machine { return &loopMachine }
