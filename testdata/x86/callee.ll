; The callees of caller.ll.
%Big = type { [40 x i64] }

; The i128 does not fit beside five integers. It goes on the stack whole, and %after takes r9.
define i128 @split(i64, i64, i64, i64, i64, i128 %wide, i64 %after) {
  %extended = zext i64 %after to i128
  %sum = add i128 %wide, %extended
  ret i128 %sum
}

define { i64, i8, i32 } @three(i64 %a, i8 %b, i32 %c) {
  %1 = insertvalue { i64, i8, i32 } poison, i64 %a, 0
  %2 = insertvalue { i64, i8, i32 } %1, i8 %b, 1
  %3 = insertvalue { i64, i8, i32 } %2, i32 %c, 2
  ret { i64, i8, i32 } %3
}

; The last two come back on the x87 stack.
define { float, double, float, double } @floats() {
  ret { float, double, float, double } { float 1.0, double 2.0, float 3.0, double 4.0 }
}

define void @filled(ptr sret(%Big) %result) {
  call void @llvm.memset(ptr %result, i8 1, i64 320, i1 false)
  ret void
}

define i64 @aligned(i64, ptr byval(i8) %small, ptr byval(%Big) align 64 %big, x86_fp80 %long) {
  %address = ptrtoint ptr %big to i64
  %frozen = freeze i64 %address
  %misalignment = and i64 %frozen, 63
  %last = getelementptr i64, ptr %big, i64 39
  %value = load i64, ptr %last
  store i64 0, ptr %last
  %whole = fptosi x86_fp80 %long to i64
  %sum = add i64 %value, %whole
  %total = add i64 %sum, %misalignment
  ret i64 %total
}

define i32 @widened(i8 signext %a, i16 zeroext %b, i1 zeroext %c) {
  %x = sext i8 %a to i32
  %y = zext i16 %b to i32
  %z = zext i1 %c to i32
  %xy = add i32 %x, %y
  %sum = add i32 %xy, %z
  ret i32 %sum
}

define i64 @chained(ptr nest %chain, i64 %x) {
  %held = load i64, ptr %chain
  %sum = add i64 %held, %x
  ret i64 %sum
}

declare i32 @snprintf(ptr, i64, ptr, ...)
@format = private constant [6 x i8] c"%f %d\00"

; This overwrites all the registers that C lets it.
define void @busy() noinline {
  %text = alloca [64 x i8]
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %text, i64 64, ptr @format, double 1.5, i32 7)
  ret void
}

define coldcc void @cold() {
  call void @busy()
  ret void
}

define preserve_mostcc void @most() {
  call void @busy()
  ret void
}

define preserve_allcc i64 @all() {
  call void @busy()
  ret i64 5
}
