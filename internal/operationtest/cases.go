package operationtest

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar"
)

func (g *generator) arithmetic() {
	s := g.intShape(g.lanes())
	a := g.input(s)
	switch choice := g.IntN(5); {
	case choice == 0:
		g.result(g.binary(pick(g, "shl", "lshr", "ashr"), a, g.below(s, s.bits)))
	case choice == 1 && s.bits > 2:
		g.result(g.binary(pick(g, "udiv", "sdiv", "urem", "srem"), a, g.divisor(s)))
	case choice == 2:
		b := g.choose(g.input(pick(g, s.ints(1), shape{bits: 1})), a, g.input(s))
		g.result(g.compare("icmp "+columnar.PredicateNames[int(columnar.IntEQ)+g.IntN(10)], a, b))
	default:
		g.result(g.binary(pick(g, "add", "sub", "mul", "mul", "and", "or", "xor"), a, g.input(s)))
	}
}

// products multiplies and divides the vectors for which SSE2 has special sequences.
func (g *generator) products() {
	s := shape{"", pick(g, 8, 16, 32, 32, 64), pick(g, 2, 4, 8)}
	narrow := func() term {
		if bits := min(pick(g, 8, 16, 32), s.bits); g.IntN(4) > 0 {
			return g.cast(pick(g, "zext", "sext"), g.input(s.ints(bits)), s)
		}
		return g.constant(s, func() any { return int16(g.Int()) >> pick(g, 8, 16-min(s.bits, 16)) })
	}
	g.result(g.binary("mul", narrow(), narrow()))
	g.result(g.binary(pick(g, "udiv", "sdiv", "urem", "srem"), g.input(s), g.divisor(s)))
}

func (g *generator) intIntrinsic() {
	s := g.intShape(g.lanes())
	a, sign := g.input(s), pick(g, "s", "u")
	switch choice := g.IntN(9); {
	case choice == 0:
		g.result(g.call(s, pick(g, "ctlz", "cttz", "abs"), a, "i1 false"))
	case choice == 1 && s.bits%16 == 0:
		g.result(g.call(s, "bswap", a))
	case choice <= 2:
		g.result(g.call(s, pick(g, "ctpop", "bitreverse"), a))
	case choice == 3 && (s.bits <= 128 || g.Folded):
		g.result(g.call(s, pick(g, "fshl", "fshr"), a, g.input(s), pick(g, g.input(s), g.below(s, s.bits))))
	case choice == 4:
		pair := fmt.Sprintf("{ %s, %s }", s, s.ints(1))
		both := g.emit(s, "call %s @llvm.%s%s.with.overflow(%s, %s)", pair, sign, pick(g, "add", "sub", "mul"), a, g.input(s))
		g.result(g.emit(s, "extractvalue %s %s, 0", pair, both.name))
		g.result(g.emit(s.ints(1), "extractvalue %s %s, 1", pair, both.name))
	case choice == 5:
		g.result(g.call(s, sign+"shl.sat", a, g.below(s, s.bits)))
	case choice == 6 && s.bits > 2 && s.bits <= 64 && s.lanes == 0:
		scale := fmt.Sprint("i32 ", g.IntN(s.bits-1))
		g.result(g.call(s, sign+"mul.fix.sat", a, g.input(s), scale))
		g.result(g.call(s, sign+"div.fix.sat", a, g.divisor(s), scale))
	case choice == 7 && s.bits > 1:
		g.result(g.call(s.ints(pick(g, 8, 32)), sign+"cmp", a, g.input(s)))
	default:
		g.result(g.call(s, sign+pick(g, "min", "max", "add.sat", "sub.sat"), a, g.input(s)))
	}
}

func (g *generator) floatArithmetic() {
	s := g.floatShape(g.lanes())
	a, b := g.input(s), g.input(s)
	g.result(g.binary(pick(g, "fadd", "fsub", "fmul", "fdiv", "frem"), a, b))
	g.result(g.compare("fcmp "+columnar.PredicateNames[1+g.IntN(14)], a, b))
}

