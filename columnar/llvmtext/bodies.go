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
	copyBatch(into, s.batches[i])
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

func copyColumn[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

// copyBatch copies a batch that has no constants of its own.
func copyBatch(to, from *columnar.Batch) {
	to.Reset(from.Module)
	copyColumn(&to.Op, from.Op)
	copyColumn(&to.Type, from.Type)
	copyColumn(&to.Flags, from.Flags)
	copyColumn(&to.Aux, from.Aux)
	copyColumn(&to.First, from.First)
	copyColumn(&to.Operands, from.Operands)
	copyColumn(&to.Location, from.Location)
	copyColumn(&to.Name, from.Name)

	copyColumn(&to.Funcs.Global, from.Funcs.Global)
	copyColumn(&to.Funcs.Location, from.Funcs.Location)
	copyColumn(&to.Funcs.FirstBlock, from.Funcs.FirstBlock)

	copyColumn(&to.Blocks.FirstRow, from.Blocks.FirstRow)
	copyColumn(&to.Blocks.Origin, from.Blocks.Origin)
	copyColumn(&to.Blocks.Name, from.Blocks.Name)

	copyColumn(&to.Calls.Signature, from.Calls.Signature)
	copyColumn(&to.Calls.Attrs, from.Calls.Attrs)
	copyColumn(&to.Calls.Conv, from.Calls.Conv)
	copyColumn(&to.Calls.Intrinsic, from.Calls.Intrinsic)
	copyColumn(&to.Calls.NumArgs, from.Calls.NumArgs)
	copyColumn(&to.Calls.FirstBundle, from.Calls.FirstBundle)
	copyColumn(&to.Calls.BundleTag, from.Calls.BundleTag)
	copyColumn(&to.Calls.BundleSize, from.Calls.BundleSize)

	copyColumn(&to.Locations.File, from.Locations.File)
	copyColumn(&to.Locations.Line, from.Locations.Line)
	copyColumn(&to.Locations.Column, from.Locations.Column)

	copyColumn(&to.Attachments.Owner, from.Attachments.Owner)
	copyColumn(&to.Attachments.Name, from.Attachments.Name)
	copyColumn(&to.Attachments.Node, from.Attachments.Node)

	copyColumn(&to.Strings.First, from.Strings.First)
	copyColumn(&to.Strings.Data, from.Strings.Data)
}
