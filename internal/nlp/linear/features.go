package linear

import "math/bits"

// Atom is the hash of one fact, such as a word or a tag.
type Atom uint64

const golden = 0x9e3779b97f4a7c15

// Text returns the atom for a string.
func Text(s string) Atom {
	hash := uint64(14695981039346656037)
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * 1099511628211
	}
	return mix(hash)
}

// Int returns the atom for a number.
func Int(n int) Atom { return mix(uint64(n) + golden) }

// Bool returns the atom for a truth value.
func Bool(b bool) Atom {
	if b {
		return Int(1)
	}
	return Int(0)
}

// Distance returns one atom for distances that are much alike.
func Distance(n int) Atom {
	if n < 0 {
		return ^Distance(-n)
	}
	if n > 5 {
		n = 3 + bits.Len(uint(n))
	}
	return Int(n)
}

func mix(x uint64) Atom {
	x = (x ^ x>>31) * golden
	return Atom(x ^ x>>29)
}

// With returns the atom for a and b together, in that order.
func (a Atom) With(b Atom) Atom { return a*golden + b }

// Features collects the features of one decision. Each is told from the others
// by its position, so an extractor must add them in a fixed order, and any
// change to that order needs a new model.
type Features struct {
	Hashes []uint32
}

// Reset empties f for the next decision.
func (f *Features) Reset() { f.Hashes = f.Hashes[:0] }

// Add appends one feature for each atom.
func (f *Features) Add(atoms ...Atom) {
	hashes := f.Hashes
	for _, atom := range atoms {
		hashes = append(hashes, uint32((atom+Atom(len(hashes))*0xd6e8feb86659fd93)*golden>>32))
	}
	f.Hashes = hashes
}
