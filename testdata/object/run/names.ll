; Names that assembly text must quote or replace, used from code.
target triple = "x86_64-unknown-linux-gnu"

$"(*a group).<spaced>" = comdat any

@"a variable; #1" = hidden global i32 1
@"at@sign," = internal global i32 2
@"%rax" = internal global i32 4
@"$1" = internal global i32 8
@"quote\22\5C" = internal global i32 16
@"line\0A.abort" = internal global i32 32
@"\C3\A9 (#a)" = thread_local global i32 64
@"1" = internal global i32 128
@0 = internal global i32 256

declare void @abort()

define linkonce_odr i32 @"(*a group).<spaced>"(ptr %p) comdat {
  call void asm sideeffect "xchg %eax, %eax", "~{rax}"()
  %n = load i32, ptr %p
  ret i32 %n
}

define internal i32 @"*star@PLT"(ptr %p, i32 %sum) noinline {
  %n = call i32 @"(*a group).<spaced>"(ptr %p)
  %more = add i32 %n, %sum
  ret i32 %more
}

define void @run() {
  call void asm sideeffect "xchg %eax, %eax", "~{rax}"()
  %a = call i32 @"*star@PLT"(ptr @"a variable; #1", i32 0)
  %b = call i32 @"*star@PLT"(ptr @"at@sign,", i32 %a)
  %c = call i32 @"*star@PLT"(ptr @"%rax", i32 %b)
  %d = call i32 @"*star@PLT"(ptr @"$1", i32 %c)
  %e = call i32 @"*star@PLT"(ptr @"quote\22\5C", i32 %d)
  %f = call i32 @"*star@PLT"(ptr @"line\0A.abort", i32 %e)
  %g = call i32 @"*star@PLT"(ptr @"\C3\A9 (#a)", i32 %f)
  %h = call i32 @"*star@PLT"(ptr @"1", i32 %g)
  %i = call i32 @"*star@PLT"(ptr @0, i32 %h)
  %same = icmp eq i32 %i, 511
  br i1 %same, label %good, label %bad
bad:
  call void @abort()
  unreachable
good:
  ret void
}
