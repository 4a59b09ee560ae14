// Package operationtest makes random programs that try one operation after another on
// every kind of type, for tests that compare two builds of them.
package operationtest

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
)

// shape is a scalar or vector type in a generated program.
type shape struct {
	float string // or empty for an integer
	bits  int
	lanes int // 0 for a scalar
}

func (s shape) String() string {
	name := s.float
	if name == "" {
		name = fmt.Sprint("i", s.bits)
	}
	if s.lanes > 0 {
		return fmt.Sprintf("<%d x %s>", s.lanes, name)
	}
	return name
}

func (s shape) ints(bits int) shape  { return shape{"", bits, s.lanes} }
func (s shape) scalar() shape        { return shape{s.float, s.bits, 0} }
func (s shape) with(lanes int) shape { return shape{s.float, s.bits, lanes} }

// term is a value in a generated program.
type term struct {
	shape
	name string
}

func (t term) String() string { return t.shape.String() + " " + t.name }

// generator writes functions that read operands from a buffer, compute
// something without poison or undefined behaviour, and store it. In the text,
// @mine_ prefixes what the module defines and @other_ what its twin does.
type generator struct {
	*rand.Rand
	body, helpers strings.Builder
	names, output int
	Options
}

// Options say what a program may hold, and for which target it is spelled.
type Options struct {
	// Folded makes the operands constants, for which LLVM's folder gives the
	// expected values. That admits what llc compiles wrongly or not at all.
	Folded bool
	// Bare leaves out the floating-point types and the atomic operations that need a library.
	Bare bool

	// These change no choice of the generator's. The triple is that of x86-64 if it is empty.
	Triple                        string
	InSpace, OutSpace, StackSpace int
}

func pointer(space int) string { return fmt.Sprintf("ptr addrspace(%d)", space) }

// outputAt returns an address in the output, with its type.
func (g *generator) outputAt(offset int) string {
	return pointer(g.OutSpace) + " " + g.emit(shape{}, "getelementptr i8, %s %%out, i64 %d", pointer(g.OutSpace), offset).name
}

// alloca returns a new object's address, with its type.
func (g *generator) alloca(t string) string {
	return pointer(g.StackSpace) + " " + g.emit(shape{}, "alloca %s, align 16, addrspace(%d)", t, g.StackSpace).name
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) emit(s shape, format string, args ...any) term {
	g.names++
	fmt.Fprintf(&g.body, "  %%v%d = %s\n", g.names, fmt.Sprintf(format, args...))
	return term{s, fmt.Sprintf("%%v%d", g.names)}
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.body, format+"\n", args...) }

func (g *generator) lanes() int { return pick(g, 0, 0, 0, 0, 0, 1, 2, 2, 3, 4, 4, 5, 7, 8, 8, 16, 32) }

func (g *generator) intShape(lanes int) shape {
	switch {
	case lanes == 0:
		return shape{bits: pick(g, 1, 3, 8, 13, 16, 24, 32, 33, 48, 64, 65, 100, 128, 128, 129, 192, 256, 577)}
	case lanes > 5:
		return shape{"", pick(g, 1, 8, 16, 32, 64), lanes}
	}
	return shape{"", pick(g, 1, 1, 8, 8, 16, 16, 32, 32, 32, 64, 64, 7, 24, 128), lanes}
}

func (g *generator) floatShape(lanes int) shape {
	all := []shape{{"float", 32, lanes}, {"double", 64, lanes}, {"half", 16, lanes}, {"fp128", 128, lanes}, {"x86_fp80", 80, lanes}}
	switch {
	case g.Bare:
		return pick(g, all[:3]...)
	case g.Folded && g.IntN(4) == 0:
		return shape{"bfloat", 16, lanes}
	case lanes == 0:
		return pick(g, all...)
	case lanes > 8 || g.IntN(4) > 0:
		return pick(g, all[:2]...)
	}
	return pick(g, all[:4]...)
}

func (g *generator) anyShape(lanes int) shape {
	return pick(g, g.intShape, g.intShape, g.floatShape)(lanes)
}

