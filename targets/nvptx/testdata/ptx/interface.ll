; llc: -O0 -mcpu=sm_90
target triple = "nvptx64-nvidia-cuda"

%pair = type { i8, i32 }

; CHECK-IN: globals
; CHECK: .extern .func stop() .noreturn;
; CHECK: .const .align 1 .b8 _$_str[3] = {104, 105};
; CHECK-NEXT: .visible .global .align 8 .u64 links[2] = {generic(_$_str)+1, device};
; CHECK: .extern .shared .align 4 .b8 tile[];
; CHECK: .weak .global .align 4 .u32 count = 7;
; CHECK: {1, 0xFF(count), 0xFF00(count),
@links = addrspace(1) global [2 x ptr] [ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(4) @.str to ptr), i32 1), ptr @device]
@.str = private addrspace(4) constant [3 x i8] c"hi\00"
@tile = external addrspace(3) global [0 x float]
@count = linkonce_odr addrspace(1) global i32 7
@packed = addrspace(1) global <{ i8, ptr addrspace(1) }> <{ i8 1, ptr addrspace(1) @count }>
@llvm.used = appending global [1 x ptr] [ptr @inner], section "llvm.metadata"

declare void @stop() noreturn

define ptx_kernel void @kernel(ptr addrspace(1) align 16 %out, i1 %flag, half %h, <3 x i32> %v, ptr byval(%pair) align 8 %p) "nvvm.maxntid"="32,4" {
; CHECK: .param .u64 .ptr .global .align 16 kernel_param_0,
; CHECK-NEXT: .param .u8 kernel_param_1,
; CHECK-NEXT: .param .align 2 .b8 kernel_param_2[2],
; CHECK-NEXT: .param .align 16 .b8 kernel_param_3[16],
; CHECK-NEXT: .param .align 8 .b8 kernel_param_4[8]
; CHECK: .maxntid 32, 4
  call void @stop()
  unreachable
}

define signext i8 @device(i8 %x, %pair alignstack(8) %p) {
; CHECK: .visible .func (.param .b32 func_retval0) device(
; CHECK: .param .align 8 .b8 device_param_1[8]
; CHECK: cvt.s32.s8
  ret i8 %x
}

define internal %pair @inner(%pair %p) {
; CHECK: .func (.param .align 16 .b8 func_retval0[8]) inner(
  ret %pair %p
}

define i32 @annotated() {
; CHECK: .visible .entry annotated()
; CHECK-NEXT: .reqntid 1, 8
; CHECK-REMARK: is dropped
  ret i32 1
}

!nvvm.annotations = !{!0}
!0 = !{ptr @annotated, !"kernel", i32 1, !"reqntidy", i32 8}
