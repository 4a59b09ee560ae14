package llvmtext

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

// storedBodies holds the batches of a module as the text has them. Calls of
// intrinsics are not told apart yet, because their names are final only once the module is upgraded.
type storedBodies struct {
	batches  []*columnar.Batch
	upgrades *upgrade.Plan
}

func (s *storedBodies) Batches() int { return len(s.batches) }

func (s *storedBodies) Load(i int, into *columnar.Batch) error {
	into.CopyFrom(s.batches[i])
	findIntrinsics(into)
	new(upgrade.Upgrader).Run(s.upgrades, into)
	return nil
}

func findIntrinsics(b *columnar.Batch) {
	for r, op := range b.Op {
		if !op.Is(columnar.IsCall) {
			continue
		}
		if callee := b.Operand(columnar.Row(r), 0); callee.Kind() == columnar.KindGlobal {
			intrinsic := b.Module.Globals.Intrinsic[callee.Global()]
			if b.Calls.Intrinsic[b.Aux[r]] = intrinsic; op == columnar.OpCall && intrinsic != columnar.NotIntrinsic {
				b.Op[r] = columnar.OpIntrinsic
			}
		}
	}
}
