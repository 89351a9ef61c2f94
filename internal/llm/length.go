package llm

import (
	"errors"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Ollama cuts a prompt that is longer than its context from the front, where the instructions are, and answers all the
// same. So a prompt is kept short enough, and its count of tokens is checked afterwards.

var (
	errTooLong = errors.New("the question is too long for the model's context: raise that, and --llm-context")
	errCut     = errors.New("the model's server cut the prompt, so its reply is not believed: set --llm-context to what it holds")
)

// fits reports whether a question leaves room for the reply. It errs high: a token of English has about four letters, but
// a digit, a sign or each byte of another script may be one by itself.
func (q call) fits(context int) bool {
	const replyShare = 8
	tokens := 0.0
	for _, r := range q.instructions + q.message {
		if r == ' ' || r < utf8.RuneSelf && unicode.IsLetter(r) {
			tokens += 0.25
		} else {
			tokens += 0.8 * float64(utf8.RuneLen(r))
		}
	}
	return int(tokens) <= context-context/replyShare
}

// wasCut reports whether the tokens that a server says it read fill a context, or are far too few for the question.
// Contexts are powers of two. Some servers do not count the instructions, which they have cached.
func (q call) wasCut(tokens, context int) bool {
	const smallestContext, mostBytesPerToken = 1024, 6
	fills := tokens >= context-1 || tokens >= smallestContext-1 && (bits.OnesCount(uint(tokens)) == 1 || bits.OnesCount(uint(tokens+1)) == 1)
	return fills || tokens > 0 && mostBytesPerToken*tokens < len(q.message)
}
