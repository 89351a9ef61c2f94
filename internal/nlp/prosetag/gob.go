package prosetag

import (
	"math"
	"math/bits"
)

// gobValues walks over the one value in a gob. encoding/gob would build a map for each
// feature of the weights, and take a quarter of start-up. It reads zeros past the end.
type gobValues struct{ rest string }

// newGobValues skips the definitions of types, which have negative ids.
func newGobValues(content string) *gobValues {
	g := &gobValues{content}
	for {
		message := &gobValues{g.text()}
		if isDefinition := message.number()&1 == 1; !isDefinition {
			message.number() // a value that is no struct is field 0
			return message
		}
	}
}

func (g *gobValues) take(n uint64) (taken string) {
	n = min(n, uint64(len(g.rest)))
	taken, g.rest = g.rest[:n], g.rest[n:]
	return taken
}

// number is one small byte, or a negated count of the bytes that follow.
func (g *gobValues) number() (n uint64) {
	digits := g.take(1)
	if digits != "" && digits[0] >= 0x80 {
		digits = g.take(uint64(-digits[0]))
	}
	for i := range len(digits) {
		n = n<<8 | uint64(digits[i])
	}
	return n
}

func (g *gobValues) text() string { return g.take(g.number()) }

func (g *gobValues) float() float64 { return math.Float64frombits(bits.ReverseBytes64(g.number())) }
