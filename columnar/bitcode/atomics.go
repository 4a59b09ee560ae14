package bitcode

import "github.com/batchc/batchc/columnar"

func (d *decoder) ordering(field uint64) columnar.Ordering {
	return columnar.Ordering(d.known(field, len(columnar.OrderingNames), "atomic ordering"))
}

func (d *decoder) syncScope(field uint64) uint32 {
	return uint32(pick(d.syncScopes, field, "a synchronization scope"))
}

// atomicAlign decodes an alignment that versions before 13 leave to the size of the value.
func (d *decoder) atomicAlign(t columnar.TypeID, field uint64) columnar.Flags {
	if field == 0 {
		field = uint64(columnar.AlignOf(max(d.module.Types.StoreSize(t), 1)))
	}
	return alignment(field).Flags()
}

// atomic decodes a fence, a cmpxchg or an atomicrmw.
func (d *decoder) atomic(code uint64, f []uint64) row {
	if code == instFence {
		need(f, 2)
		return row{op: columnar.OpFence, flags: d.ordering(f[0]).Flags(), aux: d.syncScope(f[1])}
	}
	_, f = d.typed(f)
	var value columnar.TypeID
	if code == instAtomicRMWBefore13 {
		need(f, 1)
		d.push(d.relative(f[0]))
		value, f = d.untoldType(uint32(len(d.slots))-uint32(f[0])), f[1:]
	} else {
		value, f = d.typed(f)
	}
	if code != instCmpXchg {
		need(f, 4)
		operation := columnar.RMW(d.known(f[0], len(columnar.RMWNames), "atomicrmw operation"))
		flags := operation.Flags() | flagIf(f[1] != 0, columnar.FlagVolatile) | d.ordering(f[2]).Flags()
		return row{columnar.OpAtomicRMW, value, flags | d.atomicAlign(value, optional(f, 4)), d.syncScope(f[3])}
	}
	need(f, 6)
	d.push(d.relative(f[0]))
	flags := flagIf(f[1] != 0, columnar.FlagVolatile) | d.ordering(f[2]).Flags() | d.ordering(f[4]).FailureFlags() |
		flagIf(f[5] != 0, columnar.FlagWeak) | d.atomicAlign(value, optional(f, 6))
	result := d.derivedType(columnar.Type{Kind: columnar.TypeStruct, Members: []columnar.TypeID{value, columnar.I1}})
	return row{columnar.OpCmpXchg, result, flags, d.syncScope(f[3])}
}
