package kernels

// Ancestors searches the paths from the nodes of a forest to their roots in
// logarithmic time. Each node has one far link beside its parent, and the lengths
// of the far links form a skew-binary number system.
type Ancestors[N ID] struct {
	// Depth is 0 for a root.
	Depth       []uint32
	parent, far []N
}

// Reset makes room for n nodes, none of them attached.
func (a *Ancestors[N]) Reset(n int) {
	a.Depth, a.parent, a.far = Resize(a.Depth, n), Resize(a.parent, n), Resize(a.far, n)
}

// Attach adds a node below a parent that is attached already, or as a root if that is None.
func (a *Ancestors[N]) Attach(node, parent N) {
	if a.parent[node] = parent; parent == None {
		a.Depth[node], a.far[node] = 0, node
		return
	}
	a.Depth[node], a.far[node] = a.Depth[parent]+1, parent
	if far := a.far[parent]; a.Depth[parent]-a.Depth[far] == a.Depth[far]-a.Depth[a.far[far]] {
		a.far[node] = a.far[far]
	}
}

// Highest returns the last node on the way up from node for which holds is true.
// It must be true of node itself, and stay false once it has been false.
func (a *Ancestors[N]) Highest(node N, holds func(N) bool) N {
	for a.parent[node] != None && holds(a.parent[node]) {
		if far := a.far[node]; holds(far) {
			node = far
		} else {
			node = a.parent[node]
		}
	}
	return node
}
