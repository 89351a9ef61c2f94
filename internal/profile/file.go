package profile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/embedded"
)

// maxFileBytes is some forty times a real profile, unpacked.
const maxFileBytes = 64 << 20

// Open loads a profile, or the embedded one if path is empty. Its errors name the
// file. A name that ends in .gz is unpacked: only so does a profile fit a ConfigMap.
func Open(path string) (*Profile, error) {
	if path == "" {
		return Decode([]byte(embedded.DefaultProfile))
	}
	var p *Profile
	content, err := read(path)
	if err == nil {
		p, err = Decode(content)
	}
	if err != nil {
		return nil, fmt.Errorf("profile %s: %w", path, err)
	}
	return p, nil
}

func read(path string) ([]byte, error) {
	content, err := files.Read(path, maxFileBytes)
	if err != nil || !strings.EqualFold(filepath.Ext(path), ".gz") {
		return content, err
	}
	packed, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return files.ReadAll(packed, maxFileBytes)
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
		return nil, fmt.Errorf("format %d is newer than this program, which reads up to %d: upgrade paraphrased", format,
			Format)
	}
	if sections["base"] != nil && format > 3 {
		if content, sections, err = overBase(sections); err != nil {
			return nil, damaged(content, err)
		}
	}
	var p *Profile
	switch format {
	case 1:
		p, err = decodeOld(content, sections, (*format1).upgrade)
	case 2:
		p, err = decodeOld(content, sections, (*format2).upgrade)
	case 3:
		p, err = decodeOld(content, sections, (*format3).upgrade)
	default:
		p, err = decodeWhole[Profile](content, sections)
	}
	if err == nil {
		err = p.Validate()
	}
	if err != nil {
		return nil, damaged(content, err)
	}
	p.Format, p.Digest = Format, embedded.Digest(string(content))
	return p, nil
}

func decodeOld[T any](content []byte, sections map[string]json.RawMessage, upgrade func(*T) *Profile) (*Profile, error) {
	old, err := decodeWhole[T](content, sections)
	if err != nil {
		return nil, err
	}
	return upgrade(old), nil
}

// decodeWhole refuses a field that a format lacks, and the lack of one that it has.
func decodeWhole[T any](content []byte, sections map[string]json.RawMessage) (*T, error) {
	var value, blank T
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	return &value, checkComplete(blank, sections)
}

func damaged(content []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("damaged at line %d: %w", 1+bytes.Count(content[:syntax.Offset], []byte("\n")), err)
	}
	return fmt.Errorf("damaged: %w", err)
}

// checkComplete finds a setting that is left out, which would otherwise read as 0.
func checkComplete(format any, sections map[string]json.RawMessage) error {
	var required map[string]any
	blank, err := json.Marshal(format)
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
	return files.Write(path, content)
}
