; Linkage, visibility, aliases and names.
target triple = "x86_64-unknown-linux-gnu"

@external = global i32 1
@internal = internal global i32 2
@private = private global i32 3
@weak = weak global i32 4
@once = linkonce global i32 5
@hidden = hidden global i32 6
@protected = protected global i32 7
@common = common global [3 x i32] zeroinitializer, align 32
@hidden_common = common hidden global i32 0
@available = available_externally global i32 8
@optional = extern_weak global i32
@hidden_elsewhere = external hidden global i32
@never_used = external global i32
@0 = private constant i32 9, section "unnamed"
@"\01verbatim" = global i32 10
@"\01twice" = external global i32
@twice = internal global i32 11
@"with space, comma; and #" = global i32 12
@"quote\22and\5C" = global i32 13, section "quoted"
@"\C3\A9\FF" = global i32 14
@"1st" = global i32 15
@"$dollar" = global i32 16
@"line\0Abreak" = private global i32 17
@BB0_begin = private global i32 18
@uses = global [13 x ptr] [ptr @private, ptr @available, ptr @optional, ptr @hidden_elsewhere, ptr @0,
  ptr @"with space, comma; and #", ptr @"quote\22and\5C", ptr @"\C3\A9\FF", ptr @"1st", ptr @"$dollar",
  ptr @BB0_begin, ptr @common, ptr @second]

@array = global [4 x i8] c"abcd", section "arrays"
@second = alias i32, getelementptr ([4 x i8], ptr @array, i64 0, i64 1)
@third = weak hidden alias i32, getelementptr (i8, ptr @second, i64 1)
@of_private = alias i32, ptr @private
@thread = thread_local global i32 1
@of_thread = thread_local alias i32, ptr @thread
@of_function = alias void (), ptr @function
@chosen = ifunc void (), ptr @resolver

define void @function() {
  ret void
}

define internal ptr @resolver() section "resolvers" {
  ret ptr @function
}