func (g *generator) floatIntrinsic() {
	s := g.floatShape(g.lanes())
	a, b := g.input(s), g.input(s)
	switch g.IntN(7) {
	case 0:
		g.result(g.call(s, "fma", a, b, g.input(s)))
	case 1:
		g.result(g.call(s, pick(g, "sqrt", "fabs", "floor", "ceil", "trunc", "rint", "round", "roundeven"), a))
	case 2:
		g.result(g.call(s, "copysign", g.emit(s, "fneg %s", a), g.quiet(b)))
	case 3:
		// The sign of a zero from minnum is not specified.
		g.result(g.binary("fadd", g.call(s, pick(g, "minnum", "maxnum"), a, b), term{s, "zeroinitializer"}))
	case 4:
		if s.bits <= 64 {
			g.result(g.call(s, pick(g, "minimum", "maximum", "minimumnum", "maximumnum"), a, b))
		}
	case 5:
		g.result(g.call(s.ints(1), "is.fpclass", a, fmt.Sprint("i32 ", g.IntN(256)<<2|pick(g, 0, 3))))
	case 6:
		if s.lanes == 0 && s.bits > 16 {
			g.result(g.call(s, "powi", a, g.binary("ashr", g.input(shape{bits: 32}), g.number(shape{bits: 32}, 28))))
		}
	}
}

func (g *generator) conversion() {
	lanes := g.lanes()
	integer, float, sign := g.intShape(lanes), g.floatShape(lanes), pick(g, "s", "u")
	if !g.Folded {
		integer.bits = min(integer.bits, 128)
	}
	switch g.IntN(6) {
	case 0:
		g.result(g.resize("fpext", "fptrunc", g.input(float), g.floatShape(lanes)))
	case 1:
		g.result(g.cast(sign+"itofp", g.binary("ashr", g.input(integer), g.below(integer, integer.bits)), float))
	case 2:
		g.result(g.call(integer.ints(min(max(integer.bits, 2), 128)), "fpto"+sign+"i.sat", g.input(float)))
	case 3:
		// The range is that of a type one bit narrower, so that no rounding of its limit matters.
		v, limit := g.input(float), g.cast("uitofp", g.binary("lshr", g.number(integer, -1), g.number(integer, min(2, integer.bits-1))), float)
		if sign == "u" || integer.bits == 1 {
			v = g.call(float, "fabs", v)
		}
		v = g.choose(g.compare("fcmp olt", g.call(float, "fabs", v), limit), v, term{float, "zeroinitializer"})
		g.result(g.cast("fpto"+sign+"i", v, integer))
	default:
		g.result(g.resize(pick(g, "zext", "sext"), "trunc", g.input(integer), g.intShape(lanes)))
	}
}

func (g *generator) bitcast() {
	from := g.anyShape(g.lanes())
	total, v := from.bits*max(from.lanes, 1), g.quiet(g.input(from))
	for range 2 {
		to := g.anyShape(0)
		switch {
		case total%to.bits != 0 || to.bits == 80 || total/to.bits > 32 || to.bits%8 != 0 && total%8 != 0:
			to = shape{bits: total}
		case total > to.bits:
			to.lanes = total / to.bits
		}
		v = g.cast("bitcast", v, to)
	}
	g.result(v)
}

func (g *generator) moveLanes() {
	s := g.anyShape(max(g.lanes(), pick(g, 1, 2, 4)))
	a := g.input(s)
	switch choice := g.IntN(6); {
	case choice == 0:
		g.result(g.emit(s.scalar(), "extractelement %s, %s", a, g.below(shape{bits: 64}, s.lanes)))
	case choice == 1:
		g.result(g.emit(s, "insertelement %s, %s, %s", a, g.input(s.scalar()), g.below(shape{bits: 32}, s.lanes)))
	case choice == 2 && s.float == "":
		g.result(g.call(s.scalar(), "vector.reduce."+pick(g, "add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"), a))
	case choice == 2:
		g.result(g.call(s.scalar(), "vector.reduce."+pick(g, "fadd", "fmul"), g.input(s.scalar()), a))
	case choice == 3:
		v, order := term{s, "poison"}, g.Perm(s.lanes)
		if g.IntN(2) == 0 {
			v, order = term{s, "zeroinitializer"}, order[:1+g.IntN(s.lanes)/2]
			if s.float == "" && g.IntN(2) == 0 {
				v = g.constant(s, func() any { return g.IntN(2) })
			}
		}
		for _, i := range order {
			v = g.emit(s, "insertelement %s, %s, i32 %d", v, g.input(s.scalar()), i)
		}
		g.result(v)
	default:
		lanes := pick(g, s.lanes, s.lanes, max(g.lanes(), 1))
		known := make([]bool, 0, lanes)
		next, stride, sources := g.IntN(2*s.lanes), pick(g, 0, 1, 2, s.lanes, -1, -1), pick(g, 1, 2)*s.lanes
		mask := g.constant(shape{"", 32, lanes}, func() any {
			if next += stride; stride < 0 {
				next = g.IntN(sources)
			}
			if known = append(known, g.IntN(8) > 0); !known[len(known)-1] {
				return "poison"
			}
			return next % sources
		})
		shuffled := g.emit(s.with(lanes), "shufflevector %s, %s, %s", a, g.input(s), mask)
		g.result(g.choose(g.constant(shuffled.ints(1), func() any {
			defined := known[0]
			known = known[1:]
			return defined
		}), shuffled, term{shuffled.shape, "zeroinitializer"}))
	}
}

