package emulator

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

const samplesPerOperation = 2048

type irType struct {
	text    string
	width   int
	element isa.Type
}

var irTypes = map[string]irType{
	"i1": {"i1", 1, isa.U8}, "i8": {"i8", 8, isa.U8}, "i16": {"i16", 16, isa.U16}, "i32": {"i32", 32, isa.U32},
	"i64": {"i64", 64, isa.U64}, "v2i16": {"<2 x i16>", 32, isa.U16}, "v2f16": {"<2 x half>", 32, isa.F16},
	"half": {"half", 16, isa.F16}, "float": {"float", 32, isa.F32}, "double": {"double", 64, isa.F64},
}

// An irOperation is one line of operations.txt, for one type.
type irOperation struct {
	source, result irType
	body           string
}

func readOperations(t *testing.T) (operations []irOperation) {
	for _, line := range readLines(t, "operations.txt") {
		types, bodies, _ := strings.Cut(line, " : ")
		sources, result, hasResult := strings.Cut(types, " -> ")
		for name := range strings.FieldsSeq(sources) {
			for _, body := range expandBraces(bodies) {
				operation := irOperation{irTypes[name], irTypes[name], body}
				if hasResult {
					operation.result = irTypes[result]
				}
				operations = append(operations, operation)
			}
		}
	}
	return operations
}

// function returns IR for @f<index>, which takes three words at %in and puts its result at %out.
func (o irOperation) function(index int) string {
	var ir strings.Builder
	fmt.Fprintf(&ir, "define internal void @f%d(ptr addrspace(4) %%in, ptr addrspace(1) %%out) alwaysinline {\n", index)
	for i, name := range []string{"a", "b", "c"} {
		fmt.Fprintf(&ir, "%%%[1]s.at = getelementptr i64, ptr addrspace(4) %%in, i32 %[2]d\n%%%[1]s = load %[3]s, ptr addrspace(4) %%%[1]s.at, align 8\n",
			name, i, o.source.text)
	}
	constant := "$1"
	if o.source.width != o.source.element.Bits() {
		constant = "splat (" + strings.Trim(strings.TrimPrefix(o.source.text, "<2 x"), ">") + " $1)"
	}
	body := strings.ReplaceAll(o.body, "(W)", "("+strconv.Itoa(o.source.element.Bits()-1)+")")
	body = regexp.MustCompile(`K\(([^)]*)\)`).ReplaceAllString(strings.ReplaceAll(body, "T", o.source.text), constant)
	steps := strings.Split(body, "; ")
	steps[len(steps)-1] = "%r = " + steps[len(steps)-1]
	if o.result.width == 1 {
		steps = append(steps, "%byte = zext i1 %r to i8", "store i8 %byte, ptr addrspace(1) %out")
	} else {
		steps = append(steps, "store "+o.result.text+" %r, ptr addrspace(1) %out")
	}
	return ir.String() + strings.Join(steps, "\n") + "\nret void\n}\n"
}

// sample returns the bits of a number, which is often at an edge of its type but never a signalling NaN.
func sample(random *rand.Rand, t isa.Type) uint64 {
	width := t.Bits()
	bits := random.Uint64() >> (64 - width)
	if !t.IsFloat() {
		edges := []uint64{bits, bits, bits >> random.IntN(width), uint64(random.IntN(5) - 2), 1<<(width-1) - uint64(random.IntN(2))}
		return edges[random.IntN(len(edges))] << (64 - width) >> (64 - width)
	}
	fraction := map[isa.Type]int{isa.F16: 10, isa.F32: 23, isa.F64: 52}[t]
	top := uint64(1)<<(width-1-fraction) - 1
	exponents := []uint64{random.Uint64N(top), top/2 + random.Uint64N(8) - 2, top/2 + random.Uint64N(min(top/2, 66)), random.Uint64N(3), top - random.Uint64N(3)}
	exponent, significand := exponents[random.IntN(len(exponents))], bits&(1<<fraction-1)
	significand = []uint64{significand, significand, significand &^ (1<<random.IntN(fraction+1) - 1), 1<<fraction - 1, 0}[random.IntN(5)]
	if exponent == top && significand != 0 {
		significand |= 1 << (fraction - 1)
	}
	return bits>>(width-1)<<(width-1) | exponent<<fraction | significand
}

