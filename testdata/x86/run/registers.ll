; Faults of register use that back ends have shipped.
declare void @exit(i32)

@junk = global i64 -252
@pointer = global ptr @junk

define void @check(i1 %holds, i32 %number) noinline {
  br i1 %holds, label %fine, label %fail
fail:
  call void @exit(i32 %number)
  unreachable
fine:
  ret void
}

; The low byte is 4, under stale upper bits.
define void @staleBits() {
  %bits = load volatile i64, ptr @junk
  %byte = trunc i64 %bits to i8
  %quotient = udiv i8 200, %byte
  %c1 = icmp eq i8 %quotient, 50
  call void @check(i1 %c1, i32 1)
  %shifted = lshr i8 %byte, 1
  %index = zext i8 %shifted to i64
  %c2 = icmp eq i64 %index, 2
  call void @check(i1 %c2, i32 2)
  %real = uitofp i8 %byte to double
  %c3 = fcmp oeq double %real, 4.0
  call void @check(i1 %c3, i32 3)
  %bit = trunc i64 %bits to i1
  %chosen = select i1 %bit, i32 1, i32 2
  %c4 = icmp eq i32 %chosen, 2
  call void @check(i1 %c4, i32 4)
  switch i8 %byte, label %fail [ i8 1, label %fail  i8 2, label %other  i8 3, label %other  i8 4, label %fine  i8 5, label %other ]
other:
  call void @exit(i32 5)
  unreachable
fail:
  call void @exit(i32 6)
  unreachable
fine:
  ret void
}

; The zero is built between the compare and the cmov, and so must not be a xor.
define i64 @zeroIfLess(i64 %a, i64 %b) noinline {
  %less = icmp slt i64 %a, %b
  %result = select i1 %less, i64 0, i64 %a
  ret i64 %result
}

; Three values of two registers each go round in a cycle.
define i128 @rotate(i128 %a0, i128 %b0, i128 %c0, i32 %turns) noinline {
entry:
  br label %loop
loop:
  %a = phi i128 [ %a0, %entry ], [ %b, %loop ]
  %b = phi i128 [ %b0, %entry ], [ %c, %loop ]
  %c = phi i128 [ %c0, %entry ], [ %a, %loop ]
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %turn, 1
  %again = icmp ult i32 %turn, %turns
  br i1 %again, label %loop, label %done
done:
  %difference = sub i128 %a, %b
  %result = xor i128 %difference, %c
  ret i128 %result
}

; The pointer dies in the and, but is the base of its memory operand, not its other input.
define i64 @masked(i64 %kept) noinline {
  %address = load ptr, ptr @pointer
  %mask = load i64, ptr %address
  %and = and i64 %kept, %mask
  %result = sub i64 %kept, %and
  ret i64 %result
}

; Stack arguments change places.
define i64 @count(i64 %n, i64, i64, i64, i64, i64, i64 %x, i64 %y) noinline {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %stop, label %more
more:
  %less = sub i64 %n, 1
  %result = musttail call i64 @count(i64 %less, i64 0, i64 0, i64 0, i64 0, i64 0, i64 %y, i64 %x)
  ret i64 %result
stop:
  ret i64 %x
}

declare i32 @snprintf(ptr, i64, ptr, ...)
@format = private constant [8 x i8] c"%d %.1f\00"

define i32 @forward(ptr %text, i64 %size, ptr %format, ...) noinline {
  %length = musttail call i32 (ptr, i64, ptr, ...) @snprintf(ptr %text, i64 %size, ptr %format, ...)
  ret i32 %length
}

define i32 @main() {
  %text = alloca [32 x i8]
  call void @staleBits()
  %zero = call i64 @zeroIfLess(i64 1, i64 2)
  %kept = call i64 @zeroIfLess(i64 3, i64 2)
  %both = add i64 %zero, %kept
  %c7 = icmp eq i64 %both, 3
  call void @check(i1 %c7, i32 7)
  %rotated = call i128 @rotate(i128 18446744073709551617, i128 129127208515966861314, i128 36893488147419103236, i32 4)
  %c8 = icmp eq i128 %rotated, 110680464442257309695
  call void @check(i1 %c8, i32 8)
  %low = call i64 @masked(i64 1023)
  %c9 = icmp eq i64 %low, 251
  call void @check(i1 %c9, i32 9)
  %swapped = call i64 @count(i64 10000001, i64 0, i64 0, i64 0, i64 0, i64 0, i64 1, i64 2)
  %c10 = icmp eq i64 %swapped, 2
  call void @check(i1 %c10, i32 10)
  %length = call i32 (ptr, i64, ptr, ...) @forward(ptr %text, i64 32, ptr @format, i32 123, double 45.5)
  %c11 = icmp eq i32 %length, 8
  call void @check(i1 %c11, i32 11)
  ret i32 0
}
