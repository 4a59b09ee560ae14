package x86

import (
	"fmt"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// systemIntrinsic is one instruction whose operands are in registers that it does not name.
type systemIntrinsic struct {
	op        opcode
	signature string // as in sseIntrinsic
	args      []machine.Reg
	// answer is the flag that gives the result, or inPair.
	answer condition
}

// inPair stands for a result in edx and eax.
const inPair = always

var systemIntrinsics = sync.OnceValue(func() map[string]systemIntrinsic {
	counter, deadline := []machine.Reg{rcx}, []machine.Reg{rcx, rdx, rax}
	return map[string]systemIntrinsic{
		"rdtsc": {opRDTSC, "i", nil, inPair}, "rdpmc": {opRDPMC, "ii", counter, inPair}, "xgetbv": {opXGETBV, "ii", counter, inPair},
		"tpause": {opTPAUSE, "iiii", deadline, condB}, "umwait": {opUMWAIT, "iiii", deadline, condB},
		"umonitor": {op: opUMONITOR, signature: "-p", args: []machine.Reg{rax}},
		"xtest":    {opXTEST, "i", nil, condNE}, "xend": {op: opXEND, signature: "-"},
	}
})

// selectSystemIntrinsic selects a call that reads a counter, waits or runs a transaction, and reports whether it was one.
func (s *selector) selectSystemIntrinsic(row columnar.Row, name string) bool {
	args := s.b.Args(row)
	switch in, found := systemIntrinsics()[name]; {
	case found && s.hasSignature(row, in.signature):
		for i, v := range s.regsOf(args) {
			s.useFixed(v, in.args[i])
		}
		if in.answer == inPair {
			s.set(s.readPair(in.op))
		} else if s.row(in.op, 0, 0); s.b.Type[row] != columnar.Void {
			s.setTruth(in.answer)
		}
	case name == "rdtscp" && s.hasSignature(row, "s"):
		processor := s.defFixed(rcx)
		s.setParts([]machine.VReg{s.readPair(opRDTSCP), processor})
	case name == "xbegin" && s.hasSignature(row, "i"):
		// An abort goes on at the next instruction too, with every register as it was but for its status in eax.
		const started = -1
		s.useFixed(s.intConstant(started, size32), rax)
		s.set(s.defFixed(rax))
		s.row(opXBEGIN, 0, 0)
	case name == "xabort" && s.hasSignature(row, "-c"):
		reason, _ := s.b.Int(args[0])
		s.row(opXABORT, 0, int32(reason))
	default:
		return false
	}
	return true
}

func (e *emitter) emitAbort(reason byte) {
	if e.inText {
		e.out.Code = fmt.Appendf(e.out.Code, "\txabort $%d\n", reason)
	} else {
		e.putBytes("xabort", 0xc6, 0xf8, reason)
	}
}

// readPair ends a row that gives 64 bits in edx and eax, and joins them.
func (s *selector) readPair(op opcode) machine.VReg {
	low, high := s.defFixed(rax), s.defFixed(rdx)
	s.row(op, 0, 0)
	return s.intOp(opOR, size64, s.modify(opSHLI, size64, high, 32), low)
}
