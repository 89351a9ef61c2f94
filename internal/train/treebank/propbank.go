package treebank

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/paraphrased/paraphrased/internal/nlp/conllu"
	"github.com/paraphrased/paraphrased/pkg/syntax"
)

// Roles maps the index of each annotated verb to its arguments' roles.
type Roles map[int]map[syntax.Range]string

// RoleSentence is a sentence with its PropBank annotation.
type RoleSentence struct {
	conllu.Sentence
	Roles Roles
}

// shiftedSentence has as many tokens in PropBank as in the treebank, but not the same ones.
const shiftedSentence = "answers-20111106144630AAadR8l_ans-0005"

// The columns of a .gold_skel file. One for each predicate follows them.
const (
	tagColumn      = 4
	rolesetColumn  = 7
	skeletonFields = 8
)

// PropBank returns those of the EWT sentences that PropBank annotates token for
// token, with the roles of their verbs.
func PropBank(data string, sentences []conllu.Sentence) ([]RoleSentence, error) {
	blocks := map[string]string{}
	archive := filepath.Join(data, "propbank-ewt", "propbank-ewt-gold_skel.tar.gz")
	err := eachInArchive(archive, ".xml.gold_skel", func(name string, content []byte) error {
		genre, document := path.Base(path.Dir(path.Dir(name))), strings.TrimSuffix(path.Base(name), ".xml.gold_skel")
		for i, block := range strings.Split(strings.TrimSpace(string(content)), "\n\n") {
			blocks[fmt.Sprintf("%s-%s-%04d", genre, document, i+1)] = block
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var aligned []RoleSentence
	for _, sentence := range sentences {
		var rows [][]string
		for line := range strings.Lines(blocks[sentence.ID]) {
			rows = append(rows, strings.Fields(line))
		}
		if len(rows) != len(sentence.Tokens) || sentence.ID == shiftedSentence {
			continue
		}
		roles, err := verbRoles(rows)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", archive, sentence.ID, err)
		}
		aligned = append(aligned, RoleSentence{sentence, roles})
	}
	return aligned, nil
}

func verbRoles(rows [][]string) (Roles, error) {
	var predicates []int
	for i, row := range rows {
		if len(row) > rolesetColumn && row[rolesetColumn] != "-" {
			predicates = append(predicates, i)
		}
	}
	for _, row := range rows {
		if len(row) < skeletonFields+len(predicates) {
			return nil, errors.New("a column is missing")
		}
	}
	roles := Roles{}
	for column, predicate := range predicates {
		if !strings.HasPrefix(rows[predicate][tagColumn], "VB") {
			continue
		}
		roles[predicate] = map[syntax.Range]string{}
		role, start := "", 0
		for i, row := range rows {
			cell := row[skeletonFields+column]
			if strings.HasPrefix(cell, "(") {
				role, start = strings.Trim(cell, "(*)"), i
			}
			if strings.HasSuffix(cell, ")") && role != "V" && role != "C-V" {
				roles[predicate][syntax.Range{Start: start, End: i + 1}] = role
			}
		}
	}
	return roles, nil
}
