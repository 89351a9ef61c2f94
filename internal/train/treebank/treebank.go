// Package treebank reads the corpora that the tagger, the parser and the role
// labeller learn from.
package treebank

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
)

// EWT returns the train, dev or test split of the English Web Treebank.
func EWT(data, split string) ([]conllu.Sentence, error) {
	return read(filepath.Join(data, "ud-ewt", "en_ewt-ud-"+split+".conllu.gz"))
}

// Others returns the train and dev splits of GUM and ESLSpok, labelled as EWT is.
func Others(data string) ([]conllu.Sentence, error) {
	renamed := map[string]string{
		"obl:tmod": "obl:unmarked", "obl:npmod": "obl:unmarked",
		"nmod:tmod": "nmod:unmarked", "nmod:npmod": "nmod:unmarked", "flat:foreign": "flat",
	}
	var all []conllu.Sentence
	for _, name := range []string{
		"ud-gum/gum-open-train.conllu.gz", "ud-gum/gum-open-dev.conllu.gz",
		"ud-eslspok/en_eslspok-ud-train.conllu", "ud-eslspok/en_eslspok-ud-dev.conllu",
	} {
		sentences, err := read(filepath.Join(data, name))
		if err != nil {
			return nil, err
		}
		all = append(all, sentences...)
	}
	for _, sentence := range all {
		for i := range sentence.Tokens {
			if relation, ok := renamed[sentence.Tokens[i].Relation]; ok {
				sentence.Tokens[i].Relation = relation
			}
		}
	}
	return all, nil
}

func open(path string) (io.Reader, error) {
	content, err := os.ReadFile(path)
	if err != nil || !strings.HasSuffix(path, ".gz") {
		return bytes.NewReader(content), err
	}
	return gzip.NewReader(bytes.NewReader(content))
}

func read(path string) ([]conllu.Sentence, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	sentences, err := conllu.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sentences, nil
}

// eachInArchive visits the files of a .tar.gz whose names end in suffix.
func eachInArchive(path, suffix string, visit func(name string, content []byte) error) error {
	file, err := open(path)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(file); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if !strings.HasSuffix(header.Name, suffix) {
			continue
		}
		content, err := io.ReadAll(archive)
		if err == nil {
			err = visit(header.Name, content)
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", path, header.Name, err)
		}
	}
}
