package object

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// addSpecial handles a variable with appending linkage, which only LLVM's own may have.
func (d *dataBuilder) addSpecial(id columnar.GlobalID) {
	switch d.module.GlobalName(id) {
	case "llvm.used", "llvm.compiler.used":
	case "llvm.global_ctors":
		d.addStructors(id, initSection)
	case "llvm.global_dtors":
		d.addStructors(id, finiSection)
	default:
		d.encoder.refuse("appending linkage")
	}
}

// addStructors lists constructors or destructors, in a section for each priority and group.
func (d *dataBuilder) addStructors(list columnar.GlobalID, kind sectionKind) {
	const defaultPriority = 65535
	type structor struct {
		priority uint64
		function columnar.Value
		group    groupID
	}
	var structors []structor
	e, globals := &d.encoder, &d.module.Globals
	for _, entry := range elements(&e.scope, globals.Init[list]) {
		fields := elements(&e.scope, entry)
		if len(fields) < 2 || e.scope.IsConstKind(fields[1], columnar.ConstZero) {
			break
		}
		priority, _ := e.scope.Int(fields[0])
		s := structor{min(uint64(priority), defaultPriority), fields[1], columnar.None}
		if len(fields) > 2 {
			if key, _, _ := e.scope.Address(fields[2]); key.Kind() == columnar.KindGlobal {
				if !globals.IsEmitted(key.Global()) {
					continue // the object that defines it initializes it
				}
				s.group = groupID(d.comdatOf(key.Global()))
			}
		}
		structors = append(structors, s)
	}
	slices.SortStableFunc(structors, func(a, b structor) int { return cmp.Compare(a.priority, b.priority) })
	for _, s := range structors {
		if e.scope.ConstType(s.function) != columnar.Ptr {
			e.refuse("constructor or destructor that is not a pointer")
		}
		spec := sectionSpec{sectionKind: kind, owner: columnar.None, group: s.group}
		if s.priority != defaultPriority {
			spec.name += fmt.Sprintf(".%05d", s.priority)
		}
		mark := e.mark()
		e.constant(s.function)
		d.place(d.section(spec), wordAlign, d.source, e.since(mark))
	}
}
