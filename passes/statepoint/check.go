package statepoint

import (
	"fmt"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// Check proves that no managed pointer is live across a row that may move
// objects, since only the copies that the row defines are up to date after it.
// It fails for input that itself uses a pointer after a statepoint unrelocated.
func Check(code *machine.Code, live *liveness.Liveness) error {
	if len(code.Managed) == 0 {
		return nil
	}
	isManaged := make([]bool, len(code.Class))
	for _, v := range code.Managed {
		isManaged[v] = true
	}
	var cursor liveness.Cursor
	cursor.Start(live)
	for block := range machine.BlockID(code.NumBlocks()) {
		needed := map[machine.VReg]bool{}
		for _, v := range cursor.Next() {
			if isManaged[v] {
				needed[v] = true
			}
		}
		for first, row := code.BlockRows(block); row > first; row-- {
			operands := code.OperandsOf(row - 1)
			for _, op := range operands {
				if op.Role.IsDef() {
					delete(needed, op.VReg)
				}
			}
			if len(needed) > 0 && code.Traits(row-1)&machine.MovesObjects != 0 {
				return fmt.Errorf("%d managed pointers are live across a statepoint without being relocated: %s",
					len(needed), code.AppendRow(nil, row-1))
			}
			for _, op := range operands {
				if op.Role.IsUse() && !op.VReg.IsConstant() && isManaged[op.VReg] {
					needed[op.VReg] = true
				}
			}
		}
	}
	return nil
}
