// Package structhash hashes functions by their structure, for finding duplicates
// within a module or across a corpus.
//
// The hash covers the signature, and each instruction's opcode, type, flags and
// operands. It ignores the names of the function, its values, its blocks and its
// types, and also attributes, metadata and source locations. Another global that
// the function mentions counts by its name, since calling sin is not calling cos;
// but a constant that only its module can name, such as a string, counts by its content.
package structhash

import (
	"sync"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Module holds the hashes of what a module's functions share. Goroutines may share it.
type Module struct {
	types, constants, globals []uint64
}

// mix adds a word to a hash. Its order matters.
func mix(hash, word uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash = (hash ^ word) * odd
	return hash ^ hash>>29 + odd
}

var opcodeHashes = sync.OnceValue(func() (hashes *[256]uint64) {
	hashes = new([256]uint64)
	for op := range columnar.NumOpcodes {
		hashes[op] = xxhash.Sum64String(op.String())
	}
	return hashes
})

// NewModule hashes the tables of a verified module.
func NewModule(m *columnar.Module) *Module {
	types, g := &m.Types, &m.Globals
	h := &Module{types: make([]uint64, types.Count()), globals: make([]uint64, g.Len())}
	for id := range columnar.TypeID(types.Count()) {
		hash := mix(mix(uint64(types.Kind[id])<<8, types.Len[id]), uint64(types.Flags[id]&(columnar.TypePacked|columnar.TypeVariadic)))
		if kind := types.Kind[id]; kind == columnar.TypeFloat || kind == columnar.TypeTarget {
			hash = xxhash.Sum64String(m.TypeString(id))
		}
		for _, member := range types.MembersOf(id) {
			hash = mix(hash, h.types[member])
		}
		h.types[id] = hash
	}

	countsByContent := func(id int) bool {
		return g.Kind[id] == columnar.GlobalVariable && g.Linkage[id].IsLocal() && g.Flags[id]&columnar.GlobalConstant != 0
	}
	for id := range h.globals {
		if name := m.GlobalName(columnar.GlobalID(id)); countsByContent(id) {
			h.globals[id] = h.types[g.ValueType[id]]
		} else if name != "" {
			h.globals[id] = xxhash.Sum64String(name)
		} else {
			h.globals[id] = mix(h.types[g.ValueType[id]], uint64(id))
		}
	}
	// Contents may form cycles, so they are followed to a fixed depth: a table, and the strings in it.
	const depth = 2
	scope := hashScope{Module: h, table: &m.Constants}
	for range depth {
		h.constants = scope.forget(h.constants)
		deeper := append([]uint64(nil), h.globals...)
		for id := range deeper {
			if countsByContent(id) {
				deeper[id] = scope.of(g.Init[id])
			}
		}
		h.globals = deeper
	}
	scope.hashAll(h.constants)
	return h
}

// hashScope hashes one table of constants: the module's, or after that a batch's.
type hashScope struct {
	*Module
	table  *columnar.Constants
	hashes []uint64 // beside table; 0 until known
}

func (s *hashScope) forget(storage []uint64) []uint64 {
	s.hashes = kernels.Zeroed(storage, s.table.Len())
	return s.hashes
}

func (s *hashScope) hashAll(storage []uint64) {
	for i := range s.forget(storage) {
		s.of(s.table.Value(i))
	}
}

// of hashes a constant, a global or a literal. The verifier bounds its recursion.
func (s *hashScope) of(v columnar.Value) uint64 {
	switch {
	case v.Kind() == columnar.KindGlobal:
		return s.globals[v.Index()]
	case !v.IsConst():
		return uint64(v.Index())
	case v.Kind() != s.table.Value(0).Kind():
		return s.constants[v.Index()]
	case s.hashes[v.Index()] == 0:
		s.hashes[v.Index()] = s.constant(s.table.At(int(v.Index()))) | 1
	}
	return s.hashes[v.Index()]
}

func (s *hashScope) constant(c columnar.Const) uint64 {
	hash := mix(s.types[c.Type()], uint64(c.Kind()))
	switch c.Kind() {
	case columnar.ConstMetaTuple:
		return hash
	case columnar.ConstInt, columnar.ConstFloat:
		return mix(hash, c.Bits())
	case columnar.ConstData, columnar.ConstAsm, columnar.ConstMetaString:
		hash = mix(hash, xxhash.Sum64(c.Data()))
	case columnar.ConstExpr:
		op, flags, aux := c.Expr()
		if hash = mix(hash, opcodeHashes()[op]+uint64(flags)); op == columnar.OpGetElementPtr {
			hash = mix(hash, s.types[aux])
		}
	}
	for _, operand := range c.Operands() {
		hash = mix(hash, s.of(operand))
	}
	return hash
}

// Hasher keeps the storage for hashing one batch after another. The zero value is ready.
type Hasher struct {
	scope         hashScope
	words, hashes []uint64
}

// Hash returns the hash of each function of a verified batch, valid until the next call.
func (h *Hasher) Hash(m *Module, b *columnar.Batch) []uint64 {
	h.scope.Module, h.scope.table = m, &b.Local
	h.scope.hashAll(h.scope.hashes)
	h.hashes = h.hashes[:0]
	for f := range columnar.FuncID(b.NumFuncs()) {
		words := h.describe(b, f)
		h.hashes = append(h.hashes, xxhash.Sum64(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))))
	}
	return h.hashes
}

// describe returns a word for the function's signature, for each row and for each operand.
func (h *Hasher) describe(b *columnar.Batch, f columnar.FuncID) []uint64 {
	m, self, opcodes := h.scope.Module, b.Funcs.Global[f], opcodeHashes()
	first, end := b.FuncRows(f)
	operands := b.Operands[b.First[first]:b.First[end]]
	h.words = kernels.Resize(h.words, 1+int(end-first)+len(operands))
	h.words[0] = m.types[b.Module.Globals.ValueType[self]]
	rows, words := h.words[1:], h.words[1+end-first:]
	for r := first; r < end; r++ {
		op, detail := b.Op[r], uint64(0)
		switch {
		case op == columnar.OpGetElementPtr || op == columnar.OpAlloca:
			detail = m.types[b.Aux[r]]
		case op.Is(columnar.IsCall):
			call := b.Calls.At(columnar.CallID(b.Aux[r]))
			if detail = uint64(call.NumArgs)<<16 | uint64(call.Conv); call.Signature != columnar.NoType {
				detail += m.types[call.Signature]
			}
		case b.Aux[r] != 0 && op != columnar.OpParam:
			detail = xxhash.Sum64String(b.Module.Strings.Get(columnar.SyncScope(b.Aux[r])))
		}
		shape := uint64(b.First[r+1]-b.First[r])<<32 | uint64(b.Flags[r])
		rows[r-first] = mix(mix(opcodes[op]+shape, m.types[b.Type[r]]), detail)
	}

	// Rows and blocks count by their place in the function.
	starts := [8]columnar.Value{columnar.KindRow: first.Value(), columnar.KindBlock: columnar.Value(b.Funcs.FirstBlock[f])}
	tables := [8][]uint64{columnar.KindConst: m.constants, columnar.KindLocalConst: h.scope.hashes, columnar.KindGlobal: m.globals}
	for i, v := range operands {
		switch table := tables[v.Kind()]; {
		case v == self.Value():
			words[i] = columnar.None
		case table != nil:
			words[i] = table[v.Index()]
		default:
			words[i] = uint64(v - starts[v.Kind()])
		}
	}
	return h.words
}
