source_filename = "strings.c"
target triple = "x86_64-unknown-linux-gnu"

%struct.buffer = type { ptr, i64, i32 }

@.str = private constant [4 x i8] c"%s\0A\00"
@copies = global i64 0

declare ptr @strcpy(ptr, ptr)
declare i32 @printf(ptr, ...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i64 @length(ptr readonly %text) nounwind memory(argmem: read) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %text, i64 %i, !dbg !6
  %c = load i8, ptr %at, !dbg !6
  %next = add nuw nsw i64 %i, 1, !dbg !7
  %end = icmp eq i8 %c, 0, !dbg !6
  br i1 %end, label %done, label %loop, !dbg !6, !prof !9
done:
  ret i64 %i, !dbg !8
}

define void @fill(ptr noalias %buffer, ptr %text) !dbg !10 {
  %data = load ptr, ptr %buffer, !dbg !11
  %copy = call ptr @strcpy(ptr %data, ptr %text), !dbg !11
  %size = call i64 @length(ptr %text), !dbg !12
  %field = getelementptr inbounds %struct.buffer, ptr %buffer, i64 0, i32 1, !dbg !12
  store i64 %size, ptr %field, !dbg !12
  %old = atomicrmw add ptr @copies, i64 1 monotonic, !dbg !12
  call i32 (ptr, ...) @printf(ptr @.str, ptr %copy), !dbg !12
  ret void, !dbg !12
}

define void @assign(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 24, i1 false)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "strings.c", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "length", file: !1, line: 3, type: !4, scopeLine: 3, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 5, column: 10, scope: !3)
!7 = !DILocation(line: 6, column: 5, scope: !3)
!8 = !DILocation(line: 7, column: 3, scope: !3)
!9 = !{!"branch_weights", i32 1, i32 20}
!10 = distinct !DISubprogram(name: "fill", file: !1, line: 10, type: !4, scopeLine: 10, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 11, column: 3, scope: !10)
!12 = !DILocation(line: 12, column: 3, scope: !10)
