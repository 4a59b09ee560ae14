package object

import (
	"strings"

	"github.com/batchc/batchc/columnar"
)

// Symbol is an address that the linker will know. That of a global is valid
// throughout its module; any other, only in the fragment that made it.
type Symbol uint32

// NoSymbol marks an absent symbol.
const NoSymbol Symbol = columnar.None

// The kinds of Symbol, which stand above an index.
const (
	// kindPlain indexes the layout's symbols, of which the module's globals are the first.
	kindPlain Symbol = iota << symbolIndexBits
	// kindBody is this object's definition of a global, even if the linker prefers another.
	kindBody
	// kindLocal indexes symbolTables.locals.
	kindLocal
	// kindExpression indexes symbolTables.expressions.
	kindExpression

	symbolIndexBits = 29
)

func (s Symbol) kind() Symbol  { return s &^ (1<<symbolIndexBits - 1) }
func (s Symbol) index() uint32 { return uint32(s) & (1<<symbolIndexBits - 1) }

// GlobalSymbol returns the symbol of a global.
func GlobalSymbol(id columnar.GlobalID) Symbol { return Symbol(id) }

// Global returns the global that GlobalSymbol made the symbol from.
func (s Symbol) Global() (columnar.GlobalID, bool) {
	return columnar.GlobalID(s), s.kind() == kindPlain
}

type localKind uint8

const (
	localExternal localKind = iota // text: its name
	localConstant                  // text: its bytes
	localBlock                     // number: the block's origin in the function global
	localSlot                      // a word that holds the address of global
	localTable                     // number: which of the tables of the function global
)

// local describes a symbol that a fragment made.
type local struct {
	text   string
	global columnar.GlobalID
	number uint32
	kind   localKind
}

// expression is a value in data that needs more than a symbol and a small addend.
type expression struct {
	plus, minus Symbol // either may be NoSymbol
	addend      int64
	viaPLT      bool // plus may stand for its entry in the procedure linkage table
}

// symbolTables gives meaning to the symbols of a fragment.
type symbolTables struct {
	locals      []local
	expressions []expression
}

// symbolMaker makes each symbol of a fragment once.
type symbolMaker struct {
	symbolTables
	externals, constants map[string]Symbol
	others               map[local]Symbol
}

func (s *symbolMaker) resetSymbols() {
	if s.externals == nil {
		s.externals, s.constants, s.others = map[string]Symbol{}, map[string]Symbol{}, map[local]Symbol{}
	}
	s.locals, s.expressions = s.locals[:0], s.expressions[:0]
	clear(s.externals)
	clear(s.constants)
	clear(s.others)
}

func (s *symbolTables) addLocal(l local) Symbol {
	s.locals = append(s.locals, l)
	return kindLocal | Symbol(len(s.locals)-1)
}

func (s *symbolTables) addExpression(e expression) Symbol {
	s.expressions = append(s.expressions, e)
	return kindExpression | Symbol(len(s.expressions)-1)
}

// External returns the symbol of a runtime function. If the module has a global
// of that name, the two are one symbol in the output.
func (s *symbolMaker) External(name string) Symbol {
	symbol, found := s.externals[name]
	if !found {
		name = strings.Clone(name)
		symbol = s.addLocal(local{kind: localExternal, text: name})
		s.externals[name] = symbol
	}
	return symbol
}

// Constant returns the symbol of a read-only copy of data, aligned to its size
// rounded up to a power of two, or to 64 bytes if that is less.
func (s *symbolMaker) Constant(data []byte) Symbol {
	symbol, found := s.constants[string(data)]
	if !found {
		text := string(data)
		symbol = s.addLocal(local{kind: localConstant, text: text})
		s.constants[text] = symbol
	}
	return symbol
}

// IsConstant reports whether a symbol is one that Constant returned.
func (s *symbolMaker) IsConstant(symbol Symbol) bool {
	return symbol.kind() == kindLocal && s.locals[symbol.index()].kind == localConstant
}

func (s *symbolMaker) block(function columnar.GlobalID, origin uint32) Symbol {
	return s.intern(local{kind: localBlock, global: function, number: origin})
}

func (s *symbolMaker) slot(global columnar.GlobalID) Symbol {
	return s.intern(local{kind: localSlot, global: global})
}

func (s *symbolMaker) intern(key local) Symbol {
	symbol, found := s.others[key]
	if !found {
		symbol = s.addLocal(key)
		s.others[key] = symbol
	}
	return symbol
}

// Base returns the symbol of a base that scope.Address returned, which is
// NoSymbol for NoValue.
func (s *symbolMaker) Base(scope *columnar.Scope, base columnar.Value) Symbol {
	if base == columnar.NoValue {
		return NoSymbol
	}
	if base.Kind() == columnar.KindGlobal {
		return GlobalSymbol(base.Global())
	}
	switch c := scope.Const(base); c.Kind() {
	case columnar.ConstExternal:
		return s.External(c.Text())
	case columnar.ConstBlockAddress:
		return s.block(c.Operands()[0].Global(), c.Operands()[1].Index())
	default:
		return GlobalSymbol(c.Operands()[0].Global())
	}
}

// IsDSOLocal reports whether the symbol is sure to be defined in the same
// executable or shared library as the code, which may then address it directly.
// Any other symbol is reached through the global offset table or the procedure
// linkage table.
func (f *Fragment) IsDSOLocal(s Symbol) bool {
	static := f.plan.options.Relocation == Static
	id, isGlobal := s.Global()
	if !isGlobal {
		return static || f.locals[s.index()].kind != localExternal
	}
	globals := &f.plan.module.Globals
	if globals.Linkage[id] == columnar.ExternWeak && !static || globals.Kind[id] == columnar.GlobalIFunc {
		return false
	}
	return globals.Flags[id]&columnar.GlobalDSOLocal != 0
}
