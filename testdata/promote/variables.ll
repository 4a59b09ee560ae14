declare void @escape(ptr)

; A counter and a sum become phis. The temporary needs none.
define i32 @loop(i32 %n) {
entry:
  %i = alloca i32
  %sum = alloca i32
  %temporary = alloca i32
  call void @llvm.lifetime.start(ptr %i)
  store i32 0, ptr %i
  store i32 0, ptr %sum
  br label %test
test:
  %now = load i32, ptr %i
  %more = icmp slt i32 %now, %n
  br i1 %more, label %body, label %done
body:
  store i32 %now, ptr %temporary
  %term = load i32, ptr %temporary
  %before = load i32, ptr %sum
  %after = add i32 %before, %term
  store i32 %after, ptr %sum
  %next = add i32 %now, 1
  store i32 %next, ptr %i
  br label %test
done:
  call void @llvm.lifetime.end(ptr %i)
  %result = load i32, ptr %sum
  ret i32 %result
}

; Each field is a variable. Parallel edges, an unset path and a dead block all give the phi an input.
define double @fields(i32 %which, double %x) {
entry:
  %pair = alloca { i32, double }
  %second = getelementptr { i32, double }, ptr %pair, i64 0, i32 1
  store i32 %which, ptr %pair
  br i1 true, label %set, label %join
set:
  store double %x, ptr %second
  switch i32 %which, label %join [ i32 1, label %join ]
dead:
  %never = load double, ptr %second
  store double %never, ptr %second
  br label %join
join:
  %result = load double, ptr %second
  ret double %result
}

; None of these is promoted.
define i32 @kept(i64 %index) {
  %passed = alloca i32
  %overlapping = alloca i64
  %indexed = alloca [4 x i32]
  %volatile = alloca i32
  %stored = alloca i32
  call void @escape(ptr %passed)
  store i64 1, ptr %overlapping
  %half = getelementptr i8, ptr %overlapping, i64 4
  %a = load i32, ptr %half
  %element = getelementptr i32, ptr %indexed, i64 %index
  store i32 %a, ptr %element
  %b = load i32, ptr %indexed
  store volatile i32 %b, ptr %volatile
  store ptr %stored, ptr %passed
  %c = load i32, ptr %stored
  ret i32 %c
}

define i32 @untouched() noinline optnone {
  %x = alloca i32
  store i32 1, ptr %x
  %y = load i32, ptr %x
  ret i32 %y
}
