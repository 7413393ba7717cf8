@g = addrspace(1) global [9223372036854775808 x i8] zeroinitializer
