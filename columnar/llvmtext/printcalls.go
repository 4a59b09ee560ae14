package llvmtext

import (
	"github.com/batchc/batchc/columnar"
)

func (s *Speller) call(r columnar.Row) {
	b, types := s.b, &s.m.Types
	op, flags, callee, args := b.Op[r], b.Flags[r], b.Operand(r, 0), b.Args(r)
	call := b.Calls.At(columnar.CallID(b.Aux[r]))
	s.word(flags.TailKind() != columnar.NoTailMarker, columnar.TailKindNames[flags.TailKind()])
	s.opcode(op, flags).put(" ").resultPrefix(call.Conv, call.Attrs)
	if callee != columnar.NoValue {
		s.addressSpace("", b.TypeOf(callee), s.m.Layout.ProgramSpace, " ")
	}
	variadic := call.Signature != columnar.NoType && types.Flags[call.Signature]&columnar.TypeVariadic != 0
	if variadic {
		s.typ(call.Signature)
	} else {
		s.typ(b.Type[r])
	}
	if s.put(" "); callee == columnar.NoValue || b.IsConstKind(callee, columnar.ConstExternal) {
		s.passCallee(r, call.Intrinsic)
	} else {
		s.value(callee)
	}
	s.put("(")
	hidden := 0
	if flags&columnar.FlagHiddenResult != 0 {
		hidden = 1
	}
	for i, arg := range args {
		if s.comma(i).typ(b.TypeOf(arg)); i < hidden {
			s.put(" " + hiddenResult)
		} else {
			s.paramAttributes(call.Attrs, i-hidden)
		}
		s.put(" ").value(arg)
	}
	if variadic && flags.TailKind() == columnar.MustTail { // it forwards the caller's further arguments
		s.comma(len(args)).put("...")
	}
	s.put(")").group(s.m.Attributes.OfFunction(call.Attrs))
	switch blocks := s.bundles(r); op {
	case columnar.OpInvoke:
		s.put(continued + "to ").typed(blocks[0]).put(" unwind ").typed(blocks[1])
	case columnar.OpCallBr:
		s.put(continued + "to ").typed(blocks[0]).put(" [").typedList(blocks[1:]).put("]")
	}
}

// passCallee appends the callee of a call that a pass made of a function that the module need not declare.
func (s *Speller) passCallee(r columnar.Row, intrinsic columnar.Intrinsic) {
	var params []columnar.TypeID
	for _, arg := range s.b.Args(r) {
		params = append(params, s.b.TypeOf(arg))
	}
	if callee := s.b.Operand(r, 0); callee != columnar.NoValue {
		s.helper(s.b.Const(callee).Text(), s.b.Type[r], params)
		return
	}
	name := string(columnar.AppendIntrinsicName(nil, s.m, intrinsic, s.b.Type[r], params))
	s.helper(name, s.b.Type[r], params)
}

// bundles appends a call's bundles and returns the operands after them.
func (s *Speller) bundles(r columnar.Row) []columnar.Value {
	calls, id := &s.b.Calls, s.b.Aux[r]
	rest := s.b.OperandsOf(r)[1+calls.NumArgs[id]:]
	first, end := calls.FirstBundle[id], calls.FirstBundle[id+1]
	if first == end {
		return rest
	}
	s.put(" [ ")
	for i := first; i < end; i++ {
		size := calls.BundleSize[i]
		s.comma(int(i - first)).quotedID(calls.BundleTag[i]).put("(").typedList(rest[:size]).put(")")
		rest = rest[size:]
	}
	s.put(" ]")
	return rest
}
