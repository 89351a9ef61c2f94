// Package srl finds who did what to whom: it labels the arguments of each verb
// in a parsed sentence with PropBank semantic roles.
//
// Only verbs are predicates, the copula among them, and senses are not told
// apart: the frame of "melted" is that of melt, not of melt.01.
package srl

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/paraphrased/paraphrased/internal/embedded"
	"github.com/paraphrased/paraphrased/internal/nlp/lexicon"
	"github.com/paraphrased/paraphrased/internal/nlp/linear"
	"github.com/paraphrased/paraphrased/internal/nlp/roles"
	"github.com/paraphrased/paraphrased/pkg/syntax"
	"github.com/paraphrased/paraphrased/pkg/wordnet"
)

// Frame is a predicate-argument structure.
type Frame struct {
	// Predicate is the index of the verb in its sentence.
	Predicate int `json:"predicate"`
	// Arguments are in the order of the text, and never overlap.
	Arguments []Argument `json:"arguments"`
}

// Argument is a run of tokens that plays a role for a verb.
type Argument struct {
	// Role is a PropBank label. ARG0 is usually the agent and ARG1 the thing
	// affected; ARGM-TMP, ARGM-NEG and the like are modifiers. R-ARG0 is a
	// relative pronoun that stands for ARG0, and C-ARG1 continues ARG1.
	Role string `json:"role"`
	syntax.Range
	// Head is the index of the argument's main word.
	Head int `json:"head"`
}

// Labeler labels sentences. It is safe for concurrent use.
type Labeler struct {
	model *linear.Model
	db    *wordnet.DB
}

// New returns a labeler with the embedded model.
func New(db *wordnet.DB) (*Labeler, error) {
	return Load(strings.NewReader(embedded.Models().Roles), db)
}

// Load returns a labeler with a role model that this version's train command wrote.
func Load(model io.Reader, db *wordnet.DB) (*Labeler, error) {
	decoded, err := linear.Decode(model)
	if err != nil {
		return nil, fmt.Errorf("role model: %w", err)
	}
	if decoded.Classes()[0] != roles.None {
		return nil, errors.New("role model: the file is a model of something else")
	}
	return &Labeler{decoded, db}, nil
}

// Label returns a frame for each verb that is not an auxiliary. The tokens need
// their Norm, Lemma, Tag, Head and Relation, and must form a tree.
func (l *Labeler) Label(sentence syntax.Sentence) ([]Frame, error) {
	if err := checkTree(sentence.Tokens); err != nil {
		return nil, err
	}
	var frames []Frame
	for verb, arguments := range roles.Label(l.model, l.db, &sentence, nil) {
		if token := &sentence.Tokens[verb]; !lexicon.IsVerb(token.Tag) || token.BaseRelation() == "aux" {
			continue
		}
		frame := Frame{Predicate: verb, Arguments: make([]Argument, len(arguments))}
		for i, argument := range arguments {
			frame.Arguments[i] = Argument(argument)
		}
		frames = append(frames, frame)
	}
	return frames, nil
}

func checkTree(tokens []syntax.Token) error {
	for i := range tokens {
		for at, steps := i, 0; at != syntax.Root; at, steps = tokens[at].Head, steps+1 {
			if at < 0 || at >= len(tokens) || steps > len(tokens) {
				return fmt.Errorf("srl: the heads above token %d do not lead to the root", i)
			}
		}
	}
	return nil
}
