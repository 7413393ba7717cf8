; launch: 1 blocks of 32 threads
; Inline assembly, and the intrinsics that are other ways to write plain IR.

declare i32 @llvm.nvvm.rotate.b32(i32, i32)
declare i64 @llvm.nvvm.rotate.right.b64(i64, i32)
declare i64 @llvm.nvvm.swap.lo.hi.b64(i64)
declare i32 @llvm.nvvm.max.ui(i32, i32)
declare i64 @llvm.nvvm.min.ll(i64, i64)
declare i32 @llvm.nvvm.abs.i(i32)
declare double @llvm.nvvm.bitcast.ll2d(i64)

define ptx_kernel void @kernel(ptr %in, ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %in, i32 %thread
  %small = load i32, ptr %from
  %x = mul i32 %small, -1640531535
  %wide = sext i32 %x to i64
  %y = mul i64 %wide, 6364136223846793005
  %lanes = call i32 @llvm.nvvm.read.ptx.sreg.warpsize()
  ; PTX
  %a = call i32 @llvm.nvvm.rotate.b32(i32 %x, i32 %small)
  %b = call i64 @llvm.nvvm.rotate.right.b64(i64 %y, i32 %small)
  %c = call i64 @llvm.nvvm.swap.lo.hi.b64(i64 %b)
  %d = call i64 @llvm.nvvm.min.ll(i64 %c, i64 %y)
  %real = call double @llvm.nvvm.bitcast.ll2d(i64 %d)
  %high = call i32 @llvm.nvvm.d2i.hi(double %real)
  %low = call i32 @llvm.nvvm.d2i.lo(double %real)
  %joined = call double @llvm.nvvm.lohi.i2d(i32 %high, i32 %a)
  %e = call i32 @llvm.nvvm.max.ui(i32 %low, i32 %a)
  %f = call i32 @llvm.nvvm.abs.i(i32 %e)
  %g = call i32 asm "add.s32 $0, $0, $2; sub.s32 $0, $0, ${3};", "=r,0,r,n"(i32 %f, i32 %lanes, i32 -7)
  %pair = call { i16, i1 } asm "{ $$skip${:uid}: cvt.u16.u32 $0, $2; setp.lt.s32 $1, $2, 0; }", "=h,=b,r"(i32 %x)
  %h = extractvalue { i16, i1 } %pair, 0
  %negative = extractvalue { i16, i1 } %pair, 1
  call void asm sideeffect "st.b32 $0, $1; ${:comment} an address", "=*m,r,~{memory}"(ptr elementtype(i32) %from, i32 %a)
  %global = call ptr addrspace(1) @llvm.nvvm.ptr.gen.to.global.p1.p0(ptr %from)
  call i32 @llvm.nvvm.atomic.load.dec.32.p1(ptr addrspace(1) %global, i32 -1)
  %cell = getelementptr i32, ptr %from, i32 32
  call float @llvm.nvvm.atomic.load.add.f32.p0(ptr %cell, float 1.5)
  ; IR
  ; %a = call i32 @llvm.fshl(i32 %x, i32 %x, i32 %small)
  ; %by = zext i32 %small to i64
  ; %b = call i64 @llvm.fshr(i64 %y, i64 %y, i64 %by)
  ; %c = call i64 @llvm.fshl(i64 %b, i64 %b, i64 32)
  ; %d = call i64 @llvm.smin(i64 %c, i64 %y)
  ; %halves = bitcast i64 %d to <2 x i32>
  ; %low = extractelement <2 x i32> %halves, i32 0
  ; %moved = shufflevector <2 x i32> %halves, <2 x i32> poison, <2 x i32> <i32 1, i32 1>
  ; %both = insertelement <2 x i32> %moved, i32 %a, i32 1
  ; %joined = bitcast <2 x i32> %both to double
  ; %e = call i32 @llvm.umax(i32 %low, i32 %a)
  ; %f = call i32 @llvm.abs(i32 %e, i1 false)
  ; %g = add i32 %f, 39
  ; %h = trunc i32 %x to i16
  ; %negative = icmp slt i32 %x, 0
  ; %less = sub i32 %a, 1
  ; store i32 %less, ptr %from
  ; %cell = getelementptr i32, ptr %from, i32 32
  ; atomicrmw fadd ptr %cell, float 1.5 seq_cst
  ; END
  %sign = sext i1 %negative to i16
  %r0 = insertvalue { double, i32, i16, i16 } poison, double %joined, 0
  %r1 = insertvalue { double, i32, i16, i16 } %r0, i32 %g, 1
  %r2 = insertvalue { double, i32, i16, i16 } %r1, i16 %h, 2
  %r3 = insertvalue { double, i32, i16, i16 } %r2, i16 %sign, 3
  %to = getelementptr { double, i32, i16, i16 }, ptr %out, i32 %thread
  store { double, i32, i16, i16 } %r3, ptr %to
  ret void
}
