package ptx

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// layouts has the bits of each floating-point type, and how many of them are its fraction.
var layouts = map[string]struct{ bits, fraction int }{"half": {16, 10}, "bfloat": {16, 7}, "float": {32, 23}, "double": {64, 52}, "fp128": {128, 112}}

func bitsOf(t string) int {
	var lanes int
	var element string
	if _, err := fmt.Sscanf(strings.TrimSuffix(t, ">"), "<%d x %s", &lanes, &element); err == nil {
		return lanes * bitsOf(element)
	}
	bits, _ := strconv.Atoi(t[1:])
	return max(bits, layouts[t].bits)
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func plus(x *big.Int, n int64) *big.Int { return new(big.Int).Add(x, big.NewInt(n)) }

func wrap(x *big.Int, bits int) *big.Int { return new(big.Int).Mod(x, power(bits)) }

func randomBits(random *rand.Rand, bits int) *big.Int {
	x := new(big.Int)
	for range (bits + 63) / 64 {
		x.Lsh(x, 64).Or(x, new(big.Int).SetUint64(random.Uint64()))
	}
	return wrap(x, bits)
}

func infinityOf(t string) *big.Int {
	return new(big.Int).Sub(power(layouts[t].bits-1), power(layouts[t].fraction))
}

func isNaN(t string, x *big.Int) bool {
	return layouts[t].bits > 0 && wrap(x, layouts[t].bits-1).Cmp(infinityOf(t)) > 0
}

// edges are the bits of a type's values at which rules go wrong. The first six are the ones that matter most.
func edges(t string, random *rand.Rand) (values []*big.Int) {
	bits := bitsOf(t)
	add := func(xs ...*big.Int) {
		for _, x := range xs {
			if x = wrap(x, bits); !slices.ContainsFunc(values, func(other *big.Int) bool { return other.Cmp(x) == 0 }) {
				values = append(values, x)
			}
		}
	}
	if layouts[t].bits == 0 {
		add(big.NewInt(0), big.NewInt(1), big.NewInt(-1), power(bits-1), plus(power(bits-1), -1), big.NewInt(int64(bits-1)))
		add(big.NewInt(2), big.NewInt(-7), big.NewInt(int64(bits/2)), big.NewInt(64), big.NewInt(65), power(64), plus(power(64), -1))
		for _, digits := range []int{8, 11, 24, 53} {
			// A tie when it is rounded to that many digits, and the number after it.
			if tie := new(big.Int).Lsh(plus(power(digits), 1), uint(max(bits-digits-2, 0))); digits < bits {
				add(tie, plus(tie, 1))
			}
		}
		add(randomBits(random, bits), randomBits(random, bits), randomBits(random, bits/2))
		return values
	}
	fraction, infinity, sign := layouts[t].fraction, infinityOf(t), power(bits-1)
	one := new(big.Int).Sub(power(bits-2), power(fraction))
	add(big.NewInt(0), sign, one, infinity, new(big.Int).Or(infinity, power(fraction-1)), big.NewInt(1))
	add(plus(infinity, -1), plus(infinity, 1), power(fraction), plus(power(fraction), -1), plus(one, 1), plus(one, -1), randomBits(random, bits))
	m := ir.NewModule()
	for _, x := range []float64{
		0.5, math.Nextafter(0.5, 0), 0.5 - 0x1p-25, 1.5, 2.5, 3, 0.1, 127.5, 128, 255.5, 65519, 65520, 0x1p23 + 1, 0x1p31, 0x1p32, 0x1p52 + 1,
		0x1p63, 0x1p64, 0x1.00001p65, 0x1.234567p100, 0x1p127, 1 + 0x1p-8, 1 + 0x1p-8 + 0x1p-40, 1 + 0x1p-11 + 0x1p-40, 0x1p-25, 0x1p-134 + 0x1p-170,
	} {
		if c, _ := m.Float(m.PrimitiveNamed(t), x); c != nil {
			lo, _ := c.FloatBits()
			add(new(big.Int).SetUint64(lo))
		}
	}
	for _, x := range slices.Clone(values) {
		add(new(big.Int).Or(x, sign))
	}
	return values
}

// inputsFor has every edge of one argument. Of several, it has all that the most important edges make together, and a sample of the rest.
func inputsFor(types []string, random *rand.Rand) [][]*big.Int {
	const sample = 48
	important := [...]int{1: math.MaxInt, 2: 6, 3: 3}[len(types)]
	inputs := [][]*big.Int{nil}
	var pools [][]*big.Int
	for _, t := range types {
		pool := edges(t, random)
		var longer [][]*big.Int
		for _, input := range inputs {
			for _, x := range pool[:min(len(pool), important)] {
				longer = append(longer, append(slices.Clone(input), x))
			}
		}
		inputs, pools = longer, append(pools, pool)
	}
	for i := 0; i < sample && len(types) > 1; i++ {
		var input []*big.Int
		for _, pool := range pools {
			input = append(input, pool[random.IntN(len(pool))])
		}
		inputs = append(inputs, input)
	}
	return inputs
}
