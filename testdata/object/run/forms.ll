; What C cannot say: the Intel dialect, assembly that unwinds, prefix and
; prologue data, and a global with the name of a runtime function.
target triple = "x86_64-unknown-linux-gnu"

@_ZTIi = external constant ptr
@pair = internal global [2 x i64] [i64 3, i64 4]

declare void @abort()
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define internal void @expect(i64 %got, i64 %want) {
  %same = icmp eq i64 %got, %want
  br i1 %same, label %good, label %bad
bad:
  call void @abort()
  unreachable
good:
  ret void
}

define internal void @raise() {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

define internal i64 @unwinds(i64 %n) personality ptr @__gxx_personality_v0 {
  %kept = mul i64 %n, 3
  %never = invoke i64 asm sideeffect alignstack unwind "call ${1:P}", "=r,X,r"(ptr @raise, i64 %kept) to label %returned unwind label %pad
returned:
  ret i64 %never
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %caught, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  ret i64 %kept
}

define internal i64 @intel(i64 %n) {
  %slot = alloca i64
  store i64 100, ptr %slot
  %sum = call i64 asm inteldialect "add ${0:q}, $2\0Aadd $0, qword ptr $3\0Aadd $0, ${4:H}\0Aadd $0, [rip + ${5:c}]\0Aadd $0, $$1000\0A$(ud2$|nop$)",
    "=&r,0,i,*m,*m,s"(i64 %n, i32 20, ptr elementtype(i64) %slot, ptr elementtype([2 x i64]) @pair, ptr @pair)
  ret i64 %sum
}

; The prologue jumps over two bytes of its own.
define internal i64 @marked() prefix i64 41 prologue <{ i8, i8, i16 }> <{ i8 235, i8 2, i16 2831 }> {
  ret i64 1
}

define internal double @fmod(double %a, double %b) {
  ret double 77.0
}

define internal i64 @remainder(double %a) {
  %rest = frem double %a, 2.0
  %n = fptosi double %rest to i64
  ret i64 %n
}

define void @run() {
  %unwound = call i64 @unwinds(i64 5)
  call void @expect(i64 %unwound, i64 15)
  %sum = call i64 @intel(i64 1)
  call void @expect(i64 %sum, i64 1128)
  %prefix = load i64, ptr getelementptr (i64, ptr @marked, i64 -1)
  %one = call i64 @marked()
  %both = add i64 %prefix, %one
  call void @expect(i64 %both, i64 42)
  %rest = call i64 @remainder(double 5.0)
  call void @expect(i64 %rest, i64 77)
  %stored = call i64 asm "mov $1, $0", "=r,m"(i64 %both)
  call void @expect(i64 %stored, i64 42)
  ret void
}
