package isa

import (
	"strings"
	"testing"
)

func TestCheckRefuses(t *testing.T) {
	v, s := func(n Operand) Operand { return V0 + n }, func(n Operand) Operand { return n }
	for want, in := range map[string]Inst{
		"no such instruction":    {},
		"constant bus":           {Op: VFmaF32, Dst: v(0), Src: [3]Operand{s(0), s(1), Literal}},
		"more scalar values":     {Op: VLshlrevB64, Dst: v(0), Src: [3]Operand{s(0), s(2)}},
		"s1 is not aligned":      {Op: SMovB64, Dst: s(1), Src: [3]Operand{Zero}},
		"from v255 run past":     {Op: VAddF64, Dst: v(255), Src: [3]Operand{v(0), v(2)}},
		"v0 may not stand here":  {Op: SAddU32, Src: [3]Operand{v(0), s(0)}},
		"is not a register":      {Op: SMovB32, Dst: SCC},
		"outside -4096 to 4095":  {Op: GlobalLoadB32, Dst: v(0), Src: [3]Operand{v(0), 0, Null}, Imm: 4096},
		"outside 0 to 4095":      {Op: FlatLoadB32, Dst: v(0), Src: [3]Operand{v(0)}, Imm: -1},
		"need a VOP3 form":       {Op: VFmaakF32, Dst: v(0), Src: [3]Operand{v(0), v(1), Literal}, Neg: 1},
		"takes no clamp":         {Op: VAndB32, Dst: v(0), Src: [3]Operand{v(0), v(1)}, Options: Clamp},
		"source 1 takes no neg":  {Op: VLdexpF32, Dst: v(0), Src: [3]Operand{v(0), v(1)}, Neg: 2},
		"overlaps source 2":      {Op: VMadU64U32, Dst: v(2), Carry: Null, Src: [3]Operand{v(0), v(1), v(2)}},
		"DPP needs one VGPR":     {Op: VMovB32, Dst: v(0), Options: DPP16},
		"two results takes no a": {Op: VDivScaleF32, Dst: v(0), Src: [3]Operand{v(0), v(1), v(0)}, Abs: 1},
	} {
		if err := in.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestConstant(t *testing.T) {
	for _, c := range []struct {
		value   uint64
		t       Type
		operand Operand
		literal uint32
		ok      bool
	}{
		{64, U32, 192, 0, true},
		{65, U32, Literal, 65, true},
		{0xfff0, I16, 208, 0, true},
		{0xfff0, U32, Literal, 0xfff0, true},
		{0x3f800000, U32, 242, 0, true},
		{0x3c00, F16, 242, 0, true},
		{0x3c00, U16, Literal, 0x3c00, true},
		{0x3e22f983, F32, 248, 0, true},
		{0x3fc45f306dc9c882, F64, 248, 0, true},
		{0x4008000000000000, F64, Literal, 0x40080000, true},
		{0x4008000000000001, F64, Literal, 0x40080000, false},
		{0xffffffff, U64, Literal, 0xffffffff, true},
		{0xffffffff80000000, I64, Literal, 0x80000000, true},
		{0xffffffff80000000, U64, Literal, 0x80000000, false},
	} {
		if o, literal, ok := Constant(c.value, c.t); o != c.operand || literal != c.literal || ok != c.ok {
			t.Errorf("%+v: got %d, %#x, %v", c, o, literal, ok)
		}
	}
}
