// Package wordlist turns readable lists of words into lookup tables.
package wordlist

import "strings"

// Set returns the set of the words in a list separated by white space.
func Set(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Groups maps each word to the first word of its group. Groups are separated by
// commas, and their words by white space.
func Groups(list string) map[string]string {
	first := map[string]string{}
	for group := range strings.SplitSeq(list, ",") {
		words := strings.Fields(group)
		for _, word := range words {
			first[word] = words[0]
		}
	}
	return first
}

// Pairs is a symmetric relation between words.
type Pairs map[string][]string

// NewPairs reads entries such as "above|over/below|under", separated by white
// space: each word before the slash is paired with each word after it.
func NewPairs(list string) Pairs {
	pairs := Pairs{}
	for entry := range strings.FieldsSeq(list) {
		left, right, _ := strings.Cut(entry, "/")
		for a := range strings.SplitSeq(left, "|") {
			for b := range strings.SplitSeq(right, "|") {
				pairs[a], pairs[b] = append(pairs[a], b), append(pairs[b], a)
			}
		}
	}
	return pairs
}
