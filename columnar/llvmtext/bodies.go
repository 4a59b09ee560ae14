package llvmtext

import "github.com/batchc/batchc/columnar"

// storedBodies holds the batches of a module, all read already.
type storedBodies []*columnar.Batch

func (s storedBodies) Batches() int { return len(s) }

func (s storedBodies) Load(i int, into *columnar.Batch) error {
	copyBatch(into, s[i])
	return nil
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
