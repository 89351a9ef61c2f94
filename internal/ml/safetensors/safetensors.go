// Package safetensors reads and writes floating-point tensors in the safetensors
// format. It reads only the values that are asked for, so a large table of
// embeddings stays on disk.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/x448/float16"
)

const (
	metadataKey    = "__metadata__"
	maxHeaderBytes = 1 << 20
)

type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

var valueBytes = map[string]int64{"F32": 4, "F16": 2}

// File is safe for concurrent use.
type File struct {
	Metadata map[string]string

	data    *io.SectionReader
	entries map[string]entry
}

// Open reads a file's header. It passes over tensors that are not of 16- or 32-bit floats.
func Open(source io.ReaderAt, size int64) (*File, error) {
	var length uint64
	whole := io.NewSectionReader(source, 0, size)
	if binary.Read(whole, binary.LittleEndian, &length) != nil || length > maxHeaderBytes || int64(length) > size-8 {
		return nil, errors.New("not a safetensors file")
	}
	var header map[string]json.RawMessage
	if err := json.NewDecoder(io.LimitReader(whole, int64(length))).Decode(&header); err != nil {
		return nil, fmt.Errorf("safetensors header: %w", err)
	}
	start := 8 + int64(length)
	f := &File{data: io.NewSectionReader(source, start, size-start), entries: map[string]entry{}}
	for name, raw := range header {
		if err := f.add(name, raw); err != nil {
			return nil, fmt.Errorf("tensor %.80q: %w", name, err)
		}
	}
	return f, nil
}

func (f *File) add(name string, raw json.RawMessage) error {
	if name == metadataKey {
		return json.Unmarshal(raw, &f.Metadata)
	}
	var e entry
	if err := json.Unmarshal(raw, &e); err != nil || valueBytes[e.Type] == 0 {
		return err
	}
	bytes := valueBytes[e.Type]
	for _, n := range e.Shape {
		if n < 1 || int64(n) > f.data.Size()/bytes {
			return errors.New("its shape does not fit the file")
		}
		bytes *= int64(n)
	}
	if e.Offsets[0] < 0 || e.Offsets[1] > f.data.Size() || e.Offsets[0] > e.Offsets[1] ||
		e.Offsets[1]-e.Offsets[0] != bytes {
		return errors.New("it lies outside the file")
	}
	f.entries[name] = e
	return nil
}

// Shape returns nil if there is no such tensor.
func (f *File) Shape(name string) []int { return f.entries[name].Shape }

// IsHalf reports whether a tensor is stored in 16 bits.
func (f *File) IsHalf(name string) bool { return f.entries[name].Type == "F16" }

// Read returns a whole tensor, which must have the given shape.
func (f *File) Read(name string, shape ...int) ([]float32, error) {
	e, ok := f.entries[name]
	if !ok || !slices.Equal(e.Shape, shape) {
		return nil, fmt.Errorf("there is no tensor %s of shape %v", name, shape)
	}
	values := make([]float32, e.count())
	return values, f.ReadPart(values, name, 0)
}

func (e entry) count() int { return int((e.Offsets[1] - e.Offsets[0]) / max(valueBytes[e.Type], 1)) }

var halves = sync.OnceValue(func() *[1 << 16]float32 {
	var table [1 << 16]float32
	for bits := range table {
		table[bits] = float16.Frombits(uint16(bits)).Float32()
	}
	return &table
})

// ReadPart fills values from a tensor, starting at its value number first.
func (f *File) ReadPart(values []float32, name string, first int) error {
	e := f.entries[name]
	if first < 0 || first+len(values) > e.count() {
		return fmt.Errorf("tensor %s has no values %d to %d", name, first, first+len(values))
	}
	size := int(valueBytes[e.Type])
	raw := make([]byte, size*len(values))
	if _, err := f.data.ReadAt(raw, e.Offsets[0]+int64(size*first)); err != nil {
		return fmt.Errorf("tensor %s: %w", name, err)
	}
	table := halves()
	for i := range values {
		if size == 2 {
			values[i] = table[binary.LittleEndian.Uint16(raw[2*i:])]
		} else {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	}
	return nil
}

// RoundToHalf makes values what they would be if they had been read from WriteHalf's copy.
func RoundToHalf(values []float32) {
	table := halves()
	for i, value := range values {
		values[i] = table[float16.Fromfloat32(value)]
	}
}

// WriteHalf writes a copy of the tensors in 16-bit floats. One file always gives the same bytes.
func (f *File) WriteHalf(w io.Writer) error {
	names, header := slices.Sorted(maps.Keys(f.entries)), map[string]entry{}
	var offset int64
	for _, name := range names {
		end := offset + 2*int64(f.entries[name].count())
		header[name], offset = entry{"F16", f.entries[name].Shape, [2]int64{offset, end}}, end
	}
	encoded, err := json.Marshal(header)
	if err != nil {
		return err
	}
	if _, err := w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(encoded))), encoded...)); err != nil {
		return err
	}
	const chunk = 1 << 16
	values, raw := make([]float32, chunk), make([]byte, 2*chunk)
	for _, name := range names {
		for first, count := 0, f.entries[name].count(); first < count; first += chunk {
			part := values[:min(chunk, count-first)]
			if err := f.ReadPart(part, name, first); err != nil {
				return err
			}
			for i, value := range part {
				binary.LittleEndian.PutUint16(raw[2*i:], float16.Fromfloat32(value).Bits())
			}
			if _, err := w.Write(raw[:2*len(part)]); err != nil {
				return err
			}
		}
	}
	return nil
}
