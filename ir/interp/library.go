package interp

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// libraryFunction finds a function of the C or C++ library by its name.
func libraryFunction(f *ir.Func) builtin {
	for _, find := range []func(string) builtin{heapFunction, stringFunction, outputFunction, processFunction} {
		if found := find(f.Name()); found != nil {
			return conforming(f, found)
		}
	}
	return nil
}

// conforming cuts a builtin's result to the type that the module declares. It is nil if that is no integer or pointer.
func conforming(f *ir.Func, compute builtin) builtin {
	switch t := f.Type().Elem; {
	case t.IsVoid(), t.IsPtr():
		return compute
	case isNarrow(t):
		return func(c call) value {
			result := compute(c)
			if result.isPoison() {
				return result
			}
			return value{bits: result.bits & arith.Mask(t.Bits)}
		}
	}
	return nil
}

func integer(n int) value { return value{bits: uint64(n)} }

func (c call) signedArg(i int) int64 {
	bits := c.arg(i).bits
	if t := c.argType(i); t.IsInt() && t.Bits <= 64 {
		return arith.SignExtend(bits, t.Bits)
	}
	return int64(bits)
}

func (c call) stringArg(i int) []byte { return c.stringAt(c.arg(i), math.MaxUint64) }

// The functions that give back memory. A block must go to the one that suits its allocation.
const (
	byFree        = "free"
	byDelete      = "operator delete"
	byDeleteArray = "operator delete[]"
)

func heapFunction(name string) builtin {
	switch {
	case strings.HasPrefix(name, "_Znw"), strings.HasPrefix(name, "_Zna"):
		releaser := map[byte]string{'w': byDelete, 'a': byDeleteArray}[name[3]]
		return func(c call) value {
			align := uint64(1)
			if strings.Contains(name, "align_val_t") {
				align = c.arg(1).bits
			}
			return c.newBlock(c.arg(0).bits, align, releaser).pointer()
		}
	case strings.HasPrefix(name, "_ZdlPv"):
		return frees(byDelete)
	case strings.HasPrefix(name, "_ZdaPv"):
		return frees(byDeleteArray)
	}
	switch name {
	case "malloc":
		return func(c call) value { return c.newBlock(c.arg(0).bits, 1, byFree).pointer() }
	case "aligned_alloc":
		return func(c call) value { return c.newBlock(c.arg(1).bits, c.arg(0).bits, byFree).pointer() }
	case "calloc":
		return func(c call) value {
			block := c.newBlock(product(c.arg(0).bits, c.arg(1).bits), 1, byFree)
			clear(block.state)
			return block.pointer()
		}
	case "realloc":
		return reallocate
	case "free":
		return frees(byFree)
	}
	return nil
}

func (c call) newBlock(size, align uint64, releaser string) *object {
	if align&(align-1) != 0 {
		c.undefined("the alignment %d of an allocation is not a power of two", align)
	}
	block := c.allocate(heapObject, c.in, c.module.Ptr(), size, align)
	block.name = releaser
	c.outcome.Allocations++
	return block
}

// blockToFree is nil for a null pointer.
func (c call) blockToFree(releaser string) *object {
	p := c.arg(0)
	switch block := p.object(); {
	case p.bits == 0:
	case block == nil:
		c.undefined("%s is given an address where there is no object, or none any more", releaser)
	case block.kind != heapObject:
		c.undefined("%s is given %s, which is not on the heap", releaser, block)
	case block.gone:
		c.undefined("double free: %s was freed already on line %d", block, ir.PosOf(block.ender).Line)
	case block.base != p.bits:
		c.undefined("%s is given a pointer into the middle of %s", releaser, block)
	case block.name != releaser:
		c.undefined("%s is given %s, which must go to %s", releaser, block, block.name)
	default:
		return block
	}
	return nil
}

func frees(releaser string) builtin {
	return func(c call) value {
		if block := c.blockToFree(releaser); block != nil {
			c.release(block, c.in)
		}
		return value{}
	}
}

func reallocate(c call) value {
	old, block := c.blockToFree(byFree), c.newBlock(c.arg(1).bits, 1, byFree)
	if old != nil {
		c.move(block.pointer(), old.pointer(), min(old.size, block.size), false)
		c.release(old, c.in)
	}
	return block.pointer()
}

