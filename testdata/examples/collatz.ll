; Prints the number below 100,000 with the longest Collatz sequence.
target triple = "x86_64-unknown-linux-gnu"

@format = private constant [21 x i8] c"%lu takes %lu steps\0A\00"

declare i32 @printf(ptr, ...)

define internal i64 @steps(i64 %start) {
entry:
  br label %test
test:
  %n = phi i64 [ %start, %entry ], [ %next, %step ]
  %count = phi i64 [ 0, %entry ], [ %more, %step ]
  %finished = icmp eq i64 %n, 1
  br i1 %finished, label %done, label %step
step:
  %odd = trunc i64 %n to i1
  %half = lshr i64 %n, 1
  %triple = mul i64 %n, 3
  %grown = add i64 %triple, 1
  %next = select i1 %odd, i64 %grown, i64 %half
  %more = add i64 %count, 1
  br label %test
done:
  ret i64 %count
}

define i32 @main() {
entry:
  br label %loop
loop:
  %start = phi i64 [ 1, %entry ], [ %following, %loop ]
  %best = phi i64 [ 1, %entry ], [ %new.best, %loop ]
  %most = phi i64 [ 0, %entry ], [ %new.most, %loop ]
  %count = call i64 @steps(i64 %start)
  %longer = icmp ugt i64 %count, %most
  %new.best = select i1 %longer, i64 %start, i64 %best
  %new.most = call i64 @llvm.umax.i64(i64 %count, i64 %most)
  %following = add i64 %start, 1
  %again = icmp ult i64 %following, 100000
  br i1 %again, label %loop, label %done
done:
  call i32 (ptr, ...) @printf(ptr @format, i64 %new.best, i64 %new.most)
  ret i32 0
}

declare i64 @llvm.umax.i64(i64, i64)
