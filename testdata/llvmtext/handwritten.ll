; What people leave out, or put in another order than LLVM does.
@targets = constant [2 x ptr] [ptr blockaddress(@jump, %left), ptr blockaddress(@jump, %7)]

define i64 @short(i32, i32 %named, ptr) #9 { /* no group 9 */
  add i32 %0, %named   ; becomes %3
  %10 = alloca %late
  store %late zeroinitializer, ptr %10
  load i128, ptr %1
  atomicrmw xchg ptr %1, i16 1 monotonic
  cmpxchg ptr %1, ptr null, ptr %1 seq_cst seq_cst
  %max = call i32 @llvm.smax(i32 %3, i32 0) %wide = call i64 @llvm.smax(i64 1, i64 2)
  %again = call i32 @llvm.smax.i32(i32 %max, i32 1)
  call void @llvm.memcpy(ptr %1, ptr %10, i64 8, i1 false)
  %parts = call { double, i32 } @llvm.frexp(double 1.0)
  call void @llvm.x86.sse2.pause()
  %lane = call i32 @llvm.amdgcn.readfirstlane(i32 1)
  %other_type = call float @llvm.amdgcn.readfirstlane(float 1.0)
  %stack = alloca x86_mmx, addrspace("A")
  %kind = call i1 @llvm.type.test(ptr %1, metadata i32 7)
  br label %taken.1
taken.1: ret i64 %wide
}

define ptr @jump(ptr %to) {
  %taken.1 = getelementptr i8, ptr %to, i64 0
  indirectbr ptr %taken.1, [label %left, label %7]
left:
  ret ptr blockaddress(@jump, %left)
7:
  ret ptr %to
  uselistorder ptr %to, { 1, 0 }
}

%late = type { %number, double }
%number = type i16

^0 = module: (path: "short.o", hash: (0, 0, 0, 0, 0))
