; llc: -O0 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare void @use(ptr)

; CHECK-REMARK: The address of `weights` escapes: it is passed to `use` on line 4
; CHECK-REMARK: The memset on line 4 has 200 bytes
define void @named() !dbg !4 {
  %pad = alloca i32
  %1 = alloca [50 x float], align 4
    #dbg_declare(ptr %1, !5, !DIExpression(), !7)
    #dbg_value(ptr %1, !8, !DIExpression(), !7)
  call void @use(ptr %pad), !dbg !7
  call void @llvm.memset(ptr %1, i8 0, i64 200, i1 false), !dbg !7
  call void @llvm.memcpy(ptr %1, ptr null, i64 200, i1 false), !dbg !7
  call void @llvm.memmove(ptr %1, ptr null, i64 200, i1 false), !dbg !7
  call void @use(ptr %1), !dbg !7
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cu", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "named", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "weights", scope: !4, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "Weights", size: 1600, encoding: DW_ATE_float)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocalVariable(name: "cursor", scope: !4, file: !1, line: 3, type: !9)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
