@x = addrspace(5) global i8 0

define void @f() {
  store volatile i8 1, ptr addrspace(5) @x
  ret void
}
