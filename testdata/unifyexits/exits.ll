target triple = "amdgcn-amd-amdhsa"

declare i32 @callee(i1, i1 inreg)
declare void @abort()

define i32 @returns_and_unreachable(i32 %d) {
entry:
  switch i32 %d, label %fail [ i32 0, label %zero
                               i32 1, label %one ]
zero:
  ret i32 10
one:
  ret i32 %d
fail:
  call void @abort()
  unreachable
}

define void @only_unreachables(i1 %d) {
entry:
  br i1 %d, label %left, label %right
left:
  call void @abort()
  unreachable
right:
  unreachable
}

define i32 @uniformly_reached_stays(i1 %d, i1 inreg %u) {
entry:
  br i1 %u, label %early, label %test
early:
  ret i32 0
test:
  br i1 %d, label %left, label %right
left:
  ret i32 1
right:
  ret i32 2
}

define i32 @all_uniform(i32 %d, i1 inreg %u) {
entry:
  br i1 %u, label %left, label %right
left:
  ret i32 %d
right:
  ret i32 2
}

define i32 @musttail_stays(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %tail, label %test
tail:
  %result = musttail call i32 @callee(i1 %d, i1 inreg %u)
  ret i32 %result
test:
  br i1 %u, label %left, label %right
left:
  ret i32 1
right:
  ret i32 2
}
