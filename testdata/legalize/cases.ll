; Cases for compare.c that the generator does not write. @mine_ prefixes what
; this module defines, and @other_ what the other compiler's build of it does.
target triple = "x86_64-unknown-linux-gnu"

@mine_cases = constant [16 x ptr] [ptr @mine_0, ptr @mine_1, ptr @mine_2, ptr @mine_3, ptr @mine_4, ptr @mine_5,
  ptr @mine_6, ptr @mine_7, ptr @mine_8, ptr @mine_9, ptr @mine_10, ptr @mine_11, ptr @mine_12, ptr @mine_13,
  ptr @mine_14, ptr null]
@pair = internal global [2 x i64] [i64 3, i64 4]
declare i32 @__gcc_personality_v0(...)

; va_arg runs out of both kinds of register.
declare void @other_collect(ptr, ...)
define void @mine_collect(ptr %out, ...) {
entry:
  %list = alloca [24 x i8], align 8
  call void @llvm.va_start(ptr %list)
  br label %next
next:
  %i = phi i64 [ 0, %entry ], [ %j, %next ]
  %int = va_arg ptr %list, i32
  %real = va_arg ptr %list, double
  %vector = va_arg ptr %list, <4 x float>
  %to = getelementptr { i32, double, <4 x float> }, ptr %out, i64 %i
  %a = insertvalue { i32, double, <4 x float> } poison, i32 %int, 0
  %b = insertvalue { i32, double, <4 x float> } %a, double %real, 1
  %c = insertvalue { i32, double, <4 x float> } %b, <4 x float> %vector, 2
  store { i32, double, <4 x float> } %c, ptr %to, align 8
  %j = add i64 %i, 1
  %more = icmp ult i64 %j, 6
  br i1 %more, label %next, label %done
done:
  ret void
}
define void @mine_0(ptr %in, ptr %out) {
  %i = load i32, ptr %in
  %d = sitofp i32 %i to double
  %v = load <4 x float>, ptr %in, align 1
  call void (ptr, ...) @other_collect(ptr %out, i32 %i, double %d, <4 x float> %v, i32 1, double 1.0, <4 x float> splat (float 1.0),
    i32 2, double 2.0, <4 x float> %v, i32 3, double 3.0, <4 x float> splat (float 3.0), i32 4, double %d, <4 x float> %v,
    i32 %i, double 5.0, <4 x float> splat (float 5.0))
  ret void
}

; Invokes pass their wholes straight to phis, in registers and through memory.
declare i128 @other_square(i128)
define i128 @mine_square(i128 %x) {
  %y = mul i128 %x, %x
  ret i128 %y
}
declare [4 x i64] @other_four(ptr)
define [4 x i64] @mine_four(ptr %p) {
  %v = load [4 x i64], ptr %p
  ret [4 x i64] %v
}
define void @mine_1(ptr %in, ptr %out) personality ptr @__gcc_personality_v0 {
entry:
  %x = load i128, ptr %in, align 1
  %odd = trunc i128 %x to i1
  br i1 %odd, label %left, label %right
left:
  %l = invoke i128 @other_square(i128 %x) to label %join unwind label %pad
right:
  %r = invoke [4 x i64] @other_four(ptr %in) to label %join unwind label %pad
join:
  %wide = phi i128 [ %l, %left ], [ 5, %right ]
  %array = phi [4 x i64] [ [i64 1, i64 2, i64 3, i64 4], %left ], [ %r, %right ]
  store i128 %wide, ptr %out
  %rest = getelementptr i128, ptr %out, i64 1
  store [4 x i64] %array, ptr %rest
  ret void
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}

; musttail calls hand on their results.
define i128 @mine_tail(i128 %x) noinline {
  %y = musttail call i128 @other_square(i128 %x)
  ret i128 %y
}
define void @mine_2(ptr %in, ptr %out) {
  %x = load i128, ptr %in, align 1
  %y = call i128 @mine_tail(i128 %x)
  store i128 %y, ptr %out
  ret void
}

