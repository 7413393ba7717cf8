; The only piece of this alloca is smaller than it, and yet has its type. sroa must not split it for ever.
define void @f(<3 x i32> %v) {
  %a = alloca <3 x i32>
  store volatile <3 x i32> %v, ptr %a
  ret void
}
