; The runtime rebuilds the values of three frames from their maps.
@seed = global i64 4886718345

define i64 @inner(i64 %x, i32 %y) noinline {
  %real = sitofp i32 %y to double
  %result = call i64 (...) @llvm.experimental.deoptimize.i64(i64 3) [ "deopt"(i64 %x, i32 %y, double %real, i32 -1, i64 81985529216486895) ]
  ret i64 %result
}

define i64 @middle(i64 %x) noinline {
  %local = alloca i64
  store i64 171, ptr %local
  %y = trunc i64 %x to i32
  %byte = trunc i64 %x to i8
  %wide = zext i64 %x to i128
  %wider = mul i128 %wide, 18446744073709551617
  %result = call i64 @inner(i64 %x, i32 %y) [ "deopt"(ptr %local, i8 %byte, i128 %wider, ptr null) ]
  ret i64 %result
}

define i32 @main() gc "statepoint-example" {
  %x = load volatile i64, ptr @seed
  %twice = add i64 %x, %x
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 119, i32 0,
      ptr elementtype(i64 (i64)) @middle, i32 1, i32 0, i64 %x, i32 0, i32 0) [ "deopt"(i64 %twice, float 1.0) ]
  ret i32 1
}