// spareOutput is where the part of the output starts that results leave alone.
const spareOutput = 4096

// chain feeds operations to each other, which a selector may fuse, narrow or fold.
func (g *generator) chain() {
	s := shape{bits: pick(g, 8, 16, 32, 32, 32, 64, 64)}
	operand := func() term {
		narrow := shape{bits: min(pick(g, 1, 8, 16, 32, 64, 64), s.bits)}
		return g.cast(pick(g, "zext", "sext"), g.input(narrow), s)
	}
	values := []term{operand(), operand()}
	for range 3 + g.IntN(8) {
		a, b := values[len(values)-1], pick(g, pick(g, values...), operand(), g.number(s, int64(1)<<g.IntN(s.bits-1)-pick[int64](g, 0, 1)))
		switch g.IntN(7) {
		case 0, 1:
			a = g.binary(pick(g, "shl", "lshr", "ashr"), a, g.below(s, s.bits))
		case 2:
			a = g.choose(g.compare("icmp "+columnar.PredicateNames[int(columnar.IntEQ)+g.IntN(10)], a, b), pick(g, values...), b)
		case 3:
			a = g.call(s, pick(g, "smin", "smax", "umin", "umax", "uadd.sat"), a, b)
		default:
			a = g.binary(pick(g, "add", "add", "sub", "mul", "and", "or", "xor", "xor"), a, b)
		}
		values = append(values, a)
	}
	g.result(values[len(values)-1])
}

// blockMove copies, moves and sets bytes, of a number that is known or not.
func (g *generator) blockMove() {
	const limit = 300
	length := func() term { return g.below(shape{bits: pick(g, 32, 64)}, pick(g, 20, limit)) }
	near := func() string { return g.outputAt(spareOutput + g.IntN(40)) }
	g.line("  call void @llvm.memcpy(%s, %s, i64 %d, i1 false)", g.outputAt(spareOutput), g.address(0, 1), limit)
	g.line("  call void @llvm.memmove(%s, %s, %s, i1 false)", near(), near(), length())
	g.line("  call void @llvm.memcpy(%s, %s, %s, i1 false)", g.outputAt(0), near(), length())
	g.line("  call void @llvm.memset(%s, %s, %s, i1 false)", near(), g.input(shape{bits: 8}), length())
}

func (g *generator) masked() {
	s := shape{"", pick(g, 8, 32, 64), pick(g, 2, 3, 4, 8)}
	mask, data := g.input(s.ints(1)), g.input(s)
	in, out := pointer(g.InSpace)+" %in", g.outputAt(spareOutput)
	pointers := func(space int, base string) string {
		return fmt.Sprintf("<%d x %s> %s", s.lanes, pointer(space), g.emit(s, "getelementptr i64, %s, %s", base, g.below(s.ints(16), 9)).name)
	}
	flat := func(space int, v string) string {
		if space == 0 {
			return v
		}
		return "ptr " + g.emit(shape{}, "addrspacecast %s to ptr", v).name
	}
	g.result(g.call(s, pick(g, "masked.load", "masked.expandload"), flat(g.InSpace, in), mask, data))
	g.result(g.call(s, "masked.gather", pointers(g.InSpace, in), mask, data))
	g.line("  call void @llvm.%s(%s, %s, %s)", pick(g, "masked.store", "masked.compressstore"), data, flat(g.OutSpace, out), mask)
	g.line("  call void @llvm.masked.scatter(%s, %s, %s)", data, pointers(g.OutSpace, out), mask)
}

