package columnar

// AmendFunctions sets a string attribute of every function to what amend makes
// of its present value, which is empty where the function lacks it.
func (m *Module) AmendFunctions(key string, amend func(old string) string) {
	a, keyID := &m.Attributes, m.Strings.Add(key)
	amended := map[AttrListID]AttrListID{}
	for id, list := range m.Globals.Attrs {
		if m.Globals.Kind[id] != GlobalFunction {
			continue
		}
		if _, done := amended[list]; !done {
			set := a.OfFunction(list)
			old, _ := m.StringAttr(set, key)
			attributes := []Attribute{{Kind: AttrString, Key: keyID, Text: m.Strings.Add(amend(old))}}
			for i := a.SetFirst[set]; i < a.SetFirst[set+1]; i++ {
				if a.Kind[i] != AttrString || m.Strings.Get(a.Key[i]) != key {
					attributes = append(attributes, a.At(i))
				}
			}
			sets := a.Sets(list)
			amended[list] = a.AddList(append([]AttrSetID{a.AddSet(attributes)}, sets[min(len(sets), 1):]...))
		}
		m.Globals.Attrs[id] = amended[list]
	}
}