; Switches on odd and wide integers, with two edges into one phi.
define void @mine_3(ptr %in, ptr %out) {
entry:
  %x = load i128, ptr %in, align 1
  %low = trunc i128 %x to i3
  %masked = and i128 %x, u0x10000000000000001
  switch i3 %low, label %wide [ i3 -1, label %done
                                i3 2, label %done ]
wide:
  switch i128 %masked, label %done [ i128 1, label %one
                                     i128 u0x10000000000000000, label %two ]
one:
  br label %done
two:
  br label %done
done:
  %r = phi i128 [ %x, %entry ], [ %x, %entry ], [ 7, %wide ], [ -1, %one ], [ %masked, %two ]
  store i128 %r, ptr %out
  ret void
}

; Indirect branches: two with the same targets, and one with others.
define void @mine_4(ptr %in, ptr %out) {
entry:
  %x = load i8, ptr %in
  %odd = trunc i8 %x to i1
  %first = select i1 %odd, ptr blockaddress(@mine_4, %a), ptr blockaddress(@mine_4, %b)
  indirectbr ptr %first, [label %a, label %b, label %done]
a:
  %n = phi i8 [ %x, %entry ], [ %half, %a ]
  %half = lshr i8 %n, 1
  %big = icmp ugt i8 %half, 9
  %second = select i1 %big, ptr blockaddress(@mine_4, %a), ptr blockaddress(@mine_4, %b)
  indirectbr ptr %second, [label %a, label %b, label %done]
b:
  %m = phi i8 [ 100, %entry ], [ %half, %a ]
  %tripled = mul i8 %m, 3
  %small = icmp ult i8 %m, 7
  %third = select i1 %small, ptr blockaddress(@mine_4, %c), ptr blockaddress(@mine_4, %done)
  indirectbr ptr %third, [label %c, label %done]
c:
  %negated = sub i8 0, %tripled
  br label %done
done:
  %r = phi i8 [ 0, %entry ], [ 1, %a ], [ %tripled, %b ], [ %negated, %c ]
  store i8 %r, ptr %out
  ret void
}

; Constant expressions, in a phi, a vector and a struct.
define void @mine_5(ptr %in, ptr %out) {
entry:
  %x = load i8, ptr %in
  %odd = trunc i8 %x to i1
  br i1 %odd, label %other, label %join
other:
  br label %join
join:
  %n = phi i32 [ 1, %entry ], [ trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @pair, i64 8) to i64),
                                                i64 ptrtoint (ptr @pair to i64)) to i32), %other ]
  %index = lshr i32 %n, 3
  %p = extractelement <2 x ptr> <ptr @pair, ptr getelementptr (i8, ptr @pair, i64 8)>, i32 %index
  %q = extractvalue { i8, ptr } { i8 1, ptr @pair }, 1
  %v = load i64, ptr %p
  %w = load i64, ptr %q
  %sum = add i64 %v, %w
  store i64 %sum, ptr %out
  ret void
}

; An i128 after five integers leaves the last register to a later argument; odd widths are extended.
declare signext i5 @other_mix(i64, i24 zeroext, i5 signext, i64, i64, i128, i64, i100)
define signext i5 @mine_mix(i64 %a, i24 zeroext %b, i5 signext %c, i64 %d, i64 %e, i128 %f, i64 %g, i100 %h) {
  %b2 = zext i24 %b to i128
  %c2 = sext i5 %c to i128
  %g2 = zext i64 %g to i128
  %h2 = zext i100 %h to i128
  %s1 = add i128 %f, %b2
  %s2 = xor i128 %s1, %c2
  %s3 = add i128 %s2, %g2
  %s4 = sub i128 %s3, %h2
  %bits = call i128 @llvm.ctpop(i128 %s4)
  %r = trunc i128 %bits to i5
  ret i5 %r
}
define void @mine_6(ptr %in, ptr %out) {
  %x = load i128, ptr %in, align 1
  %b = trunc i128 %x to i24
  %c = trunc i128 %x to i5
  %h = trunc i128 %x to i100
  %r = call signext i5 @other_mix(i64 0, i24 zeroext %b, i5 signext %c, i64 0, i64 0, i128 %x, i64 12345, i100 %h)
  %wide = sext i5 %r to i32
  store i32 %wide, ptr %out
  ret void
}

