package structurize

// LimitNesting makes small functions take the path of deeply nested ones, until restore is called.
func LimitNesting(ifs int) (restore func()) {
	usual := maxNesting
	maxNesting = ifs
	return func() { maxNesting = usual }
}
