// Command avo writes the AVX2 kernels of the package above. It is a module of
// its own so that batchc does not depend on the generator's libraries.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// groupRows is how many rows a loop turns into one 32-bit word of the mask.
const groupRows = 32

func main() {
	build.ConstraintExpr("!purego")
	maskIn()
	maskAtLeast()
	listRows()
	maskOverlapping()
	maskMarked()
	build.Generate()
}

// maskIn looks each byte's low nibble up in the set's two tables, and tests the
// bit that its high nibble names.
func maskIn() {
	build.TEXT("maskInAVX2", build.NOSPLIT, "func(mask *uint64, values *uint8, groups int, set *[32]uint8)")
	build.Doc("maskInAVX2 sets a bit for each value in set. There must be at least one group of 32 values.")
	build.Pragma("noescape")
	set := operand.Mem{Base: build.Load(build.Param("set"), build.GP64())}
	below128, from128 := build.YMM(), build.YMM()
	build.VBROADCASTI128(set, below128)
	build.VBROADCASTI128(set.Offset(16), from128)
	topBits, nibbles, bitOf := splat(0x8080808080808080), splat(0x0f0f0f0f0f0f0f0f), splat(0x8040201008040201)

	eachGroup(1, func(values operand.Mem) reg.VecVirtual {
		bytes, row, other := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(values, bytes)
		build.Comment("A shuffle gives zero where its index has the top bit set.")
		build.VPSHUFB(bytes, below128, row)
		build.VPXOR(topBits, bytes, other)
		build.VPSHUFB(other, from128, other)
		build.VPOR(other, row, row)
		build.VPSRLW(operand.U8(4), bytes, bytes)
		build.VPAND(nibbles, bytes, bytes)
		build.VPSHUFB(bytes, bitOf, bytes)
		build.VPAND(bytes, row, row)
		build.VPCMPEQB(bytes, row, row)
		return row
	})
}

func maskAtLeast() {
	build.TEXT("maskAtLeastAVX2", build.NOSPLIT, "func(mask *uint64, values *uint32, groups int, bound uint32)")
	build.Doc("maskAtLeastAVX2 sets a bit for each value of bound or more. There must be at least one group of 32 values.")
	build.Pragma("noescape")
	bound := broadcast("bound")
	eachWordGroup(func(values operand.Mem, hits reg.VecVirtual) {
		build.VPMINUD(values, bound, hits)
		build.VPCMPEQD(bound, hits, hits)
	})
}

func maskOverlapping() {
	build.TEXT("maskOverlappingAVX2", build.NOSPLIT, "func(mask *uint64, values *uint32, groups int, bits uint32)")
	build.Doc("maskOverlappingAVX2 sets a bit for each value that has any of bits. There must be at least one group of 32 values.")
	build.Pragma("noescape")
	bits, zero, ones := broadcast("bits"), splat(0), splat(1<<64-1)
	eachWordGroup(func(values operand.Mem, hits reg.VecVirtual) {
		build.VPAND(values, bits, hits)
		build.VPCMPEQD(zero, hits, hits)
		build.VPXOR(ones, hits, hits)
	})
}

// maskMarked gathers four bytes for each value, and keeps the first.
func maskMarked() {
	build.TEXT("maskMarkedAVX2", build.NOSPLIT,
		"func(mask *uint64, values *uint32, groups int, marks *uint8, starts *[8]uint32, lasts *[8]uint32)")
	build.Doc("maskMarkedAVX2 sets a bit for each marked value. There must be at least one group of 32 values.")
	build.Pragma("noescape")
	marks := build.Load(build.Param("marks"), build.GP64())
	starts, lasts, indexBits := build.YMM(), build.YMM(), splat(0x1fffffff1fffffff)
	build.VMOVDQU(operand.Mem{Base: build.Load(build.Param("starts"), build.GP64())}, starts)
	build.VMOVDQU(operand.Mem{Base: build.Load(build.Param("lasts"), build.GP64())}, lasts)
	eachWordGroup(func(values operand.Mem, hits reg.VecVirtual) {
		tags, at, field := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(values, at)
		build.VPSRLD(operand.U8(29), at, tags)
		build.VPAND(indexBits, at, at)
		build.VPERMD(lasts, tags, field)
		build.VPMINUD(field, at, at)
		build.VPERMD(starts, tags, field)
		build.VPADDD(field, at, at)
		build.VPCMPEQD(field, field, field)
		build.VPXOR(hits, hits, hits)
		build.VPGATHERDD(field, operand.Mem{Base: marks, Index: at, Scale: 1}, hits)
		build.VPSLLD(operand.U8(31), hits, hits)
	})
}

