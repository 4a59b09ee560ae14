package columnar

import "github.com/batchc/batchc/kernels"

// Reserve makes room for so many more globals.
func (g *Globals) Reserve(n int) {
	for _, column := range [...]*[]StringID{&g.Name, &g.Section, &g.GC} {
		kernels.Reserve(column, n)
	}
	for _, column := range [...]*[]Value{&g.Init, &g.Personality, &g.Prefix, &g.Prologue} {
		kernels.Reserve(column, n)
	}
	kernels.Reserve(&g.Kind, n)
	kernels.Reserve(&g.Type, n)
	kernels.Reserve(&g.ValueType, n)
	kernels.Reserve(&g.Linkage, n)
	kernels.Reserve(&g.Visibility, n)
	kernels.Reserve(&g.TLS, n)
	kernels.Reserve(&g.Flags, n)
	kernels.Reserve(&g.Align, n)
	kernels.Reserve(&g.Comdat, n)
	kernels.Reserve(&g.Attrs, n)
	kernels.Reserve(&g.Conv, n)
}

// Reserve makes room for so many more constants, and operands of them.
func (c *Constants) Reserve(rows, operands int) {
	kernels.Reserve(&c.Kind, rows)
	kernels.Reserve(&c.Type, rows)
	kernels.Reserve(&c.Bits, rows)
	kernels.Reserve(&c.First, rows)
	kernels.Reserve(&c.Operands, operands)
}
