; The choice of sections.
target triple = "x86_64-unknown-linux-gnu"

$inline = comdat any
$kept = comdat nodeduplicate
$signature = comdat any

@data = global i32 1
@zero = global i32 0
@huge = global [1099511627776 x i8] zeroinitializer
@undefined = global { i32, i32 } { i32 0, i32 undef }
@constant = constant i32 1
@constant_zero = constant [600 x i8] zeroinitializer
@pointer = constant ptr @data
@string = internal unnamed_addr constant [4 x i8] c"abc\00"
@empty_string = internal unnamed_addr constant [1 x i8] zeroinitializer
@literal = private unnamed_addr constant [4 x i8] c"xyz\00", align 1
@to_literal = global ptr getelementptr (i8, ptr @literal, i64 1)
@aligned_string = internal unnamed_addr constant [20 x i8] c"abcdefghijklmnopqrs\00", align 16
@wide_string = internal unnamed_addr constant [3 x i32] [i32 256, i32 2, i32 0], align 4
@not_string = internal unnamed_addr constant [5 x i8] c"a\00bc\00"
@mergeable = internal unnamed_addr constant double 2.5
@thread = thread_local global i32 1
@thread_zero = thread_local(initialexec) global i32 0
@aligned = global i8 1, align 4096
@named = global i32 0, section "table"
@named_constant = constant i32 3, section "constants"
@named_pointer = constant ptr @data, section "pointers"
@named_zero = global i32 0, section ".bss.own"
@named_thread = thread_local global i32 2, section ".tdata.own"
@note = constant [3 x i32] [i32 0, i32 0, i32 1], section ".note.own", align 4
@starter = global ptr @function, section ".init_array.7"
@spaced = global i32 4, section "a name, with punctuation"
@pragma = global i32 5 "data-section"="chosen" "bss-section"="not_chosen"
@inline = linkonce_odr global i32 6, comdat
@guard = linkonce_odr global i64 0, comdat($inline)
@kept = internal global i32 7, comdat
@member = weak_odr constant i32 8, comdat($signature)
@follower = global i32 1, section "followers", comdat($inline), !associated !0
@plain_follower = global i32 1, !associated !0
@excluded = constant i32 1, section "left_out", !exclude !1
@used = internal global i32 9
@compiler_used = internal global i32 10
@annotation = private constant [2 x i8] c"a\00", section "llvm.metadata"
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x ptr] [ptr @compiler_used], section "llvm.metadata"

declare void @function()

!llvm.dependent-libraries = !{!2, !3}

!0 = !{ptr @inline}
!1 = !{}
!2 = !{!"m"}
!3 = !{!"pthread"}
