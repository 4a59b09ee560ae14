package machine

// VReg is a virtual register, defined exactly once, or a row of Code.Constants.
type VReg uint32

const (
	constantBit VReg = 1 << 31
	// NoVReg marks an absent virtual register.
	NoVReg VReg = 1<<32 - 1
)

// IsConstant reports whether v has no definition and is built wherever it is used.
func (v VReg) IsConstant() bool { return v >= constantBit }

// Role says what a row does with an operand, and where the operand must be.
type Role uint8

// The roles. A row lists its uses, then its clobbers, then its definitions.
const (
	Use      Role = iota // read from a register
	UseAny               // read from a register or a stack slot
	UseFixed             // read from Reg
	UseSlot              // read from its stack slot; never a constant
	EdgeArg              // passed to a block's parameter, from anywhere

	Def           // written to a register once the uses have been read
	Tied          // written over operand Tie, which is a Use
	DefEarly      // written to a register that no use is in; a temporary if never used
	DefFixed      // written to Reg
	DefFixedEarly // written to Reg, which no use is in
	DefSlot       // written to its stack slot
	// TiedSlot is updated in its stack slot, which holds the value of a UseSlot when
	// the row starts. A row's n TiedSlots stand for its last n uses, in order.
	TiedSlot
	Param // a block's parameter

	Clobber       // VReg is a row of Code.RegSets, whose registers lose their values
	ReadPhysical  // Reg, which is never allocated, is read
	WritePhysical // Reg, which is never allocated, is written
)

// IsUse reports whether the operand reads VReg.
func (r Role) IsUse() bool { return r <= EdgeArg }

// IsDef reports whether the operand defines VReg.
func (r Role) IsDef() bool { return r-Def <= Param-Def }

// Operand is one word of the operands column.
type Operand struct {
	VReg VReg
	Role Role
	// Tie is, for a Tied operand, the place of its use among the row's operands.
	// For any other it is zero, or what InTuple returned.
	Tie uint8
	// Reg is the fixed register of a role that has one. The allocator fills in the
	// rest: InSlot for a stack slot, and NoReg for a constant on an edge or an unused Param.
	Reg Reg
}

// InTuple returns the Tie of one of a run of operands that must be in consecutive
// registers. The class, from 1 to 15, gives their number and alignment. All have
// one role, which is Use, Def or DefEarly.
func InTuple(class Class, index int) uint8 { return uint8(class)<<4 | uint8(index) }

// Tuple returns the class of the operand's tuple and its index there. The class is 0 if it is in none.
func (o *Operand) Tuple() (class Class, index int) {
	if o.Role == Tied {
		return 0, 0
	}
	return Class(o.Tie >> 4), int(o.Tie & 15)
}

// Constant is a value that the allocator builds in a register before each use.
// The fields are those of a row that defines it from no operands. Its code
// must not change the implicit registers.
type Constant struct {
	Op    Opcode
	Class Class
	Mode  Mode
	Ref   uint32
	Imm   int64
}
