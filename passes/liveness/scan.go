package liveness

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// These loops find what needs no walk of the graph. Roles come in no order that
// a predictor could learn, so each loop treats all operands alike.

// chainUses fills NextUse and LastUse. Operands that are not virtual registers work on a spare one, before the first.
func (l *Liveness) chainUses() {
	operands := l.code.Operands
	nextUse := kernels.Resize(l.NextUse, len(operands))[:len(operands)]
	upcoming := kernels.Filled(l.upcoming, 1+len(l.code.Class), Never)
	lastUse := kernels.Zeroed(l.lastUse, len(upcoming))[:len(upcoming)]
	l.NextUse, l.upcoming, l.lastUse, l.LastUse = nextUse, upcoming, lastUse, lastUse[1:]
	for at := len(operands) - 1; at >= 0; at-- {
		op := operands[at]
		isOther := kernels.Bit(op.Role >= machine.Clobber) | uint32(op.VReg)>>31
		v := uint32(op.VReg+1) & (isOther - 1)
		nextUse[at], upcoming[v], lastUse[v] = upcoming[v], Position(at), max(lastUse[v], Position(at))
	}
}

func (l *Liveness) findDefinitionsAndCalls() {
	operands := l.code.Operands
	l.nextCall, l.definitions = kernels.Resize(l.nextCall, len(operands)+1), kernels.Resize(l.definitions, len(operands))
	l.nextCall[len(operands)] = Never
	nextCall, definitions := l.nextCall[:len(operands)], l.definitions
	call, count := Never, uint32(0)
	for at := len(operands) - 1; at >= 0; at-- {
		role := operands[at].Role
		if role == machine.Clobber {
			call = Position(at)
		}
		nextCall[at], definitions[count] = call, Position(at)
		count += kernels.Bit(role.IsDef())
	}
	l.definitions = definitions[:count]
}

// numberBlocks fills blockOf, blockEnd and FirstCall.
func (l *Liveness) numberBlocks() {
	code := l.code
	blockOf := kernels.Zeroed(l.blockOf, len(code.Operands)+1)
	l.blockOf, l.FirstCall = blockOf, kernels.Resize(l.FirstCall, code.NumBlocks())
	l.blockEnd = kernels.Gather(l.blockEnd, code.First, code.FirstRow[1:])
	firstCall, start := l.FirstCall[:len(l.blockEnd)], Position(0)
	for block, end := range l.blockEnd {
		call := l.nextCall[start]
		firstCall[block], start = call|-kernels.Bit(call >= end), end
		blockOf[end]++
	}
	kernels.RunningSum(blockOf)
}

// numberLeaving takes a function's definitions. It numbers the values that leave
// their block, and marks those that are live across a call in it.
func (l *Liveness) numberLeaving(definitions []Position) {
	operands, lastUse, flags := l.code.Operands, l.LastUse, l.Flags[:len(l.LastUse)]
	blockOf, nextCall, blockEnd := l.blockOf[:len(operands)], l.nextCall[:len(operands)], l.blockEnd
	leaving, count := l.leaving[:cap(l.leaving)], len(l.leaving)
	for _, at := range definitions {
		v := operands[at].VReg
		last, call, end := lastUse[v], nextCall[at], blockEnd[blockOf[at]]
		flags[v] = Flags(kernels.Bit(call < last)&kernels.Bit(call < end)) * CrossesCall
		leaving[count] = at
		count += int(kernels.Bit(last >= end))
	}
	for _, at := range leaving[len(l.leaving):count] {
		l.crossing = append(l.crossing, operands[at].VReg)
	}
	l.leaving = leaving[:count]
}
