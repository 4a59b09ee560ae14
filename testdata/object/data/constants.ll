; Every kind of initializer.
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i8, i64 }

@bit = global i1 true
@odd = global i17 -2
@wide = global i128 -18446744073709551617
@wider = global i200 123456789012345678901234567890123456789012345
@half = global half 0xH3C00
@single = global float 1.5
@extended = global x86_fp80 0xK3FFFC000000000000000
@quad = global fp128 0xL00000000000000003FFF800000000000
@padded = global [2 x %pair] [%pair { i8 1, i64 2 }, %pair { i8 3, i64 -1 }]
@packed = global <{ i8, i32, i17, i8 }> <{ i8 1, i32 2, i17 3, i8 4 }>
@extendeds = global [2 x x86_fp80] [x86_fp80 0xK3FFFC000000000000000, x86_fp80 0xK40008000000000000000]
@three = global <3 x i32> <i32 1, i32 2, i32 3>
@splat = global <4 x i16> splat (i16 7)
@bits = global <10 x i1> <i1 1, i1 0, i1 1, i1 1, i1 0, i1 0, i1 0, i1 0, i1 1, i1 1>
@nibbles = global <3 x i4> <i4 1, i4 -1, i4 3>
@odd_lanes = global <2 x i24> splat (i24 -3)
@partly_undefined = global { i32, i32 } { i32 undef, i32 5 }
@holes = global { i8, [1000 x i32], ptr, [300 x i8], i8, [400 x i8] } { i8 1, [1000 x i32] zeroinitializer, ptr @bit, [300 x i8] undef, i8 2, [400 x i8] zeroinitializer }

@elsewhere = external global [10 x i32]
@pointers = global <2 x ptr> <ptr @bit, ptr null>
@inside = global ptr getelementptr ([10 x i32], ptr @elsewhere, i64 0, i64 3)
@before = global ptr getelementptr (i8, ptr @padded, i64 -8)
@tagged = global i64 add (i64 ptrtoint (ptr @elsewhere to i64), i64 -9223372036854775807)
@number = global ptr inttoptr (i32 -1 to ptr)
@size = global i32 ptrtoint (ptr getelementptr (%pair, ptr null, i32 1) to i32)
@narrow = global i32 ptrtoint (ptr @elsewhere to i32)
@field = global i64 sub (i64 ptrtoint (ptr getelementptr ([2 x %pair], ptr @padded, i64 0, i64 1, i32 1) to i64), i64 ptrtoint (ptr @padded to i64))
@mixed = global i32 xor (i32 ptrtoint (ptr getelementptr (%pair, ptr null, i32 1) to i32), i32 255)

@near = external dso_local global i32
@relative = dso_local constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @near to i64), i64 ptrtoint (ptr @relative to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @function to i64), i64 ptrtoint (ptr @relative to i64)) to i32)]
@relative64 = dso_local constant i64 sub (i64 ptrtoint (ptr @near to i64), i64 ptrtoint (ptr @relative64 to i64))
@unchecked = global ptr no_cfi @function

declare void @function()