func (g *generator) atomic() {
	s := shape{bits: pick(g, 8, 16, 32, 64, 128)}
	operation := pick(g, "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")
	if g.IntN(4) == 0 {
		s, operation = pick(g, shape{"float", 32, 0}, shape{"double", 64, 0}), pick(g, "xchg", "fadd", "fsub")
	}
	slot, align := g.alloca("i128"), pick(g, 16, 16, 16, 1)
	if g.Bare {
		s.bits = min(s.bits, 64)
		align = s.bits / 8
		slot = pick(g, slot, g.outputAt(spareOutput+align*g.IntN(4)), g.outputAt(spareOutput))
	}
	first := g.input(s)
	g.line("  store atomic %s, %s release, align %d", first, slot, align)
	if s.float == "" {
		both := g.emit(s, "cmpxchg %s, %s, %s seq_cst acquire, align %d", slot, pick(g, first, g.input(s)), g.input(s), align)
		g.result(g.emit(s, "extractvalue { %s, i1 } %s, 0", s, both.name))
		g.result(g.emit(s.ints(1), "extractvalue { %s, i1 } %s, 1", s, both.name))
	}
	if old := g.emit(s, "atomicrmw %s %s, %s acq_rel, align %d", operation, slot, g.input(s), align); g.IntN(3) > 0 {
		g.result(old)
	}
	g.result(g.emit(s, "load atomic %s, %s acquire, align %d", s, slot, align))
}

// aggregate sends a struct of random members round a loop, through memory and through a call of the twin module.
func (g *generator) aggregate() {
	members := make([]term, 1+g.IntN(4))
	var types, params, args []any
	for i := range members {
		members[i] = g.input(g.anyShape(pick(g, 0, g.lanes())))
		types, params, args = append(types, members[i].shape), append(params, term{members[i].shape, fmt.Sprintf("%%p%d", i)}), append(args, members[i])
	}
	whole, padding := "{ "+list(types)+" }", strings.Repeat("i64 %d, ", g.IntN(7))
	g.names++
	helper, built := g.names, "poison"
	fmt.Fprintf(&g.helpers, "declare %s @other_h%d(%s%s)\ndefine %[1]s @mine_h%[2]d(%[3]s%[5]s) {\n",
		whole, helper, strings.ReplaceAll(padding, " %d", ""), list(types), list(params))
	for i, param := range params {
		fmt.Fprintf(&g.helpers, "  %%s%d = insertvalue %s %s, %s, %[1]d\n", i, whole, built, param)
		built = fmt.Sprintf("%%s%d", i)
	}
	fmt.Fprintf(&g.helpers, "  ret %s %s\n}\n", whole, built)

	g.line("  br label %%a%d\nb%[1]d:", helper)
	// This use comes before its definition in the text.
	slot := g.alloca(whole)
	g.line("  store volatile %s %%turn%d, %s, align 16", whole, helper, slot)
	loaded := g.emit(shape{}, "freeze %s %s", whole, g.emit(shape{}, "load volatile %s, %s, align 16", whole, slot).name)
	g.line("  br label %%c%d\na%[1]d:", helper)
	returned := g.emit(shape{}, "call %s @other_h%d(%s%s)", whole, helper, strings.ReplaceAll(padding, "%d", "1"), list(args))
	g.line("  br label %%l%d\nl%[1]d:\n  %%i%[1]d = phi i1 [ true, %%a%[1]d ], [ false, %%l%[1]d ]", helper)
	g.line("  %%turn%d = phi %s [ zeroinitializer, %%a%[1]d ], [ %[3]s, %%l%[1]d ]", helper, whole, returned.name)
	g.line("  br i1 %%i%d, label %%l%[1]d, label %%b%[1]d\nc%[1]d:", helper)
	for i, member := range members {
		g.result(g.emit(member.shape, "extractvalue %s %s, %d", whole, loaded.name, i))
	}
}
