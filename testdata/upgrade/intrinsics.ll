; Retired intrinsics that llvm-as of version 10 and later would not write itself.
target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i686-unknown-linux-gnu"

declare <8 x i16> @llvm.x86.sse2.padds.w(<8 x i16>, <8 x i16>)
declare <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16>, <8 x i16>)
declare <16 x i8> @llvm.x86.sse2.pminu.b(<16 x i8>, <16 x i8>)
declare <4 x float> @llvm.x86.sse.sqrt.ps(<4 x float>)
declare <4 x float> @llvm.masked.gather.v4f32.v4p0f32(<4 x float*>, i32, <4 x i1>, <4 x float>)
declare void @llvm.var.annotation(i8*, i8*, i8*, i32)

define <8 x i16> @merged(<8 x i16> %a) {
  %old = call <8 x i16> @llvm.x86.sse2.padds.w(<8 x i16> %a, <8 x i16> %a)
  %new = call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %old, <8 x i16> %a)
  ret <8 x i16> %new
}

define <16 x i8> @renamed(<16 x i8> %a, <16 x i8> %b) {
  %least = call <16 x i8> @llvm.x86.sse2.pminu.b(<16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %least
}

define <4 x float> @natural_alignment(<4 x float*> %each, <4 x i1> %mask) {
  %v = call <4 x float> @llvm.masked.gather.v4f32.v4p0f32(<4 x float*> %each, i32 0, <4 x i1> %mask, <4 x float> undef)
  %root = call <4 x float> @llvm.x86.sse.sqrt.ps(<4 x float> %v)
  ret <4 x float> %root
}

define void @longer(i8* %p) {
  call void @llvm.var.annotation(i8* %p, i8* %p, i8* %p, i32 7)
  ret void
}
