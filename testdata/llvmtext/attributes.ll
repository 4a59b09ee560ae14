; Every form of attribute argument.
%pair = type { i64, i64 }

declare noalias align 16 dereferenceable_or_null(8) ptr @allocate(i64 allocalign, i64, i64) allockind("alloc,zeroed,aligned") allocsize(1, 2) "alloc-family"="pool"
declare ptr @grow(ptr allocptr, i64) allocsize(1) memory(argmem: readwrite, inaccessiblemem: write)
declare void @types(ptr sret(%pair) align(8), ptr byval([2 x i8]) alignstack(16), ptr byref(i32) dereferenceable(4)) #0
declare range(i8 -1, 2) i8 @ranges(i128 range(i128 0, 18446744073709551616), i1 range(i1 0, 1), ptr initializes((-4, 0), (8, 16))) #1
declare void @captures(ptr captures(none), ptr captures(address_is_null, ret: address, provenance), ptr captures(ret: read_provenance), ptr captures(address, ret: none)) #2
declare nofpclass(nan) float @classes(float nofpclass(all), float nofpclass(ninf zero psub), float nofpclass(3)) #0 #2 cold

attributes #0 = { nounwind uwtable alignstack=32 "key" "other key"="quoted \22value\22" }
attributes #1 = { uwtable(sync) vscale_range(2) memory(none) }
attributes #2 = { vscale_range(1,0) memory(read, errnomem: write, target_mem1: none) }
