; Calls callee.ll, and exits with the number of the first check that fails.
%Big = type { [40 x i64] }

declare void @exit(i32)
declare i128 @split(i64, i64, i64, i64, i64, i128, i64)
declare { i64, i8, i32 } @three(i64, i8, i32)
declare { float, double, float, double } @floats()
declare ptr @filled(ptr)
declare i64 @aligned(i64, ptr byval(i8), ptr byval(%Big) align 64, x86_fp80)
declare i32 @widened(i8 signext, i16 zeroext, i1 zeroext)
declare i64 @chained(ptr nest, i64)
declare coldcc void @cold()
declare preserve_mostcc void @most()
declare preserve_allcc i64 @all()

@junk = global i64 -256
@real = global double 2.5

define void @check(i1 %holds, i32 %number) noinline {
  br i1 %holds, label %fine, label %fail
fail:
  call void @exit(i32 %number)
  unreachable
fine:
  ret void
}

define i32 @main() {
  %big = alloca %Big, align 64
  %wide = call i128 @split(i64 0, i64 0, i64 0, i64 0, i64 0, i128 55340232221128654850, i64 9)
  %c1 = icmp eq i128 %wide, 55340232221128654859
  call void @check(i1 %c1, i32 1)

  %parts = call { i64, i8, i32 } @three(i64 1, i8 2, i32 3)
  %second = extractvalue { i64, i8, i32 } %parts, 1
  %third = extractvalue { i64, i8, i32 } %parts, 2
  %c2 = icmp eq i8 %second, 2
  %c3 = icmp eq i32 %third, 3
  call void @check(i1 %c2, i32 2)
  call void @check(i1 %c3, i32 3)

  %reals = call { float, double, float, double } @floats()
  %f = extractvalue { float, double, float, double } %reals, 2
  %d = extractvalue { float, double, float, double } %reals, 3
  %c4 = fcmp oeq float %f, 3.0
  %c5 = fcmp oeq double %d, 4.0
  call void @check(i1 %c4, i32 4)
  call void @check(i1 %c5, i32 5)

  ; Declared to return a pointer, it shows what the callee leaves in rax.
  %returned = call ptr @filled(ptr %big)
  %c6 = icmp eq ptr %returned, %big
  call void @check(i1 %c6, i32 6)

  %once = call i64 @aligned(i64 0, ptr byval(i8) %big, ptr byval(%Big) align 64 %big, x86_fp80 0xK4000C000000000000000)
  %twice = call i64 @aligned(i64 0, ptr byval(i8) %big, ptr byval(%Big) align 64 %big, x86_fp80 0xK4000C000000000000000)
  %c7 = icmp eq i64 %once, 72340172838076676
  %c8 = icmp eq i64 %once, %twice
  call void @check(i1 %c7, i32 7)
  call void @check(i1 %c8, i32 8)

  %bits = load volatile i64, ptr @junk
  %odd = or i64 %bits, 129
  %byte = trunc i64 %odd to i8
  %short = trunc i64 %odd to i16
  %bit = trunc i64 %odd to i1
  %sum = call i32 @widened(i8 signext %byte, i16 zeroext %short, i1 zeroext %bit)
  %c9 = icmp eq i32 %sum, 65283
  call void @check(i1 %c9, i32 9)

  %chain = call i64 @chained(ptr nest @junk, i64 6)
  %c10 = icmp eq i64 %chain, -250
  call void @check(i1 %c10, i32 10)

  %a = load volatile i64, ptr @junk
  %b = load volatile i64, ptr @junk
  %x = load volatile double, ptr @real
  call coldcc void @cold()
  %five = call preserve_allcc i64 @all()
  %y = fptosi double %x to i64
  call preserve_mostcc void @most()
  %ab = add i64 %a, %b
  %aby = mul i64 %ab, %y
  %kept = add i64 %aby, %five
  %c11 = icmp eq i64 %kept, -1019
  call void @check(i1 %c11, i32 11)
  ret i32 0
}
