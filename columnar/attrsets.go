package columnar

// AppendSet appends the attributes of a set, as AddSet takes them.
func (a *Attributes) AppendSet(out []Attribute, set AttrSetID) []Attribute {
	for i := a.SetFirst[set]; i < a.SetFirst[set+1]; i++ {
		out = append(out, a.At(i))
	}
	return out
}
