package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// usage is what a function needs from the wave that runs it.
type usage struct {
	isCompiled, usesVCC bool
	isDynamic           bool // its stack has no bound that is known
	callsUnknown        bool
	sgprs, vgprs        uint32
	// frameBytes is its own, and outgoingBytes those of arguments above that.
	frameBytes, outgoingBytes uint32
	spills                    [2]uint32 // stores, by class
	codeBytes                 uint32
	callees                   []columnar.GlobalID

	// These are for the walk that adds the callees' needs.
	stackBytes uint64
	walked     int // callees
	isOpen     bool
	isTotal    bool
}

func (u *usage) include(callee *usage) {
	u.sgprs, u.vgprs = max(u.sgprs, callee.sgprs), max(u.vgprs, callee.vgprs)
	u.usesVCC, u.isDynamic = u.usesVCC || callee.usesVCC, u.isDynamic || callee.isDynamic
	u.callsUnknown = u.callsUnknown || callee.callsUnknown
	u.stackBytes = max(u.stackBytes, uint64(u.frameBytes)+callee.stackBytes)
}

// total returns a function's usage with that of all that it calls. A recursive call
// counts as one of an unknown function, since the walk has yet to total its callee.
func (p *program) total(root columnar.GlobalID) *usage {
	for path := []columnar.GlobalID{root}; len(path) > 0; {
		u := &p.usages[path[len(path)-1]]
		u.isOpen = true
		if u.walked == len(u.callees) {
			u.stackBytes = max(u.stackBytes, uint64(u.frameBytes+u.outgoingBytes))
			u.isOpen, u.isTotal, path = false, true, path[:len(path)-1]
			continue
		}
		switch id := u.callees[u.walked]; {
		case id == columnar.None || !p.module.Globals.IsEmitted(id) || p.usages[id].isOpen:
			u.callsUnknown, u.isDynamic = true, true
		case p.usages[id].isTotal:
			u.include(&p.usages[id])
		default:
			path = append(path, id)
			continue
		}
		u.walked++
	}
	return &p.usages[root]
}

// unknownCallee returns the registers that any function may need: all of a
// budget if some callee is in another module, and else the most that one of these uses.
func (p *program) unknownCallee() (most usage, isElsewhere bool) {
	for id := range p.usages {
		u := &p.usages[id]
		if u.isCompiled && !isKernel(p.module, columnar.GlobalID(id)) {
			most.sgprs, most.vgprs, most.usesVCC = max(most.sgprs, u.sgprs), max(most.vgprs, u.vgprs), most.usesVCC || u.usesVCC
		}
		globals := &p.module.Globals
		isElsewhere = isElsewhere || globals.Kind[id] == columnar.GlobalFunction && globals.Intrinsic[id] == columnar.NotIntrinsic &&
			!globals.IsEmitted(columnar.GlobalID(id))
	}
	return most, isElsewhere
}

// resources sums up what a kernel needs, given what an unknown callee may.
func (p *program) resources(k *kernel, unknown usage, isElsewhere bool) targets.Kernel {
	u := *p.total(k.id)
	if u.callsUnknown && isElsewhere {
		unknown.include(&usage{sgprs: isa.NumSGPRs, vgprs: uint32(max(k.vgprs, minConventionVGPRs)), usesVCC: true})
	}
	if u.callsUnknown {
		u.include(&unknown)
	}
	if u.stackBytes > maxFrame {
		panic(frameTooLarge(p.module, k.id))
	}
	used := targets.Kernel{
		Global: k.id, Name: p.module.GlobalName(k.id), SGPRs: u.sgprs + vccWords*kernels.Bit(u.usesVCC), VGPRs: u.vgprs,
		SGPRSpills: u.spills[classScalar], VGPRSpills: u.spills[classVector], CodeBytes: u.codeBytes,
		ScratchBytes: uint32(u.stackBytes), DynamicStack: u.isDynamic, LocalBytes: p.local.layouts[k.id].size,
	}
	used.Occupancy = occupancy(k, &used)
	return used
}
