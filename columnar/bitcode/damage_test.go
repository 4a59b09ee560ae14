package bitcode_test

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/internal/testkit"
)

// loadAll reads, loads and verifies any bytes, and returns the first complaint.
// The test fails if a batch breaks the contract of Load.
func loadAll(t testing.TB, data []byte, options columnar.ReadOptions) error {
	m, err := bitcode.Read("input", data, options)
	if err != nil {
		return err
	}
	if err := m.Verify(); err != nil {
		return err
	}
	var b columnar.Batch
	var verifier columnar.Verifier
	for i := range m.Bodies.Batches() {
		if err := m.Bodies.Load(i, &b); err != nil {
			return err
		}
		checkRanges(t, &b)
		if err := verifier.Verify(&b); err != nil {
			return err
		}
	}
	return nil
}

func checkRanges(t testing.TB, b *columnar.Batch) {
	within := func(v columnar.Value, first, end int) {
		if index := int(v.Index()); index < first || index >= end {
			t.Fatalf("operand %#x is outside %d to %d", v, first, end)
		}
	}
	for f := range columnar.FuncID(b.NumFuncs()) {
		firstRow, endRow := b.FuncRows(f)
		firstBlock, endBlock := b.FuncBlocks(f)
		for _, v := range b.Operands[b.First[firstRow]:b.First[endRow]] {
			switch v.Kind() {
			case columnar.KindRow:
				within(v, int(firstRow), int(endRow))
			case columnar.KindBlock:
				within(v, int(firstBlock), int(endBlock))
			case columnar.KindConst:
				within(v, 0, b.Module.Constants.Len())
			case columnar.KindLocalConst:
				within(v, 0, b.Local.Len())
			case columnar.KindGlobal:
				within(v, 0, b.Module.Globals.Len())
			case columnar.KindLiteral:
			default:
				t.Fatalf("operand %#x is unresolved", v)
			}
		}
		for block := firstBlock; block < endBlock; block++ {
			if !b.Op[b.Terminator(block)].Is(columnar.IsTerminator) {
				t.Fatalf("block %d has no terminator", block)
			}
		}
	}
}

// survive checks that any bytes give a module or an error, in bounded memory.
func survive(t testing.TB, data []byte, options columnar.ReadOptions) error {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := loadAll(t, data, options)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(32<<20+1000*len(data)) {
		t.Fatalf("%d bytes allocated for a file of %d", used, len(data))
	}
	if _, isOurs := errors.AsType[*columnar.Error](err); err != nil && !isOurs && !errors.Is(err, bitcode.ErrIndexOnly) {
		t.Fatalf("an error of type %T: %v", err, err)
	}
	return err
}

func FuzzRead(f *testing.F) {
	for _, path := range testkit.Glob(f, "bitcode/*.bc") {
		f.Add(testkit.Read(f, path), true)
		f.Add(testkit.Read(f, path), false)
	}
	f.Fuzz(func(t *testing.T, data []byte, keep bool) {
		_, _ = bitcode.Split(data)
		_ = survive(t, data, columnar.ReadOptions{Names: keep, Attachments: keep})
	})
}

func TestFlippedBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, path := range testkit.Glob(t, "bitcode/*.bc") {
		sound, refused := testkit.Read(t, path), 0
		for round := range 1000 {
			data := slices.Clone(sound)
			for range 1 + round%3 {
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			if survive(t, data, columnar.ReadOptions{Names: round&1 == 0, Attachments: round&1 == 0}) != nil {
				refused++
			}
		}
		if refused < 100 {
			t.Errorf("%s: only %d damaged copies were refused", path, refused)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	data := sample(t, "retired-10.bc")
	for size := range len(data) {
		// A copy, so that the race detector's pointer checks see any read past the end.
		if loadAll(t, slices.Clone(data[:size]), everything) == nil {
			t.Fatalf("the first %d of %d bytes are accepted", size, len(data))
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	const (
		types, constants, function = 17, 11, 12
		huge                       = 1 << 40
	)
	// Type 0 is i32, type 1 is void() and type 3 is ptr.
	someTypes := nested{types, []item{record{7, 32}, record{21, 0, 2}, record{2}, record{25, 0}}}
	defined := record{8, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0}
	body := func(items ...item) []item { return []item{someTypes, defined, nested{function, items}} }
	oneBlock, ret := record{1, 1}, record{10}
	deep := nested{types, []item{record{7, 32}}}
	for i := range uint64(columnar.MaxNesting + 1) {
		deep.items = append(deep.items, record{11, 1, i})
	}
	wide := append([]item{record{1, 0}}, slices.Repeat([]item{record{4, 3}}, 1000)...)
	for _, c := range []struct {
		producer, want string
		module         []item
	}{
		{"LLVM23.1", "", body(oneBlock, ret)},
		{"zig 0.15.2", "", body(twoArrays{}, oneBlock, record{36, 6, 1}, ret)}, // a fence, and no table of scopes
		{"LLVM23.1", `in @0: unsupported: instruction code 99, in bitcode from "LLVM23.1"`, body(oneBlock, record{99})},
		{"LLVM22.1", "damaged bitcode: unknown instruction code 99", body(oneBlock, record{99})},
		{"LLVM23.1", "unsupported: type code 40", []item{nested{types, []item{record{40}}}}},
		{"LLVM23.1", "unsupported: module record 50", []item{someTypes, record{50}}},
		{"LLVM22.1", "wide integers", []item{nested{types, []item{record{7, 1 << 23}}}, nested{constants, wide}}},
		{"LLVM3.9", "unsupported: module format 1", []item{record{1, 1}}},
		{"LLVM22.1", "count of its blocks", body(record{1, huge}, ret)},
		{"LLVM22.1", "do not make up its 2 blocks", body(record{1, 2}, ret)},
		{"LLVM22.1", "basic block that does not exist", body(oneBlock, record{11, 1})},
		{"LLVM22.1", "value that does not exist", body(oneBlock, record{10, 0, 0})},
		{"LLVM22.1", "too few fields", body(oneBlock, record{20, 1}, ret)},
		{"LLVM22.1", "past the end of its block", body(oneBlock, claim{16, huge})},
		{"LLVM22.1", "body is missing", []item{someTypes, defined}},
		{"LLVM22.1", "outside the string table", []item{someTypes, record{12, 0, huge, 1}}},
		{"LLVM22.1", "type contains itself", []item{nested{types, []item{record{11, 1, 0}}}}},
		{"LLVM22.1", "deeper than the limit", []item{deep}},
		{"LLVM22.1", "constant contains itself", []item{someTypes, nested{constants, []item{record{10, 0, 0, 0}}}}},
		{"LLVM22.1", "times the size of the file", []item{someTypes, nested{10, []item{record{3, 1, 1 << 30, 0, 9}}}, nested{9, []item{record{2, 1}}}}},
	} {
		err := survive(t, craft(c.producer, c.module), everything)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
