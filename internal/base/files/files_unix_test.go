//go:build unix

package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/paraphrased/paraphrased/internal/base/files"
	"github.com/paraphrased/paraphrased/internal/base/testenv"
)

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	path := filepath.Join(t.TempDir(), "marks")
	want := func(path, described string) {
		t.Helper()
		got := fmt.Sprintf("%v %s", testenv.Must(os.Stat(path)).Mode(), testenv.Must(os.ReadFile(path)))
		if got != described {
			t.Errorf("%s is %s, want %s", filepath.Base(path), got, described)
		}
	}
	testenv.Check(t, files.Write(path, []byte("one")))
	want(path, "-rw------- one")
	testenv.Check(t, os.Chmod(path, 0o640))
	testenv.Must(files.Backup(path))
	testenv.Check(t, files.Write(path, []byte("two")))
	testenv.Must(files.Backup(path))
	want(path, "-rw-r----- two")
	want(path+".bak", "-rw-r----- one")
	want(path+".2.bak", "-rw-r----- two")
	if again := testenv.Must(files.Backup(path)); again != path+".2.bak" {
		t.Errorf("the same content is backed up again, as %s", again)
	}
}

func TestOnlyARegularFileIsRead(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	testenv.Check(t, syscall.Mkfifo(pipe, 0o600))
	for _, path := range []string{pipe, t.TempDir(), os.DevNull, testenv.WriteFile(t, "long", "12345")} {
		if _, err := files.Read(path, 4); err == nil {
			t.Errorf("%s is read", path)
		}
	}
}
