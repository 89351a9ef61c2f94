package exercise

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/embedded"
)

// Limits of a file, and of all in a folder.
const (
	maxFileBytes   = 4 << 20
	maxFolderBytes = 256 << 20
)

// File is an exercise's file. If it cannot be used, Err says why.
type File struct {
	// Name is the file's name without its extension. Requests call the exercise by it.
	Name, Path string
	Exercise
	Err error

	size int
}

// ReadFile reads the file at path.
func ReadFile(path string) File {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	f := File{Name: strings.ToValidUTF8(name, "_"), Path: path}
	content, errRead := files.Read(path, maxFileBytes)
	f.Exercise, f.Err = Parse(content)
	f.Digest, f.Err, f.size = embedded.Digest(string(content)), cmp.Or(errRead, f.Err), len(content)
	return f
}

// EachFile visits each NAME.json of a folder, whether or not it can be read. It leaves out hidden files, which are
// editors' backups and Kubernetes' bookkeeping. Its error is about the folder as a whole.
func EachFile(dir string, visit func(File)) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("exercise folder: %w", err)
	}
	total := 0
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".json") || entry.Name()[0] == '.' {
			continue
		}
		f := ReadFile(filepath.Join(dir, entry.Name()))
		if total += f.size; total > maxFolderBytes {
			return fmt.Errorf("exercise folder %s is over the limit of %d MiB", dir, maxFolderBytes>>20)
		}
		visit(f)
	}
	return nil
}
