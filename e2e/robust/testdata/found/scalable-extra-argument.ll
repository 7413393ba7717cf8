declare void @g(...)

define void @f() {
  call void (...) @g(<vscale x 2 x i32> zeroinitializer)
  ret void
}
