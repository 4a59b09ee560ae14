package x86

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/object"
)

// addresses has one of each form that the encoder tells apart without a symbol.
var addresses = []location{
	memoryAt(rax, 0), memoryAt(rsp, 0), memoryAt(rbp, 0), memoryAt(r12, -128), memoryAt(r13, 0), memoryAt(rdi, 128),
	{mode: baseReg | hasIndex, base: rbp, index: r12},
	{mode: baseReg | hasIndex | 3<<scaleShift | segmentGS, base: r9, index: rbp, disp: -70000},
	{mode: baseNone | segmentFS, disp: 40},
	{mode: baseNone | hasIndex | 1<<scaleShift, index: r15, disp: 8},
}

func modesOf(in *instruction) (modes []mode) {
	switch {
	case !in.sized:
		modes = []mode{0}
	case in.hasByteForm && in.reg == kind32:
		modes = []mode{size8, size16, size32}
	case in.hasByteForm:
		modes = []mode{size8, size16, size32, size64}
	case in.onlyLong || in.form == formInOpcode || in.rm == kind16:
		modes = []mode{size32, size64}
	default:
		modes = []mode{size16, size32, size64}
	}
	for _, size := range modes {
		for c := condNO; in.conditional && c <= condG; c++ {
			modes = append(modes, size|c.mode())
		}
	}
	return modes
}

func registersOf(kind operandKind) []machine.Reg {
	switch kind {
	case kindNone:
		return []machine.Reg{0}
	case kindMemory:
		return nil
	case kindXMM, kindPacked:
		return []machine.Reg{xmm0 + 1, xmm0 + 6, xmm0 + 13}
	}
	return []machine.Reg{rcx, rsi, r13}
}

func immediatesOf(in *instruction, size mode) []int64 {
	switch {
	case in.immediate == immNone:
		return []int64{0}
	case in.immediate == imm8:
		return []int64{3}
	case in.immediate == imm64:
		return []int64{-1 << 40}
	case in.immediate == immSized && size == size8:
		return []int64{-128, 127}
	}
	return []int64{127, 128, 0x1234}
}

// eachForm puts every instruction of the table with operands of every kind.
func eachForm(e *emitter, after func()) {
	for op := range opcode(len(e.instructions)) {
		in := &e.instructions[op]
		if in.form == formPseudo {
			continue
		}
		var places []location
		for _, r := range registersOf(in.rm) {
			places = append(places, register(r))
		}
		if in.rm != kindNone && !in.registerOnly {
			places = append(places, addresses...)
		}
		for _, m := range modesOf(in) {
			for _, reg := range registersOf(in.reg) {
				for _, rm := range places {
					for _, imm := range immediatesOf(in, m&sizeMask) {
						if rm.mode == direct && imm == 0 {
							e.putRegs(op, m, reg, rm.base)
							after()
						}
						e.put(op, m, reg, &rm, imm)
						after()
					}
				}
			}
		}
	}
}

// Our bytes and llvm-mc's for our text may differ, as where an instruction has
// two encodings, so the test compares what both disassemble to.
func TestEncodingsAgreeWithLLVM(t *testing.T) {
	tables := loadTables()
	disassemble := func(text []byte) []string {
		path := filepath.Join(t.TempDir(), "code.o")
		testkit.Run(t, text, "llvm-mc-22", "-triple=x86_64", "-filetype=obj", "-o", path)
		listing := testkit.Run(t, nil, "llvm-objdump-22", "-d", "--no-show-raw-insn", "--no-leading-addr", path)
		_, code, _ := strings.Cut(string(listing), "<.text>:\n")
		// The address of a target depends on the lengths of the instructions before.
		return strings.Split(regexp.MustCompile(`[ \t]+(0x\w+ <.*>)?`).ReplaceAllString(code, " "), "\n")
	}
	printer, encoder := tables.newEmitter(), tables.newEmitter()
	printer.out, encoder.out = new(object.Fragment), new(object.Fragment)
	printer.inText, printer.isSlow = true, true
	eachForm(&printer, func() {})

	var bytes []byte
	eachForm(&encoder, func() {
		for _, b := range encoder.out.Code {
			bytes = fmt.Appendf(bytes, ".byte %d\n", b)
		}
		encoder.out.Code = encoder.out.Code[:0]
	})

	ours, theirs := disassemble(bytes), disassemble(printer.out.Code)
	if len(theirs) < 10000 {
		t.Fatalf("only %d instructions were tried", len(theirs))
	}
	for i, want := range theirs {
		if i >= len(ours) || ours[i] != want {
			t.Fatalf("our bytes for%s mean%s", want, ours[min(i, len(ours)-1)])
		}
	}
}
