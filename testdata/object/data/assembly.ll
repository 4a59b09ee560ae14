; Module assembly that shares symbols and sections with the IR.
target triple = "x86_64-unknown-linux-gnu"

module asm ".pushsection .data"
module asm ".type local_in_assembly,@object"
module asm "local_in_assembly: .byte 1"
module asm ".size local_in_assembly, 1"
module asm ".globl from_assembly"
module asm ".type from_assembly,@object"
module asm ".p2align 3"
module asm "from_assembly: .quad internal+1, .Lprivate, exported, elsewhere, local_function, inline"
module asm ".size from_assembly, .-from_assembly"
module asm ".popsection"
module asm ".globl other_name, other_function"
module asm ".set other_name, exported"
module asm "other_function = local_function"
module asm ".globl made_global"
module asm ".hidden made_hidden"
module asm ".weak optional"
module asm ".symver exported, versioned@@V2"
module asm ".symver old, old@V1"
module asm ".weakref reference, referent"
module asm ".globl number"
module asm ".set number, 42"
module asm ".comm shared, 8, 8"
module asm ".pushsection .rodata.extra,\22aG\22,@progbits,inline,comdat"
module asm ".weak in_group"
module asm "in_group: .byte 5"
module asm ".size in_group, 1"
module asm ".popsection"
module asm ".pushsection .rodata.str1.1,\22aMS\22,@progbits,1"
module asm "1: .asciz \22text\22"
module asm ".popsection"
module asm ".pushsection .bss"
module asm ".globl zeros"
module asm "zeros: .zero 4096"
module asm ".size zeros, 4096"
module asm ".popsection"
module asm ".pushsection table,\22aw\22"
module asm ".globl strings"
module asm "strings: .quad 1b+2"
module asm ".size strings, 8"
module asm ".popsection"

$inline = comdat any

@internal = internal global [2 x i8] c"ab"
@private = private global i8 3
@exported = global i32 4
@made_global = internal global i32 5
@made_hidden = global i32 6
@inline = linkonce_odr global i32 7, comdat
@zero = global i32 0
@string = internal unnamed_addr constant [3 x i8] c"ir\00"

@local_in_assembly = external global i8
@from_assembly = external global i8
@optional = external global i8
@old = external global i8
@reference = external global i8
@number = external global i8
@shared = external global i8
@uses = global [7 x ptr] [ptr @local_in_assembly, ptr @from_assembly, ptr @optional, ptr @old, ptr @reference, ptr @shared, ptr @string]

define internal void @local_function() {
  ret void
}
