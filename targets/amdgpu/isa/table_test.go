package isa

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

// assemble returns llvm-mc's encoding of each line.
func assemble(t *testing.T, lines []string) [][]byte {
	t.Helper()
	listing := testkit.Run(t, []byte(strings.Join(lines, "\n")), "llvm-mc-22",
		"-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-show-encoding")
	var encodings [][]byte
	for _, match := range regexp.MustCompile(`encoding: \[(.*)\]`).FindAllSubmatch(listing, -1) {
		code, err := hex.DecodeString(strings.NewReplacer("0x", "", ",", "").Replace(string(match[1])))
		if err != nil {
			t.Fatal(err)
		}
		encodings = append(encodings, code)
	}
	if len(encodings) != len(lines) {
		t.Fatalf("%d encodings for %d lines", len(encodings), len(lines))
	}
	return encodings
}

type sampler struct{ *rand.Rand }

func (s sampler) oneIn(n int) bool { return s.IntN(n) == 0 }

func (s sampler) operand(slot Slot) Operand {
	if slot.Type == None {
		return 0
	}
	for {
		switch slot.Place & (1 << s.IntN(4)) {
		case InVGPR:
			return V0 + Operand(s.IntN(NumVGPRs))
		case InSGPR:
			if slot.Type.Registers() <= 2 && s.oneIn(2) {
				return VCC
			}
			return SGPR(s.IntN(NumSGPRs))
		case InInline:
			if slot.Type.IsFloat() && s.oneIn(2) {
				return firstFloat + Operand(s.IntN(len(inlineFloats)))
			}
			return Zero + Operand(s.IntN(81))
		case InLiteral:
			return Literal
		}
	}
}

// inst returns a random valid instruction, in the form that Decode gives.
func (s sampler) inst(op Op) Inst {
	info := op.Info()
	for {
		in := Inst{Op: op, Dst: s.operand(info.Dst), Carry: s.operand(info.Carry)}
		for i, slot := range info.Src {
			in.Src[i] = s.operand(slot)
		}
		if in.HasLiteral() {
			in.Literal = 0x1234 + s.Uint32N(64)
		}
		least, greatest := op.ImmRange()
		if info.Format.IsSALU() {
			least, greatest = 0, min(greatest, 0x7fff)
		}
		in.Imm = least + s.Int32N(greatest-least+1)
		if info.Format.IsVALU() {
			s.addVectorModifiers(&in)
		} else if info.Has(Loads|Stores) && info.Format != DS {
			s.addMemoryModifiers(&in)
		}
		if in.Check() == nil {
			return in
		}
	}
}

func (s sampler) addMemoryModifiers(in *Inst) {
	format := in.Op.Info().Format
	in.Options = Options(s.Uint32()) & (GLC | DLC)
	if format != SMEM && s.oneIn(2) {
		in.Options |= SLC
	}
	if (format == Scratch || format == Global) && s.oneIn(2) {
		in.Src[2] = Null
	}
	if format == Scratch && s.oneIn(2) {
		in.Src[0] = Null
	}
	if in.DstType() == None {
		in.Dst = 0
	}
}

func (s sampler) addVectorModifiers(in *Inst) {
	info := in.Op.Info()
	isPlain := s.oneIn(2)
	for i, slot := range info.Src {
		bit := uint8(s.IntN(2)) << i
		if slot.Type.Bits() == 16 && in.Src[i] >= V0 || slot.Type != slot.Type.Element() || info.Has(Mixed) {
			in.OpSel |= bit
		}
		if !isPlain && (slot.Type.IsFloat() || info.Has(SignModifiers) && slot.Type != None) {
			in.Neg |= uint8(s.IntN(2)) << i
			in.Abs |= uint8(s.IntN(2)) << i
		}
	}
	switch {
	case info.Format != VOP3P:
		if info.Dst.Type.Bits() == 16 && s.oneIn(2) {
			in.OpSel |= DstHigh
		}
	case info.Src[2].Type == None:
		in.OpSelHi = 4 | uint8(s.IntN(4))
	case info.Has(Mixed) || info.Dst.Type != info.Dst.Type.Element():
		in.OpSelHi = uint8(s.IntN(8))
	default:
		in.OpSelHi = 7
	}
	if !isPlain && (info.Has(Saturates) || info.Dst.Type.IsFloat()) && s.oneIn(2) {
		in.Options |= Clamp
	}
	if !isPlain && info.Dst.Type.IsFloat() && info.Format != VOP3P {
		in.Omod = uint8(s.IntN(4))
	}
	if in.Form() != VOP3 && info.Format != VOP3P && !info.Has(ShortOnly|Ordered) && s.oneIn(3) {
		in.Options |= Long
	}
}

