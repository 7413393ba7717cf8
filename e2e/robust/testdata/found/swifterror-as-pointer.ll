declare void @variadic(...)

define internal void @g(ptr %p) alwaysinline {
  store ptr %p, ptr %p
  ret void
}

define void @f(ptr swifterror %error) {
  call void @g(ptr swifterror %error)
  call void (...) @variadic(ptr swifterror %error)
  ret void
}
