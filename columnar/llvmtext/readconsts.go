package llvmtext

import (
	"encoding/binary"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// All constants go to the module's table, also those of function bodies.
type constantState struct {
	// recent remembers constants without operands by hash, so that most are added once.
	recent [4096]columnar.Value
	stack  []columnar.Value
	data   []byte
	// blockAddresses lack their block until every body has been read.
	blockAddresses []blockAddress
}

type blockAddress struct {
	constant columnar.Value
	block    name
	pos      int
}

// scalar returns a constant that has neither operands nor data.
func (p *parser) scalar(kind columnar.ConstKind, t columnar.TypeID, bits uint64) columnar.Value {
	table := &p.m.Constants
	recent := &p.constants.recent[mix(bits, uint64(t)<<24^uint64(kind)<<20)%uint64(len(p.constants.recent))]
	if i := recent.Index(); *recent == 0 || table.Bits[i] != bits || table.Type[i] != t || table.Kind[i] != kind {
		table.Reserve(1, 0)
		*recent = table.Add(kind, t, bits)
	}
	return *recent
}

func (p *parser) zero(t columnar.TypeID) columnar.Value {
	if kind := p.m.Types.Kind[t]; kind == columnar.TypeInt || kind == columnar.TypeFloat {
		return p.m.Constants.AddZero(&p.m.Types, t)
	}
	return p.scalar(columnar.ConstZero, t, 0)
}

func (p *parser) addData(t columnar.TypeID, data []byte) columnar.Value {
	if !slices.ContainsFunc(data, func(c byte) bool { return c != 0 }) {
		return p.scalar(columnar.ConstZero, t, 0)
	}
	return p.m.Constants.AddData(columnar.ConstData, t, data)
}

func (p *parser) pushConstant(v columnar.Value) { p.constants.stack = append(p.constants.stack, v) }

// popConstants returns the top of the constant stack, valid until the next push.
func (p *parser) popConstants(base int) []columnar.Value {
	top := p.constants.stack[base:]
	p.constants.stack = p.constants.stack[:base]
	return top
}

func (p *parser) readTypedConstant() (columnar.Value, columnar.TypeID) {
	t := p.readDataType()
	return p.readConstant(t), t
}

// readConstant reads a constant whose type has been stated.
func (p *parser) readConstant(t columnar.TypeID) columnar.Value {
	switch {
	case p.tok.kind == tokGlobal:
		return p.readGlobalUse(t)
	case p.atNumber():
		return p.readNumber(t)
	}
	p.enter()
	var v columnar.Value
	switch p.tok.kind {
	case '[', '{', '<':
		v = p.readAggregate(t)
	case tokWord:
		v = p.readKeywordConstant(t)
	default:
		p.expected("a constant")
	}
	p.leave()
	return v
}

// acceptFor consumes a word, after checking that it is a constant of the stated type.
func (p *parser) acceptFor(t columnar.TypeID, fits bool) {
	if !fits {
		p.expected("a value of type " + p.m.TypeString(t))
	}
	p.next()
}

func (p *parser) readKeywordConstant(t columnar.TypeID) columnar.Value {
	types := &p.m.Types
	switch word, kind := p.tok.text, types.Kind[t]; word {
	case "true":
		p.acceptFor(t, t == columnar.I1)
		return p.scalar(columnar.ConstInt, t, ^uint64(0))
	case "false":
		p.acceptFor(t, t == columnar.I1)
		return p.scalar(columnar.ConstInt, t, 0)
	case "null", "none", "zeroinitializer":
		p.acceptFor(t, word == "zeroinitializer" ||
			word == "null" && kind == columnar.TypePointer || word == "none" && t == columnar.Token)
		return p.zero(t)
	case "undef":
		p.next()
		return p.scalar(columnar.ConstUndef, t, 0)
	case "poison":
		p.next()
		return p.scalar(columnar.ConstPoison, t, 0)
	case "c":
		p.acceptFor(t, kind == columnar.TypeArray && types.Elem(t) == columnar.I8)
		pos, text := p.here(), p.takeString()
		p.checkElementCount(pos, t, len(text))
		p.constants.data = append(p.constants.data[:0], text...)
		return p.addData(t, p.constants.data)
	case "splat":
		p.acceptFor(t, types.IsVector(t))
		p.expect('(')
		p.expectType(types.Elem(t))
		lane := p.readConstant(types.Elem(t))
		p.expect(')')
		return p.m.Constants.Add(columnar.ConstSplat, t, 0, lane)
	case "blockaddress":
		p.acceptFor(t, kind == columnar.TypePointer)
		return p.readBlockAddress(t)
	case "dso_local_equivalent":
		p.next()
		return p.m.Constants.Add(columnar.ConstLocalEquiv, t, 0, p.readGlobalUse(t))
	case "no_cfi":
		p.next()
		return p.m.Constants.Add(columnar.ConstNoCFI, t, 0, p.readGlobalUse(t))
	case "ptrauth":
		p.refuse("ptrauth constant")
	}
	pos, v := p.here(), p.readExpression()
	p.checkType(pos, "this expression", p.typeOfConstant(v), t)
	return v
}

func (p *parser) typeOfConstant(v columnar.Value) columnar.TypeID {
	if v.Kind() == columnar.KindGlobal {
		return p.globals.entries[v.Global()].Type
	}
	return p.m.Constants.Type[v.Index()]
}

// checkType reports a value whose type is not the one stated for it.
func (p *parser) checkType(pos int, what string, actual, stated columnar.TypeID) {
	if actual != stated {
		p.failAt(pos, "%s has type %s but is used as %s", what, p.m.TypeString(actual), p.m.TypeString(stated))
	}
}

func (p *parser) expectType(want columnar.TypeID) {
	if pos, t := p.here(), p.readType(); t != want {
		p.failAt(pos, "expected type %s, found %s", p.m.TypeString(want), p.m.TypeString(t))
	}
}

func (p *parser) checkElementCount(pos int, t columnar.TypeID, count int) {
	if uint64(count) != p.m.Types.ElementCount(t) {
		p.failAt(pos, "%d elements do not make a %s", count, p.m.TypeString(t))
	}
}

func (p *parser) readAggregate(t columnar.TypeID) columnar.Value {
	types, pos := &p.m.Types, p.tok.pos
	open, closing := aggregateBrackets(types, t)
	for i := range max(len(open), 1) {
		p.acceptFor(t, open != "" && p.tok.kind == tokenKind(open[i]))
	}
	if types.Kind[t] != columnar.TypeStruct && dataWidth(types, types.Elem(t)) != 0 {
		start := p.tok.pos
		if count, allNumbers := p.readData(types.Elem(t), tokenKind(closing[0])); allNumbers {
			p.checkElementCount(pos, t, count)
			return p.addData(t, p.constants.data)
		}
		p.seek(start)
	}
	base, count := len(p.constants.stack), 0
	for ; p.moreItems(count, tokenKind(closing[0])); count++ {
		if uint64(count) == types.ElementCount(t) {
			p.fail("too many elements for a %s", p.m.TypeString(t))
		}
		element := types.ElementType(t, uint64(count))
		p.expectType(element)
		p.pushConstant(p.readConstant(element))
	}
	if len(closing) > 1 {
		p.expect('>')
	}
	if p.checkElementCount(pos, t, count); count == 0 {
		return p.zero(t)
	}
	return p.m.Constants.Add(columnar.ConstAggregate, t, 0, p.popConstants(base)...)
}

// readData reads elements into the data buffer, and gives up at one that is not a plain number.
func (p *parser) readData(element columnar.TypeID, closing tokenKind) (count int, allNumbers bool) {
	data, width := p.constants.data[:0], dataWidth(&p.m.Types, element)
	for ; p.moreItems(count, closing); count++ {
		if p.expectType(element); !p.atNumber() {
			return 0, false
		}
		data = binary.LittleEndian.AppendUint64(data, p.readNumberBits(element))[:len(data)+width]
	}
	p.constants.data = data
	return count, true
}

func (p *parser) readBlockAddress(t columnar.TypeID) columnar.Value {
	p.expect('(')
	function := p.readGlobalUse(t)
	p.expect(',')
	address := blockAddress{pos: p.here(), block: p.takeName(tokLocal, "a block")}
	p.expect(')')
	address.constant = p.m.Constants.Add(columnar.ConstBlockAddress, t, 0, function, columnar.Literal(0))
	p.constants.blockAddresses = append(p.constants.blockAddresses, address)
	return address.constant
}

func (p *parser) resolveBlockAddresses() {
	scope, blocksOf := columnar.Scope{Module: p.m}, map[columnar.Value]*symbols{}
	for _, address := range p.constants.blockAddresses {
		operands := scope.Const(address.constant).Operands()
		function := operands[0]
		if blocksOf[function] == nil {
			blocksOf[function] = new(symbols)
			for _, block := range p.globals.entries[function.Global()].blocks {
				blocksOf[function].intern(block)
			}
		}
		origin, found := blocksOf[function].find(address.block)
		if !found {
			p.failAt(address.pos, "%s has no block %s", p.globals.names[function.Global()].spelled('@'), address.block.spelled('%'))
		}
		operands[1] = columnar.Literal(origin)
	}
}

// readExpression reads a constant expression, also of the kinds that only older versions have.
func (p *parser) readExpression() columnar.Value {
	op, pos := p.tok.keyword.op, p.tok.pos
	count := plainOperandCount(op)
	if count == 0 && op != columnar.OpGetElementPtr {
		p.expected("a constant")
	}
	p.next()
	flags, base := p.readFlags(op), len(p.constants.stack)
	if op == columnar.OpGetElementPtr && p.acceptWord("inrange") {
		p.skipBrackets('(', ')')
	}
	p.expect('(')
	var aux columnar.TypeID
	if op == columnar.OpGetElementPtr {
		aux = p.readDataType()
		p.expect(',')
	}
	typeBase := len(p.types.stack)
	for more := true; more; more = p.accept(',') {
		p.acceptWord("inrange")
		v, t := p.readTypedConstant()
		p.pushConstant(v)
		p.pushType(t)
	}
	if count != 0 && len(p.types.stack)-typeBase != count {
		p.failAt(pos, "%s takes %d operands", op, count)
	}
	result := p.readResultType(pos, op, p.popTypes(typeBase))
	p.expect(')')
	operands := p.popConstants(base)
	if op == columnar.OpBitCast && p.typeOfConstant(operands[0]) == result { // as between typed pointers
		return operands[0]
	}
	return p.m.Constants.AddExpr(op, result, flags, uint32(aux), operands...)
}
