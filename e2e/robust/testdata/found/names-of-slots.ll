@f_param_0 = addrspace(1) global i32 0
@WARP_SZ = internal addrspace(1) global i32 0
@func_retval0 = internal addrspace(1) global i32 0

declare i32 @param0(i32)
declare i32 @retval0(i32)

define i32 @f(i32 %x) {
  %a = call i32 @param0(i32 %x)
  %b = call i32 @retval0(i32 %a)
  store i32 %b, ptr addrspace(1) @f_param_0
  store i32 %b, ptr addrspace(1) @WARP_SZ
  store i32 %b, ptr addrspace(1) @func_retval0
  ret i32 %b
}