func (g *generator) constant(s shape, lane func() any) term {
	if s.lanes == 0 {
		return term{s, fmt.Sprint(lane())}
	}
	lanes := make([]string, s.lanes)
	for i := range lanes {
		lanes[i] = fmt.Sprint(s.scalar(), " ", lane())
	}
	return term{s, "<" + strings.Join(lanes, ", ") + ">"}
}

func (g *generator) number(s shape, n any) term { return g.constant(s, func() any { return n }) }

func (g *generator) cast(op string, v term, to shape) term {
	if v.shape == to {
		return v
	}
	return g.emit(to, "%s %s to %s", op, v, to)
}

func (g *generator) resize(extend, truncate string, v term, to shape) term {
	if to.bits == v.bits && to != v.shape { // half and bfloat
		v = g.cast(extend, v, shape{"float", 32, v.lanes})
	}
	if to.bits < v.bits {
		extend = truncate
	}
	return g.cast(extend, v, to)
}

func (g *generator) binary(op string, a, b term) term {
	return g.emit(a.shape, "%s %s, %s", op, a, b.name)
}

func (g *generator) compare(op string, a, b term) term {
	return g.emit(a.ints(1), "%s %s, %s", op, a, b.name)
}

func (g *generator) choose(c, a, b term) term { return g.emit(a.shape, "select %s, %s, %s", c, a, b) }

func list(args []any) string {
	return strings.TrimSuffix(fmt.Sprintf(strings.Repeat("%v, ", len(args)), args...), ", ")
}

func (g *generator) call(s shape, name string, args ...any) term {
	return g.emit(s, "call %s @llvm.%s(%s)", s, name, list(args))
}

// The input has bytes up to doublesAt, and then doubles.
const doublesAt = 2048

func (g *generator) address(base, align int) string {
	return pointer(g.InSpace) + " " + g.emit(shape{}, "getelementptr i8, %s %%in, i64 %d", pointer(g.InSpace), base+align*g.IntN(1024/align)).name
}

// frozen returns a constant that batchc does not fold.
func (g *generator) frozen(s shape) term {
	if s.float != "" {
		doubles := g.constant(shape{"double", 64, s.lanes}, func() any {
			return fmt.Sprintf("0x%016X", math.Float64bits(math.Ldexp(g.NormFloat64(), g.IntN(pick(g, 20, 140, 600))-10)))
		})
		return g.resize("fpext", "fptrunc", g.emit(doubles.shape, "freeze %s", doubles), s)
	}
	return g.emit(s, "freeze %s", g.constant(s, func() any {
		n := new(big.Int)
		for range s.bits/64 + 1 {
			n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(pick(g, g.Uint64(), g.Uint64(), 0, 1<<63, math.MaxUint64)))
		}
		return n.Rsh(n, uint(64-s.bits%64))
	}))
}

func (g *generator) input(s shape) term {
	switch {
	case g.Folded:
		return g.frozen(s)
	case s.float == "" && s.bits > 1 && g.IntN(8) == 0:
		return g.constant(s, func() any { return int64(g.Uint64()) >> max(64-s.bits, g.IntN(64)) })
	case s.float == "" && s.bits == 1 && g.IntN(2) == 0:
		other := s.ints(pick(g, 8, 16, 32, 64))
		return g.compare("icmp slt", g.input(other), g.input(other))
	case s.float == "" && s.bits%8 != 0:
		return g.cast("trunc", g.input(s.ints(s.bits+8-s.bits%8)), s)
	case s.float == "" || s.bits != 80 && g.IntN(4) == 0:
		return g.quiet(g.emit(s, "load %s, %s, align 1", s, g.address(0, pick(g, 1, 8))))
	}
	doubles := shape{"double", 64, s.lanes}
	return g.resize("fpext", "fptrunc", g.emit(doubles, "load %s, %s, align 8", doubles, g.address(doublesAt, 8)), s)
}