func sampleInputs() map[string][]byte {
	random, inputs := rand.New(rand.NewPCG(6, 6)), map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(irTypes)) {
		t := irTypes[name]
		for range 3 * samplesPerOperation {
			word := sample(random, t.element) | sample(random, t.element)<<t.element.Bits()
			inputs[t.text] = binary.LittleEndian.AppendUint64(inputs[t.text], word)
		}
	}
	return inputs
}

// runOnHost returns the results of all the operations, a word for each sample.
func runOnHost(t *testing.T, operations []irOperation, inputs map[string][]byte) []byte {
	var ir, calls strings.Builder
	for name, data := range inputs {
		fmt.Fprintf(&ir, "@%q = addrspace(4) constant [%d x i8] c\"%s\", align 8\n", name, len(data), strings.ReplaceAll(fmt.Sprintf(" % x", data), " ", `\`))
	}
	for i, operation := range operations {
		ir.WriteString(strings.Replace(operation.function(i), "alwaysinline", "", 1))
		fmt.Fprintf(&calls, "call void @each(ptr @f%d, ptr addrspace(4) @%q)\n", i, operation.source.text)
	}
	fmt.Fprintf(&ir, string(testkit.Read(t, testPath("host.ll.in"))), samplesPerOperation, &calls)
	return testkit.Run(t, []byte(ir.String()), "lli-22", "-jit-kind=orc", "-O0")
}

// testAgainstHost runs each operation with divergent inputs, and then with uniform ones, for which llc
// prefers the scalar unit.
func testAgainstHost(t *testing.T) *Program {
	operations, inputs := readOperations(t), sampleInputs()
	want := runOnHost(t, operations, inputs)
	var ir strings.Builder
	for i, operation := range operations {
		ir.WriteString(operation.function(i))
		for _, id := range []string{"workitem", "workgroup"} {
			fmt.Fprintf(&ir, `define amdgpu_kernel void @%[1]s%[2]d(ptr addrspace(4) %%in, ptr addrspace(1) %%out) {
  %%id = call i32 @llvm.amdgcn.%[1]s.id.x()
  %%from = getelementptr [3 x i64], ptr addrspace(4) %%in, i32 %%id
  %%to = getelementptr i64, ptr addrspace(1) %%out, i32 %%id
  call void @f%[2]d(ptr addrspace(4) %%from, ptr addrspace(1) %%to)
  ret void
}
`, id, i)
		}
	}
	program := load(t, compile(t, testkit.Run(t, []byte(ir.String()), "opt-22", "-passes=always-inline")))
	for i, operation := range operations {
		for _, run := range []struct {
			id                 string
			first, count, size uint32
		}{{"workitem", 0, 1024, 1024}, {"workitem", 1024, 1024, 1024}, {"workgroup", 0, 256, 1}} {
			in := inputs[operation.source.text][24*run.first:]
			result, err := program.Run(t.Context(), &Launch{
				Kernel: run.id + strconv.Itoa(i), Global: []uint32{run.count}, Local: []uint32{run.size},
				Args: []Argument{{Buffer: Bytes(in)}, {Buffer: Bytes(make([]byte, 8*run.count))}},
			}, Options{})
			if err == nil {
				err = operation.compare(in, result.Buffers[1], want[8*(i*samplesPerOperation+int(run.first)):])
			}
			if err != nil {
				t.Errorf("%s on %s, by %s: %v", operation.body, operation.source.text, run.id, err)
				break
			}
		}
	}
	return program
}

func (o irOperation) compare(inputs, got, want []byte) error {
	element, size := o.result.element, o.result.element.Bits()/8
	for at := 0; at < len(got); at += size {
		x, y := littleEndian(got[at:at+size]), littleEndian(want[at:at+size])
		if x != y && (!element.IsFloat() || !math.IsNaN(widenFloat(x, element)) || !math.IsNaN(widenFloat(y, element))) {
			in := inputs[at/8*24:]
			return fmt.Errorf("%#x, %#x, %#x gives %#x, want %#x", littleEndian(in), littleEndian(in[8:]), littleEndian(in[16:]), x, y)
		}
	}
	return nil
}
