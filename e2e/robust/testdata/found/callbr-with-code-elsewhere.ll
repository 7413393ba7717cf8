target datalayout = "P1"

define void @f() {
  callbr void asm "", ""() to label %next []
next:
  ret void
}
