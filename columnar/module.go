package columnar

import "strconv"

// Module holds the tables that all of a module's functions share. A reader fills
// them and calls Freeze; from then on they are read by many goroutines and never change.
type Module struct {
	Name       string // where the module came from, for messages
	SourceFile string
	Triple     string
	DataLayout string
	Asm        string // module-level assembly

	Strings    Strings
	Types      Types
	Constants  Constants
	Attributes Attributes
	Globals    Globals
	Comdats    Comdats
	Files      Files
	// Attachments holds the metadata of globals, by GlobalID, and named metadata, whose owner is None.
	Attachments Attachments

	// Layout is DataLayout parsed.
	Layout DataLayout
	// Bodies loads the function bodies.
	Bodies Bodies
}

// Bodies is a source of function bodies, divided into batches. The division
// depends only on the input. Every defined function is in exactly one batch.
type Bodies interface {
	// Batches returns the number of batches.
	Batches() int
	// Load resets into and fills it with batch i. Different goroutines may load
	// at once. Every ID and operand index in the result is in range, and each row
	// has as many operands as its opcode calls for; Verify checks the rest.
	Load(i int, into *Batch) error
}

// ReadOptions say what a reader keeps beyond what compiling needs.
type ReadOptions struct {
	Names       bool // of rows and blocks; those of a GPU kernel's parameters are always kept
	Attachments bool // metadata on instructions
	// Triple replaces the module's, if it is not empty.
	Triple string
}

// NewModule returns a module that holds only the built-in types.
func NewModule(name string) *Module {
	m := &Module{Name: name}
	m.Strings.Reset()
	m.Types.addBuiltins()
	m.Constants.reset(KindConst)
	m.Attributes.addEmpty()
	return m
}

// Freeze derives the type layouts and finds the intrinsics.
func (m *Module) Freeze() (err error) {
	if m.Layout, err = ParseDataLayout(m.DataLayout, m.Triple); err != nil {
		return err
	}
	if err := m.Types.checkNesting(); err != nil {
		return err
	}
	m.Types.LayOut(&m.Layout)
	m.Globals.Intrinsic = make([]Intrinsic, m.Globals.Len())
	for id, kind := range m.Globals.Kind {
		if kind == GlobalFunction {
			m.Globals.Intrinsic[id] = LookupIntrinsic(m.GlobalName(GlobalID(id)))
		}
	}
	return nil
}

// GlobalName returns the name of a global, which is empty if it is numbered.
func (m *Module) GlobalName(id GlobalID) string { return m.Strings.Get(m.Globals.Name[id]) }

// GlobalString spells a global as an operand. One without a name is numbered by its ID.
func (m *Module) GlobalString(id GlobalID) string {
	if name := m.GlobalName(id); name != "" {
		return string(AppendName([]byte{'@'}, name))
	}
	return "@" + strconv.Itoa(int(id))
}

// FunctionAttrs returns the function attributes of a global.
func (m *Module) FunctionAttrs(id GlobalID) AttrSetID {
	return m.Attributes.OfFunction(m.Globals.Attrs[id])
}
