package arrowio

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestClaimsNeverMeetAndStayInTheirZone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, zone := range []Zone{0, 1, math.MaxUint16} {
		placed := placement{}
		var ranges [][2]ID
		for range 300 {
			key, ids := zone.first()+(zoneSize-1-random.Int64N(50*pageSize)), 1+random.Int64N(3*pageSize)
			first := placed.claim(key, ids)
			if last := first + ids - 1; last < first || ZoneOf(first) != zone || ZoneOf(last) != zone {
				t.Fatalf("%d IDs from %d leave zone %d", ids, first, zone)
			}
			ranges = append(ranges, [2]ID{first, first + ids - 1})
		}
		slices.SortFunc(ranges, func(a, b [2]ID) int { return cmp.Compare(a[0], b[0]) })
		for i, r := range ranges[1:] {
			if r[0] <= ranges[i][1] {
				t.Fatalf("%v meets %v", ranges[i], r)
			}
		}
	}
}

// rowsByModule returns every cell of a dataset, by the module's ID.
func rowsByModule(t *testing.T, dir string) map[ID]string {
	t.Helper()
	rows := map[ID]string{}
	_, tables := newIRTables()
	for _, part := range Parts(dir) {
		r := must(part.openReader(tables))
		for _, module := range r.manifest.Modules {
			check(t, r.read(&module, tables, allRows))
			var cells []byte
			for _, table := range tables {
				for _, c := range table.columns {
					cells = fmt.Append(cells, c.name, c.wide, c.narrow, c.codes, c.marks, c.ends, string(c.data))
				}
			}
			rows[module.ID] += string(cells)
		}
		r.close()
	}
	return rows
}

func TestAResumedRunMovesModulesAsAFreshOneDoes(t *testing.T) {
	large, small, key := long(), sources(t)[0], Zone(3).Key("any", 0)
	keys := map[string]ID{large.name: key, small.name: key + 8}
	export := func(dir string, resume, complete bool, modules ...source) map[ID]string {
		w := must(Create(dir, Options{Format: Arrow, Resume: resume, Recipe: "same"}))
		for _, s := range modules {
			if w.Holds(keys[s.name], 1) {
				w.Keep(keys[s.name], 1)
			} else {
				check(t, s.addAt(w, keys[s.name]))
			}
		}
		check(t, w.Close(complete))
		return rowsByModule(t, dir)
	}
	alone, both := export(t.TempDir(), false, true, small), export(t.TempDir(), false, true, large, small)
	if alone[key+8] == "" || len(both) != 2 || both[key+8] != "" {
		t.Fatal("the small module must have its key when alone, and give way to the large one")
	}
	dir := t.TempDir()
	export(dir, true, true, small)
	if !maps.Equal(export(dir, true, false, large), both) {
		t.Error("a run that stops early leaves a module where the new one is")
	}
	if !maps.Equal(export(dir, true, true, large, small), both) {
		t.Error("resuming changes the rows")
	}
	if !maps.Equal(export(dir, true, true, small), alone) {
		t.Error("a module does not move back")
	}
}
