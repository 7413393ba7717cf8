; passes: coro-early,coro-split
; A variable follows its alloca into the frame, which is described to a debugger.
target triple = "x86_64-unknown-linux-gnu"

define ptr @f() presplitcoroutine !dbg !3 {
entry:
  %x = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr %heap)
  #dbg_declare(ptr %x, !5, !DIExpression(), !6)
  call void @keep(ptr %x)
  %s0 = call i8 @llvm.coro.suspend(token none, i1 false), !dbg !6
  switch i8 %s0, label %end [ i8 0, label %resume i8 1, label %cleanup ]
resume:
  br label %cleanup
cleanup:
  %mem = call ptr @llvm.coro.free(token %id, ptr %hdl)
  call void @free(ptr %mem)
  br label %end
end:
  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
  ret ptr %hdl
  ; CHECK-IN: @f.resume
  ; CHECK: #dbg_declare(ptr %hdl.debug, !
  ; CHECK: #dbg_label
  ; CHECK-IN: globals
  ; CHECK: linkageName: "f.resume"
  ; CHECK-REMARK: variable count: i32
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "count", scope: !3, file: !1, line: 2, type: !4)
!6 = !DILocation(line: 2, column: 3, scope: !3)

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @keep(ptr)
