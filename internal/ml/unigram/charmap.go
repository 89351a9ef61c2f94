package unigram

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// charMap is SentencePiece's compiled table for normalising: a double-array trie
// whose leaves index replacements that end in a zero byte.
type charMap struct {
	units        []uint32
	replacements string
}

func parseCharMap(blob []byte) (charMap, error) {
	if len(blob) < 8 || int64(binary.LittleEndian.Uint32(blob)) > int64(len(blob)-4) {
		return charMap{}, errors.New("the table for normalising is cut short")
	}
	size := int(binary.LittleEndian.Uint32(blob))
	m := charMap{make([]uint32, size/4), string(blob[4+size:])}
	_, err := binary.Decode(blob[4:], binary.LittleEndian, m.units)
	return m, err
}

func (m charMap) unit(at uint32) uint32 {
	if int64(at) >= int64(len(m.units)) {
		return 0
	}
	return m.units[at]
}

// lookUp returns the replacement of the shortest prefix of key that has one.
func (m charMap) lookUp(key string) (string, bool) {
	const labelMask, leafBit, valueMask = 1<<31 | 0xff, 1 << 8, 1<<31 - 1
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	at := offset(m.unit(0))
	for i := 0; i < len(key) && key[i] != 0; i++ {
		at ^= uint32(key[i])
		unit := m.unit(at)
		if unit&labelMask != uint32(key[i]) {
			break
		}
		at ^= offset(unit)
		if start := int(m.unit(at) & valueMask); unit&leafBit != 0 && start < len(m.replacements) {
			replacement, _, _ := strings.Cut(m.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}

// apply replaces a short grapheme whole if it can, and otherwise each of its
// characters. The base model was trained on text that was normalised so.
func (m charMap) apply(text string) string {
	const shortGrapheme = 6
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= utf8.RuneSelf-1 }) {
		return text
	}
	var out strings.Builder
	for state := -1; text != ""; {
		var grapheme string
		grapheme, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		if replacement, ok := m.lookUp(grapheme); ok && len(grapheme) < shortGrapheme {
			out.WriteString(replacement)
			continue
		}
		for _, r := range grapheme {
			if replacement, ok := m.lookUp(string(r)); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}
