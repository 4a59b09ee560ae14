package columnar

// Calls is the table of what calls, invokes and callbrs carry.
type Calls struct {
	// Signature is NoType for a call that a pass made, which is never variadic
	// and takes its signature from its operands and its result.
	Signature []TypeID
	Attrs     []AttrListID
	Conv      []CallConv
	// Intrinsic names the callee. An intrinsic call that a pass made has NoValue as its callee operand.
	Intrinsic []Intrinsic
	NumArgs   []uint32

	// Operand bundles, whose operands follow the arguments in order.
	FirstBundle []uint32
	BundleTag   []StringID // among the module's strings
	BundleSize  []uint32
}

// Call describes a row of Calls.
type Call struct {
	Signature TypeID
	Attrs     AttrListID
	Conv      CallConv
	Intrinsic Intrinsic
	NumArgs   uint32
}

// Add appends a call, with the bundles added since the previous one.
func (c *Calls) Add(d *Call) CallID {
	c.Signature, c.Attrs = append(c.Signature, d.Signature), append(c.Attrs, d.Attrs)
	c.Conv, c.Intrinsic = append(c.Conv, d.Conv), append(c.Intrinsic, d.Intrinsic)
	c.NumArgs, c.FirstBundle = append(c.NumArgs, d.NumArgs), append(c.FirstBundle, uint32(len(c.BundleTag)))
	return CallID(len(c.Signature) - 1)
}

// AddBundle appends a bundle of the next call.
func (c *Calls) AddBundle(tag StringID, size uint32) {
	c.BundleTag, c.BundleSize = append(c.BundleTag, tag), append(c.BundleSize, size)
}

// At returns a row of the table.
func (c *Calls) At(id CallID) Call {
	return Call{c.Signature[id], c.Attrs[id], c.Conv[id], c.Intrinsic[id], c.NumArgs[id]}
}

// HasBundles reports whether a call has operand bundles.
func (c *Calls) HasBundles(id CallID) bool { return c.FirstBundle[id] != c.FirstBundle[id+1] }

func (c *Calls) reset() {
	c.Signature, c.Attrs, c.Conv, c.Intrinsic = c.Signature[:0], c.Attrs[:0], c.Conv[:0], c.Intrinsic[:0]
	c.NumArgs, c.FirstBundle = c.NumArgs[:0], append(c.FirstBundle[:0], 0)
	c.BundleTag, c.BundleSize = c.BundleTag[:0], c.BundleSize[:0]
}

// Args returns the arguments of a call, an invoke or a callbr.
func (b *Batch) Args(r Row) []Value {
	return b.Operands[b.First[r]+1:][:b.Calls.NumArgs[b.Aux[r]]]
}

// ArgAttrs returns the attributes that a call itself gives argument i.
func (b *Batch) ArgAttrs(r Row, i int) AttrSetID {
	return b.Module.Attributes.OfParam(b.Calls.Attrs[b.Aux[r]], i)
}

// IntrinsicOf returns the intrinsic that a row calls, or NotIntrinsic.
func (b *Batch) IntrinsicOf(r Row) Intrinsic {
	if !b.Op[r].Is(IsCall) {
		return NotIntrinsic
	}
	return b.Calls.Intrinsic[b.Aux[r]]
}

// Bundle returns the operands of a call's bundle with this tag.
func (b *Batch) Bundle(r Row, tag string) ([]Value, bool) {
	call := b.Aux[r]
	rest := b.OperandsOf(r)[1+b.Calls.NumArgs[call]:]
	for i := b.Calls.FirstBundle[call]; i < b.Calls.FirstBundle[call+1]; i++ {
		if b.Module.Strings.Get(b.Calls.BundleTag[i]) == tag {
			return rest[:b.Calls.BundleSize[i]], true
		}
		rest = rest[b.Calls.BundleSize[i]:]
	}
	return nil, false
}
