package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/embedded"
)

// The default profile and the open one judge answers alike. That part is built in once, as the base, and each of the
// two files holds only the rest. A profile that calibrate writes is whole, and has no base.

const baseName = "built-in"

// object is a JSON object whose values are left as they were written.
type object = map[string]json.RawMessage

// sectionsWithParts are those of which the base has some fields and a profile the others.
var sectionsWithParts = []string{"encoder", "large_encoder"}

// overBase returns a whole profile: the sections of a file, with the base's wherever the file has none.
func overBase(own object) (content []byte, whole object, err error) {
	if string(own["base"]) != `"`+baseName+`"` {
		return nil, nil, fmt.Errorf("base must be %q, or be left out", baseName)
	}
	if err := json.Unmarshal([]byte(embedded.BaseProfile), &whole); err != nil {
		return nil, nil, err
	}
	for name, section := range own {
		var parts object
		if slices.Contains(sectionsWithParts, name) && json.Unmarshal(whole[name], &parts) == nil {
			if err := json.Unmarshal(section, &parts); err != nil { // This adds to the base's fields.
				return nil, nil, fmt.Errorf("%s: %w", name, err)
			}
			section, _ = json.Marshal(parts) // What has just been read can be written.
		}
		whole[name] = section
	}
	delete(whole, "base")
	content, err = json.Marshal(whole)
	return content, whole, err
}

// WriteShared saves some profiles, by path, as a base that has all that they share and a file for the rest of each.
func WriteShared(basePath string, profiles map[string]*Profile) error {
	var paths []string
	var wholes []object
	for path, p := range profiles {
		var whole object
		content, err := p.Encode()
		if err := cmp.Or(err, json.Unmarshal(content, &whole)); err != nil {
			return fmt.Errorf("profile %s: %w", path, err)
		}
		paths, wholes = append(paths, path), append(wholes, whole)
	}
	err := writeObject(basePath, takeShared(wholes))
	for i, own := range wholes {
		own["base"], own["format"] = []byte(`"`+baseName+`"`), fmt.Append(nil, Format)
		err = errors.Join(err, writeObject(paths[i], own))
	}
	return err
}

// takeShared moves the fields that are the same in every object into one of their own.
func takeShared(objects []object) object {
	shared := object{}
	for name, value := range objects[0] {
		switch {
		case !slices.ContainsFunc(objects, func(o object) bool { return !bytes.Equal(o[name], value) }):
			shared[name] = value
			for _, o := range objects {
				delete(o, name)
			}
		case slices.Contains(sectionsWithParts, name):
			// These were written by Encode, so reading and writing them cannot fail.
			sections := make([]object, len(objects))
			for i, o := range objects {
				_ = json.Unmarshal(o[name], &sections[i])
			}
			shared[name], _ = json.Marshal(takeShared(sections))
			for i, o := range objects {
				o[name], _ = json.Marshal(sections[i])
			}
		}
	}
	return shared
}

func writeObject(path string, o object) error {
	indented, err := json.MarshalIndent(o, "", " ")
	return cmp.Or(err, files.Write(path, joinShortLists(indented)))
}
