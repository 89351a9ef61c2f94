package encoder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/paraphrased/paraphrased/internal/base/atomicfile"
	"github.com/paraphrased/paraphrased/internal/base/hub"
	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/ml/safetensors"
)

// Name is the base model's, on the hub.
const Name = "cross-encoder/nli-deberta-v3-xsmall"

// Hub is the source that stands for a download.
const Hub = "hub"

var (
	configFile    = hub.File{Name: "config.json", Size: 1053, SHA256: "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342"}
	tokenizerFile = hub.File{Name: "tokenizer.json", Size: 8656624, SHA256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"}
	weightsFile   = hub.File{Name: "model.safetensors", Size: 283353172, SHA256: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"}
	// compactFile is what Pull makes of weightsFile.
	compactFile = hub.File{Name: "model.f16.safetensors", Size: 141686696, SHA256: "ba47b73e8a059591506a72b9394e3c5bfb375fc4dc712397040f52fa9771157b"}

	repository = hub.Repository{
		Name: Name, Revision: "a150876415327c80daeff35ca6f68f5ed8cf5c24", Files: []hub.File{configFile, tokenizerFile, weightsFile},
	}
)

// Progress is told how many bytes of a file have been downloaded. It may be nil.
type Progress = func(file string, done, total int64)

// locate returns the folder of a source, which is Hub or a folder.
func locate(ctx context.Context, source string, progress Progress) (string, error) {
	if source != Hub {
		return source, nil
	}
	client, err := hub.FromEnvironment()
	if err != nil {
		return "", err
	}
	client.Progress = progress
	return client.Fetch(ctx, repository)
}

func open(dir string, pinned hub.File) (*os.File, error) {
	file, err := os.Open(filepath.Join(dir, pinned.Name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s; fill it with: paraphrase encoder pull --out %[1]s", dir, pinned.Name)
	}
	return file, err
}

func check(file *os.File, pinned hub.File) error {
	err := pinned.Check(io.NewSectionReader(file, 0, pinned.Size+1))
	if errors.Is(err, hub.ErrDamaged) {
		return fmt.Errorf("%s is damaged, or is another model's: %w; delete it and download it again", file.Name(), err)
	}
	return err
}

func readChecked(dir string, pinned hub.File) ([]byte, error) {
	file, err := open(dir, pinned)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := check(file, pinned); err != nil {
		return nil, err
	}
	return io.ReadAll(file)
}

// openWeights checks a folder's weights, and leaves their file open.
func openWeights(dir string) (*safetensors.File, error) {
	pinned := weightsFile
	if _, err := os.Stat(filepath.Join(dir, compactFile.Name)); err == nil {
		pinned = compactFile
	}
	file, err := open(dir, pinned)
	if err != nil {
		return nil, err
	}
	if err := check(file, pinned); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return safetensors.Open(file, pinned.Size)
}

// Pull writes a folder that has half the size of the hub's files, and gives the same results.
func Pull(ctx context.Context, source, out string, progress Progress) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	dir, err := locate(ctx, source, progress)
	if err != nil {
		return err
	}
	weights, err := openWeights(dir)
	if err != nil {
		return err
	}
	for _, pinned := range []hub.File{configFile, tokenizerFile} {
		content, err := readChecked(dir, pinned)
		if err == nil {
			err = atomicfile.Write(filepath.Join(out, pinned.Name), content)
		}
		if err != nil {
			return err
		}
	}
	if err := atomicfile.Write(filepath.Join(out, "LICENSE"), []byte(embedded.BaseModelLicence)); err != nil {
		return err
	}
	return atomicfile.Stream(filepath.Join(out, compactFile.Name), weights.WriteHalf)
}
