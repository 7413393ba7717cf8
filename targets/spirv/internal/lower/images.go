package lower

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

const samplerInitializer = "__translate_sampler_initializer"

func (b builtin) image() ir.Value {
	t := b.in.Type()
	if b.name == samplerInitializer && b.has("-:RL") {
		flags := int64(ir.IntOf(b.args[0]).Uint64())
		return b.op("OpConstantSampler", t, b.word(flags>>1&7), b.word(flags&1), b.word(flags>>5&1))
	}
	if len(b.args) == 0 {
		return nil
	}
	image, ok := types.ImageOf(b.args[0].Type())
	switch query, isQuery := strings.CutPrefix(b.name, "get_image_"); {
	case !ok:
	case isQuery && len(b.args) == 1 && t.Scalar().IsInt():
		return b.imageQuery(image, query)
	case strings.HasPrefix(b.name, "write_image") && len(b.args) == 3:
		return b.try("OpImageWrite", t, b.args[0], b.args[1], b.spread(b.args[2], b.m.VectorType(4, b.m.IntType(32), false)))
	case strings.HasPrefix(b.name, "read_image") && (t.IsVector() || t.IsFloat()):
		// A depth is the first of four components.
		op, args, texel := "OpImageRead", b.args, b.m.VectorType(4, t.Scalar(), false)
		if len(args) > 2 {
			if op = "OpImageSampleExplicitLod"; len(args) == 3 {
				args = append(args, b.m.Zero(b.m.Primitive(ir.FloatKind)))
			}
		}
		if v := b.try(op, texel, args...); v != nil && t == texel {
			return v
		} else if v != nil && t.IsFloat() {
			return b.lane(v, 0)
		}
	}
	return nil
}

func (b builtin) imageQuery(image types.Image, query string) ir.Value {
	t, word := b.in.Type(), b.m.IntType(32)
	axis := uint64(0)
	switch query {
	case "width":
	case "height":
		axis = 1
	case "depth":
		axis = 2
	case "array_size":
		axis = image.Axes() - 1
	case "dim":
		if t.Scalar() != word || t.Len != 2 && t.Len != 4 || image.Axes() < 2 {
			return nil
		}
		size := b.imageSize(image)
		lanes := []ir.Value{b.lane(size, 0), b.lane(size, 1), b.word(0), b.word(0)}
		if image.Dim == types.Dim3D {
			lanes[2] = b.lane(size, 2)
		}
		return b.vector(lanes[:t.Len]...)
	default:
		return nil
	}
	if axis >= image.Axes() || t.IsVector() {
		return nil
	}
	return b.resize(ir.ZExt, b.lane(b.imageSize(image), axis), t)
}

func (b builtin) imageSize(image types.Image) ir.Value {
	t := b.m.IntType(32)
	if image.Axes() > 1 {
		t = b.m.VectorType(image.Axes(), t, false)
	}
	if image.Dim == types.DimBuffer {
		return b.op("OpImageQuerySize", t, b.args[0])
	}
	return b.op("OpImageQuerySizeLod", t, b.args[0], b.word(0))
}
