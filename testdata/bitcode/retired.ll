; Forms that LLVM 10 to 14 write and LLVM 22 does not.
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%outer = type { %inner* }
%inner = type { %outer, i128 }

@weak = extern_weak global i32
@text = constant [3 x i8] c"ab\00"
@start = global i8* getelementptr ([3 x i8], [3 x i8]* @text, i64 0, i64 0)
@cast = global i32* bitcast (%outer* @cycle to i32*)
@cycle = global %outer zeroinitializer

declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)
declare void @llvm.lifetime.start.p0i32(i64, i32* nocapture)
declare <4 x i32> @llvm.masked.load.v4i32.p0v4i32(<4 x i32>*, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.scatter.v4i32.v4p0i32(<4 x i32>, <4 x i32*>, i32, <4 x i1>)
declare i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32>)
declare float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float, <4 x float>)
declare i32 @llvm.flt.rounds()
declare i32 @peek(i8* nocapture readonly) argmemonly readonly uwtable
declare i32 @pure(i32) readnone "no-frame-pointer-elim"="true"

define i32 @markers(i8* %other) {
  %slot = alloca i32, align 4
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  call void @llvm.lifetime.start.p0i32(i64 4, i32* %slot)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %other)
  %n = load i32, i32* %slot
  %mode = call i32 @llvm.flt.rounds()
  %sum = add i32 %n, %mode
  ret i32 %sum
}

define float @vectors(<4 x i32>* %p, <4 x i32*> %each, <4 x i1> %mask, <4 x float> %f) {
  %v = call <4 x i32> @llvm.masked.load.v4i32.p0v4i32(<4 x i32>* %p, i32 8, <4 x i1> %mask, <4 x i32> undef)
  call void @llvm.masked.scatter.v4i32.v4p0i32(<4 x i32> %v, <4 x i32*> %each, i32 2, <4 x i1> %mask)
  %total = call i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32> %v)
  %start = sitofp i32 %total to float
  %sum = call fast float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float %start, <4 x float> %f)
  ret float %sum
}

define i64 @mmx(x86_mmx %v) {
  %bits = bitcast x86_mmx %v to i64
  ret i64 %bits
}

define i64 @expressions(i1 %c, { i64, i64 }* %out) {
entry:
  store { i64, i64 } { i64 1, i64 shl (i64 ptrtoint (i32* @weak to i64), i64 2) }, { i64, i64 }* %out, align 8
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %a = phi i64 [ zext (i1 icmp ne (i32* @weak, i32* null) to i64), %entry ], [ 0, %other ]
  %b = phi i64 [ and (i64 ptrtoint (i32* @weak to i64), i64 255), %entry ], [ 1, %other ]
  %sum = add i64 %a, %b
  ret i64 %sum
}

define i16 @defined_further_down(i16* %p) {
  br label %define
use:
  %old = atomicrmw add i16* %p, i16 %step seq_cst
  ret i16 %old
define:
  %step = load i16, i16* %p, align 2
  br label %use
}
