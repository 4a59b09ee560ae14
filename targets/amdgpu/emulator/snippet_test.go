package emulator

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// A snippet is a few instructions with known results. semantics.txt explains the notation.
type snippet struct{ given, code, want string }

const snippetStride = 512

func readSnippets(t *testing.T, name string) (snippets []snippet) {
	for _, line := range readLines(t, name) {
		for _, line := range expandBraces(line) {
			columns := strings.Split(" "+line, " | ")
			if len(columns) != 3 {
				t.Fatalf("not three columns: %s", line)
			}
			snippets = append(snippets, snippet{columns[0], columns[1], columns[2]})
		}
	}
	return snippets
}

var assignmentPattern = regexp.MustCompile(`(\w+)(:?)(?:@(\d+))?=(\S+)`)

// An assignment is a register, or for a vector register one lane, and its value.
type assignment struct {
	register string
	lane     int
	value    uint32
}

// parseAssignments splits an assignment to a pair, such as v2:=1.5, in two.
func parseAssignments(t *testing.T, text string) (all []assignment) {
	for _, match := range assignmentPattern.FindAllStringSubmatch(text, -1) {
		name, isPair := match[1], match[2] != ""
		lane, _ := strconv.Atoi(match[3])
		value, err := parseTestValue(match[4], isPair)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, assignment{name, lane, uint32(value)})
		if isPair {
			number, _ := strconv.Atoi(name[1:])
			all = append(all, assignment{name[:1] + strconv.Itoa(number+1), lane, uint32(value >> 32)})
		}
	}
	return all
}

func parseTestValue(text string, isPair bool) (uint64, error) {
	switch {
	case !strings.ContainsAny(text, ".pn") && text[0] == '-':
		return parseNumber(text, isa.I64)
	case !strings.ContainsAny(text, ".pn"):
		return parseNumber(text, isa.U64)
	case isPair:
		return parseNumber(text, isa.F64)
	}
	return parseNumber(text, isa.F32)
}

func (s snippet) assembly(t *testing.T) string {
	text := "s_load_b64 s[100:101], s[0:1]\nv_mov_b32 v31, v0\ns_waitcnt lgkmcnt(0)\n"
	for _, a := range parseAssignments(t, s.given) {
		switch {
		case a.register == "scc":
			text += fmt.Sprintf("s_cmp_lg_u32 %d, 0\n", a.value)
		case a.register == "waves":
		case a.lane != 0:
			text += fmt.Sprintf("v_writelane_b32 %s, %#x, %d\n", a.register, a.value, a.lane)
		case a.register[0] == 'v' && a.register[1] != 'c':
			text += fmt.Sprintf("v_mov_b32 %s, %#x\n", a.register, a.value)
		default:
			text += fmt.Sprintf("s_mov_b32 %s, %#x\n", a.register, a.value)
		}
	}
	return text + "s_nop 7\n" + strings.ReplaceAll(s.code, ";", "\n") + "\ns_endpgm\n"
}

// snippetProgram makes each snippet a kernel, named by its number.
func snippetProgram(t *testing.T, snippets []snippet) *Program {
	var assembly strings.Builder
	for i, s := range snippets {
		fmt.Fprintf(&assembly, ".org %d\n%s", i*snippetStride, s.assembly(t))
	}
	file, err := elf.NewFile(bytes.NewReader(assemble(t, assembly.String())))
	if err != nil {
		t.Fatal(err)
	}
	text, err := file.Section(".text").Data()
	if err != nil {
		t.Fatal(err)
	}
	code := region{name: "the code object", base: imageBase, data: text}
	p := &Program{segments: []region{code}, code: code, decoded: make([]*instruction, len(text)/4), kernels: map[string]*kernel{}}
	for i := range snippets {
		k := &kernel{address: imageBase, KernelMetadata: &isa.KernelMetadata{
			Args: []isa.Argument{{Size: 8, ValueKind: "global_buffer"}}, KernargSize: 8,
			MaxFlatWorkGroupSize: 64, GroupSegmentSize: 1024, PrivateSegmentSize: 64,
		}}
		binary.LittleEndian.PutUint64(k.descriptor[isa.DescriptorEntryOffset:], uint64(i*snippetStride))
		for field, value := range map[isa.DescriptorField]uint32{
			isa.Wave32: 1, isa.WGPMode: 1, isa.UserSGPRCount: 16, isa.EnableKernargPointer: 1, isa.VGPRBlocks: 3,
			isa.GroupSegmentSize: 1024, isa.PrivateSegmentSize: 64, isa.EnablePrivateSegment: 1,
			isa.DenormMode32: 3, isa.DenormMode16And64: 3, isa.IEEEMode: 1, isa.DX10Clamp: 1,
		} {
			k.descriptor.Set(field, value)
		}
		p.kernels[strconv.Itoa(i)] = k
	}
	return p
}

func runSnippets(t *testing.T, snippets []snippet) *Program {
	p := snippetProgram(t, snippets)
	buffer := make([]byte, 254)
	for i := range buffer {
		buffer[i] = byte(i)
	}
	for i, s := range snippets {
		size := []uint32{32}
		if strings.Contains(s.given, "waves=2") {
			size[0] = 64
		}
		launch := &Launch{Kernel: strconv.Itoa(i), Global: size, Local: size, Args: []Argument{{Buffer: Bytes(buffer)}}}
		d, err := newDispatch(p, launch, Options{MaxSteps: 10_000})
		if err == nil {
			err = d.run(t.Context())
		}
		if want, isFault := strings.CutPrefix(s.want, "! "); isFault != (err != nil) || isFault && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", s.code, err, s.want)
		} else if !isFault {
			s.checkRegisters(t, d.waves[0])
		}
	}
	return p
}

func (s snippet) checkRegisters(t *testing.T, w *wave) {
	// Every snippet starts with a load of 20 cycles and an s_nop of 8.
	const prologueCycles = 28
	got := map[string]uint32{"scc": w.scalars[isa.SCC], "cycles": uint32(w.clock) - prologueCycles}
	wanted := parseAssignments(t, s.want)
	if len(wanted) == 0 {
		t.Errorf("%s: nothing is expected", s.code)
	}
	for o := range isa.Zero {
		got[o.String()] = w.scalars[o]
	}
	for _, want := range wanted {
		for n := range 32 {
			got[(isa.V0 + isa.Operand(n)).String()] = w.vectors[n][want.lane]
		}
		if value, found := got[want.register]; !found || value != want.value {
			t.Errorf("%s |%s: %s@%d is %#x, want %#x", s.given, s.code, want.register, want.lane, value, want.value)
		}
	}
}

func TestCycles(t *testing.T) { runSnippets(t, readSnippets(t, "cycles.txt")) }

// TestSemantics checks values against the host's and against those worked out from the definitions
// of the instructions, and then that between them these have run every instruction.
func TestSemantics(t *testing.T) {
	programs := []*Program{
		runSnippets(t, readSnippets(t, "semantics.txt")),
		runSnippets(t, readSnippets(t, "faults.txt")),
		runSnippets(t, familySnippets()),
		testAgainstHost(t),
	}
	hasRun := map[isa.Op]bool{}
	for _, p := range programs {
		for _, in := range p.decoded {
			for ; in != nil; in = in.partner {
				hasRun[in.Op] = true
			}
		}
	}
	for op := range isa.Ops() {
		if !hasRun[op] {
			t.Errorf("%s is not tested", op)
		}
	}
}
