package report

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// escapeLabel keeps text from being read as Graphviz's syntax, escapes or entities.
func escapeLabel(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`), "&", "&amp;")
}

func (r *findings) drawFlow() error {
	b, a, flow := r.IR, r.FindUniformity(), r.IR.Flow()
	var cycles cfg.Cycles
	var after cfg.PostDominators
	cycles.Build(flow)
	after.Build(flow, &cycles)
	for f := range r.functions() {
		first, end := b.FuncBlocks(f)
		name := escapeLabel(r.Spell().Operand(b.Funcs.Global[f].Value()))
		r.printf("digraph \"%s\" {\n  label=\"%[1]s\"\n  node [shape=box fontname=monospace]\n", name)
		for block := first; block < end; block++ {
			style, divergent := "", len(flow.Succ.Of(block)) > 1 && a.HasDivergentTerminator(block)
			if divergent {
				style = " color=red"
			}
			outline := style
			if cycles.IsHeader(block) {
				outline += " peripheries=2"
			}
			r.printf("  b%d [label=\"%s\"%s]\n", block-first, r.blockLabel(block), outline)
			for i, to := range flow.Succ.Of(block) {
				r.printf("  b%d -> b%d [label=\"%s\"%s]\n", block-first, to-first, escapeLabel(r.edgeLabel(block, i)), style)
			}
			if meet := after.Parent(block); divergent && meet != columnar.None {
				r.printf("  b%d -> b%d [style=dotted color=red constraint=false]\n", block-first, meet-first)
			}
		}
		r.printf("}\n")
	}
	return nil
}

// blockLabel shows the name and the rows of a block, but only the ends of a long block or row.
func (r *findings) blockLabel(block columnar.BlockID) string {
	const rowsAtEachEnd, longestRow = 8, 100
	lines := []string{r.Spell().Operand(block.Value())[1:] + ":"}
	first, end := r.IR.BlockRows(block)
	for row := first; row < end; row++ {
		if hidden := int(end-row) - rowsAtEachEnd; row == first+rowsAtEachEnd && hidden > 1 {
			lines, row = append(lines, fmt.Sprintf("  ... %d more", hidden)), end-rowsAtEachEnd
		}
		line := r.oneLine(row)
		if len(line) > longestRow {
			line = line[:longestRow] + "..."
		}
		lines = append(lines, "  "+line)
	}
	var label strings.Builder
	for _, line := range lines {
		label.WriteString(escapeLabel(line) + `\l`)
	}
	return label.String()
}

func (r *findings) edgeLabel(block columnar.BlockID, successor int) string {
	b := r.IR
	switch last := b.Terminator(block); {
	case b.Op[last] == columnar.OpBr && len(b.Successors(last)) == 2:
		return [...]string{"true", "false"}[successor]
	case b.Op[last] == columnar.OpInvoke && successor == 1:
		return "unwind"
	case b.Op[last] == columnar.OpSwitch && successor == 0:
		return "default"
	case b.Op[last] == columnar.OpSwitch:
		return r.Spell().Operand(b.Operand(last, uint32(successor)))
	}
	return ""
}
