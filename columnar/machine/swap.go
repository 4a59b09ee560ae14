package machine

// SwapRows exchanges the rows, blocks, edges and functions of two tables. Each
// keeps its virtual registers, constants and register sets.
func (c *Code) SwapRows(other *Code) {
	*c, *other = *other, *c
	c.Class, other.Class = other.Class, c.Class
	c.Managed, other.Managed = other.Managed, c.Managed
	c.Constants, other.Constants = other.Constants, c.Constants
	c.RegSets, other.RegSets = other.RegSets, c.RegSets
}
