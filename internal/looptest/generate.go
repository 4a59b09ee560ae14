package looptest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
)

var (
	integers   = []string{"i8", "i8", "i16", "i32", "i32", "i64", "i64"}
	parameters = []value{{"i8", "%a"}, {"i8", "%b"}, {"i16", "%c"}, {"i32", "%d"}, {"i32", "%e"}, {"i64", "%f"}, {"i64", "%g"},
		{"ptr", "%p"}, {"ptr", "%q"}}
)

type value struct{ typ, name string }

type generator struct {
	*rand.Rand
	text  strings.Builder
	names int
	block string
	// scope holds the values that dominate the end of the text.
	scope []value
	loops int
}

// Generate returns a module with one random function of nested loops. Its
// flags may make poison, and it may have undefined behaviour or never end.
func Generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), scope: slices.Clone(parameters)}
	var list []string
	for _, p := range parameters {
		list = append(list, p.typ+" "+p.name)
	}
	g.line("@array = external global i8\ndeclare void @show(...)\ndefine i64 @f(%s) {", strings.Join(list, ", "))
	g.start("entry")
	g.statements(g.IntN(4), 0)
	g.loop(0)
	g.statements(1+g.IntN(4), 0)
	g.line("  ret i64 %s\n}", g.operand("i64"))
	return g.text.String()
}

// Arguments returns numbers for the parameters: mostly small, some next to where a type wraps, and a few poison.
func Arguments(random *rand.Rand) (arguments []Number) {
	for _, p := range parameters {
		n, width := Number{Bits: uint64(random.IntN(24))}, widthOf(p.typ)
		switch roll := random.IntN(40); {
		case p.typ == "ptr":
			n = Number{1<<32 + 4*n.Bits, roll == 0}
		case roll < 4:
			n.Bits = columnar.ZeroExtend(^n.Bits, uint64(width))
		case roll < 8:
			n.Bits = 1<<(width-1) - 16 + n.Bits
		case roll == 8:
			n = poison
		}
		arguments = append(arguments, n)
	}
	return arguments
}