// A sample is one instruction or a dual-issue pair.
type sample [2]Inst

// compareWithLLVM checks that the printer and the encoder agree with llvm-mc, and that the decoder undoes them.
func compareWithLLVM(t *testing.T, samples []sample) {
	t.Helper()
	lines := make([]string, len(samples))
	ours := make([][]byte, len(samples))
	for i, s := range samples {
		lines[i], ours[i] = s[0].String(), s[0].Append(nil)
		if s[1].Op != 0 {
			lines[i], ours[i] = string(AppendPairText(nil, &s[0], &s[1])), AppendPair(nil, &s[0], &s[1])
		}
	}
	for i, want := range assemble(t, lines) {
		if !bytes.Equal(ours[i], want) {
			t.Errorf("%s: encoded as %x, llvm-mc gives %x", lines[i], ours[i], want)
			continue
		}
		x, y, size, err := Decode(want)
		if err != nil || size != len(want) || (sample{x, y}) != samples[i] {
			t.Errorf("%s: decoded %d bytes as %+v, want %+v (%v)", lines[i], size, sample{x, y}, samples[i], err)
		}
	}
}

func TestEveryInstructionAgreesWithLLVM(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(1, 1))}
	var samples []sample
	for op := range Ops() {
		for range 24 {
			samples = append(samples, sample{s.inst(op)})
		}
	}
	compareWithLLVM(t, samples)
}

func TestPairsAgreeWithLLVM(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(2, 2))}
	var pairable []Op
	for op := range Ops() {
		if op.Info().Has(Pairs) {
			pairable = append(pairable, op)
		}
	}
	var samples []sample
	for len(samples) < 2000 {
		x, y := s.inst(pairable[s.IntN(len(pairable))]), s.inst(pairable[s.IntN(len(pairable))])
		if x.HasLiteral() && y.HasLiteral() {
			y.Literal = x.Literal
		}
		if CheckPair(&x, &y) == nil {
			samples = append(samples, sample{x, y})
		}
	}
	compareWithLLVM(t, samples)
}

// These lines hold what the random samples leave out.
func TestTextSurvivesDecoding(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(testkit.Read(t, testkit.Path("amdgpu", "isa", "forms.s")))), "\n")
	for i, code := range assemble(t, lines) {
		in, _, _, err := Decode(code)
		if err == nil {
			err = in.Check()
		}
		if err != nil || in.String() != lines[i] || !bytes.Equal(in.Append(nil), code) {
			t.Errorf("%s (%x): became %s (%x), %v", lines[i], code, &in, in.Append(nil), err)
		}
	}
}

func TestLatenciesAgreeWithLLVM(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(3, 3))}
	var ops []Op
	var text []byte
	for op := range Ops() {
		in := s.inst(op)
		ops, text = append(ops, op), append(in.AppendText(text, ""), '\n')
	}
	report := testkit.Run(t, text, "llvm-mca-22", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100",
		"-instruction-tables", "-resource-pressure=false")
	rows := regexp.MustCompile(`(?m)^ \d+ +(\d+) +\d+\.\d\d `).FindAllSubmatch(report, -1)
	if len(rows) != len(ops) {
		t.Fatalf("%d rows for %d instructions", len(rows), len(ops))
	}
	for i, op := range ops {
		if ours := strconv.Itoa(op.Info().Latency.Cycles()); ours != string(rows[i][1]) {
			t.Errorf("%s takes %s cycles, llvm-mca says %s", op, ours, rows[i][1])
		}
	}
}
