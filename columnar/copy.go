package columnar

func copyColumn[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

// CopyFrom makes b a copy of another batch that shares no storage with it.
func (b *Batch) CopyFrom(from *Batch) {
	b.Reset(from.Module)
	copyColumn(&b.Op, from.Op)
	copyColumn(&b.Type, from.Type)
	copyColumn(&b.Flags, from.Flags)
	copyColumn(&b.Aux, from.Aux)
	copyColumn(&b.First, from.First)
	copyColumn(&b.Operands, from.Operands)
	copyColumn(&b.Location, from.Location)
	copyColumn(&b.Name, from.Name)

	copyColumn(&b.Local.Kind, from.Local.Kind)
	copyColumn(&b.Local.Type, from.Local.Type)
	copyColumn(&b.Local.Bits, from.Local.Bits)
	copyColumn(&b.Local.First, from.Local.First)
	copyColumn(&b.Local.Operands, from.Local.Operands)
	copyColumn(&b.Local.Data, from.Local.Data)

	copyColumn(&b.Funcs.Global, from.Funcs.Global)
	copyColumn(&b.Funcs.Location, from.Funcs.Location)
	copyColumn(&b.Funcs.FirstBlock, from.Funcs.FirstBlock)

	copyColumn(&b.Blocks.FirstRow, from.Blocks.FirstRow)
	copyColumn(&b.Blocks.Origin, from.Blocks.Origin)
	copyColumn(&b.Blocks.Name, from.Blocks.Name)

	copyColumn(&b.Calls.Signature, from.Calls.Signature)
	copyColumn(&b.Calls.Attrs, from.Calls.Attrs)
	copyColumn(&b.Calls.Conv, from.Calls.Conv)
	copyColumn(&b.Calls.Intrinsic, from.Calls.Intrinsic)
	copyColumn(&b.Calls.NumArgs, from.Calls.NumArgs)
	copyColumn(&b.Calls.FirstBundle, from.Calls.FirstBundle)
	copyColumn(&b.Calls.BundleTag, from.Calls.BundleTag)
	copyColumn(&b.Calls.BundleSize, from.Calls.BundleSize)

	copyColumn(&b.Locations.File, from.Locations.File)
	copyColumn(&b.Locations.Line, from.Locations.Line)
	copyColumn(&b.Locations.Column, from.Locations.Column)

	copyColumn(&b.Attachments.Owner, from.Attachments.Owner)
	copyColumn(&b.Attachments.Name, from.Attachments.Name)
	copyColumn(&b.Attachments.Node, from.Attachments.Node)

	copyColumn(&b.Strings.First, from.Strings.First)
	copyColumn(&b.Strings.Data, from.Strings.Data)
}
