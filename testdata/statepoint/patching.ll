; Code is patched at run time, at places that the stack map gives.
declare void @print(i64)
declare void @patch_call(i64, ptr, i64)
declare void @patch_sum(i64)

define i64 @add(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  ret i64 %sum
}

define i64 @multiply(i64 %a, i64 %b) {
  %product = mul i64 %a, %b
  ret i64 %product
}

define i64 @cached(i64 %x) noinline {
  %result = call i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(i64 1, i32 16, ptr null, i32 2, i64 %x, i64 3, i64 %x)
  %kept = add i64 %result, %x
  ret i64 %kept
}

define i64 @inline(i64 %a, i64 %b) noinline {
  %sum = call anyregcc i64 (i64, i32, ptr, i32, ...) @llvm.experimental.patchpoint.i64(i64 2, i32 16, ptr null, i32 2, i64 %a, i64 %b)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 3, i32 5, i64 %sum, i64 4294967296, i32 -7)
  %kept = sub i64 %sum, %a
  ret i64 %kept
}

define i64 @unlinked(i64 %x) noinline gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 4, i32 13,
      ptr elementtype(i64 (i64, i64)) null, i32 2, i32 0, i64 %x, i64 %x, i32 0, i32 0)
  %result = call i64 @llvm.experimental.gc.result.i64(token %token)
  ret i64 %result
}

define i32 @main() {
  call void @patch_call(i64 1, ptr @add, i64 0)
  %1 = call i64 @cached(i64 10)
  call void @print(i64 %1)
  call void @patch_call(i64 1, ptr @multiply, i64 0)
  %2 = call i64 @cached(i64 10)
  call void @print(i64 %2)
  call void @patch_sum(i64 2)
  %3 = call i64 @inline(i64 100, i64 5)
  call void @print(i64 %3)
  call void @patch_call(i64 4, ptr @multiply, i64 13)
  %4 = call i64 @unlinked(i64 9)
  call void @print(i64 %4)
  ret i32 0
}
