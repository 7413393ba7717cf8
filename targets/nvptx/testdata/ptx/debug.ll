; llc: -O0 -mcpu=sm_90
target triple = "nvptx64-nvidia-cuda"

define i32 @f(i32 %n) !dbg !3 {
; CHECK: DEBUG_VALUE: gr??e <- %r1
; CHECK: DEBUG_VALUE: gr??e <- 5
; CHECK: DEBUG_VALUE: kept <- [DW_OP_plus_uconst 4] [%SP]
; CHECK: .loc	1 2 7
; CHECK-NEXT: st.b32	[%SP+4], %r1;
  %first = alloca i32
  %kept = alloca i32
    #dbg_value(i32 %n, !4, !DIExpression(), !6)
    #dbg_value(i32 5, !4, !DIExpression(), !6)
    #dbg_declare(ptr %kept, !5, !DIExpression(), !6)
  store i32 %n, ptr %kept, !dbg !6
  ret i32 %n, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a \22b\22.cu", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "größe", scope: !3, file: !1, line: 1)
!5 = !DILocalVariable(name: "kept", scope: !3, file: !1, line: 2)
!6 = !DILocation(line: 2, column: 7, scope: !3)
