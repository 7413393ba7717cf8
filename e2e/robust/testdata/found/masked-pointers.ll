; llvm.ptrmask takes vectors too.
define void @f(ptr %p) {
  %pointers = load <2 x ptr>, ptr %p
  %masked = call <2 x ptr> @llvm.ptrmask(<2 x ptr> %pointers, <2 x i64> splat (i64 -8))
  store <2 x ptr> %masked, ptr %p
  ret void
}
