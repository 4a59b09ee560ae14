package lanetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

type generator struct {
	*rand.Rand
	succ, pred [][]int
	// divergence is how often, in percent, a condition or an operand is the lane's number.
	divergence int

	defined [][]string // by block; the last is a clock that grows along every back edge
	phis    []int
}

// Generate returns a function with any control flow: switches, irreducible and
// endless cycles, unreachable blocks and several exits. Its values are used
// wherever they dominate, and it shows them by stores.
func Generate(seed uint64) string {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.divergence = []int{5, 15, 40}[g.IntN(3)]
	g.makeGraph(3 + g.IntN([]int{6, 14, 40}[g.IntN(3)]))
	for block := range g.succ {
		names := []string{}
		for i := range g.phis[block] + g.IntN(3) {
			names = append(names, fmt.Sprintf("%%v%d.%d", block, i))
		}
		g.defined = append(g.defined, append(names, fmt.Sprintf("%%clock%d", block)))
	}
	available := g.findAvailable()
	var text strings.Builder
	text.WriteString("target triple = \"amdgcn-amd-amdhsa\"\ndefine i32 @f(i32 inreg %seed, ptr addrspace(1) inreg %out) {\n" +
		"entry:\n  %lane = call i32 @llvm.amdgcn.workitem.id.x()\n  br label %b0\n")
	for block := range g.succ {
		g.writeBlock(&text, block, available)
	}
	return text.String() + "}\n"
}

func (g *generator) makeGraph(n int) {
	g.succ, g.pred, g.phis = make([][]int, n), make([][]int, n), make([]int, n)
	backward := []int{0, 10, 25}[g.IntN(3)]
	for from := range n - 1 {
		ways := []int{1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 5, 0}[g.IntN(12)]
		for way := range ways {
			to := min(from+1+g.IntN(way*2+1), n-1)
			if chance := g.IntN(100); chance < backward && (way > 0 || g.IntN(8) == 0) {
				to = 1 + g.IntN(max(from, 1))
			} else if chance > 92 {
				to = from + 1 + g.IntN(n-from-1)
			}
			g.succ[from], g.pred[to] = append(g.succ[from], to), append(g.pred[to], from)
		}
		g.Shuffle(ways, func(i, j int) { g.succ[from][i], g.succ[from][j] = g.succ[from][j], g.succ[from][i] })
	}
	for block, from := range g.pred {
		if len(from) > 0 {
			g.phis[block] = g.IntN(3)
		}
	}
}

// findAvailable returns the values of each block's strict dominators.
func (g *generator) findAvailable() [][]string {
	reach := func(without int) []bool {
		reached := make([]bool, len(g.succ))
		for pending := []int{0}; len(pending) > 0; pending = pending[1:] {
			if block := pending[0]; block != without && !reached[block] {
				reached[block], pending = true, append(pending, g.succ[block]...)
			}
		}
		return reached
	}
	available, reachable := make([][]string, len(g.succ)), reach(-1)
	for dominator := range g.succ {
		for block, reached := range reach(dominator) {
			if reachable[block] && !reached && block != dominator {
				available[block] = append(available[block], g.defined[dominator]...)
			}
		}
	}
	return available
}

func (g *generator) pick(values []string) string {
	switch chance := g.IntN(100); {
	case chance < g.divergence/2:
		return "%lane"
	case chance > 70 || len(values) == 0:
		return []string{"%seed", "1", "7", "12"}[g.IntN(4)]
	}
	return values[g.IntN(len(values))]
}

func (g *generator) writeBlock(text *strings.Builder, block int, available [][]string) {
	line := func(format string, args ...any) { fmt.Fprintf(text, "  "+format+"\n", args...) }
	phi := func(name string, input func(from int) string) {
		var entries []string
		for i, from := range g.pred[block] {
			if i > 0 && from == g.pred[block][i-1] {
				entries = append(entries, entries[i-1])
			} else {
				entries = append(entries, fmt.Sprintf("[%s, %%b%d]", input(from), from))
			}
		}
		line("%s = phi i32 %s", name, strings.Join(entries, ", "))
	}
	fmt.Fprintf(text, "b%d:\n", block)
	names, values := g.defined[block], slices.Clone(available[block])
	clock := names[len(names)-1]
	for _, name := range names[:g.phis[block]] {
		phi(name, func(from int) string { return g.pick(slices.Concat(available[from], g.defined[from])) })
		values = append(values, name)
	}
	switch {
	case slices.ContainsFunc(g.pred[block], func(from int) bool { return from >= block }):
		phi(clock+".in", func(from int) string { return fmt.Sprintf("%%clock%d", from) })
		line("%s = add i32 %[1]s.in, 1", clock)
	default:
		clocks := slices.DeleteFunc(slices.Clone(values), func(name string) bool { return !strings.HasPrefix(name, "%clock") })
		line("%s = add i32 %s, 0", clock, append([]string{"%seed"}, clocks...)[len(clocks)])
	}
	for _, name := range names[g.phis[block] : len(names)-1] {
		line("%s = %s i32 %s, %s", name, []string{"add", "mul", "xor"}[g.IntN(3)], g.pick(values), g.pick(values))
		values = append(values, name)
	}
	if g.IntN(2) == 0 {
		line("store i32 %s, ptr addrspace(1) %%out", g.pick(values))
	}
	g.writeTerminator(line, block, clock, values)
}

func (g *generator) writeTerminator(line func(string, ...any), block int, clock string, values []string) {
	succ := g.succ[block]
	switch len(succ) {
	case 0:
		if block < len(g.succ)-1 && g.IntN(3) == 0 {
			line("unreachable")
		} else {
			line("ret i32 %s", g.pick(values))
		}
		return
	case 1:
		line("br label %%b%d", succ[0])
		return
	}
	mixed := g.pick(values)
	if g.IntN(100) < g.divergence {
		mixed = "%lane"
	}
	line("%%sum%d = add i32 %s, %s", block, clock, mixed)
	line("%%hash%d = mul i32 %%sum%[1]d, %d", block, g.Int32()|1)
	line("%%way%d = lshr i32 %%hash%[1]d, 29", block)
	if len(succ) == 2 {
		line("%%c%d = icmp ult i32 %%way%[1]d, 4", block)
		line("br i1 %%c%d, label %%b%d, label %%b%d", block, succ[0], succ[1])
		return
	}
	var cases strings.Builder
	for i, to := range succ[1:] {
		fmt.Fprintf(&cases, " i32 %d, label %%b%d", i, to)
	}
	line("switch i32 %%way%d, label %%b%d [%s ]", block, succ[0], cases.String())
}
