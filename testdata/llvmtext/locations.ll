; Debug information is cut down to line tables.
@g = global i32 0, !dbg !20

define i32 @f(i32 %x, i1 %c) !dbg !5 {
entry:
    #dbg_value(i32 %x, !10, !DIExpression(DW_OP_plus_uconst, 1), !11)
  %same = add i32 %x, 1, !dbg !11
  %nested = add i32 %same, 1, !dbg !12
  %inlined = add i32 %nested, 1, !dbg !14
  %written_in_place = add i32 %inlined, 1, !dbg !DILocation(line: 9, scope: !5)
  %nowhere = call i32 @plain(), !heapallocsite !9
  br label %loop

loop:
  br i1 %c, label %loop, label %exit, !dbg !11, !llvm.loop !16

exit:
  ret i32 %nowhere, !dbg !11, !depends !18
}

define i32 @plain() {
  ret i32 0
}

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!3}

!0 = !DIFile(filename: "inline.h", directory: "/include")
!1 = !DIFile(filename: "main (1).c", directory: "/source", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff")
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, globals: !{!20})
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DISubroutineType(types: !{!9, null})
!5 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 2, type: !4, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition, unit: !2)
!6 = distinct !DISubprogram(name: "helper", file: !0, line: 40, type: !4, spFlags: DISPFlagDefinition, unit: !2)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocalVariable(name: "x", arg: 1, scope: !5, file: !1, line: 2, type: !9)
!11 = !DILocation(line: 4, column: 7, scope: !5)
!12 = !DILocation(line: 5, column: 1, scope: !13)
!13 = distinct !DILexicalBlock(scope: !5, line: 5, column: 1, file: !1)
!14 = !DILocation(line: 41, column: 12, scope: !6, inlinedAt: !11)
!16 = distinct !{!16, !11, !12, !17}
!17 = !{!"llvm.loop.mustprogress"}
!18 = !{!19}
!19 = !{!9}
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "g", scope: !2, file: !1, line: 1, type: !9, isDefinition: true)
