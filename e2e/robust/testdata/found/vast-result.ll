define [4294967296 x i8] @f() {
  unreachable
}
