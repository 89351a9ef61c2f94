package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/paraphrased/paraphrased/internal/base/files"
)

// wordNetSHA256 is the digest of the packed files in Debian's wordnet-base 1:3.0-37.
const wordNetSHA256 = "c246562cbea5cb341de948d98d6b2957f484346463b777e0bdf99c502a867659"

type wordNetCommand struct {
	Dict string `default:"/usr/share/wordnet" type:"existingdir" help:"The dict folder of Debian's wordnet-base."`
}

// Run packs the dict files, unchanged, into the archive that pkg/wordnet embeds.
func (c wordNetCommand) Run(dirs *folders) error {
	names := []string{"cntlist.rev"}
	for _, pos := range []string{"noun", "verb", "adj", "adv"} {
		names = append(names, "data."+pos, "index."+pos, pos+".exc")
	}
	var packed bytes.Buffer
	archive, digest := zip.NewWriter(&packed), sha256.New()
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(c.Dict, name))
		if err != nil {
			return err
		}
		digest.Write(content)
		file, err := archive.Create(name)
		if err != nil {
			return err
		}
		if _, err := file.Write(content); err != nil {
			return err
		}
	}
	if sum := fmt.Sprintf("%x", digest.Sum(nil)); sum != wordNetSHA256 {
		return fmt.Errorf("%s is not the WordNet 3.0 that the models expect: its SHA-256 is %s", c.Dict, sum)
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return files.Write(filepath.Join(dirs.Repo, "pkg", "wordnet", "wordnet-3.0.zip"), packed.Bytes())
}
