package columnar

// Attribute is one attribute of a function, a result or a parameter.
type Attribute struct {
	Kind      AttrKind
	Int       uint64
	Key, Text StringID // Key is that of an AttrString
}

// Attributes holds sets of attributes, and lists that give a set to a function,
// to its result and to each parameter. A list may end early: the rest are empty.
type Attributes struct {
	Kind      []AttrKind
	Int       []uint64
	Key, Text []StringID

	SetFirst []uint32
	SetKinds []AttrMask

	ListFirst []uint32
	ListSets  []AttrSetID // [function, result, parameters...]
	ListKinds []AttrMask  // of all the sets of a list
}

// AttrMask is a set of attribute kinds.
type AttrMask [2]uint64

// MaskOf returns the set of these kinds.
func MaskOf(kinds ...AttrKind) (m AttrMask) {
	for _, kind := range kinds {
		m[kind>>6] |= 1 << (kind & 63)
	}
	return m
}

// Overlaps reports whether the sets share a kind.
func (m *AttrMask) Overlaps(other *AttrMask) bool { return m[0]&other[0]|m[1]&other[1] != 0 }

// Has reports whether kind is in the set.
func (m *AttrMask) Has(kind AttrKind) bool { return m[kind>>6&1]>>(kind&63)&1 != 0 }

func (a *Attributes) addEmpty() {
	a.ListKinds = []AttrMask{{}}
	a.SetFirst, a.SetKinds, a.ListFirst = []uint32{0, 0}, []AttrMask{{}}, []uint32{0, 0}
}

// AddSet appends a set.
func (a *Attributes) AddSet(attributes []Attribute) AttrSetID {
	if len(attributes) == 0 {
		return 0
	}
	var kinds AttrMask
	for _, attribute := range attributes {
		a.Kind, a.Int = append(a.Kind, attribute.Kind), append(a.Int, attribute.Int)
		a.Key, a.Text = append(a.Key, attribute.Key), append(a.Text, attribute.Text)
		kinds[attribute.Kind>>6] |= 1 << (attribute.Kind & 63)
	}
	a.SetFirst, a.SetKinds = append(a.SetFirst, uint32(len(a.Kind))), append(a.SetKinds, kinds)
	return AttrSetID(len(a.SetKinds) - 1)
}

// AddList appends a list of sets: the function's, the result's, then the parameters'.
func (a *Attributes) AddList(sets []AttrSetID) AttrListID {
	for len(sets) > 0 && sets[len(sets)-1] == 0 {
		sets = sets[:len(sets)-1]
	}
	if len(sets) == 0 {
		return 0
	}
	var kinds AttrMask
	for _, set := range sets {
		kinds = AttrMask{kinds[0] | a.SetKinds[set][0], kinds[1] | a.SetKinds[set][1]}
	}
	a.ListSets, a.ListKinds = append(a.ListSets, sets...), append(a.ListKinds, kinds)
	a.ListFirst = append(a.ListFirst, uint32(len(a.ListSets)))
	return AttrListID(len(a.ListFirst) - 2)
}

// Sets returns the sets of a list.
func (a *Attributes) Sets(list AttrListID) []AttrSetID {
	return a.ListSets[a.ListFirst[list]:a.ListFirst[list+1]]
}

func (a *Attributes) setAt(list AttrListID, position int) AttrSetID {
	if sets := a.Sets(list); position < len(sets) {
		return sets[position]
	}
	return 0
}

// OfFunction returns the set that a list gives to the function.
func (a *Attributes) OfFunction(list AttrListID) AttrSetID { return a.setAt(list, 0) }

// OfResult returns the set that a list gives to the result.
func (a *Attributes) OfResult(list AttrListID) AttrSetID { return a.setAt(list, 1) }

// OfParam returns the set that a list gives to parameter i.
func (a *Attributes) OfParam(list AttrListID, i int) AttrSetID { return a.setAt(list, 2+i) }

// Has reports whether a set has an attribute of this kind.
func (a *Attributes) Has(set AttrSetID, kind AttrKind) bool { return a.SetKinds[set].Has(kind) }

// At returns attribute i; those of a set run from SetFirst[set] to SetFirst[set+1].
func (a *Attributes) At(i uint32) Attribute {
	return Attribute{a.Kind[i], a.Int[i], a.Key[i], a.Text[i]}
}

// IntOf returns the Int of the set's attribute of this kind.
func (a *Attributes) IntOf(set AttrSetID, kind AttrKind) (uint64, bool) {
	if a.Has(set, kind) {
		for i := a.SetFirst[set]; i < a.SetFirst[set+1]; i++ {
			if a.Kind[i] == kind {
				return a.Int[i], true
			}
		}
	}
	return 0, false
}

// StringAttr returns the value of the set's attribute with this key.
func (m *Module) StringAttr(set AttrSetID, key string) (string, bool) {
	a := &m.Attributes
	for i := a.SetFirst[set]; i < a.SetFirst[set+1]; i++ {
		if a.Kind[i] == AttrString && m.Strings.Get(a.Key[i]) == key {
			return m.Strings.Get(a.Text[i]), true
		}
	}
	return "", false
}

// AppendSet appends the attributes of a set, as AddSet takes them.
func (a *Attributes) AppendSet(out []Attribute, set AttrSetID) []Attribute {
	for i := a.SetFirst[set]; i < a.SetFirst[set+1]; i++ {
		out = append(out, a.At(i))
	}
	return out
}
