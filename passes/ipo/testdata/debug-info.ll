; passes: inline
; CHECK: inlinedAt:

declare void @work(i32)

define internal void @inner(i32 %x) !dbg !3 {
entry:
  #dbg_value(i32 %x, !6, !DIExpression(), !7)
  br label %loop
loop:
  call void @work(i32 %x), !dbg !7
  %again = icmp eq i32 %x, 0, !dbg !7
  br i1 %again, label %loop, label %done, !llvm.loop !11
done:
  ret void
}

define internal void @without_info() {
  call void @work(i32 0)
  ret void
}

define internal void @middle(i32 %y) !dbg !4 {
  call void @inner(i32 %y), !dbg !8
  call void @inner(i32 %y), !dbg !8
  call void @without_info(), !dbg !8
  ret void
}

define void @outer(i32 %z) !dbg !5 {
  ; CHECK: #dbg_value(i32 %z
  ; CHECK: call void @work(i32 0), !dbg
  call void @middle(i32 %z), !dbg !9
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "nest.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "inner", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "middle", file: !1, line: 4, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "outer", file: !1, line: 7, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocalVariable(name: "x", arg: 1, scope: !3, file: !1, line: 1, type: !10)
!7 = !DILocation(line: 2, scope: !3)
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 8, scope: !5)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = distinct !{!11, !7}
