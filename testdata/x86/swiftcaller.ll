; Calls in fastcc, swiftcc, tailcc and swifttailcc. The exit status is 0 if all is well.

declare void @abort()
declare swiftcc {i64, i64, i64, i64, double, float, double, double} @spread(i64, ptr swiftself)
declare fastcc [5 x double] @fiveDoubles()
declare swiftcc void @indirect(ptr sret(i64), i64)
declare swiftcc [5 x i64] @tooMany(i64)
declare swiftcc i64 @rethrow(i1, ptr swifterror)
declare tailcc i64 @even(i64, i64, i64, i64, i64, i64, i64, i64)
declare swifttailcc void @suspend(ptr swiftasync, ptr, ptr swiftself)

define void @expect(i64 %got, i64 %want) noinline {
  %same = icmp eq i64 %got, %want
  br i1 %same, label %done, label %fail
fail:
  call void @abort()
  unreachable
done:
  ret void
}

define tailcc i64 @odd(i64 %n, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g) {
  %more = add i64 %f, 1
  %result = tail call tailcc i64 @even(i64 %n, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %g, i64 %more)
  ret i64 %result
}

define swifttailcc void @resume(ptr swiftasync %context, ptr swiftself %self) {
  store ptr %self, ptr %context
  ret void
}

define i32 @main() personality ptr @abort {
  %cells = alloca [2 x i64]
  %error = alloca swifterror ptr
  %all = call swiftcc {i64, i64, i64, i64, double, float, double, double} @spread(i64 30, ptr swiftself inttoptr (i64 40 to ptr))
  %third = extractvalue {i64, i64, i64, i64, double, float, double, double} %all, 2
  %fourth = extractvalue {i64, i64, i64, i64, double, float, double, double} %all, 3
  %last = extractvalue {i64, i64, i64, i64, double, float, double, double} %all, 7
  %eight = fptosi double %last to i64
  call void @expect(i64 %eight, i64 8)

  %doubles = call fastcc [5 x double] @fiveDoubles()
  %middle = extractvalue [5 x double] %doubles, 2
  %three = fptosi double %middle to i64
  call void @expect(i64 %three, i64 3)

  call swiftcc void @indirect(ptr sret(i64) %cells, i64 9)
  %nine = load i64, ptr %cells
  call void @expect(i64 %nine, i64 9)
  %five = call swiftcc [5 x i64] @tooMany(i64 10)
  %ten = extractvalue [5 x i64] %five, 4
  call void @expect(i64 %ten, i64 10)

  store ptr null, ptr %error
  call swiftcc i64 @rethrow(i1 false, ptr swifterror %error)
  %none = load ptr, ptr %error
  %zero = ptrtoint ptr %none to i64
  call void @expect(i64 %zero, i64 0)
  invoke swiftcc i64 @rethrow(i1 true, ptr swifterror %error) to label %returned unwind label %pad
pad:
  landingpad {ptr, i32} cleanup
  ret i32 1
returned:
  %some = load ptr, ptr %error
  %thrown = ptrtoint ptr %some to i64
  call void @expect(i64 %thrown, i64 77)

  %count = call tailcc i64 @even(i64 10000000, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7)
  call void @expect(i64 %count, i64 -10000001)

  call swifttailcc void @suspend(ptr swiftasync %cells, ptr @resume, ptr swiftself inttoptr (i64 12 to ptr))
  %second = getelementptr i64, ptr %cells, i64 1
  %twelve = load i64, ptr %second
  call void @expect(i64 %twelve, i64 12)
  call void @expect(i64 %third, i64 30)
  call void @expect(i64 %fourth, i64 40)
  ret i32 0
}
