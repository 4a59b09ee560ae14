package arrowio

import (
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// ID names a row of a dataset. The rows of a module, of whatever table, are
// numbered upward from the module's own ID.
type ID = int64

// noID is a null reference.
const noID ID = -1

// Zone is one of the equal stretches that all IDs are divided into. A module's
// IDs lie in one zone, and a zone belongs to one shard. So only modules that the
// same writer sees can want the same IDs, and it settles that as a whole run would.
type Zone uint16

const (
	leastID  = 1 << 48 // above the small numbers of other columns
	zoneSize = (1<<63 - leastID) >> 16
	// pageSize is how many IDs are given out at once. It divides zoneSize.
	pageSize = 1 << 16
)

// ZoneOf returns the zone of a module's ID.
func ZoneOf(id ID) Zone { return Zone((max(id, leastID) - leastID) / zoneSize) }

func (z Zone) first() ID { return leastID + ID(z)*zoneSize }

// Key returns the key of a module of this zone that follows so many others of its name. A key
// tells a module from the others from run to run, and is its ID unless an earlier module is in the way.
func (z Zone) Key(name string, repeats int) ID {
	return z.first() + ID(xxhash.Sum64(fmt.Appendf(nil, "%d %s", repeats, name))%(zoneSize/pageSize))*pageSize
}

// placement is the set of the pages of IDs that a writer has given out.
type placement map[int64]struct{}

// claim takes the first run of free IDs from a key on, going round in its zone, and returns its start.
func (p placement) claim(key ID, ids int64) ID {
	zone := ZoneOf(key).first()
	id := max(key, zone)
	for page := id / pageSize; ; page++ {
		if id-zone > zoneSize-ids {
			id, page = zone, zone/pageSize
		}
		if _, taken := p[page]; taken {
			id = (page + 1) * pageSize
		} else if page == (id+ids-1)/pageSize {
			break
		}
	}
	for page := id / pageSize; page <= (id+ids-1)/pageSize; page++ {
		p[page] = struct{}{}
	}
	return id
}

// holdsIDs reports whether a column's numbers are IDs.
func (c *column) holdsIDs() bool {
	return c.storage == storesInt64 && !c.marked && strings.HasSuffix(c.name, "_id")
}

// shiftIDs moves the IDs in a module's rows by a distance.
func (t *Table) shiftIDs(distance int64) {
	for _, c := range t.columns {
		if !c.holdsIDs() {
			continue
		}
		for row, id := range c.wide {
			if id != noID {
				c.wide[row] = id + distance
			}
		}
	}
}
