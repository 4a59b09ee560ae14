; Prints 50! in hexadecimal, computed in one 256-bit integer.
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [23 x i8] c"%lx%016lx%016lx%016lx\0A\00"

declare i32 @printf(ptr, ...)

define internal i256 @factorial(i256 %n) {
entry:
  br label %loop
loop:
  %i = phi i256 [ %n, %entry ], [ %less, %loop ]
  %product = phi i256 [ 1, %entry ], [ %scaled, %loop ]
  %scaled = mul i256 %product, %i
  %less = sub i256 %i, 1
  %again = icmp ne i256 %less, 0
  br i1 %again, label %loop, label %done
done:
  ret i256 %scaled
}

define i32 @main() {
  %result = call i256 @factorial(i256 50)
  %words = bitcast i256 %result to <4 x i64>
  %w0 = extractelement <4 x i64> %words, i32 0
  %w1 = extractelement <4 x i64> %words, i32 1
  %w2 = extractelement <4 x i64> %words, i32 2
  %w3 = extractelement <4 x i64> %words, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i64 %w3, i64 %w2, i64 %w1, i64 %w0)
  ret i32 0
}
