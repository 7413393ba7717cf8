define void @f(ptr %p) {
  %sizes = call <3 x i8> @llvm.objectsize(ptr %p, i1 false, i1 false, i1 false)
  store volatile <3 x i8> %sizes, ptr %p
  ret void
}
