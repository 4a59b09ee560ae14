package liveness

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// These loops find what needs no walk of the graph. Roles come in no order that
// a predictor could learn, so each loop treats all operands alike.

// chainUses fills NextUse and LastUse. Operands that are not virtual registers work on a spare one.
func (l *Liveness) chainUses() {
	operands, spare := l.code.Operands, uint32(len(l.code.Class))
	nextUse := kernels.Resize(l.NextUse, len(operands))[:len(operands)]
	upcoming := kernels.Filled(l.upcoming, int(spare)+1, Never)
	lastUse := kernels.Zeroed(l.LastUse, len(upcoming))[:len(upcoming)]
	l.NextUse, l.upcoming, l.LastUse = nextUse, upcoming, lastUse[:spare]
	for at := len(operands) - 1; at >= 0; at-- {
		op := operands[at]
		v := min(uint32(op.VReg)|-kernels.Bit(op.Role >= machine.Clobber), spare)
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

// numberBlocks fills blockOf and FirstCall.
func (l *Liveness) numberBlocks() {
	code := l.code
	blockOf := kernels.Zeroed(l.blockOf, len(code.Operands)+1)
	l.blockOf, l.FirstCall = blockOf, kernels.Resize(l.FirstCall, code.NumBlocks())
	firstCall, start := l.FirstCall[:code.NumBlocks()], Position(0)
	for block, row := range code.FirstRow[1:][:len(firstCall)] {
		end, call := code.First[row], l.nextCall[start]
		firstCall[block], start = call|-kernels.Bit(call >= end), end
		blockOf[end]++
	}
	kernels.RunningSum(blockOf)
}

// numberLeaving takes a function's definitions. It numbers the values that leave
// their block, and marks those that are live across a call in it.
func (l *Liveness) numberLeaving(definitions []Position) {
	operands, lastUse, flags := l.code.Operands, l.LastUse, l.Flags[:len(l.LastUse)]
	blockOf, nextCall := l.blockOf, l.nextCall[:len(l.blockOf)]
	leaving, count := l.leaving[:cap(l.leaving)], len(l.leaving)
	for _, at := range definitions {
		v, home, call := operands[at].VReg, blockOf[at], nextCall[at]
		last := lastUse[v]
		flags[v] = Flags(kernels.Bit(blockOf[min(call, last)] == home)&kernels.Bit(last > call)) * CrossesCall
		leaving[count] = at
		count += int(kernels.Bit(blockOf[last] != home))
	}
	for _, at := range leaving[len(l.leaving):count] {
		l.crossing = append(l.crossing, operands[at].VReg)
	}
	l.leaving = leaving[:count]
}
