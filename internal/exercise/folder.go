package exercise

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Limits of a file, and of all in a folder.
const (
	maxFileBytes   = 4 << 20
	maxFolderBytes = 256 << 20
)

// ReadFile returns a file's content, if that is within the limit.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxFileBytes>>20)
	}
	return content, err
}

// EachFile visits each NAME.json of a folder. It leaves out hidden files, which are editors' backups
// and Kubernetes' bookkeeping. Its errors name the file.
func EachFile(dir string, visit func(name string, content []byte) error) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("exercise folder: %w", err)
	}
	total := 0
	for _, entry := range entries {
		extension, path := filepath.Ext(entry.Name()), filepath.Join(dir, entry.Name())
		if !strings.EqualFold(extension, ".json") || entry.Name()[0] == '.' {
			continue
		}
		content, err := ReadFile(path)
		if total += len(content); total > maxFolderBytes {
			return fmt.Errorf("exercise folder %s is over the limit of %d MiB", dir, maxFolderBytes>>20)
		}
		if err == nil {
			err = visit(strings.ToValidUTF8(strings.TrimSuffix(entry.Name(), extension), "_"), content)
		}
		if err != nil {
			return fmt.Errorf("exercise %s: %w", path, err)
		}
	}
	return nil
}
