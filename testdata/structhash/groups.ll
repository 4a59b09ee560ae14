; Functions have equal hashes exactly if their names are equal up to the dot.
%pair = type { i32, i64 }
%other = type { i32, i64 }
%swapped = type { i64, i32 }

@hello = private constant [2 x i8] c"hi"
@again = internal constant [2 x i8] c"hi"
@bye = private constant [2 x i8] c"by"
@table = private constant [2 x ptr] [ptr @hello, ptr @table]
@table2 = private constant [2 x ptr] [ptr @again, ptr @table2]
@table3 = private constant [2 x ptr] [ptr @bye, ptr @table3]
@x = internal global i32 0
@y = internal global i32 0
declare double @sin(double)
declare double @cos(double)

define i32 @sub.1(i32 %a, i32 %b) { %r = sub i32 %a, %b  ret i32 %r }
define internal i32 @sub.2(i32 noundef, i32) nounwind { named: %d = sub i32 %0, %1, !note !{}  ret i32 %d }
define i32 @reversed(i32 %a, i32 %b) { %r = sub i32 %b, %a  ret i32 %r }
define i32 @flagged(i32 %a, i32 %b) { %r = sub nsw i32 %a, %b  ret i32 %r }
define i32 @add(i32 %a, i32 %b) { %r = add i32 %a, %b  ret i32 %r }
define i64 @wider(i64 %a, i64 %b) { %r = sub i64 %a, %b  ret i64 %r }
define i32 @variadic(i32 %a, i32 %b, ...) { %r = sub i32 %a, %b  ret i32 %r }
define i32 @one() { ret i32 1 }
define i32 @two() { ret i32 2 }
define half @half() { ret half 0.0 }
define bfloat @bfloat() { ret bfloat 0.0 }

define ptr @field.1(ptr %p) { %f = getelementptr %pair, ptr %p, i32 0, i32 1  ret ptr %f }
define ptr @field.2(ptr %p) { %f = getelementptr %other, ptr %p, i32 0, i32 1  ret ptr %f }
define ptr @otherfield(ptr %p) { %f = getelementptr %swapped, ptr %p, i32 0, i32 1  ret ptr %f }

define ptr @string.1() { ret ptr @hello }
define ptr @string.2() { ret ptr @again }
define ptr @otherstring() { ret ptr @bye }
define ptr @table.1() { ret ptr getelementptr (i8, ptr @table, i64 8) }
define ptr @table.2() { ret ptr getelementptr (i8, ptr @table2, i64 8) }
define ptr @othertable() { ret ptr getelementptr (i8, ptr @table3, i64 8) }
define ptr @variable() { ret ptr @x }
define ptr @othervariable() { ret ptr @y }

define double @sine(double %a) { %r = call double @sin(double %a)  ret double %r }
define double @cosine(double %a) { %r = call double @cos(double %a)  ret double %r }
define double @recursive.1(double %a) { %r = call double @recursive.1(double %a)  ret double %r }
define double @recursive.2(double %a) { %r = call double @recursive.2(double %a)  ret double %r }

define void @branch.1(i1 %c) { br i1 %c, label %a, label %b  a: ret void  b: unreachable }
define void @branch.2(i1 %c) { br i1 %c, label %b, label %a  b: ret void  a: unreachable }
define void @otherbranch(i1 %c) { br i1 %c, label %b, label %a  a: ret void  b: unreachable }
define void @fence() { fence acquire  ret void }
define void @scoped() { fence syncscope("singlethread") acquire  ret void }
