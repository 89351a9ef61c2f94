// Package files reads files within a limit, and writes them whole or not at all.
package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path. A reader sees the old content or the new, and a failure leaves the old in place.
// A file that exists keeps its mode, and a new one follows the umask. A symbolic link stays a link.
func Write(path string, content []byte) error { return Stream(path, writing(content)) }

func writing(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

// Stream is Write for content that fill produces.
func Stream(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if target, err := os.Readlink(path); err == nil { // The link's target is still to be made.
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return replace(path, path, fill)
}

// replace writes a file with the mode of the file at like, if there is one.
func replace(path, like string, fill func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	old, errOld := os.Stat(like)
	if errOld == nil {
		mode = old.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(name)
	if errOld == nil {
		err = temp.Chmod(mode) // The umask may have taken some of it away.
	}
	if err := errors.Join(err, fill(temp), temp.Sync(), temp.Close()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return os.Rename(name, path)
}

// Backup copies a file, with its mode, to the first free name of PATH.bak, PATH.2.bak and so on, and returns that
// name. It never replaces an earlier backup, and makes no second one of the same content.
func Backup(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	name := path + ".bak"
	for n := 2; ; n++ {
		earlier, err := os.ReadFile(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return name, replace(name, path, writing(content))
		case err != nil || bytes.Equal(earlier, content):
			return name, err
		}
		name = fmt.Sprintf("%s.%d.bak", path, n)
	}
}
