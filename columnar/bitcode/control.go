package bitcode

import "github.com/batchc/batchc/columnar"

// control decodes the rarer terminators and the exception pads.
func (d *decoder) control(code uint64, f []uint64) (r row) {
	switch code {
	case instSwitch:
		d.pushSwitch(f)
		r.op = columnar.OpSwitch
	case instIndirectBr:
		need(f, 2)
		d.push(d.relative(f[1]))
		d.pushBlocks(f[2:])
		r.op = columnar.OpIndirectBr
	case instCallBr:
		return d.callBr(f)
	case instResume:
		d.typed(f)
		r.op = columnar.OpResume
	case instLandingPad:
		need(f, 3)
		r = row{op: columnar.OpLandingPad, typ: d.typeAt(f[0]), flags: flagIf(f[1] != 0, columnar.FlagCleanup)}
		// Each clause starts with its kind, which its type also tells.
		for f = f[3:]; len(f) > 0; {
			_, f = d.typed(f[1:])
		}
	case instCleanupRet:
		need(f, 1)
		d.push(d.relative(f[0]))
		d.pushBlocks(f[1:min(len(f), 2)])
		r.op = columnar.OpCleanupRet
	case instCatchRet:
		need(f, 2)
		d.push(d.relative(f[0]))
		d.push(d.blockAt(f[1]))
		r.op = columnar.OpCatchRet
	case instCatchSwitch:
		need(f, 3)
		d.push(d.relative(f[0]))
		handlers, unwind := counted(f[1:])
		d.pushBlocks(handlers)
		d.pushBlocks(unwind[:min(len(unwind), 1)])
		r = row{op: columnar.OpCatchSwitch, typ: columnar.Token, flags: flagIf(len(unwind) == 0, columnar.FlagUnwindsToCaller)}
	case instCatchPad, instCleanupPad:
		need(f, 2)
		d.push(d.relative(f[0]))
		d.typedList(f[2:])
		if r = (row{op: columnar.OpCleanupPad, typ: columnar.Token}); code == instCatchPad {
			r.op = columnar.OpCatchPad
		}
	default:
		panic(d.unknown("instruction code", code))
	}
	return r
}

// pushSwitch appends the operands of [type, value, default, (case, block)...].
func (d *decoder) pushSwitch(f []uint64) {
	if len(f) < 3 || len(f)%2 == 0 {
		panic(errShortRecord)
	}
	d.push(d.relative(f[1]))
	for i := 3; i < len(f); i += 2 {
		d.push(d.absolute(f[i]))
	}
	for i := 2; i < len(f); i += 2 {
		d.push(d.blockAt(f[i]))
	}
}