// quiet replaces NaNs, whose bits are not specified, by a number.
func (g *generator) quiet(v term) term {
	if v.float == "" {
		return v
	}
	return g.choose(g.compare("fcmp ord", v, v), v, g.cast("sitofp", g.number(v.ints(8), 77), v.shape))
}

func (g *generator) result(v term) {
	if v = g.quiet(v); v.bits%8 != 0 {
		v = g.cast(pick(g, "zext", "sext"), v, v.ints(v.bits+8-v.bits%8))
	}
	g.line("  store %s, %s, align 1", v, g.outputAt(g.output))
	g.output += v.bits/8*max(v.lanes, 1) + 1
}

func (g *generator) splat(v term, lanes int) term {
	if lanes == 0 {
		return v
	}
	s := v.with(lanes)
	first := g.emit(s, "insertelement %s poison, %s, i32 0", s, v)
	return g.emit(s, "shufflevector %s, %s poison, %s zeroinitializer", first, s, s.ints(32))
}

// below returns integers less than limit, which is at most their width.
func (g *generator) below(s shape, limit int) term {
	switch choice := g.IntN(4); {
	case choice == 0 || s.bits < 3:
		return g.number(s, g.IntN(limit))
	case choice == 1:
		return g.constant(s, func() any { return g.IntN(limit) })
	case choice == 2 && s.lanes > 0:
		return g.splat(g.below(s.scalar(), limit), s.lanes)
	}
	narrow := s.ints(min(s.bits, 32))
	return g.cast("zext", g.binary("urem", g.input(narrow), g.number(narrow, limit)), s)
}

// divisor returns integers that are neither zero nor minus one.
func (g *generator) divisor(s shape) term {
	if g.IntN(2) == 0 {
		limit := min(s.bits-1, 62)
		return g.number(s, max(2, pick(g, g.Int64N(1<<limit)>>g.IntN(limit), 1<<g.IntN(limit))))
	}
	v := g.binary("ashr", g.input(s), g.below(s, s.bits))
	return g.choose(g.compare("icmp ult", g.binary("add", v, g.number(s, 1)), g.number(s, 2)), g.number(s, 2), v)
}

// Kind is a way to write a whole case.
type Kind func(*generator)

// Sets of kinds. One that is listed twice is twice as likely.
var (
	IntegerKinds = []Kind{(*generator).arithmetic, (*generator).intIntrinsic}
	FoldedKinds  = []Kind{(*generator).conversion, (*generator).conversion, (*generator).intIntrinsic,
		(*generator).floatArithmetic}
	BareKinds = slices.Concat(IntegerKinds, FoldedKinds, []Kind{(*generator).floatIntrinsic, (*generator).bitcast, (*generator).moveLanes})
	AllKinds  = slices.Concat(IntegerKinds, IntegerKinds, FoldedKinds, []Kind{(*generator).floatIntrinsic, (*generator).bitcast, (*generator).products,
		(*generator).moveLanes, (*generator).moveLanes, (*generator).aggregate, (*generator).aggregate, (*generator).masked, (*generator).atomic,
		(*generator).chain, (*generator).chain, (*generator).blockMove})
)

// Cases is the number of cases in a program.
const Cases = 200

// Generate returns a module of cases @mine_0 and on, and their table @mine_cases.
func Generate(seed uint64, kinds []Kind, options Options) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), Options: options}
	table := make([]any, Cases)
	for i := range table {
		g.line("define void @mine_%d(%s %%in, %s %%out) %s{", i, pointer(g.InSpace), pointer(g.OutSpace),
			pick(g, "", `"target-features"="+cx16" `))
		g.output, table[i] = 0, fmt.Sprint("ptr @mine_", i)
		pick(g, kinds...)(g)
		g.line("  ret void\n}")
	}
	return fmt.Sprintf("target triple = %q\n@mine_cases = addrspace(%d) constant [%d x ptr] [%s, ptr null]\n%s%s",
		cmp.Or(g.Triple, "x86_64-unknown-linux-gnu"), g.InSpace, len(table)+1, list(table), &g.body, &g.helpers)
}
