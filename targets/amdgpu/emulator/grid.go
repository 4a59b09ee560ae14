package emulator

import (
	"errors"
	"fmt"
	"slices"
)

const (
	maxGroupSize       = 1024
	preferredGroupSize = 64
)

// A grid is the shape of a launch. Axes that the launch does not use have one work-item.
type grid struct {
	axes         int
	items, group [3]uint32
	offset       [3]uint64
}

func newGrid(launch *Launch, k *kernel) (grid, error) {
	g := grid{axes: len(launch.Global), items: [3]uint32{1, 1, 1}, group: [3]uint32{1, 1, 1}}
	switch {
	case g.axes < 1 || g.axes > 3:
		return g, errors.New(`"global" must give one to three sizes`)
	case len(launch.Local) > g.axes || len(launch.Offset) > g.axes:
		return g, errors.New(`"local" and "offset" must have no more axes than "global"`)
	case slices.Contains(launch.Global, 0) || slices.Contains(launch.Local, 0):
		return g, errors.New("a size must not be 0")
	}
	copy(g.items[:], launch.Global)
	copy(g.offset[:], launch.Offset)
	limit := min(k.MaxFlatWorkGroupSize, maxGroupSize)
	switch {
	case len(launch.Local) > 0:
		copy(g.group[:], launch.Local)
	case len(k.RequiredGroupSize) > 0 && !slices.Contains(k.RequiredGroupSize, 0):
		copy(g.group[:], k.RequiredGroupSize)
	default:
		for size := range min(limit, preferredGroupSize) {
			if g.items[0]%(size+1) == 0 {
				g.group[0] = size + 1
			}
		}
	}
	switch {
	case slices.Max(g.group[:]) > limit || volume(g.group) > limit:
		return g, fmt.Errorf("a work-group of %v exceeds the kernel's limit of %d work-items", g.group[:g.axes], limit)
	case len(k.RequiredGroupSize) > 0 && !slices.Equal(k.RequiredGroupSize, g.group[:]):
		return g, fmt.Errorf("the kernel requires work-groups of %v", k.RequiredGroupSize)
	case k.UniformWorkGroupSize != 0 && g.remainder(0)|g.remainder(1)|g.remainder(2) != 0:
		return g, fmt.Errorf("the kernel requires whole work-groups, and %v does not divide %v", g.group[:g.axes], launch.Global)
	}
	return g, nil
}

func volume(size [3]uint32) uint32 { return size[0] * size[1] * size[2] }

// remainder returns the size of the partial work-group at the end of an axis, or 0.
func (g *grid) remainder(axis int) uint32 { return g.items[axis] % g.group[axis] }

// groupCount returns the number of work-groups along an axis, including a partial one.
func (g *grid) groupCount(axis int) uint32 { return (g.items[axis]-1)/g.group[axis] + 1 }

// groups yields the ID and the size of each work-group.
func (g *grid) groups(yield func(id, size [3]uint32) bool) {
	for z := range g.groupCount(2) {
		for y := range g.groupCount(1) {
			for x := range g.groupCount(0) {
				id, size := [3]uint32{x, y, z}, g.group
				for axis := range size {
					size[axis] = min(size[axis], g.items[axis]-id[axis]*size[axis])
				}
				if !yield(id, size) {
					return
				}
			}
		}
	}
}
