package bitcode

import (
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

// The bits of a call's second field. An invoke has its convention in the lowest bits.
const (
	convMask = 1<<10 - 1

	callTail        = 1 << 0
	callConvShift   = 1
	callMustTail    = 1 << 14
	callNoTail      = 1 << 16
	callHasFastMath = 1 << 17
)

// call decodes a call. One to a debug intrinsic gives OpInvalid.
func (d *decoder) call(f []uint64) row {
	need(f, 4)
	attrs, marks, rest := f[0], f[1], f[2:]
	var flags columnar.Flags
	if marks&callHasFastMath != 0 {
		flags, rest = fastMath(f[2]), f[3:]
	}
	switch {
	case marks&(callNoTail|callMustTail) == 0:
		flags |= columnar.TailKind(marks & callTail).Flags()
	case marks&callNoTail != 0:
		flags |= columnar.NoTail.Flags()
	default:
		flags |= columnar.MustTail.Flags()
	}
	need(rest, 2)
	if d.hasDebugIntrinsics && d.relative(rest[1]) == debugIntrinsic {
		return row{}
	}
	r := d.callSite(columnar.OpCall, attrs, marks>>callConvShift, rest)
	if r.flags = flags; d.batch.Calls.Intrinsic[r.aux] != columnar.NotIntrinsic {
		r.op = columnar.OpIntrinsic
	}
	return r
}

func (d *decoder) invoke(f []uint64) row {
	need(f, 6)
	r := d.callSite(columnar.OpInvoke, f[0], f[1], f[4:])
	d.pushBlocks(f[2:4])
	return r
}

func (d *decoder) callBr(f []uint64) row {
	need(f, 6)
	indirect, rest := counted(f[3:])
	need(rest, 2)
	first := len(d.batch.Operands)
	r := d.callSite(columnar.OpCallBr, f[0], f[1]>>callConvShift, rest)
	d.upgradeLabels(first, columnar.CallID(r.aux), len(indirect))
	d.push(d.blockAt(f[2]))
	d.pushBlocks(indirect)
	return r
}

// callSite decodes [signature, callee, arguments...] and adds the row of Calls.
func (d *decoder) callSite(op columnar.Opcode, attrs, conv uint64, f []uint64) row {
	b, types := d.batch, &d.module.Types
	call := columnar.Call{Signature: d.typeAt(f[0]), Attrs: d.attrList(attrs), Conv: columnar.CallConv(conv & convMask)}
	if types.Kind[call.Signature] != columnar.TypeFunction {
		panic(damaged("a call's type is not a signature"))
	}
	first, members := len(b.Operands), types.MembersOf(call.Signature)
	args := f[1:]
	if s := d.earlier(args); s != nil {
		b.Operands, args = append(b.Operands, s.value), args[1:]
	} else {
		_, args = d.typed(args)
	}
	callee := b.Operands[first]
	if callee.Kind() == columnar.KindGlobal {
		call.Intrinsic = d.module.Globals.Intrinsic[callee.Global()]
	}
	params := members[1:]
	need(args, len(params))
	for i, param := range params {
		if param == columnar.Metadata {
			d.push(d.nodes.argument(uint64(uint32(len(d.slots)) - uint32(args[i]))))
		} else {
			d.push(d.relative(args[i]))
		}
	}
	if len(args) > len(params) {
		if types.Flags[call.Signature]&columnar.TypeVariadic == 0 {
			panic(damaged("a call has more arguments than its signature"))
		}
		d.typedList(args[len(params):])
	}
	call.NumArgs = uint32(len(b.Operands) - first - 1)
	if d.completesAttrs {
		call.Attrs = d.typedAttrs(typedAttrsKey{call.Attrs, f[0], d.elementParamsOf(callee)})
	}
	if len(d.bundled) > 0 {
		b.Operands, d.bundled = append(b.Operands, d.bundled...), d.bundled[:0]
	}
	return row{op: op, typ: members[0], aux: uint32(b.Calls.Add(&call))}
}

// bundle decodes an operand bundle, which waits for the next call.
func (d *decoder) bundle(f []uint64) {
	const metadataMark = 1 << 31
	need(f, 1)
	b := d.batch
	tag, first := pick(d.bundleTags, f[0], "a bundle tag"), len(b.Operands)
	for f = f[1:]; len(f) > 0; {
		if f[0] != metadataMark {
			_, f = d.typed(f)
			continue
		}
		need(f, 2)
		d.push(d.nodes.argument(uint64(uint32(len(d.slots)) - uint32(f[1]))))
		f = f[2:]
	}
	b.Calls.AddBundle(tag, uint32(len(b.Operands)-first))
	b.Operands, d.bundled = b.Operands[:first], append(d.bundled, b.Operands[first:]...)
}

// hasBundles reports whether any bundle waits for a call.
func (d *decoder) hasBundles() bool {
	calls := &d.batch.Calls
	return int(calls.FirstBundle[len(calls.FirstBundle)-1]) != len(calls.BundleTag)
}

// upgradeLabels rewrites a callbr from before LLVM 15, whose operands start at first.
// It passed its labels as block addresses after the other arguments; now they are
// only successors, with the constraint "!i".
func (d *decoder) upgradeLabels(first int, call columnar.CallID, labels int) {
	b := d.batch
	callee, args := b.Operands[first], int(b.Calls.NumArgs[call])
	if labels == 0 || !b.IsConstKind(callee, columnar.ConstAsm) || strings.Contains(b.Const(callee).Asm().Constraints, "!") {
		return
	}
	asm := b.Const(callee).Asm()
	if labels > args || b.Calls.HasBundles(call) {
		panic(damaged("a callbr has fewer arguments than labels"))
	}
	kept := args - labels
	for _, label := range b.Operands[first+1+kept:] {
		if !b.IsConstKind(label, columnar.ConstBlockAddress) {
			panic(unsupported("a callbr from before LLVM 15 whose labels are not its last arguments"))
		}
	}
	if asm.Constraints = upgrade.LabelConstraints(asm.Constraints, kept); len(b.Local.Data) > maxExpansion*int(d.source.limit/8) {
		panic(unsupported("inline assembly that is over %d times the size of the file", maxExpansion))
	}
	b.Operands[first], b.Operands = b.Local.AddAsm(asm), b.Operands[:first+1+kept]
	b.Calls.Signature[call], b.Calls.NumArgs[call] = columnar.NoType, uint32(kept)
}
