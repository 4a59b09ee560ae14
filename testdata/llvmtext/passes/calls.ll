; The test turns each call of @pass.NAME into a pass's call of NAME.
declare void @pass.__divti3()
declare void @pass.memcpy()
declare void @pass.llvm.umin()
declare void @pass.llvm.uadd.with.overflow()
declare void @pass.llvm.is.fpclass()
declare void @pass.llvm.vector.reduce.fadd()
declare void @pass.llvm.masked.gather()
declare void @pass.llvm.ssa.copy()
declare void @pass.llvm.trap()

; The module's own declarations must not be repeated.
declare ptr @memcpy(ptr, ptr, i64)
declare i32 @llvm.umin.i32(i32, i32)

define void @f(i128 %a, ptr %p, <2 x ptr> %lanes) {
  %1 = call i128 @pass.__divti3(i128 %a, i128 3)
  %2 = call i128 @pass.__divti3(i128 %1, i128 5)
  call void @pass.memcpy(ptr %p, ptr null, i64 0)
  %3 = call i32 @pass.llvm.umin(i32 1, i32 2)
  %4 = call i128 @pass.llvm.umin(i128 %1, i128 %2)
  %5 = call { i8, i1 } @pass.llvm.uadd.with.overflow(i8 1, i8 2)
  %6 = call <2 x i1> @pass.llvm.is.fpclass(<2 x bfloat> zeroinitializer, i32 3)
  %7 = call double @pass.llvm.vector.reduce.fadd(double 0.0, <4 x double> zeroinitializer)
  %8 = call <2 x i16> @pass.llvm.masked.gather(<2 x ptr> %lanes, <2 x i1> %6, <2 x i16> poison)
  %9 = call { i8, [2 x ptr] } @pass.llvm.ssa.copy({ i8, [2 x ptr] } undef)
  call void @pass.llvm.trap()
  ret void
}