func stringFunction(name string) builtin {
	switch name {
	case "memcpy", "memmove":
		return func(c call) value {
			c.move(c.arg(0), c.arg(1), c.arg(2).bits, name == "memmove")
			return c.arg(0)
		}
	case "memset":
		return func(c call) value {
			c.set(c.arg(0), c.arg(1), c.arg(2).bits)
			return c.arg(0)
		}
	case "memcmp", "bcmp":
		return func(c call) value {
			return integer(bytes.Compare(c.bytesAt(c.arg(0), c.arg(2).bits), c.bytesAt(c.arg(1), c.arg(2).bits)))
		}
	case "memchr":
		return func(c call) value {
			return c.found(bytes.IndexByte(c.bytesAt(c.arg(0), c.arg(2).bits), byte(c.arg(1).bits)))
		}
	case "strlen":
		return func(c call) value { return integer(len(c.stringArg(0))) }
	case "strcmp":
		return func(c call) value { return integer(bytes.Compare(c.stringArg(0), c.stringArg(1))) }
	case "strncmp":
		return func(c call) value {
			return integer(bytes.Compare(c.stringAt(c.arg(0), c.arg(2).bits), c.stringAt(c.arg(1), c.arg(2).bits)))
		}
	case "strchr":
		return func(c call) value {
			return c.found(bytes.IndexByte(append(slices.Clip(c.stringArg(0)), 0), byte(c.arg(1).bits)))
		}
	case "strrchr":
		return func(c call) value {
			return c.found(bytes.LastIndexByte(append(slices.Clip(c.stringArg(0)), 0), byte(c.arg(1).bits)))
		}
	case "strstr":
		return func(c call) value { return c.found(bytes.Index(c.stringArg(0), c.stringArg(1))) }
	case "strcpy":
		return func(c call) value {
			c.putString(c.arg(0), c.stringArg(1))
			return c.arg(0)
		}
	case "strcat":
		return func(c call) value {
			c.putString(c.arg(0).plus(uint64(len(c.stringArg(0)))), c.stringArg(1))
			return c.arg(0)
		}
	case "strncpy":
		return func(c call) value {
			text := c.stringAt(c.arg(1), c.arg(2).bits)
			c.set(c.arg(0).plus(uint64(len(text))), value{}, c.arg(2).bits-uint64(len(text)))
			c.move(c.arg(0), c.arg(1), uint64(len(text)), false)
			return c.arg(0)
		}
	case "strdup":
		return func(c call) value {
			text := c.stringArg(0)
			copied := c.newBlock(uint64(len(text))+1, 1, byFree).pointer()
			c.putString(copied, text)
			return copied
		}
	case "toupper":
		return shifts('a', 'A')
	case "tolower":
		return shifts('A', 'a')
	case "abs", "labs", "llabs":
		return func(c call) value { return value{bits: uint64(max(c.signedArg(0), -c.signedArg(0)))} }
	}
	return nil
}

// shifts moves the letters of the alphabet that starts at from to the one that starts at to.
func shifts(from, to uint64) builtin {
	return func(c call) value {
		if place := c.arg(0).bits - from; place < 26 {
			return value{bits: to + place}
		}
		return c.arg(0)
	}
}

// found is the pointer to an index of the first argument, or null for -1.
func (c call) found(index int) value {
	if index < 0 {
		return value{}
	}
	return c.arg(0).plus(uint64(index))
}

// libstdc++ calls these in every file that includes <iostream>, whether or not it uses a stream.
const (
	startStreams = "_ZNSt8ios_base4InitC1Ev"
	endStreams   = "_ZNSt8ios_base4InitD1Ev"
)

func processFunction(name string) builtin {
	switch name {
	case "exit", "_exit", "_Exit":
		return func(c call) value {
			if name != "exit" {
				c.atExit = nil
			}
			c.outcome.Ending, c.outcome.Status, c.outcome.Result = Exited, int(c.signedArg(0)), ""
			panic(halt{})
		}
	case "abort":
		return aborts("the program calls abort")
	case "_ZSt9terminatev":
		return aborts("the program calls std::terminate")
	case "__assert_fail":
		return func(c call) value { return aborts("the assertion " + ir.Quote(string(c.stringArg(0))) + " fails")(c) }
	case "atexit", "__cxa_atexit":
		return func(c call) value {
			c.reserve(2 * valueBytes)
			c.atExit = append(c.atExit, exitHandler{c.arg(0), c.arg(min(1, len(c.args)-1))})
			return value{}
		}
	case startStreams:
		return func(call) value { return value{} }
	case "__cxa_guard_acquire":
		return func(c call) value { return boolean(c.bytesAt(c.arg(0), 1)[0] == 0) }
	case "__cxa_guard_release":
		return func(c call) value {
			c.putBytes(c.arg(0), []byte{1})
			return value{}
		}
	}
	return nil
}
