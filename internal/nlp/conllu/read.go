// Package conllu reads and writes the CoNLL-U format of Universal Dependencies.
package conllu

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrased/paraphrased/pkg/syntax"
)

const (
	columnCount  = 10
	maxLineBytes = 1 << 20
)

// Sentence is one block of a file.
type Sentence struct {
	ID, Text string
	// Tokens hold the file's Text, Lemma, Tag, Head and Relation. A head that
	// is not given is syntax.Root.
	Tokens []syntax.Token
	// Multiwords has the lines of tokens such as "don't", by the place of their first word.
	Multiwords map[int]string
	// Joined marks, by place, the words that have no space after them.
	Joined map[int]bool
}

// Words returns the tokens' texts.
func (s *Sentence) Words() []string {
	words := make([]string, len(s.Tokens))
	for i := range s.Tokens {
		words[i] = s.Tokens[i].Text
	}
	return words
}

// Read returns a file's sentences, without their empty nodes.
func Read(file io.Reader) ([]Sentence, error) {
	var sentences []Sentence
	var current Sentence
	flush := func() {
		if len(current.Tokens) > 0 {
			sentences, current = append(sentences, current), Sentence{}
		}
	}
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			flush()
		} else if err := current.add(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", number, err)
	}
	flush()
	return sentences, nil
}

func (s *Sentence) add(line string) error {
	if comment, ok := strings.CutPrefix(line, "#"); ok {
		switch key, value, _ := strings.Cut(comment, "="); strings.TrimSpace(key) {
		case "sent_id":
			s.ID = strings.TrimSpace(value)
		case "text":
			s.Text = strings.TrimSpace(value)
		}
		return nil
	}
	columns := strings.Split(line, "\t")
	switch want := len(s.Tokens) + 1; {
	case len(columns) != columnCount:
		return fmt.Errorf("%d columns, but CoNLL-U has %d, separated by tabs", len(columns), columnCount)
	case strings.Contains(columns[0], "-"):
		if s.Multiwords == nil {
			s.Multiwords = map[int]string{}
		}
		misc := "_"
		if isJoined(columns) {
			misc = noSpace
		}
		empty := strings.Repeat("\t_", columnCount-3)
		s.Multiwords[len(s.Tokens)] = columns[0] + "\t" + columns[1] + empty + "\t" + misc
		return nil
	case strings.Contains(columns[0], "."):
		return nil
	case columns[0] != strconv.Itoa(want):
		return fmt.Errorf("word %q where word %d is due; sentences are separated by a blank line", columns[0], want)
	case strings.TrimSpace(columns[1]) == "":
		return fmt.Errorf("word %d is empty", want)
	}
	if s.Joined == nil {
		s.Joined = map[int]bool{}
	}
	s.Joined[len(s.Tokens)] = isJoined(columns)
	head, _ := strconv.Atoi(columns[6]) // "_" in a file with no annotation
	s.Tokens = append(s.Tokens,
		syntax.Token{Text: columns[1], Lemma: columns[2], Tag: columns[4], Head: head - 1, Relation: columns[7]})
	return nil
}

const noSpace = "SpaceAfter=No"

func isJoined(columns []string) bool {
	return slices.Contains(strings.Split(columns[columnCount-1], "|"), noSpace)
}
