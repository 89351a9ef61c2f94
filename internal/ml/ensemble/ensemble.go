// Package ensemble is the small classifier behind the service's own verdicts: a sum
// of linear weights and decision trees, read as log-odds. Everything in it is
// keyed by feature name, and a feature that is absent is 0, so a model still
// works when a later version adds features.
package ensemble

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
)

// maxMagnitude keeps every sum finite, whatever a file holds.
const maxMagnitude = 1e9

// Feature is a named number.
type Feature struct {
	Name  string
	Value float64
}

// Features describes one case. No name occurs twice.
type Features []Feature

// Add appends a feature, unless it is 0.
func (f *Features) Add(name string, value float64) {
	if value != 0 {
		*f = append(*f, Feature{name, value})
	}
}

// Count appends a feature that counts something.
func (f *Features) Count(name string, n int) { f.Add(name, float64(n)) }

// Flag appends a feature that is 1 if it holds.
func (f *Features) Flag(name string, holds bool) {
	if holds {
		f.Add(name, 1)
	}
}

// Model must not be changed after its first use.
type Model struct {
	Bias    float64            `json:"bias"`
	Weights map[string]float64 `json:"weights"`
	Trees   []*Tree            `json:"trees"`

	compile sync.Once
	slots   map[string]int32
	nodes   []node
	roots   []int32
}

// Tree is a leaf, or a split if it has a Feature. In JSON a leaf is its value,
// and a split is [feature, threshold, below, at or above].
type Tree struct {
	Feature      string
	Value        float64 // a leaf's value, or a split's threshold
	Below, Above *Tree
}

// node is a Tree laid out flat. What is below a split follows it.
type node struct {
	slot, above int32 // a leaf's slot is -1
	value       float64
}

func (m *Model) flatten(t *Tree) int32 {
	at := int32(len(m.nodes))
	m.nodes = append(m.nodes, node{slot: -1, value: t.Value})
	if t.Feature != "" {
		if _, ok := m.slots[t.Feature]; !ok {
			m.slots[t.Feature] = int32(len(m.slots))
		}
		m.flatten(t.Below)
		above := m.flatten(t.Above)
		m.nodes[at].slot, m.nodes[at].above = m.slots[t.Feature], above
	}
	return at
}

// LogOdds returns the model's raw output.
func (m *Model) LogOdds(features Features) float64 {
	m.compile.Do(func() {
		m.slots = map[string]int32{}
		for _, tree := range m.Trees {
			m.roots = append(m.roots, m.flatten(tree))
		}
	})
	sum, values := m.Bias, make([]float64, len(m.slots))
	for _, f := range features {
		sum += m.Weights[f.Name] * f.Value
		if slot, ok := m.slots[f.Name]; ok {
			values[slot] = f.Value
		}
	}
	for _, at := range m.roots {
		for n := &m.nodes[at]; n.slot >= 0; n = &m.nodes[at] {
			if at++; values[n.slot] >= n.value {
				at = n.above
			}
		}
		sum += m.nodes[at].value
	}
	return sum
}

// Probability returns the probability of the positive class.
func (m *Model) Probability(features Features) float64 { return Sigmoid(m.LogOdds(features)) }

// Sigmoid turns log-odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Logit is the inverse of Sigmoid. It stays finite at 0 and 1.
func Logit(probability float64) float64 {
	p := min(max(probability, 1e-4), 1-1e-4)
	return math.Log(p / (1 - p))
}

// Validate checks a model that was read from a file. A feature that is not known
// would always read as 0, and so give wrong scores in silence.
func (m *Model) Validate(known func(feature string) bool) error {
	if m == nil || len(m.Weights)+len(m.Trees) == 0 {
		return errors.New("the model is missing")
	}
	largest := math.Abs(m.Bias)
	for _, weight := range m.Weights {
		largest = max(largest, math.Abs(weight))
	}
	if largest > maxMagnitude || slices.Contains(m.Trees, nil) {
		return errors.New("a weight is past 1e9, or a tree is null")
	}
	names := slices.Sorted(maps.Keys(m.Weights))
	for _, tree := range m.Trees {
		names = tree.appendFeatures(names)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !known(name) }); i >= 0 {
		return fmt.Errorf("there is no feature %.64q", names[i])
	}
	return nil
}

func (t *Tree) appendFeatures(names []string) []string {
	if t.Feature == "" {
		return names
	}
	return t.Above.appendFeatures(t.Below.appendFeatures(append(names, t.Feature)))
}

// MarshalJSON implements json.Marshaler.
func (t *Tree) MarshalJSON() ([]byte, error) { return json.Marshal(t.plain()) }

func (t *Tree) plain() any {
	if t.Feature == "" {
		return t.Value
	}
	return []any{t.Feature, t.Value, t.Below.plain(), t.Above.plain()}
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Tree) UnmarshalJSON(data []byte) error {
	var plain any
	if err := json.Unmarshal(data, &plain); err != nil {
		return err
	}
	if !t.read(plain) {
		return fmt.Errorf("%.40s is not a tree: a number, or [feature, threshold, tree, tree]", data)
	}
	return nil
}

func (t *Tree) read(plain any) (ok bool) {
	if split, isSplit := plain.([]any); isSplit && len(split) == 4 {
		t.Feature, _ = split[0].(string)
		t.Value, ok = split[1].(float64)
		t.Below, t.Above = &Tree{}, &Tree{}
		return ok && t.Feature != "" && t.Below.read(split[2]) && t.Above.read(split[3])
	}
	t.Value, ok = plain.(float64)
	return ok && math.Abs(t.Value) <= maxMagnitude
}
