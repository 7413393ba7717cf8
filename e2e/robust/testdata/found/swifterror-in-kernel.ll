define ptx_kernel void @f(ptr swifterror %error) {
  %own = alloca swifterror ptr
  %seen = load ptr, ptr %error
  store ptr %seen, ptr %own
  ret void
}
