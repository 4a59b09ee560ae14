; Every kind of constant, and the edges of each number format.
@g = global [4 x i32] [i32 1, i32 -2, i32 2147483647, i32 4294967295]
@booleans = global [2 x i1] [i1 true, i1 false]
@edges = global { i64, i64, i8, i33, i16, i16 } { i64 -9223372036854775808, i64 18446744073709551615, i8 200, i33 4294967296, i16 u0xFF, i16 s0xF0 }
@wide = global { i128, i128, i65, i200, i128 } { i128 -1, i128 170141183460469231731687303715884105727, i65 18446744073709551616, i200 -12345678901234567890123456789, i128 0 }
@doubles = global [8 x double] [double 1.0, double -0.0, double 0.1, double 1.234567e+00, double 4.940660e-324, double 1.5E+300, double 0x7FF0000000000000, double 0xFFF0000000000001]
@floats = global [5 x float] [float +2.5, float 0x3FB99999A0000000, float 0x36A0000000000000, float 0x7FF0000020000000, float 0x47EFFFFFE0000000]
@narrow = global { half, half, half, bfloat, bfloat } { half 0xH7C01, half -2.0, half 0x3E70000000000000, bfloat 0xR3F80, bfloat 0.5 }
@long = global { x86_fp80, x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK4000C90FDAA22168C235, x86_fp80 zeroinitializer, fp128 0xL0123456789ABCDEF3FFF000000000000, ppc_fp128 0xM3FF00000000000003C80000000000000 }
@vectors = global { <4 x i16>, <2 x float>, <3 x i1>, <2 x i32>, <2 x ptr> } { <4 x i16> splat (i16 7), <2 x float> <float 1.0, float 1.0>, <3 x i1> <i1 1, i1 0, i1 undef>, <2 x i32> <i32 1, i32 poison>, <2 x ptr> <ptr @g, ptr null> }
@packed = global <{ i8, [0 x i8], {} }> <{ i8 1, [0 x i8] zeroinitializer, {} zeroinitializer }>
@bytes = global [3 x i8] [i8 104, i8 105, i8 -1]
@zeros = global [2 x i64] [i64 0, i64 0]
@element = global ptr getelementptr inbounds nuw ([4 x i32], ptr @g, i64 0, i64 2)
@wrapping = global ptr getelementptr nusw (i8, ptr @g, i64 -1)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr dso_local_equivalent @f to i64), i64 ptrtoaddr (ptr @g to i64)) to i32)
@casts = global { ptr addrspace(1), ptr, double } { ptr addrspace(1) addrspacecast (ptr @g to ptr addrspace(1)), ptr inttoptr (i64 16 to ptr), double bitcast (i64 ptrtoint (ptr @g to i64) to double) }
@unchecked = global ptr no_cfi @f

declare void @f()
