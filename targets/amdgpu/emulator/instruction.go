package emulator

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// An instruction is an isa.Inst with everything worked out that does not depend on the wave.
type instruction struct {
	isa.Inst
	info    *isa.Info
	partner *instruction // the second half of a dual-issue pair
	size    uint64
	execute func(*wave, *instruction)

	reads, writes []registerUse // including the partner's
	vgprEnd       int           // one past the highest VGPR among them
	queues        queueSet      // those that it joins

	arithmetic // for the scalar and vector units
	transfer   // for memory
}

// halves says which 16-bit halves of a register are meant.
type halves uint8

const (
	lowHalf halves = 1 << iota
	highHalf
	bothHalves = lowHalf | highHalf
)

type registerUse struct {
	register isa.Operand
	halves   halves
}

// fetch returns the instruction at an address, and decodes it if this is the first time.
func (p *Program) fetch(address uint64) *instruction {
	offset := address - p.code.base
	if offset%4 != 0 || offset/4 >= uint64(len(p.decoded)) {
		fail("the wave has left the code")
	}
	if p.decoded[offset/4] == nil {
		p.decoded[offset/4] = decode(p.code.data[offset:])
	}
	return p.decoded[offset/4]
}

func decode(code []byte) *instruction {
	first, second, size, err := isa.Decode(code)
	if err != nil {
		fail("%v", err)
	}
	in := prepare(first)
	in.size = uint64(size)
	if second.Op != 0 {
		in.partner, in.execute = prepare(second), (*wave).executePair
		if err := isa.CheckPair(&first, &second); err != nil {
			fail("%v (%s)", err, in.text())
		}
		in.reads, in.writes = append(in.reads, in.partner.reads...), append(in.writes, in.partner.writes...)
		in.vgprEnd = max(in.vgprEnd, in.partner.vgprEnd)
	}
	return in
}

func prepare(inst isa.Inst) *instruction {
	in := &instruction{Inst: inst, info: inst.Op.Info(), queues: queuesOf(&inst)}
	if err := in.Check(); err != nil {
		fail("invalid %s: %v", in.Op, err)
	}
	in.listRegisters()
	switch format := in.info.Format; {
	case in.info.Has(isa.Ordered|isa.Jumps) || in.Op == isa.SGetpcB64 || in.Op == isa.SGetregB32:
		in.execute = (*wave).executeControl
	case in.info.Has(isa.CrossesLanes):
		in.execute = (*wave).executeCrossLane
	case in.info.Has(isa.WritesSrc):
		in.execute = (*wave).executeSwap
	case format.IsSALU() || format.IsVALU():
		in.prepareArithmetic()
	default:
		in.prepareTransfer()
	}
	return in
}

func (in *instruction) text() string {
	if in.partner != nil {
		return string(isa.AppendPairText(nil, &in.Inst, &in.partner.Inst))
	}
	return in.String()
}

// indexedBy returns the move that a relative move amounts to for one value of M0.
func (in *instruction) indexedBy(m0 uint32) *instruction {
	inst := in.Inst
	operand := &inst.Src[0]
	if in.info.Has(isa.IndexesDst) {
		operand = &inst.Dst
	}
	first, count := isa.SGPR(0), uint32(isa.NumSGPRs)
	if *operand >= isa.V0 {
		first, count = isa.V0, isa.NumVGPRs
	}
	index := uint32(*operand-first) + m0
	if index >= count {
		fail("an index of %d in m0 leads out of the register file", int32(m0))
	}
	*operand = first + isa.Operand(index)
	indexed := prepare(inst)
	indexed.size = in.size
	return indexed
}

func (in *instruction) listRegisters() {
	info := in.info
	for i, o := range in.Src {
		half := in.half(in.SrcType(i), in.OpSel>>i&1 != 0)
		if i == 1 && info.Has(isa.Stores) && info.Src[i].Type.Bits() <= 16 {
			half = in.dataHalf()
		}
		in.use(&in.reads, o, in.SrcType(i), half)
	}
	dstHalf := in.half(in.DstType(), in.OpSel&isa.DstHigh != 0)
	if info.Has(isa.LowHalf | isa.HighHalf) {
		dstHalf = in.dataHalf()
	}
	in.use(&in.writes, in.Dst, in.DstType(), dstHalf)
	in.use(&in.writes, in.Carry, info.Carry.Type, bothHalves)
	if info.Has(isa.ReadsDst) && !info.Has(isa.LowHalf|isa.HighHalf) {
		in.use(&in.reads, in.Dst, in.DstType(), dstHalf)
	}
	if info.Has(isa.WritesSrc) {
		in.writes = append(in.writes, in.reads[0])
	}
	for _, implicit := range [...]struct {
		register      isa.Operand
		reads, writes isa.Flags
	}{
		{isa.SCC, isa.ReadsSCC, isa.WritesSCC}, {isa.Exec, isa.ReadsExec, isa.WritesExec},
		{isa.VCC, isa.ReadsVCC, 0}, {isa.M0, isa.IndexesSrc | isa.IndexesDst, 0},
	} {
		if info.Has(implicit.reads) {
			in.use(&in.reads, implicit.register, isa.U32, bothHalves)
		}
		if info.Has(implicit.writes) {
			in.use(&in.writes, implicit.register, isa.U32, bothHalves)
		}
	}
}

// half returns the part of a register that an operand of the vector unit occupies.
func (in *instruction) half(t isa.Type, isHigh bool) halves {
	switch {
	case t.Bits() != 16 || !in.info.Format.IsVALU():
		return bothHalves
	case isHigh:
		return highHalf
	}
	return lowHalf
}

// dataHalf returns the half that holds data of 16 bits or fewer, as the instruction's name gives it.
func (in *instruction) dataHalf() halves {
	if in.info.Has(isa.HighHalf) {
		return highHalf
	}
	return lowHalf
}

// shift returns the position of the lowest bit of the halves.
func (h halves) shift() uint8 {
	if h == highHalf {
		return 16
	}
	return 0
}

func (in *instruction) use(list *[]registerUse, o isa.Operand, t isa.Type, h halves) {
	registers := t.Registers()
	switch {
	case t == isa.None:
	case o >= isa.V0:
		in.vgprEnd = max(in.vgprEnd, int(o-isa.V0)+registers)
	case o == isa.SCC:
		registers = 1
	case o >= isa.Zero || o == isa.Null:
		return
	}
	for i := range registers {
		*list = append(*list, registerUse{o + isa.Operand(i), h})
	}
}

// stem returns the part of an instruction's name that says what it computes, without the unit and
// the types: "min" for s_min_i32, v_pk_min_f16 and ds_min_rtn_u64 alike.
func stem(op isa.Op) string {
	var kept []string
	for i, word := range strings.Split(op.String(), "_")[1:] {
		letters := strings.TrimRight(word, "0123456789")
		isType := letters != word && slices.Contains([]string{"b", "i", "u", "f", "iu"}, letters)
		switch {
		case isType, i == 0 && (word == "pk" || word == "atomic"), word == "rtn", word == "nc", word == "saveexec", word == "wrexec":
		default:
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, "_")
}
