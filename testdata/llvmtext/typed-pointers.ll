; Text of LLVM 14 and earlier.
%list = type { %list*, %payload, void (%list)* }
%payload = type { { %list, i8 }*, [2 x %list]**, i8 addrspace(1)* }

$old = comdat noduplicates

@old = global [3 x i8] c"hi\00", comdat
@first = global i8* getelementptr inbounds ([3 x i8], [3 x i8]* @old, i64 0, i64 1)
@cast = global i32* bitcast ([3 x i8]* @old to i32*)
@table = global i8* getelementptr ([3 x i8], [3 x i8]* @old, i64 0, inrange i64 2)

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @by_value(%list* byval align 8)

define %list* @next(%list* %node, i32 (i8*, ...)* %print, <2 x i32*> %lanes) {
  %slot = getelementptr inbounds %list, %list* %node, i32 0, i32 0
  %next = load %list*, %list** %slot, align 8
  call void @llvm.dbg.value(metadata %list* %next, metadata !{}, metadata !DIExpression()), !note !{}
  %bytes = bitcast %list* %next to i8*
  %count = call i32 (i8*, ...) %print(i8* %bytes)
  ret %list* %next
}
