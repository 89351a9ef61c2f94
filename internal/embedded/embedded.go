// Package embedded holds the trained files that are built into the binary.
// cmd/train writes them; NOTICE.md says what each was trained on.
package embedded

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// The files' names, in this package's folder.
const (
	TagsFile      = "tags.gz"
	ArcsFile      = "arcs.gz"
	RelationsFile = "relations.gz"
	RolesFile     = "roles.gz"
	ProfileFile   = "default.json"
	BaseFile      = "base.json"
)

// Set is the content of the four model files that analyse a text.
type Set struct{ Tags, Arcs, Relations, Roles string }

var (
	//go:embed tags.gz
	tags string
	//go:embed arcs.gz
	arcs string
	//go:embed relations.gz
	relations string
	//go:embed roles.gz
	roles string

	// DefaultProfile is the file of the profile named default.
	//
	//go:embed default.json
	DefaultProfile string

	// BaseProfile has the sections that the default profile and the open one share.
	//
	//go:embed base.json
	BaseProfile string
)

// Models returns the built-in models.
func Models() Set { return Set{tags, arcs, relations, roles} }

// Read returns the models in a folder, which may be newer than the built-in ones.
func Read(dir string) (Set, error) {
	var failures error
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(dir, name))
		failures = errors.Join(failures, err)
		return string(content)
	}
	set := Set{read(TagsFile), read(ArcsFile), read(RelationsFile), read(RolesFile)}
	return set, failures
}

// Digest identifies the set.
func (s Set) Digest() string { return Digest(s.Tags, s.Arcs, s.Relations, s.Roles) }

// Digest returns the first twelve hex digits of the SHA-256 of parts.
func Digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = io.WriteString(hash, part) // a hash never fails
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}

var (
	//go:embed pairs.safetensors
	pairs string
	//go:embed pairs-open.safetensors
	openPairs string
	//go:embed answers.safetensors
	answers string
	//go:embed large.safetensors
	large string

	// BaseModelLicence goes with each copy of the encoder's base model.
	//
	//go:embed base-model-licence.txt
	BaseModelLicence string
)

// LargeAdapter names the one adapter that is for the large base model.
const LargeAdapter = "large"

// Adapters has the files of the encoder's adapters, by name. finetune/ writes them.
var Adapters = map[string]string{"pairs": pairs, "pairs-open": openPairs, "answers": answers, LargeAdapter: large}

var adapterDigests sync.Map

// AdapterDigest identifies one of Adapters.
func AdapterDigest(name string) string {
	digest, known := adapterDigests.Load(name)
	if !known {
		digest = Digest(Adapters[name])
		adapterDigests.Store(name, digest)
	}
	return digest.(string)
}
