// Package linear is the classifier under the tagger, the parser and the role
// labeller: hashed features, and one signed byte for each weight. Arithmetic is
// on integers, so every machine gives the same answer.
package linear

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	fastgzip "github.com/klauspost/compress/gzip"
)

// Scorer is a trained model, or one in training.
type Scorer interface {
	// Classes names the classes, in the order of their scores.
	Classes() []string
	// Score fills scores, which has room for MaxClasses.
	Score(features []uint32, scores *Scores)
}

// Limits of a model.
const (
	MaxClasses = 64
	maxBits    = 25
)

// Scores holds one score for each class.
type Scores [MaxClasses]int32

// Best returns the class with the highest score among the first n, and the
// runner-up.
func (s *Scores) Best(n int) (best, second int) {
	second = 1
	for class := 1; class < n; class++ {
		if s[class] > s[best] {
			best, second = class, best
		} else if s[class] > s[second] {
			second = class
		}
	}
	return best, second
}

// Model keeps a feature's weights side by side, from the offset that its hash
// gives. Rows may overlap; training has allowed for that.
type Model struct {
	header  header
	weights []byte // each is the weight plus zero
}

type header struct {
	Bits    int      `json:"bits"`
	Classes []string `json:"classes"`
}

const zero = 128

// TableSize returns the number of weights in a model with hashes of so many bits.
func TableSize(bits int) int { return 1<<bits + MaxClasses }

// New returns a model with TableSize(bits) weights.
func New(classes []string, bits int, weights []int8) *Model {
	m := &Model{header{bits, classes}, make([]byte, len(weights))}
	for i, weight := range weights {
		m.weights[i] = byte(int(weight) + zero)
	}
	return m
}

// Classes implements Scorer.
func (m *Model) Classes() []string { return m.header.Classes }

// Score implements Scorer. It adds eight weights at a time, in the 16-bit lanes
// of two words, which cannot overflow with up to 256 features.
func (m *Model) Score(features []uint32, scores *Scores) {
	const lanes = 0x00ff00ff00ff00ff
	shift, offset := (32-m.header.Bits)&31, int32(zero*len(features))
	for first := 0; first < len(m.header.Classes); first += 16 {
		var even0, odd0, even1, odd1 uint64
		weights := m.weights[first:]
		for _, feature := range features {
			row := weights[feature>>shift:][:16]
			low, high := binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(row[8:])
			even0, odd0 = even0+low&lanes, odd0+low>>8&lanes
			even1, odd1 = even1+high&lanes, odd1+high>>8&lanes
		}
		out := scores[first:][:16]
		for i := 0; i < 8; i += 2 {
			out[i], out[i+1] = int32(uint16(even0))-offset, int32(uint16(odd0))-offset
			out[i+8], out[i+9] = int32(uint16(even1))-offset, int32(uint16(odd1))-offset
			even0, odd0, even1, odd1 = even0>>16, odd0>>16, even1>>16, odd1>>16
		}
	}
}

// Encode returns the model file: gzip of a line of JSON and then the weights.
func (m *Model) Encode() ([]byte, error) {
	var file bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&file, gzip.HuffmanOnly)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(zipped).Encode(m.header); err != nil {
		return nil, err
	}
	_, err = zipped.Write(m.weights)
	err = errors.Join(err, zipped.Close())
	return file.Bytes(), err
}

// Decode reads a file that Encode wrote.
func Decode(file io.Reader) (*Model, error) {
	const maxHeaderBytes = 1 << 16
	unzipped, err := fastgzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("not a model file: %w", err)
	}
	var m Model
	decoder := json.NewDecoder(io.LimitReader(unzipped, maxHeaderBytes))
	if err := decoder.Decode(&m.header); err != nil {
		return nil, fmt.Errorf("model header: %w", err)
	}
	if h := m.header; h.Bits < 1 || h.Bits > maxBits || len(h.Classes) < 2 || len(h.Classes) > MaxClasses {
		return nil, fmt.Errorf("model header: %d bits and %d classes are out of range", h.Bits, len(h.Classes))
	}
	rest := io.MultiReader(decoder.Buffered(), unzipped)
	content := make([]byte, len("\n")+TableSize(m.header.Bits))
	preferHugePages(content)
	if _, err := io.ReadFull(rest, content); err != nil {
		return nil, fmt.Errorf("model weights: %w", err)
	}
	// Reading to the end is what makes gzip check its checksum.
	if _, err := rest.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, errors.New("model weights are damaged")
	}
	m.weights = content[1:]
	return &m, nil
}
