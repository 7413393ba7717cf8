; Assemblers take an alignment of 32 bits.
@g = addrspace(1) global i8 0, align 4294967296
