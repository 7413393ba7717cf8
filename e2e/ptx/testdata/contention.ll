; launch: 2 blocks of 32 threads
; All threads change the same few places at once, so the loops around atom.cas have to try again.

define ptx_kernel void @kernel(ptr %in, ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %in, i32 %thread
  %value = load i32, ptr %from
  %byte = trunc i32 %value to i8
  %short = trunc i32 %value to i16
  %long = zext i32 %value to i64
  %real = uitofp i32 %value to double

  %bin = urem i32 %value, 7
  %counter = getelementptr i8, ptr %out, i32 %bin
  atomicrmw add ptr %counter, i8 %byte monotonic
  %p1 = getelementptr i8, ptr %out, i32 10
  atomicrmw xor ptr %p1, i16 %short acq_rel
  %p2 = getelementptr i8, ptr %out, i32 16
  atomicrmw uinc_wrap ptr %p2, i64 -1 seq_cst
  %p3 = getelementptr i8, ptr %out, i32 24
  atomicrmw fmax ptr %p3, double %real monotonic

  %p4 = getelementptr i32, ptr %out, i32 8
  %p5 = getelementptr i32, ptr %out, i32 9
  %p6 = getelementptr i32, ptr %out, i32 10
  %p7 = getelementptr i64, ptr %out, i32 6
  %p8 = getelementptr i32, ptr %out, i32 16
  %own = getelementptr i32, ptr %p8, i32 %thread
  %old = load atomic i32, ptr %own monotonic, align 4
  ; PTX
  call i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr %p4, i32 9)
  call i32 @llvm.nvvm.atomic.dec.gen.i.sys(ptr %p5, i32 9)
  call i32 @llvm.nvvm.atomic.max.gen.i.sys(ptr %p6, i32 %value)
  call i64 @llvm.nvvm.atomic.add.gen.i.sys(ptr %p7, i64 %long)
  call i32 @llvm.nvvm.atomic.cas.gen.i.sys(ptr %own, i32 %old, i32 %value)
  ; IR
  ; atomicrmw uinc_wrap ptr %p4, i32 9 seq_cst
  ; atomicrmw udec_wrap ptr %p5, i32 9 monotonic
  ; atomicrmw max ptr %p6, i32 %value monotonic
  ; atomicrmw add ptr %p7, i64 %long monotonic
  ; cmpxchg ptr %own, i32 %old, i32 %value monotonic monotonic
  ; END
  ret void
}
