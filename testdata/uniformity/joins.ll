target triple = "amdgcn-amd-amdhsa"

; One side is much longer than the other, and has a diamond of its own.
define i32 @long_diamond(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %short, label %long1
short:
  br label %end
long1:
  br i1 %u, label %left, label %right
left:
  br label %long2
right:
  br label %long2
long2:
  %u.inner = phi i32 [ 1, %left ], [ 2, %right ]
  br label %long3
long3:
  br label %long4
long4:
  br label %end
end:
  %join.result = phi i32 [ 0, %short ], [ %u.inner, %long4 ]
  %u.equal = phi i32 [ 5, %short ], [ 5, %long4 ]
  %u.defined_once = phi i32 [ poison, %short ], [ %u.inner, %long4 ]
  br i1 %u, label %after, label %last
after:
  br label %last
last:
  %u.later = phi i32 [ 1, %end ], [ 2, %after ]
  ret i32 %join.result
}

; Some paths meet early, and the rest after a further diamond.
define i32 @second_join(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %a, label %b
a:
  br i1 %u, label %first, label %far
b:
  br label %first
first:
  %join.first = phi i32 [ 0, %a ], [ 1, %b ]
  br i1 %u, label %left, label %right
left:
  br label %far
right:
  br label %far
far:
  %join.far = phi i32 [ 0, %a ], [ 1, %left ], [ 1, %right ]
  ret i32 %join.far
}

; The branch is outside the cycle, so its paths meet nowhere inside it.
define i32 @cycle_on_one_side(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %header, label %end
header:
  %u.i = phi i32 [ 0, %entry ], [ 1, %left ], [ 2, %merge ]
  br i1 %u, label %left, label %merge
left:
  br i1 %u, label %header, label %merge
merge:
  %u.way = phi i32 [ 0, %header ], [ 1, %left ]
  br i1 %u, label %header, label %end
end:
  %join.result = phi i32 [ 0, %entry ], [ %u.way, %merge ]
  ret i32 %join.result
}

; Both paths enter the cycle, and meet at its header.
define i32 @cycle_on_both_sides(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %header, label %side
side:
  br label %header
header:
  %join.i = phi i32 [ 0, %entry ], [ 1, %side ], [ 2, %merge ]
  br i1 %u, label %left, label %merge
left:
  br label %merge
merge:
  %u.way = phi i32 [ 0, %header ], [ 1, %left ]
  br i1 %u, label %header, label %end
end:
  ret i32 %u.way
}

; The lanes that leave take no part in what follows.
define i32 @early_return(i1 %d, i1 inreg %u) {
entry:
  br i1 %u, label %test, label %rest
test:
  br i1 %d, label %leave, label %rest
leave:
  ret i32 0
rest:
  %u.way = phi i32 [ 0, %entry ], [ 1, %test ]
  ret i32 %u.way
}
