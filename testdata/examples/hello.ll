; Prints a greeting.
target triple = "x86_64-unknown-linux-gnu"

@greeting = private constant [19 x i8] c"hello from batchc!\00"

declare i32 @puts(ptr)

define i32 @main() {
  call i32 @puts(ptr @greeting)
  ret i32 0
}
