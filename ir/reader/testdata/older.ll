; As LLVM 6 to 21 would have it.
define i1 @f(i8* nocapture %p, i32 %n) argmemonly readonly !dbg !3 {
  %slot = alloca i32
  %raw = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %raw)
  call void @llvm.dbg.value(metadata i32 %n, metadata !4, metadata !DIExpression()), !dbg !DILocation(scope: !3)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %raw, i8* %p, i64 4, i32 4, i1 false)
  %zeros = call i32 @llvm.ctlz.i32(i32 %n)
  call void @llvm.lifetime.end.p0i8(i64 4, i8* %p)
  %resumed = call i1 @llvm.coro.end(i8* null, i1 false)
  %cached = call float @llvm.nvvm.ldg.global.f.f32.p0i8(i8* %p, i32 16)
  ret i1 %resumed
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)
declare i32 @llvm.ctlz.i32(i32)
declare i1 @llvm.coro.end(i8*, i1)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, isDefinition: true)
!4 = !DILocalVariable(name: "n", scope: !3)
