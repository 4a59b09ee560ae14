package emulator

import "github.com/batchc/batchc/targets/amdgpu/isa"

// A result of the transcendental unit is safe for the vector unit to read once more than
// transWindow vector instructions, or two more transcendental ones, have followed it.
const transWindow = 5

// hazards holds what a wave has just done that the hardware does not interlock.
type hazards struct {
	vectorCount int // instructions that the vector unit has issued
	recentTrans [2]struct {
		in          *instruction
		vectorCount int // including in
	}
	followsCmpx bool // the latest vector instruction, v_nop aside, wrote EXEC
	previous    isa.Op
}

// checkHazards fails if the instruction comes too soon after another, and then records it.
func (h *hazards) checkHazards(in *instruction) {
	switch format := in.info.Format; {
	case format.IsVALU():
		h.checkVector(in)
	case format >= isa.DS, in.Op == isa.SSetpcB64, in.Op == isa.SSwappcB64, awaitsVectorResults(in):
		// Vector memory instructions wait for the vector unit. A call or return outlasts it.
		clear(h.recentTrans[:])
	case in.Op == isa.SSendmsg && in.Imm == isa.ReleaseVGPRs && h.previous != isa.SNop:
		fail("hazard: the message that releases the vector registers must follow s_nop")
	}
	h.previous = in.Op
}

func awaitsVectorResults(in *instruction) bool {
	const vectorResultCount = 0xf000
	return in.Op == isa.SWaitcntDepctr && in.Imm&vectorResultCount == 0
}

func (h *hazards) checkVector(in *instruction) {
	for _, trans := range h.recentTrans {
		if trans.in == nil || h.vectorCount-trans.vectorCount > transWindow {
			continue
		}
		for _, written := range trans.in.writes {
			for _, read := range in.reads {
				if read.register == written.register && read.halves&written.halves != 0 {
					fail("hazard: %s is read too soon after %s wrote it, without s_waitcnt_depctr", read.register, trans.in.Op)
				}
			}
		}
	}
	if h.followsCmpx && (in.Op == isa.VPermlane16B32 || in.Op == isa.VPermlanex16B32) {
		fail("hazard: another vector instruction must come between v_cmpx and v_permlane")
	}
	if in.Op != isa.VNop {
		h.followsCmpx = in.info.Has(isa.WritesExec)
	}
	h.vectorCount++
	if in.info.IsTranscendental() {
		h.recentTrans[1] = h.recentTrans[0]
		h.recentTrans[0].in, h.recentTrans[0].vectorCount = in, h.vectorCount
	}
}