func widthOf(typ string) int {
	return map[string]int{"i8": 8, "i16": 16, "i32": 32, "i64": 64, "ptr": 64}[typ]
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) name(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

func (g *generator) start(block string) {
	g.line("%s:", block)
	g.block = block
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) define(typ, format string, args ...any) string {
	name := g.name("%v")
	g.line("  %s = %s", name, fmt.Sprintf(format, args...))
	g.scope = append(g.scope, value{typ, name})
	return name
}

func (g *generator) constant() string {
	return g.pick("0", "1", "1", "1", "2", "3", "4", "7", "8", "12", "-1", "-1", "-2", "-4", "100", "127", "-128")
}

// variable returns a value in scope, more likely a recent one.
func (g *generator) variable(typ string) string {
	found := ""
	for _, v := range slices.Backward(g.scope) {
		if v.typ == typ {
			found = v.name
			if g.IntN(3) == 0 {
				break
			}
		}
	}
	return found
}

func (g *generator) operand(typ string) string {
	switch {
	case g.IntN(3) != 0:
		return g.variable(typ)
	case typ == "ptr":
		return g.pick("@array", "%p")
	}
	return g.constant()
}

func (g *generator) flags() string { return g.pick("", "", "", "nsw ", "nsw ", "nuw ", "nuw nsw ") }

func (g *generator) predicate() string {
	return g.pick("eq", "ne", "ne", "ult", "ule", "ugt", "uge", "slt", "slt", "sle", "sgt", "sge")
}

func (g *generator) condition() string {
	typ := g.pick(integers...)
	return g.define("i1", "icmp %s %s %s, %s", g.predicate(), typ, g.variable(typ), g.operand(typ))
}

// convert returns a value as another integer type.
func (g *generator) convert(from value, to string) string {
	switch {
	case from.typ == "ptr":
		return g.define(to, "ptrtoint ptr %s to %s", from.name, to)
	case widthOf(from.typ) < widthOf(to):
		return g.define(to, "%s %s %s to %s", g.pick("sext", "sext", "zext", "zext", "zext nneg"), from.typ, from.name, to)
	case widthOf(from.typ) > widthOf(to):
		return g.define(to, "trunc %s%s %s to %s", g.pick("", "", "", "nsw ", "nuw "), from.typ, from.name, to)
	}
	return from.name
}

func (g *generator) advance(base, typ, index string) string {
	return g.define("ptr", "getelementptr %s%s, ptr %s, %s %s", g.pick("", "inbounds "), g.pick("i8", "i16", "i32", "i64", "[3 x i32]"), base, typ, index)
}

func (g *generator) arithmetic(typ string) {
	x := g.variable(typ)
	switch g.IntN(14) {
	case 0, 1, 2, 3, 4:
		g.define(typ, "%s %s%s %s, %s", g.pick("add", "add", "sub", "mul"), g.flags(), typ, x, g.operand(typ))
	case 5:
		g.define(typ, "%s %s %s, %d", g.pick("shl", "shl nsw", "shl nuw", "lshr", "lshr exact", "ashr"), typ, x, g.IntN(4))
	case 6:
		g.define(typ, "%s %s %s, %s", g.pick("or disjoint", "or", "and", "xor"), typ, x, g.constant())
	case 7:
		g.define(typ, "udiv %s %s, %s", typ, x, g.pick("3", "4", g.variable(typ)))
	case 8:
		g.define(typ, "call %s @llvm.%s.%[1]s(%[1]s %[3]s, %[1]s %[4]s)", typ, g.pick("smin", "smax", "umin", "umax"), x, g.operand(typ))
	case 9:
		y := g.operand(typ)
		g.define(typ, "select i1 %s, %s %s, %[2]s %[4]s", g.define("i1", "icmp %s %s %s, %s", g.predicate(), typ, x, y), typ, x, y)
	case 10:
		g.convert(value{"ptr", g.variable("ptr")}, typ)
	default:
		g.convert(value{typ, x}, g.pick(integers...))
	}
}

func (g *generator) access(typ string) {
	index := value{typ, g.variable(typ)}
	if g.IntN(2) == 0 {
		index.name = g.define(typ, "add %s%s %s, %s", g.flags(), typ, index.name, g.operand(typ))
	}
	if g.IntN(4) != 0 {
		index = value{"i64", g.convert(index, "i64")}
	}
	address := g.advance(g.operand("ptr"), index.typ, index.name)
	if typ := g.pick(integers...); g.IntN(2) == 0 {
		g.line("  store %s %s, ptr @array", typ, g.define(typ, "load %s, ptr %s", typ, address))
	} else {
		g.line("  store %s %s, ptr %s", typ, g.operand(typ), address)
	}
}

func (g *generator) statements(count, depth int) {
	for range count {
		typ := g.pick(integers...)
		if last := g.scope[len(g.scope)-1-g.IntN(3)].typ; slices.Contains(integers, last) {
			typ = last
		}
		switch roll := g.IntN(20); {
		case roll < 8:
			g.arithmetic(typ)
		case roll < 13:
			g.access(typ)
		case roll < 16:
			g.line("  store %s %s, ptr @array", typ, g.variable(typ))
		case roll == 16 && g.IntN(3) == 0:
			g.line("  call void (...) @show(%s %s)", typ, g.variable(typ))
		case roll == 17:
			g.guarded(g.condition(), func() { g.statements(2, depth) })
		case depth < 3 && g.loops < 4:
			g.loop(depth)
		}
	}
}

// guarded runs body only if a condition holds, and merges one of its values.
func (g *generator) guarded(condition string, body func()) {
	then, join, from, outer, typ := g.name("then"), g.name("join"), g.block, len(g.scope), g.pick(integers...)
	g.line("  br i1 %s, label %%%s, label %%%s", condition, then, join)
	g.start(then)
	body()
	inner, last := g.variable(typ), g.block
	g.line("  br label %%%s", join)
	g.start(join)
	g.scope = g.scope[:outer]
	g.define(typ, "phi %s [ %s, %%%s ], [ %s, %%%s ]", typ, g.operand(typ), from, inner, last)
}

// counter is a phi of a loop's header.
type counter struct {
	value
	start, step, next string
}

func (g *generator) loop(depth int) {
	g.loops++
	var counters []counter
	for range 1 + g.IntN(3) {
		typ := g.pick(append(integers, "ptr")...)
		c := counter{value{typ, g.name("%i")}, g.operand(typ), g.constant(), g.name("%next")}
		if typ != "ptr" && g.IntN(2) == 0 {
			c.start, c.step = g.pick("0", "0", "1", c.start), g.pick("1", "1", g.variable(typ))
		}
		counters = append(counters, c)
	}
	first, predicate := counters[0], g.predicate()
	end := g.operand(first.typ)
	if g.IntN(2) == 0 && first.typ != "ptr" {
		end = g.define(first.typ, "add %s %s, %s", first.typ, first.start, g.define(first.typ, "mul %s %s, %s", first.typ, first.step, g.pick("5", "20", g.variable(first.typ))))
	}
	body := func() { g.loopBody(counters, predicate, end, depth) }
	if g.IntN(3) == 0 {
		g.guarded(g.define("i1", "icmp %s %s %s, %s", predicate, first.typ, first.start, end), body)
	} else {
		body()
	}
}

func (g *generator) loopBody(counters []counter, predicate, end string, depth int) {
	header, latch, exit, first := g.name("header"), g.name("latch"), g.name("exit"), counters[0]
	entering := g.block
	g.line("  br label %%%s", header)
	g.start(header)
	for _, c := range counters {
		g.line("  %s = phi %s [ %s, %%%s ], [ %s, %%%s ]", c.name, c.typ, c.start, entering, c.next, latch)
		g.scope = append(g.scope, c.value)
	}
	visible := -1 // how much of the scope dominates the exit
	leaveUnless := func(condition, stay string) {
		g.line("  br i1 %s, label %%%s, label %%%s", condition, stay, exit)
		if visible < 0 {
			visible = len(g.scope)
		}
	}
	testsFirst := g.IntN(3) == 0
	if body := g.name("body"); testsFirst {
		leaveUnless(g.exitTest(predicate, first.value, end), body)
		g.start(body)
	}
	g.statements(1+g.IntN(4), depth+1)
	if rest := g.name("rest"); g.IntN(4) == 0 {
		leaveUnless(g.condition(), rest)
		g.start(rest)
	}
	for _, c := range counters {
		g.increment(c)
	}
	g.statements(g.IntN(2), depth+1)
	g.line("  br label %%%s", latch)
	g.start(latch)
	if testsFirst {
		g.line("  br label %%%s", header)
	} else {
		leaveUnless(g.exitTest(predicate, value{first.typ, g.pick(first.next, first.next, first.name)}, end), header)
	}
	g.start(exit)
	g.scope = g.scope[:visible]
}

func (g *generator) exitTest(predicate string, v value, end string) string {
	if v.typ != "ptr" && g.IntN(8) == 0 {
		v, end = value{"i64", g.convert(v, "i64")}, g.pick("%f", "%g")
	}
	test := g.define("i1", "icmp %s %s %s, %s", predicate, v.typ, v.name, end)
	switch g.IntN(12) {
	case 0:
		return g.define("i1", "and i1 %s, %s", test, g.condition())
	case 1:
		return g.define("i1", "select i1 %s, i1 %s, i1 false", test, g.condition())
	}
	return test
}

func (g *generator) increment(c counter) {
	from := c.name
	switch roll := g.IntN(12); {
	case c.typ == "ptr":
		if roll < 3 {
			from = g.advance(from, "i64", g.pick("1", "%f"))
		}
		g.line("  %s = getelementptr %si32, ptr %s, i64 %s", c.next, g.pick("", "inbounds "), from, c.step)
	case roll == 0:
		from = g.define(c.typ, "add %s%s %s, %s", g.flags(), c.typ, from, g.operand(c.typ))
		fallthrough
	default:
		g.line("  %s = %s %s%s %s, %s", c.next, g.pick("add", "add", "add", "add", "add", "sub"), g.flags(), c.typ, from, c.step)
	}
	g.scope = append(g.scope, value{c.typ, c.next})
}
