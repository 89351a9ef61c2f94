// Package profile reads and writes profiles: one JSON file with every setting and
// learned parameter of the decision.
package profile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/paraphrased/paraphrased/internal/base/atomicfile"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/evidence/depweight"
	"github.com/paraphrased/paraphrased/internal/evidence/pas"
	"github.com/paraphrased/paraphrased/internal/judge"
	"github.com/paraphrased/paraphrased/internal/lexical/equivalents"
)

// Format is the version of the file that this program writes. Every earlier one
// must still load: testdata has a file of each.
const Format = 1

// Profile is the content of the file.
type Profile struct {
	Format int `json:"format"`
	// Models is the digest of the parser and role models that it was fitted with.
	Models      string     `json:"models"`
	FittedOn    []Source   `json:"fitted_on"`
	Equivalents [][]string `json:"equivalents"`

	Dependency depweight.Params   `json:"dependency"`
	PAS        pas.Params         `json:"pas"`
	Combined   judge.PairParams   `json:"combined"`
	Assess     judge.AssessParams `json:"assess"`

	// Digest identifies the file that the profile was read from.
	Digest string `json:"-"`
}

// Source is a set of labelled rows that a profile has learned from.
type Source struct {
	Name   string `json:"name"`
	Rows   int    `json:"rows"`
	Digest string `json:"digest"`
}

// Open loads a profile, or the embedded one if path is empty. Its errors name the
// file. A name that ends in .gz is unpacked: only so does a profile fit a ConfigMap.
func Open(path string) (*Profile, error) {
	if path == "" {
		return Decode([]byte(embedded.DefaultProfile))
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", path, errors.Unwrap(err))
	}
	var p *Profile
	if strings.HasSuffix(path, ".gz") {
		content, err = unzip(content)
	}
	if err == nil {
		p, err = Decode(content)
	}
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", path, err)
	}
	return p, nil
}

func unzip(content []byte) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unzipped)
}

// Decode parses and checks the content of a file. Editors on Windows may add a
// byte-order mark or carriage returns, and neither changes the profile's digest.
func Decode(content []byte) (*Profile, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, damaged(content, err)
	}
	content = bytes.ReplaceAll(content, []byte("\r"), nil)
	var sections map[string]json.RawMessage
	if err := json.Unmarshal(content, &sections); err != nil {
		return nil, damaged(content, err)
	}
	var format int
	if err := json.Unmarshal(sections["format"], &format); err != nil || format < 1 {
		return nil, errors.New("not a profile: it has no format number")
	}
	if format > Format {
		return nil, fmt.Errorf("format %d is newer than this program, which reads up to %d: upgrade paraphrased", format, Format)
	}
	p := &Profile{Digest: embedded.Digest(string(content))}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(p); err != nil {
		return nil, damaged(content, err)
	}
	if err := cmp.Or(checkComplete(sections), p.Validate()); err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	return p, nil
}

func damaged(content []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("damaged at line %d: %w", 1+bytes.Count(content[:syntax.Offset], []byte("\n")), err)
	}
	return fmt.Errorf("damaged: %w", err)
}

// checkComplete finds a setting that is left out, which would otherwise read as 0.
func checkComplete(sections map[string]json.RawMessage) error {
	var required map[string]any
	blank, err := json.Marshal(Profile{})
	if err := cmp.Or(err, json.Unmarshal(blank, &required)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(required)) {
		if sections[name] == nil {
			return fmt.Errorf("%s is missing", name)
		}
		settings, isSection := required[name].(map[string]any)
		var present map[string]json.RawMessage
		if !isSection || json.Unmarshal(sections[name], &present) != nil {
			continue
		}
		for _, setting := range slices.Sorted(maps.Keys(settings)) {
			if value := present[setting]; value == nil || string(value) == "null" {
				return fmt.Errorf("%s.%s is missing", name, setting)
			}
		}
	}
	return nil
}

// Validate returns an error that names a setting that cannot be used.
func (p *Profile) Validate() error {
	for i, err := range [...]error{p.Dependency.Validate(), p.PAS.Validate(), p.Combined.Validate(), p.Assess.Validate()} {
		if err != nil {
			return fmt.Errorf("%s: %w", [...]string{"dependency", "pas", "combined", "assess"}[i], err)
		}
	}
	return equivalents.Validate(p.Equivalents)
}

// Encode returns the file's content, laid out to be read and compared as text.
func (p *Profile) Encode() ([]byte, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	indented, err := json.MarshalIndent(p, "", " ")
	return joinShortLists(indented), err
}

// joinShortLists puts each tree, vector and group of phrases on one line: they
// are the lists inside lists.
func joinShortLists(indented []byte) []byte {
	var out []byte
	depth := 0
	for line := range bytes.Lines(append(indented, '\n')) {
		text := bytes.TrimSpace(line)
		if depth > 0 {
			line = text
		}
		switch {
		case string(text) == "[":
			depth++
		case depth > 0 && text[0] == ']':
			depth--
		}
		if out = append(out, bytes.TrimSuffix(line, []byte("\n"))...); depth == 0 {
			out = append(out, '\n')
		}
	}
	return out
}

// Write saves the profile atomically.
func (p *Profile) Write(path string) error {
	content, err := p.Encode()
	if err != nil {
		return fmt.Errorf("profile %s: %w", path, err)
	}
	return atomicfile.Write(path, content)
}
