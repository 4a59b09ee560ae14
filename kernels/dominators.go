package kernels

import "slices"

// Dominators holds depth-first orders and the dominator forest of a graph with
// one or more roots, no two of which may reach the same node. Building it takes
// near-linear time and no recursion (Lengauer and Tarjan's simple algorithm).
type Dominators[N ID] struct {
	// Order lists the reachable nodes root by root, each root's in reverse postorder.
	Order []N
	// OrderFirst[i] is where the nodes of root i start in Order.
	OrderFirst []uint32
	// Parent is each node's immediate dominator; None for roots and unreachable nodes.
	Parent []N

	// A node dominates those whose enter lies in [enter, enter+size).
	enter, size []uint32

	number []uint32 // preorder number of each node, or None
	stack  []searchStep
	tree   []treeNode // by preorder number
	path   []uint32
}

// treeNode is the scratch state of one node. Links are preorder numbers.
type treeNode struct {
	node, parent, semi, idom uint32
	ancestor, best           uint32 // the path-compressed forest
	bucket, nextInBucket     uint32
}

// searchStep is a node that the search is in, with the edges that it has yet to try.
type searchStep struct{ number, firstEdge, endEdge uint32 }

// Reachable reports whether a root reaches n.
func (d *Dominators[N]) Reachable(n N) bool { return d.enter[n] != None }

// Dominates reports whether every path from a root to b passes through a. A
// node dominates itself. It is false if either node is unreachable.
func (d *Dominators[N]) Dominates(a, b N) bool { return d.enter[b]-d.enter[a] < d.size[a] }

// Preorder returns the position of n in a preorder walk of the dominator forest.
func (d *Dominators[N]) Preorder(n N) uint32 { return d.enter[n] }

// Dominated returns how many nodes n dominates. They follow it in Preorder.
func (d *Dominators[N]) Dominated(n N) uint32 { return d.size[n] }

// Build computes everything for the graph succ, whose transpose is pred.
func (d *Dominators[N]) Build(succ, pred *Graph[N], roots []N) {
	n := succ.Len()
	d.Order, d.OrderFirst = Resize(d.Order, n)[:0], append(d.OrderFirst[:0], 0)
	d.Parent, d.number = Filled(d.Parent, n, None), Filled(d.number, n, None)
	d.tree, d.stack = Resize(d.tree, n), Resize(d.stack, n)
	for _, root := range roots {
		if succ.First[root] == succ.First[root+1] {
			d.Order = append(d.Order, root)
		} else {
			tree := d.tree[:d.search(succ, root)]
			d.findParents(tree, pred)
			for i := range tree {
				d.number[tree[i].node] = None
			}
		}
		d.OrderFirst = append(d.OrderFirst, uint32(len(d.Order)))
	}
	d.numberForest(n)
}

// search numbers the nodes that root reaches, appends them to Order, and returns their
// count. It tries edges last to first, so that first successors come early in Order.
func (d *Dominators[N]) search(succ *Graph[N], root N) (count uint32) {
	tree, number, order := d.tree, d.number, d.Order
	step, depth := searchStep{number: None}, 0
	for node := root; ; {
		number[node], d.stack[depth] = count, step
		visited := &tree[count]
		visited.node, visited.parent, visited.semi = uint32(node), step.number, count
		visited.ancestor, visited.best, visited.bucket = None, count, None
		step, count, depth = searchStep{count, succ.First[node], succ.First[node+1]}, count+1, depth+1
		for number[node] != None {
			for step.endEdge == step.firstEdge {
				order, depth = append(order, N(tree[step.number].node)), depth-1
				if step = d.stack[depth]; depth == 0 {
					slices.Reverse(order[len(d.Order):])
					d.Order = order
					return count
				}
			}
			step.endEdge--
			node = succ.To[step.endEdge]
		}
	}
}

func (d *Dominators[N]) findParents(tree []treeNode, pred *Graph[N]) {
	for w := uint32(len(tree) - 1); w > 0; w-- {
		node := &tree[w]
		semi := node.parent
		for _, from := range pred.Of(N(node.node)) {
			if v := d.number[from]; v < w {
				semi = min(semi, v)
			} else if v != None {
				semi = min(semi, tree[d.leastSemi(v)].semi)
			}
		}
		node.semi, node.ancestor = semi, node.parent
		if semi == node.parent {
			node.idom = semi
		} else {
			node.nextInBucket, tree[semi].bucket = tree[semi].bucket, w
		}
		parent := &tree[node.parent]
		for v := parent.bucket; v != None; v = tree[v].nextInBucket {
			tree[v].idom = node.parent
			if u := d.leastSemi(v); tree[u].semi < tree[v].semi {
				tree[v].idom = u
			}
		}
		parent.bucket = None
	}
	for w := 1; w < len(tree); w++ {
		node := &tree[w]
		if node.idom != node.semi {
			node.idom = tree[node.idom].idom
		}
		d.Parent[node.node] = N(tree[node.idom].node)
	}
}

// leastSemi returns the node with the least semidominator on the forest path
// from v, and compresses that path.
func (d *Dominators[N]) leastSemi(v uint32) uint32 {
	tree, path := d.tree, d.path[:0]
	for u := v; tree[u].ancestor != None && tree[tree[u].ancestor].ancestor != None; u = tree[u].ancestor {
		path = append(path, u)
	}
	for i := len(path) - 1; i >= 0; i-- {
		node := &tree[path[i]]
		above := &tree[node.ancestor]
		if tree[above.best].semi < tree[node.best].semi {
			node.best = above.best
		}
		node.ancestor = above.ancestor
	}
	d.path = path
	return tree[v].best
}

func (d *Dominators[N]) numberForest(n int) {
	d.enter, d.size = Filled(d.enter, n, None), Zeroed(d.size, n)
	for i := len(d.Order) - 1; i >= 0; i-- {
		node := d.Order[i]
		d.size[node]++
		if parent := d.Parent[node]; parent != None {
			d.size[parent] += d.size[node]
		}
	}
	nextChild := d.number
	for i, node := range d.Order {
		enter := uint32(i)
		if parent := d.Parent[node]; parent != None {
			enter = nextChild[parent]
			nextChild[parent] += d.size[node]
		}
		d.enter[node], nextChild[node] = enter, enter+1
	}
}