; Constrained operations. An unused division by zero still raises its exception.
declare i32 @feclearexcept(i32)
declare i32 @fetestexcept(i32)
define void @mine_7(ptr %in, ptr %out) strictfp {
  %i = load <2 x i32>, ptr %in
  %x = call <2 x double> @llvm.experimental.constrained.sitofp.v2f64.v2i32(<2 x i32> %i, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %y = call <2 x double> @llvm.experimental.constrained.fdiv.v2f64(<2 x double> %x, <2 x double> splat (double 3.0), metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %z = call <2 x double> @llvm.experimental.constrained.floor.v2f64(<2 x double> %y, metadata !"fpexcept.strict") strictfp
  %c = call <2 x i1> @llvm.experimental.constrained.fcmps.v2f64(<2 x double> %z, <2 x double> %x, metadata !"olt", metadata !"fpexcept.strict") strictfp
  %r = select <2 x i1> %c, <2 x double> %y, <2 x double> %z
  store <2 x double> %r, ptr %out
  call i32 @feclearexcept(i32 4) strictfp
  %divisor = extractelement <2 x double> %z, i32 0
  call double @llvm.experimental.constrained.fdiv.f64(double 1.0, double %divisor, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %raised = call i32 @fetestexcept(i32 4) strictfp
  %p = getelementptr i8, ptr %out, i64 16
  store i32 %raised, ptr %p
  ret void
}

; Library functions with two results, or with integers.
define void @mine_8(ptr %in, ptr %out) {
  %i = load <2 x i16>, ptr %in
  %whole = sitofp <2 x i16> %i to <2 x float>
  %x = fdiv <2 x float> %whole, splat (float 7.0)
  %a = call { <2 x float>, <2 x i32> } @llvm.frexp(<2 x float> %x)
  store { <2 x float>, <2 x i32> } %a, ptr %out
  %first = extractelement <2 x float> %x, i32 0
  %b = call { float, float } @llvm.modf(float %first)
  %p1 = getelementptr i8, ptr %out, i64 16
  store { float, float } %b, ptr %p1
  %c = call float @llvm.ldexp(float %first, i32 5)
  %d = call float @llvm.powi(float %c, i32 3)
  %p2 = getelementptr i8, ptr %out, i64 24
  store float %d, ptr %p2
  %e = call i64 @llvm.lround.i64.f32(float %first)
  %p3 = getelementptr i8, ptr %out, i64 32
  store i64 %e, ptr %p3
  ret void
}

; Intrinsics that work across lanes.
define void @mine_9(ptr %in, ptr %out) {
  %v = load <8 x i16>, ptr %in, align 1
  %mask = icmp slt <8 x i16> %v, zeroinitializer
  %steps = call <8 x i16> @llvm.stepvector.v8i16()
  %packed = call <8 x i16> @llvm.experimental.vector.compress(<8 x i16> %v, <8 x i1> %mask, <8 x i16> %steps)
  %reversed = call <8 x i16> @llvm.vector.reverse(<8 x i16> %packed)
  %piece = call <2 x i16> @llvm.vector.extract.v2i16.v8i16(<8 x i16> %v, i64 4)
  %merged = call <8 x i16> @llvm.vector.insert(<8 x i16> %reversed, <2 x i16> %piece, i64 2)
  %zeros = call i32 @llvm.experimental.cttz.elts.i32.v8i1(<8 x i1> %mask, i1 false)
  %active = call <8 x i1> @llvm.get.active.lane.mask.v8i1.i32(i32 %zeros, i32 7)
  %r = select <8 x i1> %active, <8 x i16> %merged, <8 x i16> %steps
  store <8 x i16> %r, ptr %out
  ret void
}

; Odd sizes in memory touch no byte beyond them.
define void @mine_10(ptr %in, ptr %out) {
  %all = load <16 x i8>, ptr %in, align 1
  %bits = icmp slt <16 x i8> %all, zeroinitializer
  store <16 x i1> %bits, ptr %out
  %again = load volatile <16 x i1>, ptr %out
  %lanes = sext <16 x i1> %again to <16 x i8>
  %p1 = getelementptr i8, ptr %out, i64 16
  store <16 x i8> %lanes, ptr %p1
  %nibbles = load <6 x i4>, ptr %in
  %doubled = add <6 x i4> %nibbles, %nibbles
  %p2 = getelementptr i8, ptr %out, i64 32
  store <6 x i4> %doubled, ptr %p2
  %count = load i8, ptr %in
  %few = and i8 %count, 3
  %length = zext i8 %few to i128
  %p3 = getelementptr i8, ptr %out, i128 %length
  %p4 = getelementptr i8, ptr %p3, i24 40
  call void @llvm.memset(ptr %p4, i8 9, i128 %length, i1 false)
  ret void
}

; A split block keeps the phis of its successors right.
define void @mine_11(ptr %in, ptr %out) {
entry:
  %x = load i256, ptr %in, align 1
  br label %loop
loop:
  %n = phi i256 [ %x, %entry ], [ %q, %loop ]
  %digits = phi i32 [ 0, %entry ], [ %more, %loop ]
  %q = udiv i256 %n, 1000000007
  %more = add i32 %digits, 1
  %again = icmp ne i256 %q, 0
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}

; Hints, and a carry-less product.
define void @mine_12(ptr %in, ptr %out) {
  %x = load i32, ptr %in
  %square = call i32 @llvm.clmul(i32 %x, i32 2863311531)
  %expected = call i32 @llvm.expect(i32 %square, i32 0)
  %address = call ptr @llvm.ptrmask(ptr %out, i64 -8)
  store i32 %expected, ptr %address
  %size = call i64 @llvm.objectsize.i64.p0(ptr getelementptr (i8, ptr @pair, i64 3), i1 false, i1 false, i1 false)
  %p = getelementptr i8, ptr %out, i64 8
  store i64 %size, ptr %p
  ret void
}

; Intrinsics on memory, and members of a nested struct.
@distances = internal constant [2 x i32] [i32 4, i32 -4]
define void @mine_13(ptr %in, ptr %out) {
  %slot = alloca [10 x i16]
  %x = load i8, ptr %in
  %few = and i8 %x, 3
  %count = zext i8 %few to i64
  %pattern = load i128, ptr %in, align 1
  call void @llvm.experimental.memset.pattern(ptr %out, i128 %pattern, i64 %count, i1 false)
  %target = call ptr @llvm.load.relative.i32(ptr @distances, i32 0)
  %second = load i32, ptr %target
  %inside = getelementptr i16, ptr %slot, i64 3
  %size = call i64 @llvm.objectsize.i64.p0(ptr %inside, i1 false, i1 false, i1 false)
  %known = call i1 @llvm.is.constant(i8 %x)
  %flag = zext i1 %known to i8
  %nested = load { i8, [2 x { i32, i128 }], i64 }, ptr %in, align 1
  %member = extractvalue { i8, [2 x { i32, i128 }], i64 } %nested, 1, 1
  %a = insertvalue { i8, [2 x { i32, i128 }], i64 } %nested, { i32, i128 } %member, 1, 0
  %b = insertvalue { i8, [2 x { i32, i128 }], i64 } %a, i32 %second, 1, 1, 0
  %c = insertvalue { i8, [2 x { i32, i128 }], i64 } %b, i64 %size, 2
  %d = insertvalue { i8, [2 x { i32, i128 }], i64 } %c, i8 %flag, 0
  %p = getelementptr i8, ptr %out, i64 64
  store { i8, [2 x { i32, i128 }], i64 } %d, ptr %p
  ret void
}

; The floats are small integers, so that every order of operations is exact.
define void @mine_14(ptr %in, ptr %out) {
  %bytes = load <8 x i8>, ptr %in
  %x = sitofp <8 x i8> %bytes to <8 x float>
  %y = call <8 x float> @llvm.fmuladd(<8 x float> %x, <8 x float> %x, <8 x float> splat (float 1.0))
  %z = call <8 x float> @llvm.canonicalize(<8 x float> %y)
  %sum = call reassoc float @llvm.vector.reduce.fadd(float 1.0, <8 x float> %z)
  %most = call float @llvm.vector.reduce.fmax(<8 x float> %x)
  %least = call float @llvm.vector.reduce.fminimum(<8 x float> %x)
  %small = fptrunc float %least to half
  %parts = call { half, i32 } @llvm.frexp(half %small)
  %a = insertvalue { float, float, { half, i32 } } poison, float %sum, 0
  %b = insertvalue { float, float, { half, i32 } } %a, float %most, 1
  %c = insertvalue { float, float, { half, i32 } } %b, { half, i32 } %parts, 2
  store { float, float, { half, i32 } } %c, ptr %out
  ret void
}
