package ir

// MemoryEffects are what a call may do to memory, by its attributes and its callee's.
func (in *Instr) MemoryEffects() Memory {
	effects := in.Attrs().Fn.Memory()
	callee := in.CalledFunc()
	if callee == nil {
		return effects
	}
	declared := callee.attrs.Fn.Memory()
	for _, bundle := range in.CallInfo().Bundles {
		switch {
		case callee.intrinsic == "llvm.assume":
		case bundle.Tag == "ptrauth", bundle.Tag == "kcfi", bundle.Tag == "convergencectrl", bundle.Tag == "deactivation-symbol":
		case bundle.Tag == "deopt", bundle.Tag == "funclet":
			declared |= Everywhere(Reads)
		default:
			declared = Everywhere(Reads | Writes)
		}
	}
	return effects & declared
}

// IsSimple reports whether a load or store is neither volatile nor atomic.
func (in *Instr) IsSimple() bool { return !in.Has(Volatile) && in.Atomic().Ordering == NotAtomic }

// access is what in may do to memory. A volatile or ordered access counts as both reading and writing.
func (in *Instr) access() Access {
	switch in.Op {
	case Load, Store:
		if in.Has(Volatile) || in.Atomic().Ordering > Unordered {
			return Reads | Writes
		}
		if in.Op == Load {
			return Reads
		}
		return Writes
	case Fence, CmpXchg, AtomicRMW, VAArg, CatchPad, CatchRet:
		return Reads | Writes
	case Call, Invoke, CallBr:
		return in.MemoryEffects().Anywhere()
	}
	return 0
}

// MayRead reports whether in may read memory.
func (in *Instr) MayRead() bool { return in.access()&Reads != 0 }

// MayWrite reports whether in may write memory.
func (in *Instr) MayWrite() bool { return in.access()&Writes != 0 }

// MayThrow reports whether in may unwind out of its function.
func (in *Instr) MayThrow() bool {
	switch in.Op {
	case Call:
		return !in.HasFnAttr("nounwind")
	case CleanupRet, CatchSwitch:
		return in.UnwindDest() == nil
	}
	return in.Op == Resume
}

// WillReturn reports whether in is sure to end, by going on or by unwinding.
func (in *Instr) WillReturn() bool {
	if in.Op.IsCall() {
		return in.HasFnAttr("willreturn")
	}
	return in.Op != Store || !in.Has(Volatile)
}

// HasSideEffects reports whether in matters even if its result is not used.
func (in *Instr) HasSideEffects() bool { return in.MayWrite() || in.MayThrow() || !in.WillReturn() }
