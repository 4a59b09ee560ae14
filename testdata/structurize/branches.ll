target triple = "amdgcn-amd-amdhsa"

declare void @work(i32)

define i32 @if_else(i1 %d) {
entry:
  br i1 %d, label %then, label %else
then:
  call void @work(i32 1)
  br label %end
else:
  call void @work(i32 2)
  br label %end
end:
  %result = phi i32 [ 1, %then ], [ 2, %else ]
  ret i32 %result
}

; Three paths merge, and the value of one arm must not reach the others.
define i32 @short_circuit(i1 %a, i1 %b, i32 %x) {
entry:
  br i1 %a, label %second, label %else
second:
  call void @work(i32 1)
  br i1 %b, label %end, label %else
else:
  %y = sdiv i32 100, %x
  br label %end
end:
  %result = phi i32 [ 0, %second ], [ %y, %else ]
  ret i32 %result
}

define void @switch_with_fallthrough(i32 %d) {
entry:
  switch i32 %d, label %end [ i32 0, label %first
                              i32 1, label %second
                              i32 2, label %second ]
first:
  call void @work(i32 1)
  br label %second
second:
  %n = phi i32 [ 2, %entry ], [ 2, %entry ], [ 3, %first ]
  call void @work(i32 %n)
  br label %end
end:
  ret void
}

define i32 @cheap_arms(i32 %d, i32 %x) {
entry:
  switch i32 %d, label %end [ i32 1, label %one
                              i32 2, label %two ]
one:
  %a = lshr i32 %x, 8
  br label %end
two:
  %b = call noundef i32 @llvm.fshl.i32(i32 %x, i32 %d, i32 16)
  br label %end
end:
  %result = phi i32 [ %x, %entry ], [ %a, %one ], [ %b, %two ]
  ret i32 %result
}

define i32 @two_returns(i1 %d) {
entry:
  br i1 %d, label %early, label %late
early:
  ret i32 1
late:
  call void @work(i32 1)
  ret i32 2
}

; The wave comes from %then whenever any lane does, so the value must be on that edge.
define i32 @uniform_phi(i1 %d, i32 inreg %n) {
entry:
  br i1 %d, label %then, label %end
then:
  call void @work(i32 1)
  br label %end
end:
  %result = phi i32 [ %n, %entry ], [ poison, %then ]
  ret i32 %result
}
