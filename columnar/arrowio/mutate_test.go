package arrowio

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// WriteMutants returns a dataset with sound checksums, whose modules each have a wrong cell or two.
func WriteMutants(t *testing.T, seed uint64, each int) (dir string) {
	t.Helper()
	random, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
	w := must(Create(dir, Options{Format: Arrow}))
	_, originals := newIRTables()
	r := must(Parts(write(t, Options{Format: Arrow}, sources(t)...))[0].openReader(originals))
	defer r.close()
	for _, module := range r.manifest.Modules {
		check(t, r.read(&module, originals, allRows))
		for n := range each {
			ir, tables := newIRTables()
			for i, table := range tables {
				table.appendRows(originals[i], 0, originals[i].rows())
			}
			ir.Modules.Path.reset()
			ir.Modules.Path.Add(fmt.Sprint(module.ID, "-", n))
			for changes := 1 + n%2; changes > 0; {
				table := tables[random.IntN(len(tables))]
				if c := table.columns[1+random.IntN(len(table.columns)-1)]; c.rows() > 0 {
					mutate(random, c, module.ID, ir.Modules.LastID.wide[0])
					changes--
				}
			}
			check(t, w.write(w.modules, module, func() {
				for i, table := range w.modules.tables {
					table.appendRows(tables[i], 0, tables[i].rows())
				}
			}))
		}
	}
	check(t, w.Close(true))
	return dir
}

func mutate(random *rand.Rand, c *column, first, last ID) {
	row, other := random.IntN(c.rows()), random.IntN(c.rows())
	switch c.storage {
	case storesInt64:
		choices := []int64{-1, 0, 3, 1 << 40, c.wide[other], c.wide[other], c.wide[row] + 1, last - random.Int64N(max(min(last-first, 400), 1))}
		c.wide[row] = choices[random.IntN(len(choices))]
	case storesInt32:
		c.narrow[row] = []int32{-1, 0, 1 << 30, c.narrow[row] + 1, c.narrow[other]}[random.IntN(5)]
	case storesWord:
		c.codes[row] = int16(random.IntN(len(c.words.words)))
	case storesBool:
		c.marks[row] = !c.marks[row]
	case storesText, storesBytes:
		if c.name != "path" && row > 0 {
			c.ends[row] = c.ends[row-1] // joins two strings
		} else if c.name != "path" && len(c.data) > 0 {
			c.data[random.IntN(len(c.data))] ^= 1 << random.IntN(8)
		}
	}
}