// eachWordGroup is eachGroup for 32-bit values, whose test leaves its result in their signs.
func eachWordGroup(test func(values operand.Mem, hits reg.VecVirtual)) {
	order := build.YMM()
	build.VPMOVZXBD(splat(0x0703060205010400).AsX(), order)
	eachGroup(4, func(values operand.Mem) reg.VecVirtual {
		var hits [4]reg.VecVirtual
		for i := range hits {
			hits[i] = build.YMM()
			test(values.Offset(32*i), hits[i])
		}
		build.VPACKSSDW(hits[1], hits[0], hits[0])
		build.VPACKSSDW(hits[3], hits[2], hits[2])
		build.VPACKSSWB(hits[2], hits[0], hits[0])
		build.Comment("Packing works within each half, so put the rows back in order.")
		build.VPERMD(hits[0], order, hits[0])
		return hits[0]
	})
}

// listRows stores eight rows for each byte of the mask, and keeps as many as the byte has bits.
func listRows() {
	build.TEXT("listRowsAVX2", build.NOSPLIT, "func(rows *uint32, mask *uint64, words int, first uint32, bitsOf *[256][8]uint8) (count int)")
	build.Doc("listRowsAVX2 lists the bits of one or more words, as rows from first. It may write eight rows past them.")
	build.Pragma("noescape")
	rows := build.Load(build.Param("rows"), build.GP64())
	mask := build.Load(build.Param("mask"), build.GP64())
	words := build.Load(build.Param("words"), build.GP64())
	bitsOf := build.Load(build.Param("bitsOf"), build.GP64())
	count, wordStart := build.GP64(), broadcast("first")
	build.XORQ(count, count)
	eight, sixtyFour := splat(8<<32|8), splat(64<<32|64)

	build.Label("loop")
	build.CMPQ(operand.Mem{Base: mask}, operand.U8(0))
	build.JE(operand.LabelRef("next"))
	byteStart := build.YMM()
	build.VMOVDQA(wordStart, byteStart)
	for i := range 8 {
		bits, listed := build.GP64(), build.YMM()
		build.MOVBQZX(operand.Mem{Base: mask, Disp: i}, bits)
		build.VPMOVZXBD(operand.Mem{Base: bitsOf, Index: bits, Scale: 8}, listed)
		build.VPADDD(byteStart, listed, listed)
		build.VMOVDQU(listed, operand.Mem{Base: rows, Index: count, Scale: 4})
		build.POPCNTQ(bits, bits)
		build.ADDQ(bits, count)
		build.VPADDD(eight, byteStart, byteStart)
	}
	build.Label("next")
	build.VPADDD(sixtyFour, wordStart, wordStart)
	build.ADDQ(operand.U8(8), mask)
	build.DECQ(words)
	build.JNZ(operand.LabelRef("loop"))
	build.Store(count, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

// broadcast returns a vector of copies of a 32-bit parameter.
func broadcast(name string) reg.VecVirtual {
	vector := build.YMM()
	build.VMOVD(build.Load(build.Param(name), build.GP32()), vector.AsX())
	build.VPBROADCASTD(vector.AsX(), vector)
	return vector
}

// eachGroup emits the rest of a kernel: a loop that stores the top bits of the
// bytes that test returns for each group of values of width bytes.
func eachGroup(width int, test func(values operand.Mem) reg.VecVirtual) {
	mask := build.Load(build.Param("mask"), build.GP64())
	values := build.Load(build.Param("values"), build.GP64())
	groups := build.Load(build.Param("groups"), build.GP64())
	build.Label("loop")
	word := build.GP32()
	build.VPMOVMSKB(test(operand.Mem{Base: values}), word)
	build.MOVL(word, operand.Mem{Base: mask})
	build.ADDQ(operand.U8(groupRows/8), mask)
	build.ADDQ(operand.U32(groupRows*width), values)
	build.DECQ(groups)
	build.JNZ(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}

// splat returns a vector of four copies of word.
func splat(word uint64) reg.VecVirtual {
	scalar, vector := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(word), scalar)
	build.VMOVQ(scalar, vector.AsX())
	build.VPBROADCASTQ(vector.AsX(), vector)
	return vector
}
